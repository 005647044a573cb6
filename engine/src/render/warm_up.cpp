#include "render/warm_up.hpp"

#include "render/visibility/batch.hpp"

namespace twofold::detail {

std::span<const Drawables::GroupId> WarmUp::nextSlice(const Drawables& drawables) {
    constexpr std::size_t mostVertices = 32768;
    const std::span<const DrawableGroup> groups = drawables.groups();
    stamps_.resize(groups.size());
    slice_.clear();
    // A new material may need a shader and textures, so it ends the slice.
    bool hasNewMaterial = false;
    std::size_t vertices = 0;
    if (scene_.lock() != drawables.key()) {
        scene_ = drawables.key();
        next_ = 0;
    }
    // One pass ends it, even if a mesh keeps changing.
    for (Drawables::GroupId& id = next_; id < groups.size() && !hasNewMaterial && vertices < mostVertices; ++id) {
        const DrawableGroup& group = groups[id];
        if (!group.mesh || stamps_[id] == group.stamp) {
            continue;
        }
        stamps_[id] = group.stamp;
        slice_.push_back(id);
        for (const Primitive& primitive : group.mesh->primitives()) {
            hasNewMaterial = materials_.insert(&materialOf(primitive, group.material.get())).second || hasNewMaterial;
            vertices += primitive.positions.size();
        }
    }
    if (slice_.empty()) {
        materials_.clear();
        next_ = 0;
    }
    return slice_;
}

} // namespace twofold::detail
