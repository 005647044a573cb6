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
    /// A mesh is stored once for each node of its group. With more nodes than this, instancing is as quick.
    static constexpr std::size_t mostCopies = 8;

    /// What the ranges of one call share. It is only as alive as the groups that name it.
    struct Bin {
        const Material* material = nullptr;
        const SharedBuffers* buffers = nullptr;
        SharedBuffers::Layout layout = 0;
    };

    /// A primitive of one copy of a mesh.
    struct Part {
        BinId bin = 0;
        std::uint32_t firstIndex = 0;
        std::uint32_t indexCount = 0;
        /// The copy's, in the table.
        std::uint32_t row = 0;
    };

    /// Where a group's mesh lies in the pool.
    struct Entry {
        std::uint64_t stamp = 0;
        std::uint32_t copies = 0;
        /// In each copy. 0 if the mesh is not one for the pool.
        std::uint32_t partCount = 0;
        /// Most entries have one part in all, which is kept here to save a cache miss.
        Part only{};
        std::vector<Part> many{};

        [[nodiscard]] std::span<const Part> partsOf(std::size_t copy) const {
            return many.empty() ? std::span(&only, partCount) : std::span(many).subspan(copy * partCount, partCount);
        }
    };

    /// Before a frame's first `entryOf`. Frees what belongs to meshes that are gone.
    void beginFrame(const Drawables& drawables);
    /// Uploads the mesh if need be.
    [[nodiscard]] const Entry& entryOf(Drawables::GroupId id, const DrawableGroup& group) {
        Entry& entry = entries_[id];
        return entry.stamp == group.stamp && entry.copies >= group.nodes.size() ? entry : entry = makeEntry(group);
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

    using Copies = std::vector<std::unique_ptr<PooledMesh>>;

    [[nodiscard]] Entry makeEntry(const DrawableGroup& group);
    [[nodiscard]] std::unique_ptr<PooledMesh> upload(const Mesh& mesh);

    MeshTable table_;
    std::map<SharedBuffers::Layout, SharedBuffers> buffers_;
    GpuCache<Mesh, Copies> meshes_;
    GpuCache<SceneKey, std::vector<Entry>> scenes_;
    /// Of the scene that is being drawn, by group.
    std::span<Entry> entries_;
    std::vector<Bin> bins_;
    std::map<std::pair<const Material*, const SharedBuffers*>, BinId> binIds_;
};

} // namespace twofold::detail
