#include "render/draw_queue.hpp"

#include "render/material_variant.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace twofold::detail {

void DrawQueue::build(std::span<const Batch> batches, const glm::vec3& forward, Shading shading) {
    runs_.clear();
    solid_.clear();
    blended_.clear();
    layers_.clear();
    for (const Batch& batch : batches) {
        runs_.push_back(batch.instances);
        const std::span<const Primitive> primitives = (*batch.mesh)->primitives();
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            const Material* own = primitives[i].material ? primitives[i].material.get() : &defaultMaterial_;
            const Material* material = batch.material != nullptr ? batch.material : own;
            const Draw draw{batch.mesh, i, material, batch.mirrored, runs_.size() - 1};
            if (shownAlphaMode(*material, shading) == AlphaMode::Blend) {
                addLayers(draw, forward);
            } else {
                solid_.push_back(draw);
            }
        }
    }
    sortLayers();
}

void DrawQueue::addLayers(const Draw& draw, const glm::vec3& forward) {
    const InstanceRun& run = runs_[draw.run];
    const glm::vec4 center(run.bounds.center(), 1);
    for (const simd::Slot slot : run.slots) {
        const float depth = glm::dot(forward, glm::vec3(run.worlds[slot].matrix() * center));
        // A world matrix may have overflowed, and sorting needs a total order.
        layers_.push_back({std::isnan(depth) ? 0 : depth, layers_.size(), draw, slot});
    }
}

void DrawQueue::sortLayers() {
    // The sequence breaks ties as a stable sort would, without its allocation.
    std::ranges::sort(layers_, {}, [](const Layer& layer) { return std::tuple(-layer.depth, layer.sequence); });
    layerSlots_.resize(layers_.size());
    std::ranges::transform(layers_, layerSlots_.begin(), &Layer::slot);

    for (std::size_t first = 0, end = 0; first < layers_.size(); first = end) {
        Draw draw = layers_[first].draw;
        while (end < layers_.size() && layers_[end].draw == draw) {
            ++end;
        }
        InstanceRun run = runs_[draw.run];
        run.slots = std::span(layerSlots_).subspan(first, end - first);
        draw.run = runs_.size();
        runs_.push_back(run);
        blended_.push_back(draw);
    }
}

} // namespace twofold::detail
