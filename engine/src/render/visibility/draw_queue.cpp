#include "render/visibility/draw_queue.hpp"

#include "base/radix_sort.hpp"
#include "math/affine_math.hpp"
#include "render/materials/material_variant.hpp"
#include "render/visibility/depth_order.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

namespace twofold::detail {
namespace {

Faces facesOf(const Material& material) {
    return material.doubleSided ? Faces::Both : Faces::Front;
}

Draw drawOf(const MultiDraw& multi) {
    const Material& material = *multi.bin.material;
    return {multi.mesh, multi.primitive, &material, multi.mirrored, nullptr, &multi, 0, facesOf(material)};
}

const Primitive& primitiveOf(const Draw& draw) {
    return (*draw.mesh)->primitives()[draw.primitive];
}

std::uint64_t joined(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32U | low;
}

} // namespace

template <class Take> void DrawQueue::forEachDraw(const Batch& batch, const Take& take) {
    const InstanceRun& run = runs_.emplace_back(batch.instances);
    const std::span<const Primitive> primitives = (*batch.mesh)->primitives();
    bool isUsed = false;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        if (run.includes(primitives[i])) {
            const Material& material = materialOf(primitives[i], batch.material);
            isUsed |=
                take(Draw{batch.mesh, i, &material, batch.mirrored, &run, nullptr, batch.order, facesOf(material)});
        }
    }
    if (!isUsed) {
        runs_.pop_back();
    }
}

void DrawQueue::build(const ViewContents& view, const glm::vec3& forward, Shading shading) {
    clear(view.batches.size());
    const auto isLit = [&](const Draw& draw) {
        return shownShading(primitiveOf(draw), *draw.material, shading) == Shading::Lit;
    };
    const auto transmits = [&](const Draw& draw) { return draw.material->transmission > 0 && isLit(draw); };
    for (const Batch& batch : view.batches) {
        bool anyLit = false;
        forEachDraw(batch, [&](Draw draw) {
            anyLit = anyLit || isLit(draw);
            transmits_ = transmits_ || transmits(draw);
            if (isBlended(shownAlphaMode(*draw.material, shading))) {
                draw.run = &batch.instances;
                unsortedBlended_.push_back(draw);
                return false;
            }
            (transmits(draw) ? transmissive_ : opaque_).push_back(draw);
            return true;
        });
        if (anyLit) {
            litBatches_.push_back(&batch);
        }
    }
    view.multiDraws->forEach([&](const MultiDraw& multi) {
        const Draw draw = drawOf(multi);
        litBox_.include(isLit(draw) ? multi.worldBox : Bounds());
        (transmits(draw) ? transmissive_ : opaque_).push_back(draw);
    });
    transmits_ = transmits_ || !transmissive_.empty();
    sort(opaque_, view.materials);
    sort(transmissive_, view.materials);
    sortBlended(forward);
}

void DrawQueue::buildCasters(const ViewContents& view) {
    clear(view.batches.size());
    const auto add = [&](Draw draw) {
        draw.depthOnly = castsShadow(primitiveOf(draw), *draw.material);
        if (draw.depthOnly) {
            // Otherwise a billboard's shadow would come and go as the camera turned its back to the light.
            draw.faces = draw.material->billboard != Billboard::None ? Faces::Both : draw.faces;
            opaque_.push_back(draw);
        }
        return draw.depthOnly;
    };
    for (const Batch& batch : view.batches) {
        forEachDraw(batch, add);
    }
    view.multiDraws->forEach([&](const MultiDraw& multi) { add(drawOf(multi)); });
    sort(opaque_, view.materials);
}

Bounds DrawQueue::litBounds() const {
    Bounds all = litBox_;
    for (const Batch* batch : litBatches_) {
        const CenteredBox box = CenteredBox::of(batch->instances.bounds);
        for (const simd::Slot slot : batch->instances.slots) {
            all.include(box.transformed(batch->instances.worlds[slot]));
        }
    }
    return all;
}

void DrawQueue::clear(std::size_t batches) {
    const auto clearEach = [](auto&... lists) { (lists.clear(), ...); };
    clearEach(runs_, opaque_, transmissive_, litBatches_, unsortedBlended_, blendedBatches_, blendedInstances_,
              blendedRuns_, blended_);
    // The draws point at the runs.
    runs_.reserve(std::bit_ceil(batches));
    litBox_ = {};
    transmits_ = false;
}

void DrawQueue::sort(std::vector<Draw>& draws, const ShownMaterials* materials) {
    keys_.clear();
    for (std::uint32_t i = 0; i < draws.size(); ++i) {
        const Draw& draw = draws[i];
        const auto part = draw.multi != nullptr ? draw.multi->bin.layout : static_cast<std::uint32_t>(draw.primitive);
        keys_.push_back({materials != nullptr ? materials->rankOf(draw.material) : 0,
                         joined(draw.order, part | (draw.mirrored ? 1U << 31U : 0)), i});
    }
    std::ranges::sort(keys_);
    unsorted_ = draws;
    std::ranges::transform(keys_, draws.begin(), [&](const SortKey& key) { return unsorted_[key.index]; });
}

void DrawQueue::addBlended(Draw draw, const glm::vec3& forward) {
    const InstanceRun& run = *draw.run;
    // A flat mesh never shows both sides at once, so its instances can still share a draw.
    const bool hasFarSide = draw.faces == Faces::Both && glm::all(glm::greaterThan(run.bounds.size(), glm::vec3(0)));
    const auto first = static_cast<std::uint32_t>(blendedBatches_.size());
    if (hasFarSide) {
        draw.faces = Faces::Back;
        blendedBatches_.push_back(draw);
        draw.faces = Faces::Front;
    }
    blendedBatches_.push_back(draw);

    const glm::vec4 center(run.bounds.center(), 1);
    for (const simd::Slot slot : run.slots) {
        const auto& [x, y, z] = run.worlds[slot].rows;
        const float depth = glm::dot(forward, glm::vec3(glm::dot(x, center), glm::dot(y, center), glm::dot(z, center)));
        for (std::uint32_t index = first; index < blendedBatches_.size(); ++index) {
            blendedInstances_.push_back({farthestFirst(depth), index, slot});
        }
    }
}

void DrawQueue::sortBlended(const glm::vec3& forward) {
    // This order breaks ties in depth.
    std::ranges::sort(unsortedBlended_, {},
                      [](const Draw& draw) { return std::tuple(draw.order, draw.run, draw.primitive); });
    for (const Draw& draw : unsortedBlended_) {
        addBlended(draw, forward);
    }
    radixSort(blendedInstances_, blendedScratch_, [](const BlendedInstance& each) { return each.depthKey; });
    blendedSlots_.resize(blendedInstances_.size());
    std::ranges::transform(blendedInstances_, blendedSlots_.begin(), &BlendedInstance::slot);

    for (std::size_t first = 0, end = 0; first < blendedInstances_.size(); first = end) {
        const std::uint32_t index = blendedInstances_[first].index;
        while (end < blendedInstances_.size() && blendedInstances_[end].index == index) {
            ++end;
        }
        const Draw& draw = blended_.emplace_back(blendedBatches_[index]);
        blendedRuns_.emplace_back(*draw.run).slots = std::span(blendedSlots_).subspan(first, end - first);
    }
    for (std::size_t i = 0; i < blended_.size(); ++i) {
        blended_[i].run = &blendedRuns_[i];
    }
}

} // namespace twofold::detail
