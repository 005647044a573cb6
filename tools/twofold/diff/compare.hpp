#pragma once

#include <twofold/io/gltf.hpp>

#include <array>
#include <map>

namespace twofold::command {

/// The farthest that a node's vertices are from where they were.
struct Move {
    double metres = 0;
    /// In the first file's clips. It is empty if they are apart at rest, and clips are then not looked at.
    std::optional<Moment> moment{};
};

/// How two files differ. An array has an entry for either file.
struct Differences {
    /// Of the first file's scene.
    double diagonal = 0;
    /// By the node in each file.
    std::map<std::array<NodeIndex, 2>, Move> moves{};
    /// The nodes that show something which the other file does not, and how many instances of it.
    std::array<std::map<NodeIndex, std::size_t>, 2> ownNodes{};
    std::array<std::vector<std::size_t>, 2> ownClips{};

    [[nodiscard]] std::size_t count() const {
        return moves.size() + ownNodes[0].size() + ownNodes[1].size() + ownClips[0].size() + ownClips[1].size();
    }
};

/// Compares where vertices are in the world: at rest, and in each clip at and between all the keyframes that affect
/// them in either file. `tolerance` is a share of the diagonal.
[[nodiscard]] Differences compare(const gltf::Asset& first, const gltf::Asset& second, double tolerance);

} // namespace twofold::command
