#pragma once

#include <twofold/scene/mesh.hpp>
#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

#include <optional>
#include <span>
#include <vector>

namespace twofold {

/// Returns a primitive's positions after morphing and skinning. Each of `jointMatrices` is a joint's world matrix times
/// its inverse bind matrix; pass none to skip skinning. Skinned positions are in the world, and others are in the
/// node's space.
[[nodiscard]] std::vector<glm::dvec3> posedPositions(const Primitive& primitive, std::span<const float> morphWeights,
                                                     std::span<const glm::dmat4> jointMatrices);

/// Returns each joint's world matrix times its inverse bind matrix. A joint that was removed stands at the origin.
[[nodiscard]] std::vector<glm::dmat4> jointMatrices(const Skin& skin);

/// Returns the world position of every vertex that `node` draws: morphed, skinned, and repeated for each instance.
[[nodiscard]] std::vector<glm::dvec3> worldVertices(Node node);

/// Returns the bounding box of all that is drawn, as it is posed now. It visits every vertex.
[[nodiscard]] Bounds bounds(const Scene& scene);
/// The same for one node and its subtree.
[[nodiscard]] Bounds bounds(Node subtree);

/// A primitive's posed positions, and a matrix to the world for each copy of it that is drawn. With many instances,
/// this takes far less memory than a list of world positions.
struct PosedPrimitive {
    std::vector<glm::dvec3> positions;
    std::vector<glm::dmat4> copies;
};

/// A model at one moment, posed on the CPU in double precision. It must not outlive the model.
class PosedModel {
public:
    /// If there is no `moment`, the model is in its rest pose.
    explicit PosedModel(const Model& model, std::optional<Moment> moment = {});

    [[nodiscard]] std::span<const glm::dmat4> worldMatrices() const { return worlds_; }
    /// Returns the world position of every vertex that `node` draws.
    [[nodiscard]] std::vector<glm::dvec3> worldVertices(NodeIndex node) const;
    /// Returns what `node` would draw if its world matrix were `world`.
    [[nodiscard]] std::vector<PosedPrimitive> primitives(NodeIndex node, const glm::dmat4& world) const;
    /// The box around the default scene's vertices.
    [[nodiscard]] Bounds bounds() const;

private:
    const Model* model_;
    std::vector<glm::dmat4> worlds_;
    std::vector<std::vector<float>> morphWeights_;
};

} // namespace twofold
