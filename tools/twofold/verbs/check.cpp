#include "batch.hpp"
#include "json_text.hpp"
#include "streams.hpp"
#include "verb.hpp"

#include "base/files.hpp"

#include <twofold/scene/drift.hpp>

#include <fmt/ranges.h>

namespace twofold::command {
namespace {

struct Check {
    Files files;
    bool strict = false;
    std::optional<std::size_t> maxDepth;
    std::optional<double> maxDrift;
};

/// The node that a one-level flatten would bend the most, at rest or in a clip.
struct WorstDrift {
    double drift = 0;
    NodeIndex node = 0;
    std::optional<std::size_t> clip{};
};

WorstDrift worstDriftOf(const Model& model) {
    const double diagonal = finiteDiagonal(model);
    WorstDrift worst;
    std::vector<bool> isUsed(model.nodes.size());
    const std::vector<Distortion> atRest = distortions(model, diagonal);
    for (const NodeIndex node : model.depthFirst(sceneRoots(model))) {
        isUsed[node] = true;
        worst = atRest[node].flattenDrift > worst.drift ? WorstDrift{atRest[node].flattenDrift, node} : worst;
    }
    for (std::size_t clip = 0; const std::vector<NodeDistortion>& changes : clipDistortions(model, diagonal)) {
        for (const auto& [node, inClip] : changes) {
            worst =
                isUsed[node] && inClip.flattenDrift > worst.drift ? WorstDrift{inClip.flattenDrift, node, clip} : worst;
        }
        ++clip;
    }
    return worst;
}

Result checkModel(const Check& check, const gltf::Asset& asset) {
    const Model& model = asset.model;
    std::ignore = model.worldMatrices(); // which fails if one overflows
    const std::size_t depth = model.depth(sceneRoots(model));
    Result result{asset.warnings, fmt::format("ok, depth {}", depth), fmt::format(R"("depth": {})", depth)};
    std::vector<std::string> faults;
    if (check.maxDepth && depth > *check.maxDepth) {
        faults.push_back(fmt::format("its depth is {}, over --max-depth {}", depth, *check.maxDepth));
    }
    if (check.maxDrift || check.files.json) {
        const auto [drift, node, clip] = worstDriftOf(model);
        result.note += fmt::format(", flatten drift {:.2g}", drift);
        result.json += R"(, "flattenDrift": )" + jsonNumber(drift);
        if (check.maxDrift && drift > *check.maxDrift) {
            faults.push_back(fmt::format(
                "flattening to one level would move {}{} by {:.3g} of the scene's diagonal, over --max-drift {}",
                labelOf("nodes", node, model.nodes[node].name),
                clip ? " in " + labelOf("clips", *clip, model.clips[*clip].name) : "", drift, *check.maxDrift));
        }
    }
    if (const std::size_t count = asset.warnings.size(); check.strict && count > 0) {
        faults.push_back(fmt::format("it has {} warning{}, and --strict allows none", count, count > 1 ? "s" : ""));
    }
    if (!faults.empty()) {
        result.error = aboutFile(asset.document.path(), fmt::format("{}", fmt::join(faults, "; ")));
    }
    return result;
}

void runCheck(const Check& check) {
    requireOnePipeAtMost(check.files.named);
    std::vector<Job> jobs;
    jobs.reserve(check.files.named.size());
    for (const std::filesystem::path& file : check.files.named) {
        jobs.push_back({file});
    }
    runJobs(check.files, jobs, [&](const Job& job, const OnMainThread&) {
        // As for drawing, so that a broken image is found too.
        const gltf::Asset asset = loadInput(job.in, {.resourceRoot = check.files.resourceRoot});
        return namingFile(job.in, [&] { return checkModel(check, asset); });
    });
}

} // namespace

void addCheck(cli::App& app) {
    cli::App& verb = *app.add_subcommand("check", "Exit with 1 if a file does not open, or is over a limit");
    auto& check = options<Check>(verb, runCheck);
    addFiles(verb, check.files);
    verb.add_flag("--strict", check.strict, "Fail a file that has a warning");
    addFlag(
        verb, "--max-depth", "N", "Fail a file that has more levels than this", check.maxDepth,
        [](const std::string& text) { return parseWhole<std::size_t>(text); }, "a whole number");
    addFlag(verb, "--max-drift", "X",
            "Fail a file that a one-level flatten would bend by more than this share of its diagonal", check.maxDrift,
            numberWithin<double>(0, 1e30), "a number from 0 up");
    verb.footer(R"(Examples:
  twofold check art/*.glb --strict             fail on any warning, such as a missing texture
  twofold check art/*.glb --max-drift 1e-3     fail on shear that another engine would lose
  twofold check art/*.glb --max-depth 2 --json)");
}

} // namespace twofold::command
