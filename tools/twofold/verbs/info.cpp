#include "budget.hpp"
#include "json_text.hpp"
#include "streams.hpp"
#include "verb.hpp"

#include "base/files.hpp"
#include "base/print_warnings.hpp"

#include <twofold/math/svd.hpp>
#include <twofold/scene/drift.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <set>

namespace twofold::command {
namespace {

struct Info {
    std::filesystem::path file;
    std::filesystem::path resourceRoot;
    PoseOptions pose;
    bool json = false;
};

constexpr std::array countedLists{"scenes", "meshes", "materials", "images", "skins", "cameras"};

bool hasShear(const Distortion& node) {
    return node.shear >= negligibleShear;
}

bool hasMirror(const Distortion& node) {
    return node.mirrored;
}

/// For each node, whether it and its parent are plain, with nothing above them but a root that a collapse would leave
/// there too: that of a skin's joints, or one that it made itself.
std::vector<bool> twoPlainLevels(const Model& model, std::span<const std::optional<NodeIndex>> parents) {
    const std::vector<bool> isJoint = jointNodes(model);
    std::vector<bool> result(model.nodes.size());
    for (NodeIndex node = 0; node < result.size(); ++node) {
        if (const std::optional<NodeIndex> outer = parents[node]) {
            const std::optional<NodeIndex> above = parents[*outer];
            const auto isCommonRoot = [&](NodeIndex root) {
                const ModelNode& top = model.nodes[root];
                return !parents[root] && (top.name == "TwofoldRoot" ||
                                          (isJoint[node] && !isJoint[*outer] && top.transform == DTransform{}));
            };
            result[node] = model.nodes[node].transform.isPlain() && model.nodes[*outer].transform.isPlain() &&
                           (!above || isCommonRoot(*above));
        }
    }
    return result;
}

/// The nodes that one clip changes. With none, it stands for the rest pose, or the moment that was asked for.
using Changes = std::span<const NodeDistortion>;

/// All that is reported of a file's default scene. Each question about a clip costs what the clip changes.
struct Report {
    Report(const gltf::Asset& loaded, std::optional<Moment> when)
        : asset(&loaded), model(&loaded.model), moment(when), order(model->depthFirst(model->roots())),
          orderIndices(model->nodes.size()), parents(model->parents()), diagonal(sceneDiagonal(*model)),
          now(distortions(*model, diagonal, moment)), inAnyClip(now.size()),
          inTwoLevels(twoPlainLevels(*model, parents)), budget(budgetOf(loaded)) {
        for (std::size_t index = 0; const NodeIndex node : order) {
            orderIndices[node] = index++;
        }
        std::ranges::copy_if(order, std::back_inserter(sheared), [&](NodeIndex node) { return hasShear(now[node]); });
        std::ranges::copy_if(order, std::back_inserter(mirrored), [&](NodeIndex node) { return hasMirror(now[node]); });
        byDrift = sheared;
        std::ranges::sort(byDrift, std::greater(), [&](NodeIndex node) { return now[node].flattenDrift; });
        if (!moment) {
            inClips = clipDistortions(*model, diagonal);
        }
        for (std::vector<NodeDistortion>& changes : inClips) {
            std::erase_if(changes, [&](const NodeDistortion& change) { return !orderIndices[change.node]; });
            for (const auto& [node, worst] : changes) {
                inAnyClip[node].include(worst);
            }
        }
    }

    [[nodiscard]] bool isEverSheared(NodeIndex node) const { return hasShear(now[node]) || hasShear(inAnyClip[node]); }

    static bool isAmong(Changes changes, NodeIndex node) {
        return std::ranges::binary_search(changes, node, {}, &NodeDistortion::node);
    }

    /// The nodes that pass `test` after `changes`, given those that pass it `before`.
    template <class Test> std::vector<NodeIndex> list(std::vector<NodeIndex> before, Changes changes, Test test) const {
        std::erase_if(before, [&](NodeIndex node) { return isAmong(changes, node); });
        for (const auto& [node, worst] : changes) {
            if (test(worst)) {
                before.push_back(node);
            }
        }
        std::ranges::sort(before, {}, [&](NodeIndex node) { return orderIndices[node]; });
        return before;
    }

    /// The length of that list.
    template <class Test> std::size_t count(std::size_t before, Changes changes, Test test) const {
        for (const auto& [node, worst] : changes) {
            before = before + (test(worst) ? 1 : 0) - (test(now[node]) ? 1 : 0);
        }
        return before;
    }

    [[nodiscard]] double worstDrift(Changes changes = {}) const {
        const auto unchanged = std::ranges::find_if(byDrift, [&](NodeIndex node) { return !isAmong(changes, node); });
        double drift = unchanged != byDrift.end() ? now[*unchanged].flattenDrift : 0;
        for (const NodeDistortion& change : changes) {
            drift = std::max(drift, change.worst.flattenDrift);
        }
        return drift;
    }

    const gltf::Asset* asset;
    const Model* model;
    std::optional<Moment> moment;
    std::vector<NodeIndex> order;
    /// Each node's index in `order`.
    std::vector<std::optional<std::size_t>> orderIndices;
    std::vector<std::optional<NodeIndex>> parents;
    double diagonal;
    std::vector<Distortion> now;
    std::vector<NodeIndex> sheared;
    std::vector<NodeIndex> mirrored;
    /// `sheared`, the largest `flattenDrift` first.
    std::vector<NodeIndex> byDrift;
    /// By clip; empty when one moment was asked for.
    std::vector<std::vector<NodeDistortion>> inClips;
    /// Each node's worst in the clips that change it.
    std::vector<Distortion> inAnyClip;
    std::vector<bool> inTwoLevels;
    Budget budget;
};

void printBudgetJson(const Budget& budget, const gltf::Document& document) {
    fmt::print("  \"triangles\": {},\n  \"vertices\": {},\n  \"drawCalls\": {},\n  \"instancedDrawCalls\": {},\n",
               budget.triangles, budget.vertices, budget.drawCalls, budget.instancedDrawCalls);
    fmt::print("  \"gpuBytes\": {{\"total\": {}, \"meshes\": {}, \"textures\": {}}},\n",
               budget.meshBytes + budget.textureBytes, budget.meshBytes, budget.textureBytes);
    fmt::print("  \"extensionsUsed\": {},\n  \"extensionsRequired\": {},\n  \"images\": [",
               jsonList(document.extensionsUsed()), jsonList(document.extensionsRequired()));
    for (std::size_t i = 0; i < budget.images.size(); ++i) {
        const ImageCost& image = budget.images[i];
        fmt::print(R"({}    {{"index": {}, "name": {}, "width": {}, "height": {}, "bytes": {}, "gpuBytes": {}}})",
                   i == 0 ? "\n" : ",\n", i, jsonString(image.name), image.size.x, image.size.y, image.fileBytes,
                   image.gpuBytes);
    }
    fmt::print("],\n");
}

void printJson(const Report& report) {
    const Model& model = *report.model;
    fmt::print("{{\n  \"depth\": {},\n  \"diagonal\": {},\n  \"flattenDrift\": {},\n  \"counts\": {{\"nodes\": {}",
               model.depth(), jsonNumber(report.diagonal), jsonNumber(report.worstDrift()), model.nodes.size());
    for (const char* list : countedLists) {
        fmt::print(", \"{}\": {}", list, report.asset->document.count(list));
    }
    fmt::print("}},\n");
    printBudgetJson(report.budget, report.asset->document);
    fmt::print("  \"clips\": [");
    for (std::size_t i = 0; i < model.clips.size(); ++i) {
        fmt::print(R"({}    {{"index": {}, "name": {}, "duration": {}, "channels": {})", i == 0 ? "\n" : ",\n", i,
                   jsonString(model.clips[i].name), model.clips[i].duration(),
                   model.clips[i].channels.size() + model.clips[i].pointers.size());
        if (!report.inClips.empty()) {
            fmt::print(R"(, "sheared": [{}], "mirrored": [{}], "flattenDrift": {})",
                       fmt::join(report.list(report.sheared, report.inClips[i], hasShear), ", "),
                       fmt::join(report.list(report.mirrored, report.inClips[i], hasMirror), ", "),
                       jsonNumber(report.worstDrift(report.inClips[i])));
        }
        fmt::print("}}");
    }
    fmt::print("],\n  \"nodes\": [");
    const std::vector<glm::dmat4> worlds = model.worldMatrices(report.moment);
    for (const NodeIndex node : report.order) {
        const std::optional<NodeIndex> parent = report.parents[node];
        const Distortion& distortion = report.now[node];
        fmt::print(R"({}    {{"index": {}, "name": {}, "parent": {}, "world": [{}], "shear": {}, "mirrored": {}, )"
                   R"("flattenDrift": {}, "twoLevels": {}}})",
                   node == report.order.front() ? "\n" : ",\n", node, jsonString(model.nodes[node].name),
                   parent ? std::to_string(*parent) : "null",
                   fmt::join(std::span(glm::value_ptr(worlds[node]), 16), ", "), jsonNumber(distortion.shear),
                   distortion.mirrored, jsonNumber(distortion.flattenDrift),
                   report.isEverSheared(node) && report.inTwoLevels[node]);
    }
    fmt::print("]\n}}\n");
}

/// Without needless digits.
std::string percent(double share) {
    return share >= 0.1 ? fmt::format("{:.0f}%", 100 * share) : fmt::format("{:.2g}%", 100 * share);
}

std::string shearNote(const Distortion& node) {
    return fmt::format("shear {:.2g}", node.shear) +
           (node.flattenDrift > 0 ? ", flattening moves it " + percent(node.flattenDrift) : "");
}

std::vector<std::string> notesOn(const Report& report, NodeIndex index) {
    const ModelNode& node = report.model->nodes[index];
    const Distortion& now = report.now[index];
    const Distortion& worst = report.inAnyClip[index];
    std::vector<std::string> notes;
    const auto note = [&](bool holds, std::string text) {
        if (holds) {
            notes.push_back(std::move(text));
        }
    };
    note(node.mesh != nullptr, node.skin ? "skinned mesh" : "mesh");
    note(node.camera.has_value(), "camera");
    note(node.light.has_value(), "light");
    note(now.mirrored || worst.mirrored, now.mirrored ? "mirrored" : "mirrored in clips");
    note(hasShear(now), shearNote(now));
    note(hasShear(worst) && worst.shear > 1.01 * now.shear, "in clips " + shearNote(worst));
    note(report.isEverSheared(index),
         report.inTwoLevels[index] ? "already stored as two plain levels" : "not stored as two plain levels");
    return notes;
}

std::string summaryOf(const Report& report, Changes changes = {}) {
    const std::size_t sheared = report.count(report.sheared.size(), changes, hasShear);
    return fmt::format("{} sheared, {} mirrored", sheared, report.count(report.mirrored.size(), changes, hasMirror)) +
           (sheared > 0 ? fmt::format("; flattening to one level would move a vertex by {} of the scene's size",
                                      percent(report.worstDrift(changes)))
                        : "");
}

std::string inUnits(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

void printBudget(const Budget& budget, const gltf::Document& document) {
    fmt::print("\ntriangles {}, vertices {}, draw calls {} ({} with instancing)\n", grouped(budget.triangles),
               grouped(budget.vertices), grouped(budget.drawCalls), grouped(budget.instancedDrawCalls));
    fmt::print("GPU memory about {}: meshes {}, textures {}\n", inUnits(budget.meshBytes + budget.textureBytes),
               inUnits(budget.meshBytes), inUnits(budget.textureBytes));
    for (std::size_t index = 0; const ImageCost& image : budget.images) {
        fmt::print("image {} \"{}\", {}\n", index++, printable(image.name),
                   image.gpuBytes == 0 ? "which cannot be read"
                                       : fmt::format("{}x{}, {} in the file, {} on the GPU", image.size.x, image.size.y,
                                                     inUnits(image.fileBytes), inUnits(image.gpuBytes)));
    }
    const std::set<std::string> required(document.extensionsRequired().begin(), document.extensionsRequired().end());
    std::vector<std::string> extensions;
    for (const std::string& name : document.extensionsUsed()) {
        extensions.push_back(printable(name) + (required.contains(name) ? " (required)" : ""));
    }
    fmt::print("extensions used: {}{}\n", fmt::join(extensions, ", "), extensions.empty() ? "none" : "");
}

void printTwoLevelCount(const Report& report) {
    std::size_t sheared = 0;
    std::size_t stored = 0;
    for (const NodeIndex node : report.order) {
        sheared += report.isEverSheared(node) ? 1U : 0U;
        stored += report.isEverSheared(node) && report.inTwoLevels[node] ? 1U : 0U;
    }
    if (sheared > 0) {
        fmt::print("sheared nodes already stored as two plain levels: {} of {}\n", stored, sheared);
    }
}

void printText(const Report& report) {
    constexpr std::size_t deepestIndent = 24;
    const Model& model = *report.model;
    std::vector<std::size_t> levels(model.nodes.size());
    for (const NodeIndex node : report.order) {
        const std::optional<NodeIndex> parent = report.parents[node];
        const std::size_t level = levels[node] = parent ? levels[*parent] + 1 : 0;
        const std::vector<std::string> notes = notesOn(report, node);
        fmt::print("{:{}}{}[{}] {}{}\n", "", 2 * std::min(level, deepestIndent),
                   level > deepestIndent ? fmt::format("(level {}) ", level + 1) : "", node,
                   printable(model.nodes[node].name),
                   notes.empty() ? "" : fmt::format("  ({})", fmt::join(notes, "; ")));
    }
    fmt::print("\ndepth {}, nodes {}", model.depth(), model.nodes.size());
    for (const char* list : countedLists) {
        fmt::print(", {} {}", list, report.asset->document.count(list));
    }
    fmt::print("\n{}: {}\n",
               report.moment ? fmt::format("clip {} at {} s", report.moment->clip, report.moment->time) : "at rest",
               summaryOf(report));
    for (std::size_t i = 0; i < model.clips.size(); ++i) {
        fmt::print("clip {} \"{}\", {:.3g} s, channels {}{}\n", i, printable(model.clips[i].name),
                   model.clips[i].duration(), model.clips[i].channels.size() + model.clips[i].pointers.size(),
                   report.inClips.empty() ? "" : ": " + summaryOf(report, report.inClips[i]));
    }
    printTwoLevelCount(report);
    printBudget(report.budget, report.asset->document);
}

void run(const Info& info) {
    const gltf::Asset asset = loadGeometry(info.file, info.resourceRoot);
    namingFile(info.file, [&] {
        const Report report(asset, info.pose.momentIn(asset.model));
        printWarnings(asset.warnings);
        (info.json ? printJson : printText)(report);
    });
}

} // namespace

void addInfo(cli::App& app) {
    cli::App& verb = *app.add_subcommand(
        "info", "Print a file's tree and clips, what is sheared or mirrored, and what it costs to draw");
    auto& info = options<Info>(verb, run);
    addPath(verb, "FILE", inputHelp, info.file)->required();
    addResourceRoot(verb, info.resourceRoot);
    addPose(verb, info.pose);
    verb.add_flag("--json", info.json, "Print one JSON object, with each node's world matrix");
    verb.footer(R"(Examples:
  twofold info model.glb                              see which nodes are sheared, at rest and in clips
  twofold info model.glb --json --clip 0 --time 0.5   get every world matrix at one moment)");
}

} // namespace twofold::command
