#include "render/visibility/visible_batches.hpp"

#include <twofold/scene/material.hpp>
#include <twofold/scene/shader.hpp>

#include <algorithm>
#include <cmath>

namespace twofold::detail {
namespace {

/// The farthest that a custom shader may move a vertex of the batch.
float displacementOf(const Batch& batch) {
    float farthest = 0;
    for (const Primitive& primitive : (*batch.mesh)->primitives()) {
        const Material* material = batch.material != nullptr ? batch.material : primitive.material.get();
        if (material != nullptr && material->shader) {
            farthest = std::max(farthest, material->shader->displacement());
        }
    }
    return farthest;
}

Frustum withMargin(Frustum frustum, float margin) {
    if (std::isinf(margin)) {
        return {};
    }
    if (margin > 0) {
        for (glm::vec4& plane : frustum.planes) {
            plane.w += margin * glm::length(glm::vec3(plane));
        }
    }
    return frustum;
}

} // namespace

std::span<const Batch> VisibleBatches::collect(std::span<const Batch> posed, const Frustum& frustum) {
    std::size_t candidates = 0;
    for (const Batch& batch : posed) {
        candidates += batch.instances.slots.size();
    }
    plain_.resize(candidates);
    mirrored_.resize(candidates);
    plainCount_ = 0;
    mirroredCount_ = 0;
    batches_.clear();
    for (const Batch& batch : posed) {
        cull(batch, withMargin(frustum, displacementOf(batch)));
    }
    return batches_;
}

void VisibleBatches::cull(const Batch& posed, const Frustum& frustum) {
    const InstanceRun& run = posed.instances;
    const simd::Visible room{std::span(plain_).subspan(plainCount_, run.slots.size()),
                             std::span(mirrored_).subspan(mirroredCount_, run.slots.size())};
    const simd::Visible visible = simd::cull(run.worlds, run.slots, run.bounds, frustum, room);
    plainCount_ += visible.plain.size();
    mirroredCount_ += visible.mirrored.size();
    for (const bool flipped : {false, true}) {
        if (const std::span<const simd::Slot> slots = flipped ? visible.mirrored : visible.plain; !slots.empty()) {
            Batch& batch = batches_.emplace_back(posed);
            batch.mirrored = posed.mirrored != flipped;
            batch.instances.slots = slots;
        }
    }
}

} // namespace twofold::detail
