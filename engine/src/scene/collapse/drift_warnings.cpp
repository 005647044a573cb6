#include "base/text.hpp"
#include "scene/collapse/blender_skins.hpp"
#include "scene/collapse/drift.hpp"

#include <fmt/format.h>

namespace twofold {
namespace {

std::string describeNode(const Model& model, NodeIndex node) {
    const std::string& name = model.nodes[node].name;
    return name.empty() ? fmt::format("nodes[{}]", model.nodes[node].origin.value_or(node))
                        : fmt::format("\"{}\"", printable(name));
}

} // namespace

std::vector<std::string> driftWarnings(const Model& before, const Model& after, const Drift& drift,
                                       const CollapseOptions& options, std::string_view keep) {
    const bool isBaked = options.animation == AnimationMode::Bake && !before.clips.empty();
    const std::string cure = isBaked
                                 ? fmt::format("baked keys cannot follow this motion so closely; {} avoids that", keep)
                                 : "shear under 2e-6 is dropped as rounding";
    std::vector<std::string> warnings;
    if (drift.ofScene > options.tolerance) {
        warnings.push_back(fmt::format("the drift of {:.1e} ({:.2g} m) is over the tolerance of {:.1e}: {}",
                                       drift.ofScene, drift.metres, options.tolerance, cure));
    } else if (isBaked && options.toleranceOf == ToleranceOf::Part && drift.part && drift.ofPart > options.tolerance) {
        warnings.push_back(fmt::format("the drift of {}, {:.1e} of its own size, is over the tolerance of {:.1e}: {}",
                                       describeNode(before, *drift.part), drift.ofPart, options.tolerance, cure));
    }
    // Blender's own playback is off by nearly this much, as it does not slerp.
    constexpr double visibleBend = 1e-3;
    if (const Drift bend = isBaked ? driftInBlender(after) : Drift{}; bend.part && bend.ofPart > visibleBend) {
        warnings.push_back(fmt::format(
            "the baked skin of {} is right by the glTF specification, but Blender bends it by {:.2g}% of its size, as "
            "its bones cannot hold the shear or scale that the joints now have; {} avoids that",
            describeNode(after, *bend.part), 100 * bend.ofPart, keep));
    }
    return warnings;
}

} // namespace twofold
