#include "io/gltf/write/sources.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace twofold::gltf {
namespace {

template <class Named>
SourceIndices findNamedSources(const DocumentData& file, std::string_view list, const std::vector<Named>& items) {
    const Value elements = file.root()[list];
    SourceIndices sources;
    std::vector<bool> isKept(elements.size());
    for (const Named& item : items) {
        if (const std::optional<std::size_t> index = sources.emplace_back(findSource(file, list, item.source))) {
            isKept[*index] = true;
        }
    }
    std::multimap<std::string_view, std::size_t> gone;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        if (const std::string_view name = elements.at(i)["name"].textOr(""); !isKept[i] && !name.empty()) {
            gone.emplace(name, i);
        }
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (const auto [first, last] = gone.equal_range(items[i].name); !items[i].source && first != last) {
            sources[i] = gone.extract(first).mapped();
        }
    }
    return sources;
}

/// Some of the file's root nodes, by index.
using RootSet = std::set<std::size_t>;

/// For each scene of the model, the roots that its nodes lay under in the file.
std::vector<RootSet> sourceRootsOfScenes(const DocumentData& file, const Model& model, const RootSet& fileRoots) {
    const Value nodes = file.root()["nodes"];
    SourceIndices rootOf(nodes.size());
    for (const std::size_t root : fileRoots) {
        for (std::vector waiting{root}; !waiting.empty();) {
            const std::size_t node = waiting.back();
            waiting.pop_back();
            rootOf[node] = root;
            for (const Value child : nodes.at(node)["children"].elements()) {
                waiting.push_back(child.whole());
            }
        }
    }
    std::map<NodeIndex, RootSet> trees;
    std::vector<RootSet> result;
    for (const std::vector<NodeIndex>& scene : model.scenes) {
        RootSet& roots = result.emplace_back();
        for (const NodeIndex top : scene) {
            const auto [tree, isNew] = trees.try_emplace(top);
            for (const NodeIndex node : isNew ? model.depthFirst({&top, 1}) : std::vector<NodeIndex>()) {
                const std::optional<std::size_t> source = findSource(file, "nodes", model.nodes[node].source());
                if (const std::optional<std::size_t> root = source ? rootOf[*source] : std::nullopt) {
                    tree->second.insert(*root);
                }
            }
            roots.insert(tree->second.begin(), tree->second.end());
        }
    }
    return result;
}

/// The share of all their roots that both have.
double overlapOf(const RootSet& a, const RootSet& b) {
    const auto both = static_cast<double>(std::ranges::count_if(a, [&](std::size_t root) { return b.contains(root); }));
    return a == b ? 1 : both / (static_cast<double>(a.size() + b.size()) - both);
}

} // namespace

// NOLINTNEXTLINE(misc-no-recursion): an import has no imports
std::optional<std::size_t> findSource(const DocumentData& file, std::string_view list, SourceId id) {
    if (const auto import = file.imports.find(id.file); import != file.imports.end() && id.file != file.id) {
        const std::optional<std::size_t> index = findSource(*import->second.file, list, id);
        return index ? std::optional(import->second.firstIndices.at(list) + *index) : std::nullopt;
    }
    const bool isHere = id && (id.file == file.id || id.file == 0) && id.index < file.opened().json.get(list).size();
    return isHere ? std::optional<std::size_t>(id.index) : std::nullopt;
}

SourceIndices findSources(const DocumentData& file, const std::vector<ModelClip>& clips) {
    return findNamedSources(file, "animations", clips);
}

SourceIndices findSources(const DocumentData& file, const std::vector<ModelSkin>& skins) {
    return findNamedSources(file, "skins", skins);
}

SourceIndices findSceneSources(const DocumentData& file, const Model& model) {
    const Value scenes = file.root()["scenes"];
    SourceIndices sources(model.scenes.size());
    if (scenes.size() == 0 || (scenes.size() == 1 && sources.size() == 1)) {
        return scenes.size() == 0 ? sources : SourceIndices{0};
    }
    std::map<std::size_t, RootSet> unmatched;
    RootSet fileRoots;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        RootSet& roots = unmatched[i];
        for (const Value root : scenes.at(i)["nodes"].elements()) {
            roots.insert(root.whole());
        }
        fileRoots.insert(roots.begin(), roots.end());
    }
    const std::vector<RootSet> now = sourceRootsOfScenes(file, model, fileRoots);
    RootSet remaining;
    for (const RootSet& roots : now) {
        remaining.insert(roots.begin(), roots.end());
    }

    const auto matchInPlace = [&](const auto& fits) {
        for (std::size_t i = 0; sources.size() >= scenes.size() && i < scenes.size(); ++i) {
            if (!sources[i] && unmatched.contains(i) && fits(unmatched[i], now[i])) {
                sources[i] = unmatched.extract(i).key();
            }
        }
    };
    const auto matchByOverlap = [&](double least) {
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (sources[i] || (now[i].empty() && !model.scenes[i].empty())) {
                continue;
            }
            const auto overlap = [&](const auto& entry) { return overlapOf(now[i], entry.second); };
            if (const auto best = std::ranges::max_element(unmatched, {}, overlap);
                best != unmatched.end() && overlap(*best) >= least) {
                sources[i] = unmatched.extract(best).key();
            }
        }
    };
    // From the surest match down: unmoved with all its trees that remain, moved, edited, and given all new nodes.
    matchInPlace([&](RootSet before, const RootSet& after) {
        std::erase_if(before, [&](std::size_t root) { return !remaining.contains(root); });
        return before == after;
    });
    matchByOverlap(1);
    matchByOverlap(1e-9);
    matchInPlace([](const RootSet& /*before*/, const RootSet& /*after*/) { return true; });
    return sources;
}

} // namespace twofold::gltf
