#pragma once

#include "importers/assimp/collada.hpp"
#include "importers/assimp/side_files.hpp"
#include "importers/format.hpp"

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <map>
#include <span>
#include <string>
#include <vector>

// From Assimp's scene to glTF. It is written directly, so that matrices and images stay exactly as the file has them.
namespace twofold::importers {

using Json = nlohmann::json;

/// A node of Assimp's and what it became.
struct PlacedNode {
    const aiNode* source = nullptr;
    /// The glTF node with its name, contents and children.
    std::size_t self = 0;
    /// The one that clips place and turn. If it is not `self`, the node between them has the scale and its orientation.
    std::size_t outer = 0;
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
    ColladaNotes collada{};
    std::vector<std::string> warnings{};

    Json json = {{"asset", {{"generator", "Twofold"}, {"version", "2.0"}}}};
    std::string buffer{};
    double metresPerUnit = collada.metresPerUnit;
    std::vector<PlacedNode> nodes{};
    /// Places in `nodes`, by Assimp's names.
    std::multimap<std::string, std::size_t> byName{};

    /// Adds to a top-level list, and returns the index.
    std::size_t append(const char* list, Json element);
    std::size_t addView(io::ByteView bytes);
    /// `width` is 1 to 4, or 16. Throws Error for a number that is not finite.
    std::size_t addFloats(std::span<const float> values, std::size_t width, bool withBounds = false);
    /// In the fewest bytes, from two up, that hold them.
    std::size_t addWholes(std::span<const std::uint32_t> values, std::size_t width);
    /// `owner`'s object for that extension, which the file then says that it uses.
    Json& extensionOf(Json& owner, const char* name);
    /// A repeat is told once.
    void warn(std::string message);
    /// The name that the file's author gave the node that Assimp calls `name`.
    [[nodiscard]] std::string shownName(const std::string& name) const;
    [[nodiscard]] std::string glb() const;
};

// The steps, in order.
void translateNodes(Translation& translation);
void translateMeshes(Translation& translation);
void translateCamerasAndLights(Translation& translation);
void translateClips(Translation& translation);

[[nodiscard]] inline glm::dmat4 toGlm(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(&matrix.a1));
}
[[nodiscard]] inline glm::vec3 toGlm(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}
template <int Length, class T> [[nodiscard]] Json listOf(const glm::vec<Length, T>& vector) {
    return std::vector<double>(glm::value_ptr(vector), glm::value_ptr(vector) + Length);
}
[[nodiscard]] inline Json listOf(const glm::dmat4& matrix) {
    return std::vector(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
}
[[nodiscard]] inline glm::dvec4 xyzw(const glm::dquat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

} // namespace twofold::importers
