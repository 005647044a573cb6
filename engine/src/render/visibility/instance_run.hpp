#pragma once

#include "scene/queries/posed_drawable.hpp"

#include <twofold/math/simd.hpp>
#include <twofold/scene/mesh.hpp>

#include <span>

namespace twofold::detail {

/// What bends a mesh before its instances are placed.
struct Pose {
    /// From the mesh's space to the world. Empty without a skin.
    std::span<const Affine> joints{};
    std::span<const float> morphWeights{};
};

/// Which primitives of a mesh are meant. A skin moves only those with influences, and leaves the rest to their node.
enum class MeshPart : std::uint8_t { Whole, Skinned, Rigid };

/// Things to be drawn together: those at `slots` of `worlds` and `tints`, all in one pose unless they are a crowd.
struct InstanceRun {
    std::span<const Affine> worlds;
    std::span<const glm::vec4> tints;
    std::span<const simd::Slot> slots;
    /// Around the posed mesh, before `worlds`.
    Bounds bounds{};
    Pose pose{};
    MeshPart part = MeshPart::Whole;
    /// By slot, for copies of a skinned mesh that each have their own joints. `worlds` then only maps `bounds` onto
    /// each one's box, and `pose` has the joints of any of them.
    std::span<const PosedDrawable> crowd{};
    /// Of the mesh's `DrawableGroup`.
    std::uint64_t stamp = 0;

    // Set by the upload.
    /// In bytes, in the instance buffer.
    std::size_t offset = 0;
    /// The first texel in the pose buffer, and the number of joints or weights.
    glm::ivec2 jointRange{0};
    glm::ivec2 morphRange{0};

    [[nodiscard]] bool includes(const Primitive& primitive) const {
        return part != (primitive.influences.empty() ? MeshPart::Skinned : MeshPart::Rigid);
    }
};

} // namespace twofold::detail
