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
    std::filesystem::path in;
    std::filesystem::path resourceRoot;
    std::filesystem::path out;
    CollapseOptions options;
    bool json = false;
    bool force = false;
};

/// One line on standard error that counts up, once a bake has run long enough to need it.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (shown_ >= 0) {
            std::fputs("\r             \r", stderr);
        }
    }

    void show(double share) {
        const int whole = static_cast<int>(100 * share);
        if (whole != shown_ && std::chrono::steady_clock::now() - start_ > std::chrono::milliseconds(300)) {
            fmt::print(stderr, "\rbaking {:3}%", shown_ = whole);
        }
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int shown_ = -1;
};

std::string toJson(const gltf::FileFigures& figures) {
    return fmt::format(R"({{"depth": {}, "nodes": {}, "keys": {}, "bytes": {}}})", figures.depth, figures.nodes,
                       figures.keys, figures.bytes);
}

gltf::CollapseReport collapseShowingProgress(Collapse collapse) {
    ProgressLine line;
    if (isInteractive()) {
        collapse.options.progress = [&](double share) { line.show(share); };
    }
    return importers::collapse(collapse.in, collapse.out, collapse.options, collapse.resourceRoot);
}

/// `twofold collapse *.glb` in a folder of two models names the second as the output.
void askBeforeReplacing(const Collapse& collapse) {
    std::error_code ignored;
    const bool isAnother = std::filesystem::is_regular_file(collapse.out, ignored) &&
                           !std::filesystem::equivalent(collapse.in, collapse.out, ignored);
    if (isAnother && !collapse.force &&
        !confirm(fmt::format("replace {} with the collapse of {}?", printable(toUtf8(collapse.out)),
                             printable(toUtf8(collapse.in))))) {
        throw Error(aboutFile(collapse.out, "is left as it was; name another output, or pass --force"));
    }
}

void run(const Collapse& collapse) {
    askBeforeReplacing(collapse);
    const gltf::CollapseReport report = collapseShowingProgress(collapse);
    const gltf::FileFigures& before = report.before;
    const gltf::FileFigures& after = report.after;
    printWarnings(report.warnings);
    if (collapse.json) {
        fmt::print(R"({{"before": {}, "after": {}, "drift": {}, "driftMetres": {}, "partDrift": {}, )"
                   "\"keepSavesBytes\": {}}}\n",
                   toJson(before), toJson(after), report.drift, report.driftMetres, report.partDrift,
                   report.keepSavesBytes);
        return;
    }
    const auto row = [](const char* name, auto was, auto now) { fmt::print("{:<6}{:>12}{:>12}\n", name, was, now); };
    row("", "before", "after");
    row("depth", before.depth, after.depth);
    row("nodes", before.nodes, after.nodes);
    row("keys", before.keys, after.keys);
    row("bytes", before.bytes, after.bytes);
    fmt::print("largest drift: {:.1e} of the scene's diagonal, or {:.2g} m\n", report.drift, report.driftMetres);
    if (report.partDrift > 0) {
        fmt::print("largest drift of a moving part: {:.1e} of its own size\n", report.partDrift);
    }
    if (report.keepSavesBytes > 0) {
        fmt::print("with --animation keep, the file would be about {:.0f} kB smaller\n",
                   std::ceil(static_cast<double>(report.keepSavesBytes) / 1000));
    }
}

} // namespace

void addCollapse(cli::App& app) {
    cli::App& verb = *app.add_subcommand("collapse", "Fold a file's hierarchy to two levels without moving a vertex");
    auto& collapse = options<Collapse>(verb, run);
    addFile(verb, "IN", collapse.in, collapse.resourceRoot)->required();
    addFlag(verb, "OUT", "PATH", "A .glb, which embeds everything, or a .gltf; it may be IN", collapse.out,
            parseGltfName, "a name that ends in .glb or .gltf")
        ->required();
    addChoice(verb, "--animation", "Bake clips into two levels (default), or keep them as authored",
              collapse.options.animation, {{"bake", AnimationMode::Bake}, {"keep", AnimationMode::Keep}});
    addFlag(verb, "--tolerance", "T",
            "How far baked vertices may stray, as a share of each moving part's size; 2e-4 by default",
            collapse.options.tolerance, numberWithin<double>(finestTolerance, 1),
            fmt::format("a number from {} to 1", finestTolerance));
    addChoice(verb, "--tolerance-of", "Measure the tolerance against each part (default), or only the whole scene",
              collapse.options.toleranceOf, {{"part", ToleranceOf::Part}, {"scene", ToleranceOf::Scene}});
    verb.add_flag("--json", collapse.json, "Print the report as JSON");
    verb.add_flag("--force", collapse.force, "Replace OUT without asking; only a terminal is ever asked");
    verb.footer(R"(Examples:
  twofold collapse model.glb flat.glb                    fold it, and bake its clips
  twofold collapse model.glb flat.glb --tolerance 1e-3   the same, with fewer keys
  twofold collapse model.glb flat.glb --animation keep   keep a rig whose clips must still blend
  twofold collapse model.dae model.glb                   convert it, shear included)");
}

} // namespace twofold::command
