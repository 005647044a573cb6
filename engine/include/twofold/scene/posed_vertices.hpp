#pragma once

#include <twofold/scene/mesh.hpp>
#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

#include <optional>
#include <span>
#include <vector>

namespace twofold {

/// Where a primitive's vertices are after `morphWeights` and then, if there are any, `jointMatrices` (each a joint's
/// world matrix times its inverse bind matrix). Skinned ones are in the world; the others in the node's space.
[[nodiscard]] std::vector<glm::dvec3> posedPositions(const Primitive& primitive, std::span<const float> morphWeights,
                                                     std::span<const glm::dmat4> jointMatrices);

/// Each joint's world matrix times its inverse bind matrix. A removed joint stands at the origin.
[[nodiscard]] std::vector<glm::dmat4> jointMatrices(const Skin& skin);

/// Every vertex that `node` draws, in the world: morphed, skinned, and once for each instance.
[[nodiscard]] std::vector<glm::dvec3> worldVertices(Node node);

/// The box around every vertex that is drawn. Costs the number of vertices.
[[nodiscard]] Bounds bounds(const Scene& scene);
/// The same for one node and its subtree.
[[nodiscard]] Bounds bounds(Node subtree);

/// A primitive's posed positions, and the matrix that takes them to the world for each copy that is drawn. Unlike a
/// list of world vertices, it stays small for a forest of instances.
struct PosedPrimitive {
    std::vector<glm::dvec3> positions;
    std::vector<glm::dmat4> copies;
};

/// A model at one moment, posed on the CPU in double precision. It must not outlive the model.
class PosedModel {
public:
    /// At rest if there is no `moment`.
    explicit PosedModel(const Model& model, std::optional<Moment> moment = {});

    [[nodiscard]] std::span<const glm::dmat4> worldMatrices() const { return worlds_; }
    /// Every vertex that `node` draws, in the world.
    [[nodiscard]] std::vector<glm::dvec3> worldVertices(NodeIndex node) const;
    /// What `node` draws, as it would be if its world matrix were `world`.
    [[nodiscard]] std::vector<PosedPrimitive> primitives(NodeIndex node, const glm::dmat4& world) const;
    /// The box around the default scene's vertices.
    [[nodiscard]] Bounds bounds() const;

private:
    const Model* model_;
    std::vector<glm::dmat4> worlds_;
    std::vector<std::vector<float>> morphWeights_;
};

} // namespace twofold
