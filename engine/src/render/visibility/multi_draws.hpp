#pragma once

#include "base/hash.hpp"
#include "render/gpu/mesh_pool.hpp"
#include "render/visibility/batch.hpp"
#include "render/visibility/culling_inputs.hpp"

namespace twofold::detail {

/// Primitives of different meshes that share a material, their attributes and their winding, and so one call.
struct MultiDraw {
    /// The first of the primitives, which stands for them all.
    const std::shared_ptr<Mesh>* mesh = nullptr;
    std::size_t primitive = 0;
    MeshPool::Bin bin{};
    bool mirrored = false;

    Bounds worldBox{};
    std::size_t triangles = 0;
    /// Hashes of the meshes with their matrices, and of their tints' alphas.
    Hash places{};
    Hash alphas{};
    std::vector<std::int32_t> counts{};
    std::vector<std::uintptr_t> byteOffsets{};
};

/// Gathers one view's nodes into multi-draw calls. It keeps its memory from frame to frame.
class MultiDraws {
public:
    void clear();
    /// Whether the mesh is in the pool, and its materials as they are now can be drawn from there.
    [[nodiscard]] static bool suits(const MeshPool::Entry& entry, const MeshPool& pool);
    /// For a node whose entry suits. Returns false if other groups have taken all the copies of its mesh.
    [[nodiscard]] bool add(const Drawables::Member& node, const CullingInputs& scene, MeshPool& pool);

    /// Valid until the next `add`.
    template <class Visit> void forEach(Visit visit) const {
        for (const std::size_t index : used_) {
            visit(draws_[index]);
        }
    }

private:
    /// Two for each bin, of which the second is mirrored.
    std::vector<MultiDraw> draws_;
    std::vector<std::size_t> used_;
};

} // namespace twofold::detail
