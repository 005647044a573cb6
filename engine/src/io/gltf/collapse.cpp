#include "io/gltf/collapse.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/scene/drift.hpp>

#include "io/files.hpp"
#include "io/gltf/document_data.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/write/save.hpp"
#include "scene/collapse/plan.hpp"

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

/// The nodes that a clip shows and hides. Visibility is inherited, so each needs the levels above and below it, unless
/// it is a leaf with nothing hidden above.
std::vector<NodeIndex> switchedGroups(const Asset& asset) {
    const Model& model = asset.model;
    const std::vector<std::optional<NodeIndex>> parents = model.parents();
    std::set<NodeIndex> groups;
    for (const Value animation : asset.document.data().root()["animations"].elements()) {
        for (const Value channel : animation["channels"].elements()) {
            const std::optional<NodePointer> pointer = readNodePointer(channel);
            if (!pointer || pointer->node >= model.nodes.size() ||
                pointer->rest != "/extensions/KHR_node_visibility/visible") {
                continue;
            }
            bool needsLevels = !model.nodes[pointer->node].children.empty();
            for (auto above = parents[pointer->node]; above && !needsLevels; above = parents[*above]) {
                needsLevels = !model.nodes[*above].visible;
            }
            if (needsLevels) {
                groups.insert(static_cast<NodeIndex>(pointer->node));
            }
        }
    }
    return {groups.begin(), groups.end()};
}

} // namespace

CollapseReport collapse(const std::filesystem::path& in, const std::filesystem::path& out,
                        const CollapseOptions& options, const std::filesystem::path& resourceRoot) {
    return collapseValid(
        load(in, {.resourceRoot = resourceRoot, .decodeImages = false, .carryUnknownExtensions = true}), out, options);
}

CollapseReport collapse(const Asset& asset, const std::filesystem::path& out, const CollapseOptions& options) {
    io::namingFile(asset.document.path(), [&] { asset.model.validate(); });
    return collapseValid(asset, out, options);
}

CollapseReport collapseValid(const Asset& asset, const std::filesystem::path& out, const CollapseOptions& options) {
    const std::filesystem::path& in = asset.document.path();
    requireWritable(out);
    // Before saving, which may replace the file.
    CollapseReport report{figuresOf(asset.model, asset.document.totalBytes()), {}, 0, asset.warnings};
    const std::vector<NodeIndex> groups = switchedGroups(asset);
    if (!groups.empty()) {
        report.warnings.push_back(
            io::aboutFile(in, fmt::format("a clip shows and hides nodes[{}], which takes more than two levels",
                                          fmt::join(groups, ", "))));
    }
    const CollapsePlan plan = io::namingFile(in, [&] {
        const double diagonal = sceneDiagonal(asset.model);
        CollapsePlan planned = planValidCollapse(asset.model, options, {.groups = groups}, diagonal);
        report.drift = driftDistance(asset.model, planned) / diagonal;
        return planned;
    });

    const SaveResult saved = io::namingFile(out, [&] { return saveValid(plan.model, asset, out); });
    report.after = figuresOf(plan.model, saved.totalBytes);
    report.warnings.insert(report.warnings.end(), saved.warnings.begin(), saved.warnings.end());
    if (report.drift > options.tolerance) {
        report.warnings.push_back(io::aboutFile(
            out, fmt::format("the drift of {:.1e} is over the tolerance of {:.1e}, which is finer than float keys can "
                             "follow this scene; keeping the animation avoids that",
                             report.drift, options.tolerance)));
    }
    return report;
}

} // namespace twofold::gltf
