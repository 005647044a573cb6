#pragma once

#include "render/gpu/gpu_cache.hpp"
#include "render/gpu/mesh_table.hpp"
#include "render/gpu/shared_buffers.hpp"
#include "scene/queries/drawables.hpp"

#include <map>

namespace twofold::detail {

/// Small meshes in a few shared buffers, so that different ones with one material go in one multi-draw call.
class MeshPool {
public:
    using BinId = std::uint32_t;

    /// What the ranges of one call share. It is only as alive as the groups that name it.
    struct Bin {
        const Material* material = nullptr;
        const SharedBuffers* buffers = nullptr;
    };

    /// A primitive.
    struct Part {
        BinId bin = 0;
        std::uint32_t firstIndex = 0;
        std::uint32_t indexCount = 0;
    };

    /// Where a group's mesh lies in the pool.
    struct Entry {
        std::uint64_t stamp = 0;
        std::uint32_t row = 0;
        /// Most meshes have one, which is kept here to save a cache miss.
        Part only{};
        std::uint32_t partCount = 0;
        std::vector<Part> many{};

        /// Empty if the mesh is not one for the pool.
        [[nodiscard]] std::span<const Part> parts() const {
            return partCount == 1 ? std::span(&only, 1) : std::span(many);
        }
    };

    /// Before a frame's first `entryOf`. Frees what belongs to meshes that are gone.
    void beginFrame(const Drawables& drawables);
    /// Uploads the mesh if need be.
    [[nodiscard]] const Entry& entryOf(Drawables::GroupId id, const DrawableGroup& group) {
        return entries_[id].stamp == group.stamp ? entries_[id] : entries_[id] = makeEntry(group);
    }
    [[nodiscard]] std::span<const Bin> bins() const { return bins_; }
    [[nodiscard]] MeshTable& table() { return table_; }

private:
    /// Gives its room back when it is destroyed.
    struct PooledMesh {
        explicit PooledMesh(MeshTable& rows) : table(&rows), row(rows.allocate()) {}
        PooledMesh(const PooledMesh&) = delete;
        PooledMesh& operator=(const PooledMesh&) = delete;
        ~PooledMesh();

        MeshTable* table;
        std::uint32_t row;
        std::vector<std::pair<SharedBuffers*, SharedBuffers::Range>> ranges;
    };

    [[nodiscard]] Entry makeEntry(const DrawableGroup& group);
    [[nodiscard]] std::unique_ptr<PooledMesh> upload(const Mesh& mesh);

    MeshTable table_;
    std::map<SharedBuffers::Layout, SharedBuffers> buffers_;
    GpuCache<Mesh, std::unique_ptr<PooledMesh>> meshes_;
    /// By group.
    std::vector<Entry> entries_;
    std::vector<Bin> bins_;
    std::map<std::pair<const Material*, const SharedBuffers*>, BinId> binIds_;
};

} // namespace twofold::detail
