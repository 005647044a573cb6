#include "render/visibility/draw_queue.hpp"

#include "render/materials/material_variant.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace twofold::detail {

template <class Take> void DrawQueue::addRun(const Batch& batch, const Take& take) {
    runs_.push_back(batch.instances);
    const std::span<const Primitive> primitives = (*batch.mesh)->primitives();
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        const Material* own = primitives[i].material ? primitives[i].material.get() : &defaultMaterial_;
        const Material* material = batch.material != nullptr ? batch.material : own;
        const Faces faces = material->doubleSided ? Faces::Both : Faces::Front;
        take(Draw{batch.mesh, i, material, batch.mirrored, runs_.size() - 1, faces}, primitives[i]);
    }
}

void DrawQueue::build(std::span<const Batch> batches, const glm::vec3& forward, Shading shading) {
    clear();
    for (const Batch& batch : batches) {
        bool anyLit = false;
        addRun(batch, [&](const Draw& draw, const Primitive& primitive) {
            const bool lit = shownShading(primitive, *draw.material, shading) == Shading::Lit;
            const bool transmits = lit && draw.material->transmission > 0;
            anyLit = anyLit || lit;
            transmits_ = transmits_ || transmits;
            if (shownAlphaMode(*draw.material, shading) == AlphaMode::Blend) {
                addBlended(draw, forward);
            } else {
                (transmits ? transmissive_ : opaque_).push_back(draw);
            }
        });
        if (anyLit) {
            lit_.push_back(&batch);
        }
    }
    sortBlended();
}

void DrawQueue::buildCasters(std::span<const Batch> batches) {
    clear();
    for (const Batch& batch : batches) {
        addRun(batch, [&](Draw draw, const Primitive& primitive) {
            if (castsShadow(primitive, *draw.material)) {
                draw.depthOnly = true;
                opaque_.push_back(draw);
            }
        });
    }
}

void DrawQueue::clear() {
    runs_.clear();
    opaque_.clear();
    transmissive_.clear();
    blended_.clear();
    sorted_.clear();
    lit_.clear();
    transmits_ = false;
}

void DrawQueue::addBlended(const Draw& draw, const glm::vec3& forward) {
    const InstanceRun& run = runs_[draw.run];
    const glm::vec4 center(run.bounds.center(), 1);
    // A flat mesh never shows both sides at once, so its instances can still share a draw.
    const bool hasFarSide = draw.faces == Faces::Both && glm::all(glm::greaterThan(run.bounds.size(), glm::vec3(0)));
    for (const simd::Slot slot : run.slots) {
        const float depth = glm::dot(forward, glm::vec3(run.worlds[slot].matrix() * center));
        // A world matrix may have overflowed, and sorting needs a total order.
        const auto add = [&](Faces faces) {
            sorted_.push_back({std::isnan(depth) ? 0 : depth, sorted_.size(), draw, slot});
            sorted_.back().draw.faces = faces;
        };
        if (hasFarSide) {
            add(Faces::Back);
        }
        add(hasFarSide ? Faces::Front : draw.faces);
    }
}

void DrawQueue::sortBlended() {
    // The sequence breaks ties as a stable sort would, without its allocation.
    std::ranges::sort(sorted_, {},
                      [](const SortedInstance& instance) { return std::tuple(-instance.depth, instance.sequence); });
    sortedSlots_.resize(sorted_.size());
    std::ranges::transform(sorted_, sortedSlots_.begin(), &SortedInstance::slot);

    for (std::size_t first = 0, end = 0; first < sorted_.size(); first = end) {
        Draw draw = sorted_[first].draw;
        while (end < sorted_.size() && sorted_[end].draw == draw) {
            ++end;
        }
        InstanceRun run = runs_[draw.run];
        run.slots = std::span(sortedSlots_).subspan(first, end - first);
        draw.run = runs_.size();
        runs_.push_back(run);
        blended_.push_back(draw);
    }
}

} // namespace twofold::detail
