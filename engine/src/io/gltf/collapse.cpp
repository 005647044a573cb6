#include "io/gltf/write/writer.hpp"
#include "scene/collapse/drift.hpp"
#include "scene/collapse/plan.hpp"

#include <twofold/scene/drift.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace twofold::gltf {
namespace {

FileFigures figuresOf(const Model& model, std::uint64_t bytes) {
    std::vector<NodeIndex> roots = model.roots();
    for (const std::vector<NodeIndex>& scene : model.scenes) {
        roots.insert(roots.end(), scene.begin(), scene.end());
    }
    FileFigures figures{.depth = model.depth(roots), .nodes = model.nodes.size(), .bytes = bytes};
    for (const ModelClip& clip : model.clips) {
        for (const ModelChannel& channel : clip.channels) {
            figures.keys += channel.track->times().size();
        }
    }
    return figures;
}

/// About what the clips take in a file: floats, with equal lists of times stored once, and their JSON.
double estimatedClipBytes(const Model& model) {
    constexpr std::size_t jsonOfChannel = 90;
    constexpr std::size_t jsonOfAccessor = 130;
    const auto isLess = [](std::span<const float> a, std::span<const float> b) {
        return std::ranges::lexicographical_compare(a, b);
    };
    std::set<std::span<const float>, decltype(isLess)> times;
    std::set<const Track*> tracks;
    std::size_t bytes = 0;
    for (const ModelClip& clip : model.clips) {
        for (const ModelChannel& channel : clip.channels) {
            const Track& track = *channel.track;
            bytes += jsonOfChannel;
            bytes += tracks.insert(&track).second ? jsonOfAccessor + track.values().size_bytes() : 0;
            bytes += times.insert(track.times()).second ? jsonOfAccessor + track.times().size_bytes() : 0;
        }
    }
    return static_cast<double>(bytes);
}

} // namespace

CollapseReport collapse(const std::filesystem::path& in, const std::filesystem::path& out,
                        const CollapseOptions& options, const std::filesystem::path& resourceRoot) {
    return collapseValid(
        load(in, {.resourceRoot = resourceRoot, .decodeImages = false, .carryUnknownExtensions = true}), out, options);
}

CollapseReport collapse(const Asset& asset, const std::filesystem::path& out, const CollapseOptions& options) {
    namingFile(asset.document.path(), [&] { asset.model.validate(); });
    return collapseValid(asset, out, options);
}

CollapseReport collapseValid(const Asset& asset, const std::filesystem::path& out, const CollapseOptions& options) {
    const std::filesystem::path& in = asset.document.path();
    requireWritable(out);
    // Before saving, which may replace the file.
    CollapseReport report{figuresOf(asset.model, asset.document.totalBytes()), {}, 0, asset.warnings};
    const std::vector<NodeIndex> groups = switchedGroups(asset.model);
    if (!groups.empty()) {
        report.warnings.push_back(
            aboutFile(in, fmt::format("a clip shows and hides nodes[{}], which takes more than two levels",
                                      fmt::join(groups, ", "))));
    }
    std::vector<std::string> aboutDrift;
    const CollapsePlan plan = namingFile(in, [&] {
        const ModelAtRest rest(asset.model);
        const ModelSizes sizes(rest);
        CollapsePlan planned = planValidCollapse(asset.model, options, {}, &sizes);
        const Drift drift = driftOf(rest, sizes, planned);
        report.drift = drift.ofScene;
        report.driftMetres = drift.metres;
        report.partDrift = drift.ofPart;
        aboutDrift = driftWarnings(asset.model, planned.model, drift, options, "--animation keep");
        return planned;
    });

    const SaveResult saved = namingFile(out, [&] { return saveValid(plan.model, asset, out); });
    report.after = figuresOf(plan.model, saved.totalBytes);
    report.warnings.insert(report.warnings.end(), saved.warnings.begin(), saved.warnings.end());
    for (const std::string& warning : aboutDrift) {
        report.warnings.push_back(aboutFile(out, warning));
    }
    if (const double growth = estimatedClipBytes(plan.model) - estimatedClipBytes(asset.model);
        options.animation == AnimationMode::Bake && growth > 0.01 * static_cast<double>(saved.totalBytes)) {
        report.keepSavesBytes = static_cast<std::uint64_t>(growth);
    }
    return report;
}

} // namespace twofold::gltf
