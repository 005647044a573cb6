#include "render/visibility/multi_draws.hpp"

#include "render/materials/material_variant.hpp"

#include <algorithm>

namespace twofold::detail {
namespace {

void addRange(MultiDraw& draw, const MeshPool::Part& part) {
    const std::uintptr_t offset = std::uintptr_t{part.firstIndex} * sizeof(std::uint32_t);
    const auto count = static_cast<std::int32_t>(part.indexCount);
    draw.triangles += part.indexCount / 3;
    if (!draw.counts.empty() &&
        draw.byteOffsets.back() + static_cast<std::size_t>(draw.counts.back()) * sizeof(std::uint32_t) == offset) {
        draw.counts.back() += count;
    } else {
        draw.counts.push_back(count);
        draw.byteOffsets.push_back(offset);
    }
}

} // namespace

void MultiDraws::clear() {
    for (const std::size_t index : used_) {
        draws_[index].counts.clear();
        draws_[index].byteOffsets.clear();
    }
    used_.clear();
}

bool MultiDraws::suits(const MeshPool::Entry& entry, const MeshPool& pool) {
    // What blends must be sorted by depth, and a custom shader may read the instance block.
    const auto needsOwnDraw = [&](const MeshPool::Part& part) {
        const Material& material = *pool.bins()[part.bin].material;
        return isBlended(material.alphaMode) || material.shader;
    };
    return entry.partCount > 0 && std::ranges::none_of(entry.partsOf(0), needsOwnDraw);
}

bool MultiDraws::add(const Drawables::Member& node, const CullingInputs& scene, MeshPool& pool) {
    const DrawableGroup& group = scene.drawables->groups()[node.group];
    const MeshPool::Entry& entry = pool.entryOf(node.group, group);
    // It takes the copy that it had last, so that the table need not change, or else any that is free.
    std::size_t own = 0;
    while (own + 1 < entry.copies && !pool.table().wasGivenTo(entry.partsOf(own).front().row, node.slot)) {
        ++own;
    }
    std::span<const MeshPool::Part> parts;
    const MeshTable::Placement* placed = nullptr;
    for (std::size_t tried = 0; tried < entry.copies && placed == nullptr; ++tried) {
        parts = entry.partsOf(own + tried < entry.copies ? own + tried : own + tried - entry.copies);
        placed = pool.table().claim(parts.front().row, node.slot, scene.worlds[node.slot], scene.tints[node.slot],
                                    group.box);
    }
    if (placed == nullptr) {
        return false;
    }
    if (draws_.size() < 2 * pool.bins().size()) {
        draws_.resize(2 * pool.bins().size());
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::size_t index = std::size_t{2} * parts[i].bin + (placed->mirrored ? 1 : 0);
        MultiDraw& draw = draws_[index];
        if (draw.counts.empty()) {
            used_.push_back(index);
            draw = {.mesh = &group.mesh,
                    .primitive = i,
                    .bin = pool.bins()[parts[i].bin],
                    .mirrored = placed->mirrored,
                    .counts = std::move(draw.counts),
                    .byteOffsets = std::move(draw.byteOffsets)};
        }
        draw.worldBox.include(placed->worldBox);
        draw.places.add(placed->stamp + i);
        draw.alphas.add(scene.tints[node.slot].a);
        addRange(draw, parts[i]);
    }
    return true;
}

} // namespace twofold::detail
