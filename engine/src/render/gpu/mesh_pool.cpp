#include "render/gpu/mesh_pool.hpp"

#include "render/visibility/batch.hpp"

#include <algorithm>

namespace twofold::detail {
namespace {

/// A large mesh gains nothing by sharing a call. Nor does one that keeps changing, which would also fragment the pool.
bool suitsPool(const Mesh& mesh, std::size_t copies) {
    constexpr std::size_t mostVertices = 16384;
    const auto suits = [&](const Primitive& each) {
        return SharedBuffers::canHold(each) && std::uint64_t{copies} * each.positions.size() <= mostVertices;
    };
    return !keepsChanging(mesh) && std::ranges::all_of(mesh.primitives(), suits);
}

} // namespace

MeshPool::PooledMesh::~PooledMesh() {
    table->release(row);
    for (const auto& [buffers, range] : ranges) {
        buffers->remove(range);
    }
}

void MeshPool::beginFrame(const Drawables& drawables) {
    meshes_.dropDead();
    std::size_t primitives = 0;
    for (auto& [layout, buffers] : buffers_) {
        buffers.trim();
        primitives += buffers.primitiveCount();
    }
    // Bins are not freed one by one. Once there are far more than the pooled primitives need, all are made again.
    if (bins_.size() > 2 * (drawables.groups().size() + primitives) + 1024) {
        scenes_ = {};
        bins_.clear();
        binIds_.clear();
    }
    scenes_.dropDead();
    std::vector<Entry>& entries = scenes_.refresh(drawables.key(), [](const SceneKey&, std::vector<Entry>&) {});
    entries.resize(drawables.groups().size());
    entries_ = entries;
}

MeshPool::Entry MeshPool::makeEntry(const DrawableGroup& group) {
    Entry entry{group.stamp, static_cast<std::uint32_t>(group.nodes.size())};
    if (!suitsPool(*group.mesh, entry.copies)) {
        return entry;
    }
    const std::span<const Primitive> primitives = group.mesh->primitives();
    entry.partCount = static_cast<std::uint32_t>(primitives.size());
    Copies& copies = meshes_.refresh(group.mesh, [](const Mesh&, Copies& stale) { stale.clear(); });
    while (copies.size() < entry.copies) {
        copies.push_back(upload(*group.mesh));
    }
    for (const std::unique_ptr<PooledMesh>& copy : std::span(copies).first(entry.copies)) {
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            const auto& [buffers, range] = copy->ranges[i];
            const Material* material = &materialOf(primitives[i], group.material.get());
            const auto [bin, isNew] = binIds_.try_emplace({material, buffers}, static_cast<BinId>(bins_.size()));
            if (isNew) {
                bins_.push_back({material, buffers, SharedBuffers::layoutOf(primitives[i])});
            }
            (entry.copies * entry.partCount == 1 ? entry.only : entry.many.emplace_back()) = {
                bin->second, static_cast<std::uint32_t>(range.firstIndex), static_cast<std::uint32_t>(range.indexCount),
                copy->row};
        }
    }
    return entry;
}

std::unique_ptr<MeshPool::PooledMesh> MeshPool::upload(const Mesh& mesh) {
    auto pooled = std::make_unique<PooledMesh>(table_);
    for (const Primitive& primitive : mesh.primitives()) {
        SharedBuffers& buffers = buffers_[SharedBuffers::layoutOf(primitive)];
        pooled->ranges.emplace_back(&buffers, buffers.add(primitive, pooled->row));
    }
    return pooled;
}

} // namespace twofold::detail
