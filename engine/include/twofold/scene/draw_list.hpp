#pragma once

#include <twofold/math/simd.hpp>
#include <twofold/scene/node.hpp>

#include <memory>
#include <span>
#include <vector>

namespace twofold {

/// Visible nodes that differ only in world matrix and tint.
struct DrawGroup {
    std::shared_ptr<Mesh> mesh;
    /// The material that overrides the mesh's, or null if the primitives use their own.
    std::shared_ptr<Material> material;
    std::vector<simd::Slot> slots;
};

/// A visible node with a skin, morph weights or instances, which is drawn by itself.
struct DrawSingle {
    Node node;
    simd::Slot slot = 0;
    std::shared_ptr<Mesh> mesh;
    std::shared_ptr<Material> material;
    const Skin* skin = nullptr;
    std::span<const float> morphWeights;
    std::span<const Transform> instances;
};

/// A visible node's light.
struct DrawLight {
    Light light;
    simd::Slot slot = 0;
};

/// What a renderer reads from a scene. The spans point into the scene's arrays, and are valid until its next edit.
struct DrawList {
    /// The current world matrices, indexed by slot.
    std::span<const Affine> worlds;
    /// The tints, indexed by slot.
    std::span<const glm::vec4> tints;
    std::span<const DrawGroup> groups;
    std::span<const DrawSingle> singles;
    std::span<const DrawLight> lights;
};

} // namespace twofold
