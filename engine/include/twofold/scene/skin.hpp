#pragma once

#include <twofold/scene/source_id.hpp>

#include <glm/glm.hpp>

#include <string>
#include <vector>

namespace twofold {

/// The joints that deform a mesh, which its `Influences` refer to by index. As in glTF, only the joints place a skinned
/// mesh, and the transform of its own node is ignored. `Joint` is a `Node` in a scene and a `NodeIndex` in a model.
template <class Joint> struct BasicSkin {
    std::string name{};
    // Not `{}`, on which GCC 12 crashes when a list of skins leaves the member out.
    std::vector<Joint> joints = decltype(joints)(0);
    /// For each joint, the matrix from the mesh's space to the joint's space in the bind pose.
    std::vector<glm::mat4> inverseBindMatrices = decltype(inverseBindMatrices)(0);
    SourceId source{};

    bool operator==(const BasicSkin&) const = default;
};

class Node;
/// A skin whose joints are nodes of a scene.
using Skin = BasicSkin<Node>;

} // namespace twofold
