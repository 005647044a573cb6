#pragma once

#include <twofold/scene/scene.hpp>

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace twofold::ui {

/// Hands out names that are not yet taken: "Wall", then "Wall.001" and "Wall.002".
class DistinctNames {
public:
    [[nodiscard]] static DistinctNames ofNodes(const Scene& scene);
    [[nodiscard]] static DistinctNames ofClips(const Scene& scene);

    /// Returns `name` itself if that is free or empty.
    [[nodiscard]] std::string take(const std::string& name);
    /// Renames the nodes of new subtrees. Joints below their tops keep their names, by which skeletons are matched.
    void rename(std::span<const Node> tops);

private:
    std::unordered_set<std::string> taken_;
    /// By the name without its number.
    std::unordered_map<std::string, std::size_t> lastNumbers_;
};

} // namespace twofold::ui
