#include "ui/assemble/distinct_names.hpp"

#include "ui/subtrees.hpp"

#include <fmt/format.h>

namespace twofold::ui {

DistinctNames DistinctNames::ofNodes(const Scene& scene) {
    DistinctNames names;
    for (const Node node : scene.nodes()) {
        names.taken_.insert(node.name());
    }
    return names;
}

DistinctNames DistinctNames::ofClips(const Scene& scene) {
    DistinctNames names;
    for (const std::shared_ptr<const Clip>& clip : scene.clips()) {
        names.taken_.insert(clip->name);
    }
    return names;
}

std::string DistinctNames::take(const std::string& name) {
    const std::size_t dot = name.find_last_not_of("0123456789");
    const bool isNumbered = dot != std::string::npos && name[dot] == '.' && name.size() - dot > 3;
    const std::string stem = isNumbered ? name.substr(0, dot) : name;
    std::string free = name;
    while (!name.empty() && !taken_.insert(free).second) {
        free = fmt::format("{}.{:03}", stem, ++lastNumbers_[stem]);
    }
    return free;
}

void DistinctNames::rename(std::span<const Node> tops) {
    std::vector<Node> nodes;
    for (const Node top : tops) {
        std::ranges::copy(top.subtree(), std::back_inserter(nodes));
    }
    std::unordered_set<Node> joints = jointsOf(nodes);
    for (const Node top : tops) {
        joints.erase(top);
    }
    for (const Node node : nodes) {
        if (!joints.contains(node)) {
            node.setName(take(node.name()));
        }
    }
}

} // namespace twofold::ui
