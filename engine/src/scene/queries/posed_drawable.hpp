#pragma once

#include "scene/nodes/slot_range.hpp"
#include "scene/nodes/tree.hpp"
#include "scene/queries/pose_bounds.hpp"

#include <twofold/math/simd.hpp>

#include <vector>

namespace twofold::detail {

struct Attachments;
struct DrawableGroup;
struct SceneData;

/// A shown node with a skin, morph weights or instances, as it is posed now.
struct PosedDrawable {
    /// The primitives that a skin moves, or the rest.
    struct Part {
        /// Around the posed vertices. Empty if the mesh has no such part.
        Bounds box{};
        /// From `box` to the world, for each instance. A node with no instances has one.
        std::vector<Affine> copies{};
        /// Around all the copies.
        Bounds worldBox{};
    };

    Index node = world;
    std::uint32_t group = 0;
    const Attachments* attached = nullptr;

    simd::Slot slot = 0;
    /// Around its own slot and its joints'.
    SlotRange dependsOn{};
    /// From the mesh's space to the world. Empty unless a skin moves some of the mesh.
    std::vector<Affine> joints{};
    /// Whether the joints turn most of the skin inside out.
    bool skinIsMirrored = false;
    Part skinned{};
    Part rigid{};
    /// The node's world matrix when `rigid.copies` were made.
    Affine placedAt{};
    /// The group's, when it was last refreshed.
    std::uint64_t stamp = 0;

    /// The scene's world matrices must be up to date, and `source` must have its `poseBounds`.
    void refresh(const SceneData& scene, const DrawableGroup& source);
};

} // namespace twofold::detail
