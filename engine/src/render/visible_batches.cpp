#include "render/visible_batches.hpp"

namespace twofold::detail {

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
        cull(batch, frustum);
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
