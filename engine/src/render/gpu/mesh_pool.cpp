#include "render/gpu/mesh_pool.hpp"

#include "render/visibility/batch.hpp"

#include <algorithm>

namespace twofold::detail {
namespace {

/// A large mesh gains nothing by sharing a call. Nor does one that keeps changing, which would also fragment the pool.
bool suitsPool(const Mesh& mesh) {
    constexpr std::size_t mostVertices = 16384;
    constexpr std::uint64_t mostEdits = 4;
    const auto suits = [](const Primitive& each) {
        return SharedBuffers::canHold(each) && each.positions.size() <= mostVertices;
    };
    return mesh.revision() <= mostEdits && std::ranges::all_of(mesh.primitives(), suits);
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
        entries_.clear();
        bins_.clear();
        binIds_.clear();
    }
    entries_.resize(std::max(entries_.size(), drawables.groups().size()));
}

MeshPool::Entry MeshPool::makeEntry(const DrawableGroup& group) {
    Entry entry{.stamp = group.stamp};
    if (!suitsPool(*group.mesh)) {
        return entry;
    }
    const PooledMesh& pooled = *meshes_.get(group.mesh, [&](const Mesh& mesh) { return upload(mesh); });
    entry.row = pooled.row;
    entry.partCount = static_cast<std::uint32_t>(pooled.ranges.size());
    for (std::size_t i = 0; i < pooled.ranges.size(); ++i) {
        const auto& [buffers, range] = pooled.ranges[i];
        const Material* material = &materialOf(group.mesh->primitives()[i], group.material.get());
        const auto [bin, isNew] = binIds_.try_emplace({material, buffers}, static_cast<BinId>(bins_.size()));
        if (isNew) {
            bins_.push_back({material, buffers});
        }
        (entry.partCount == 1 ? entry.only : entry.many.emplace_back()) = {
            bin->second, static_cast<std::uint32_t>(range.firstIndex), static_cast<std::uint32_t>(range.indexCount)};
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
