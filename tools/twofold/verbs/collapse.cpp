#include "batch.hpp"
#include "json_text.hpp"
#include "streams.hpp"
#include "terminal.hpp"
#include "verb.hpp"

#include "base/print_warnings.hpp"
#include "base/text.hpp"

#include <twofold/importers/importers.hpp>

#include <fmt/format.h>

#include <chrono>
#include <cmath>

namespace twofold::command {
namespace {

struct Collapse {
    Files files;
    CollapseOptions options;
};

std::string toJson(const gltf::FileFigures& figures) {
    return fmt::format(R"({{"depth": {}, "nodes": {}, "keys": {}, "bytes": {}}})", figures.depth, figures.nodes,
                       figures.keys, figures.bytes);
}

std::string jsonMembersOf(const gltf::CollapseReport& report) {
    return fmt::format(
        R"("before": {}, "after": {}, "drift": {}, "driftMetres": {}, "partDrift": {}, "keepSavesBytes": {})",
        toJson(report.before), toJson(report.after), jsonNumber(report.drift), jsonNumber(report.driftMetres),
        jsonNumber(report.partDrift), report.keepSavesBytes);
}

gltf::CollapseReport collapseFile(const Collapse& collapse, const Job& job) {
    const std::filesystem::path& root = collapse.files.resourceRoot;
    gltf::CollapseReport report;
    report.warnings = writeGltf(job.out, [&](const std::filesystem::path& out) {
        if (isPipe(job.in)) {
            const gltf::Asset asset = loadGeometry(job.in, root);
            report = gltf::collapse(asset, out, collapse.options);
            report.before.bytes = asset.converted ? pipedBytes() : report.before.bytes;
        } else {
            report = importers::collapse(job.in, out, collapse.options, root);
        }
        return report.warnings;
    });
    return report;
}

/// It counts up once a bake has run long enough to need it.
gltf::CollapseReport collapseShowingProgress(Collapse collapse, const Job& job) {
    ProgressLine line;
    collapse.options.progress = [&line, start = std::chrono::steady_clock::now()](double share) {
        if (std::chrono::steady_clock::now() - start > std::chrono::milliseconds(300)) {
            line.show(fmt::format("baking {:3}%", static_cast<int>(100 * share)));
        }
    };
    return collapseFile(collapse, job);
}

void printTable(const gltf::CollapseReport& report, std::FILE* stream) {
    const gltf::FileFigures& before = report.before;
    const gltf::FileFigures& after = report.after;
    const auto row = [&](const char* name, auto was, auto now) {
        fmt::print(stream, "{:<6}{:>12}{:>12}\n", name, was, now);
    };
    row("", "before", "after");
    row("depth", before.depth, after.depth);
    row("nodes", before.nodes, after.nodes);
    row("keys", before.keys, after.keys);
    row("bytes", before.bytes, after.bytes);
    fmt::print(stream, "largest drift: {:.1e} of the scene's diagonal, or {:.2g} m\n", report.drift,
               report.driftMetres);
    if (report.partDrift > 0) {
        fmt::print(stream, "largest drift of a moving part: {:.1e} of its own size\n", report.partDrift);
    }
    if (report.keepSavesBytes > 0) {
        fmt::print(stream, "with --animation keep, the file would be about {:.0f} kB smaller\n",
                   std::ceil(static_cast<double>(report.keepSavesBytes) / 1000));
    }
}

void run(const Collapse& collapse) {
    const std::vector<Job> jobs = gltfJobs(collapse.files, "collapse");
    if (!collapse.files.outDir.empty()) {
        runJobs(collapse.files, jobs, [&](const Job& job, const OnMainThread&) {
            const gltf::CollapseReport report = collapseFile(collapse, job);
            return Result{
                report.warnings,
                fmt::format("depth {} to {}, drift {:.1e}", report.before.depth, report.after.depth, report.drift),
                jsonMembersOf(report)};
        });
        return;
    }
    const gltf::CollapseReport report = collapseShowingProgress(collapse, jobs.front());
    printWarnings(report.warnings);
    std::FILE* stream = isPipe(jobs.front().out) ? stderr : stdout;
    if (collapse.files.json) {
        fmt::print(stream, "{{{}}}\n", jsonMembersOf(report));
    } else {
        printTable(report, stream);
    }
}

} // namespace

void addCollapse(cli::App& app) {
    cli::App& verb = *app.add_subcommand("collapse", "Fold a file's hierarchy to two levels without moving a vertex");
    auto& collapse = options<Collapse>(verb, run);
    addGltfFiles(verb, collapse.files);
    addChoice(verb, "--animation", "Bake clips into two levels (default), or keep them as authored",
              collapse.options.animation, {{"bake", AnimationMode::Bake}, {"keep", AnimationMode::Keep}});
    addFlag(verb, "--tolerance", "T",
            "How far baked vertices may stray, as a share of each moving part's size; 2e-4 by default",
            collapse.options.tolerance, numberWithin<double>(finestTolerance, 1),
            fmt::format("a number from {} to 1", finestTolerance));
    addChoice(verb, "--tolerance-of", "Measure the tolerance against each part (default), or only the whole scene",
              collapse.options.toleranceOf, {{"part", ToleranceOf::Part}, {"scene", ToleranceOf::Scene}});
    verb.footer(R"(Examples:
  twofold collapse model.glb flat.glb                    fold it, and bake its clips
  twofold collapse model.glb flat.glb --tolerance 1e-3   the same, with fewer keys
  twofold collapse model.glb flat.glb --animation keep   keep a rig whose clips must still blend
  twofold collapse model.dae model.glb                   convert it, shear included
  twofold collapse art/*.glb --out-dir flat              fold many)");
}

} // namespace twofold::command
