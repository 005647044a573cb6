#include "diff/compare.hpp"
#include "files.hpp"
#include "json_text.hpp"
#include "streams.hpp"
#include "verb.hpp"

#include "base/print_warnings.hpp"

#include <fmt/ranges.h>

namespace twofold::command {
namespace {

struct Diff {
    std::array<std::filesystem::path, 2> files;
    std::filesystem::path resourceRoot;
    double tolerance = 1e-3;
    bool json = false;
};

using BothAssets = std::array<gltf::Asset, 2>;

/// What became of something that only the first file has, and only the second.
constexpr std::array ownVerbs{"went", "appeared"};

void printDifferences(const Differences& found, const BothAssets& assets, double tolerance) {
    const Model& first = assets[0].model;
    for (const auto& [nodes, move] : found.moves) {
        const std::optional<Moment> moment = move.moment;
        fmt::print("moved     {}, by {:.3g} of the diagonal ({:.3g} m) {}\n",
                   labelOf("nodes", nodes[0], first.nodes[nodes[0]].name), move.metres / found.diagonal, move.metres,
                   moment ? fmt::format("in {} at {:.4g} s",
                                        labelOf("clips", moment->clip, first.clips[moment->clip].name), moment->time)
                          : "at rest");
    }
    for (std::size_t side = 0; side < 2; ++side) {
        const Model& model = assets[side].model;
        for (const auto& [index, count] : found.ownNodes[side]) {
            const ModelNode& node = model.nodes[index];
            fmt::print("{:<10}{}{}\n", ownVerbs[side], labelOf("nodes", index, node.name),
                       count < node.instances.size()
                           ? fmt::format(", {} of its {} instances", count, node.instances.size())
                           : "");
        }
        for (const std::size_t clip : found.ownClips[side]) {
            fmt::print("{:<10}{}\n", ownVerbs[side], labelOf("clips", clip, model.clips[clip].name));
        }
    }
    fmt::print("{} difference{}, with a tolerance of {} of the scene's diagonal ({:.3g} m)\n",
               found.count() == 0 ? "no" : grouped(found.count()), found.count() == 1 ? "" : "s", tolerance,
               tolerance * found.diagonal);
}

void printDifferencesJson(const Differences& found, const BothAssets& assets, double tolerance) {
    std::vector<std::string> entries;
    const auto printEntries = [&](const char* key) {
        fmt::print(",\n  \"{}\": [{}{}]", key, entries.empty() ? "" : "\n    ", fmt::join(entries, ",\n    "));
        entries.clear();
    };
    fmt::print("{{\n  \"same\": {},\n  \"tolerance\": {},\n  \"diagonal\": {}", found.count() == 0, tolerance,
               found.diagonal);
    for (const auto& [nodes, move] : found.moves) {
        const std::optional<Moment> moment = move.moment;
        entries.push_back(fmt::format(
            R"({{"name": {}, "index": {}, "indexInB": {}, "distance": {}, "metres": {}, "clip": {}, "time": {}}})",
            jsonString(assets[0].model.nodes[nodes[0]].name), nodes[0], nodes[1],
            jsonNumber(move.metres / found.diagonal), jsonNumber(move.metres),
            moment ? std::to_string(moment->clip) : "null", moment ? jsonNumber(moment->time) : "null"));
    }
    printEntries("moved");
    for (std::size_t side = 0; side < 2; ++side) {
        const Model& model = assets[side].model;
        for (const auto& [node, count] : found.ownNodes[side]) {
            entries.push_back(fmt::format(R"({{"kind": "node", "name": {}, "index": {}, "count": {}}})",
                                          jsonString(model.nodes[node].name), node, count));
        }
        for (const std::size_t clip : found.ownClips[side]) {
            entries.push_back(fmt::format(R"({{"kind": "clip", "name": {}, "index": {}}})",
                                          jsonString(model.clips[clip].name), clip));
        }
        printEntries(ownVerbs[side]);
    }
    fmt::print("\n}}\n");
}

void runDiff(const Diff& diff) {
    requireOnePipeAtMost(diff.files);
    BothAssets assets;
    for (std::size_t side = 0; side < 2; ++side) {
        assets[side] = loadGeometry(diff.files[side], diff.resourceRoot);
        printWarnings(assets[side].warnings);
    }
    const Differences found = compare(assets[0], assets[1], diff.tolerance);
    (diff.json ? printDifferencesJson : printDifferences)(found, assets, diff.tolerance);
    if (found.count() > 0) {
        throw cli::RuntimeError(1);
    }
}

} // namespace

void addDiff(cli::App& app) {
    cli::App& verb =
        *app.add_subcommand("diff", "List what moved, appeared or went between two files, whatever their hierarchies");
    auto& diff = options<Diff>(verb, runDiff);
    addPath(verb, "A", inputHelp, diff.files[0])->required();
    addPath(verb, "B", "The file to compare it with", diff.files[1])->required();
    addResourceRoot(verb, diff.resourceRoot);
    addFlag(verb, "--tolerance", "T", "How far a vertex may move, as a share of A's diagonal; 1e-3 by default",
            diff.tolerance, numberWithin<double>(0, 1e30), "a number from 0 up");
    verb.add_flag("--json", diff.json, "Print one JSON object");
    verb.footer(R"(Examples:
  twofold diff model.glb flat.glb                          exit with 1 if anything moved
  git show HEAD:model.glb | twofold diff - model.glb       see what an edit changed)");
}

} // namespace twofold::command
