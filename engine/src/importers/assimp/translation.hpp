#pragma once

#include "importers/assimp/notes.hpp"
#include "importers/common/materials.hpp"
#include "importers/format.hpp"

#include <assimp/scene.h>

// From Assimp's scene to glTF.
namespace twofold::importers {

/// A node of Assimp's and what it became.
struct PlacedNode {
    const aiNode* source = nullptr;
    /// The glTF node with its name and children.
    std::size_t self = 0;
    /// The one with its mesh, which differs if only that is hidden.
    std::size_t meshHolder = 0;
    /// The one that clips place and turn. With shear, the next node has the scale and its orientation, and the one
    /// after that turns it back.
    std::size_t outer = 0;
    bool sheared = false;
    /// The node above that undoes a parent's scale, if a clip changes that. `self` then has the inner scale.
    std::optional<std::size_t> compensator{};
    /// An FBX post-rotation that was folded into it.
    glm::dquat postRotation{1, 0, 0, 0};
    glm::dvec3 worldPosition{0};
    std::size_t morphTargets = 0;
};

/// What the steps of one translation share.
struct Translation {
    const aiScene& scene;
    Format format;
    SideFiles& files;
    const FileNotes& notes;
    DocumentBuilder& builder;
    Warnings& warnings = builder.warnings;

    std::vector<PlacedNode> nodes{};
    /// Places in `nodes`, by Assimp's names.
    std::multimap<std::string, std::size_t> byName{};

    /// The name that the file's author gave what Assimp calls `name`.
    [[nodiscard]] std::string shownName(const std::string& name) const {
        const auto found = notes.names.find(name);
        return found != notes.names.end() ? found->second : name;
    }
    [[nodiscard]] Json& node(std::size_t index) const { return builder.json["nodes"][index]; }
};

/// The transform that an FBX node applies to its mesh but not to its children.
[[nodiscard]] glm::dmat4 geometricTransformOf(const aiNode& node);

[[nodiscard]] MaterialConverter materialsOf(const Translation& to);

// The steps, in order.
void translateNodes(Translation& to);
void translateMeshes(Translation& to);
void translateCamerasAndLights(Translation& to);
void translateClips(Translation& to);

[[nodiscard]] inline glm::dmat4 toGlm(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(&matrix.a1));
}
[[nodiscard]] inline glm::vec3 toGlm(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

} // namespace twofold::importers
