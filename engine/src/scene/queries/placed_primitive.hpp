#pragma once

#include "scene/queries/posed_drawable.hpp"

#include <twofold/scene/posed_vertices.hpp>

namespace twofold::detail {

struct DrawableGroup;

/// One copy of a primitive where it is drawn, in double, for rays to hit. It lasts until the scene's next edit.
struct PlacedPrimitive {
    Index node = world;
    /// If so, `toWorld` says nothing of which side is the front.
    bool isSkinned = false;
    const Primitive* primitive = nullptr;
    /// The node's own, or null.
    const Material* material = nullptr;
    /// Empty if the vertices are at rest.
    std::span<const glm::dvec3> posed{};
    glm::dmat4x3 toWorld{1};

    [[nodiscard]] glm::dvec3 localVertex(std::size_t vertex) const {
        return posed.empty() ? glm::dvec3(primitive->positions[vertex]) : posed[vertex];
    }
    [[nodiscard]] std::array<glm::dvec3, 3> localCorners(const std::array<std::uint32_t, 3>& vertices) const {
        return {localVertex(vertices[0]), localVertex(vertices[1]), localVertex(vertices[2])};
    }
    [[nodiscard]] glm::dvec3 inWorld(const glm::dvec3& local) const {
        return toWorld[0] * local.x + toWorld[1] * local.y + toWorld[2] * local.z + toWorld[3];
    }
};

[[nodiscard]] inline glm::dmat4x3 exactMatrix(const Affine& matrix) {
    const auto& [x, y, z] = matrix.rows;
    return {x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z, x.w, y.w, z.w};
}

/// `toWorld` for one of a node's instances, or for the node itself if it has none.
[[nodiscard]] inline glm::dmat4x3 copyMatrix(const Affine& toWorld, std::span<const Transform> instances,
                                             std::size_t copy) {
    return instances.empty() ? exactMatrix(toWorld) : exactMatrix(toWorld) * instances[copy].as<double>().matrix();
}

/// A posed node's vertices, computed on the CPU.
class PosedMesh {
public:
    PosedMesh(const SceneData& scene, const PosedDrawable& drawable, const DrawableGroup& group);
    PosedMesh(const PosedMesh&) = delete;
    PosedMesh(PosedMesh&&) = default;

    /// Whether the node's vertices are anywhere but at rest.
    [[nodiscard]] static bool isDeformed(const PosedDrawable& drawable);

    /// Each instance of each primitive.
    [[nodiscard]] std::span<const PlacedPrimitive> primitives() const { return placed_; }
    [[nodiscard]] std::size_t vertexCount() const { return vertexCount_; }

private:
    std::vector<std::vector<glm::dvec3>> positions_;
    std::vector<PlacedPrimitive> placed_;
    std::size_t vertexCount_ = 0;
};

} // namespace twofold::detail
