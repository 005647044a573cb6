#pragma once

#include <twofold/scene/posed_vertices.hpp>

namespace twofold {

/// What decides where a mesh is drawn.
struct MeshPose {
    glm::dmat4 world;
    std::span<const float> morphWeights;
    std::span<const glm::dmat4> joints;
    std::span<const Transform> instances;
};

[[nodiscard]] std::vector<PosedPrimitive> posedPrimitives(const Mesh& mesh, const MeshPose& pose);

template <class Visit> void forEachWorldVertex(std::span<const PosedPrimitive> primitives, Visit visit) {
    for (const PosedPrimitive& primitive : primitives) {
        for (const glm::dmat4& copy : primitive.copies) {
            for (const glm::dvec3& position : primitive.positions) {
                visit(glm::dvec3(copy * glm::dvec4(position, 1)));
            }
        }
    }
}

} // namespace twofold
