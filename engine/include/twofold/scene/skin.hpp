#pragma once

#include <twofold/scene/source_id.hpp>

#include <glm/glm.hpp>

#include <string>
#include <vector>

namespace twofold {

/// The joints that a mesh's influences count. As in glTF, the joints alone place a skinned mesh: its own node's
/// transform is ignored. `Joint` is a `Node` in a scene and a `NodeIndex` in a model.
template <class Joint> struct BasicSkin {
    std::string name{};
    std::vector<Joint> joints{};
    /// One a joint: from the mesh's space to the joint's.
    std::vector<glm::mat4> inverseBindMatrices{};
    SourceId source{};

    bool operator==(const BasicSkin&) const = default;
};

class Node;
/// Its joints are nodes of a scene.
using Skin = BasicSkin<Node>;

} // namespace twofold
