#include "scene/animation/rest_properties.hpp"

#include "scene/animation/property_table.hpp"

#include <bit>

namespace twofold::detail {

void RestProperties::applyTo(Index node, bool& visible, ModelNode& parts) const {
    if (const auto found = ofNodes.find(node); found != ofNodes.end()) {
        for (const auto& [id, value] : found->second) {
            if (const std::optional<PropertyHolder> holder = findHolder(id, visible, parts)) {
                propertyRow(id).set(*holder, value);
            }
        }
    }
}

void RestProperties::applyTo(Index node, std::span<float> weights) const {
    if (const auto found = ofNodes.find(node); found != ofNodes.end()) {
        for (const auto& [id, value] : found->second) {
            if (propertyRow(id).owner == PropertyOwner::MorphWeight && morphTargetOf(id) < weights.size()) {
                weights[morphTargetOf(id)] = value.x;
            }
        }
    }
}

void RestProperties::notePosed(const std::shared_ptr<Material>& material) {
    if (std::weak_ptr<Material>& known = materials_[material.get()]; known.expired()) {
        known = material;
        if (std::has_single_bit(materials_.size())) { // now and then
            std::erase_if(materials_, [](const auto& entry) { return entry.second.expired(); });
        }
    }
}

void RestProperties::resetMaterials() {
    for (const auto& [address, known] : materials_) {
        if (const std::shared_ptr<Material> material = known.lock()) {
            for (const auto& [id, value] : material->rest.values) {
                propertyRow(id).set({.material = material.get()}, value);
            }
            material->rest.values.clear();
        }
    }
    materials_.clear();
}

} // namespace twofold::detail
