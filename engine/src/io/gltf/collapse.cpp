#include <twofold/io/gltf_collapse.hpp>

#include <twofold/io/gltf.hpp>
#include <twofold/scene/drift.hpp>

#include "io/files.hpp"

#include <fmt/core.h>

namespace twofold::gltf {
namespace {

FileFigures figuresOf(const Model& model, std::uint64_t bytes) {
    FileFigures figures{.depth = model.depth(), .nodes = model.nodes.size(), .bytes = bytes};
    for (const std::vector<NodeIndex>& roots : model.scenes) {
        figures.depth = std::max(figures.depth, model.depth(roots));
    }
    for (const ModelClip& clip : model.clips) {
        for (const ModelChannel& channel : clip.channels) {
            figures.keys += channel.track->times().size();
        }
    }
    return figures;
}

} // namespace

CollapseReport collapse(const std::filesystem::path& in, const std::filesystem::path& out,
                        const CollapseOptions& options, const std::filesystem::path& resourceRoot) {
    const Asset asset = load(in, {.resourceRoot = resourceRoot, .decodeImages = false, .carryUnknownExtensions = true});
    // Before saving, which may replace the file.
    CollapseReport report{figuresOf(asset.model, asset.document.totalBytes()), {}, 0, asset.warnings};
    const CollapsePlan plan = io::namingFile(in, [&] { return planCollapse(asset.model, options); });
    report.drift = io::namingFile(in, [&] { return measureDrift(asset.model, plan); });

    const SaveResult saved = save(plan.model, asset, out);
    report.after = figuresOf(plan.model, saved.totalBytes);
    report.warnings.insert(report.warnings.end(), saved.warnings.begin(), saved.warnings.end());
    if (report.drift > options.tolerance) {
        report.warnings.push_back(io::aboutFile(
            out, fmt::format("the drift of {:.1e} is over the tolerance of {:.1e}, which is finer than float keys can "
                             "follow this scene",
                             report.drift, options.tolerance)));
    }
    return report;
}

} // namespace twofold::gltf
