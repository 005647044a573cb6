#pragma once

// Deciding what in one file stands for what in another.

#include "diff/parts.hpp"

namespace twofold::command {

/// Pairs off the indices of two lists. Each member has an entry for either side.
struct Matching {
    Matching(std::size_t first, std::size_t second);
    void add(std::size_t first, std::size_t second);

    /// Each index's partner on the other side.
    std::array<std::vector<std::optional<std::size_t>>, 2> partners;
};

/// By name, and then in order where either has no name.
[[nodiscard]] Matching matchClips(const Model& first, const Model& second);

/// By name, then by mesh, and then by place alone. Among several that are alike, those that stand and move alike are
/// paired first, and the rest in order. It leaves both sides at rest.
[[nodiscard]] Matching matchParts(std::array<PartList, 2>& sides, const Matching& clips, double diagonal);

} // namespace twofold::command
