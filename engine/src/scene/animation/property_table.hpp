#pragma once

// Each property that a `PropertyPath` can name, described once. Those of materials come from `materialParameters`.

#include <twofold/scene/material.hpp>
#include <twofold/scene/model.hpp>

#include <functional>

namespace twofold::detail {

enum class PropertyOwner : std::uint8_t { Visibility, MorphWeight, Light, Perspective, Orthographic, Material };

/// What holds a property. Only the member that the property's owner needs is set.
struct PropertyHolder {
    bool* visible = nullptr;
    float* weight = nullptr;
    Light* light = nullptr;
    Lens* lens = nullptr;
    Material* material = nullptr;
};

/// A value is some components of a `vec4`. An optional that is empty counts as infinity.
struct PropertyRow {
    std::string path;
    PropertyOwner owner = PropertyOwner::Material;
    /// Setting what `get` returned restores the holder bit for bit.
    std::function<glm::vec4(const PropertyHolder&)> get;
    std::function<void(const PropertyHolder&, const glm::vec4&)> set;
    /// What keyframes are clamped to.
    float least = 0;
    float most = 1;
    int width = 1;
    /// Its first component. Two properties that constrain each other, such as the clip planes, are neighbouring rows
    /// with one `vec4` and one rest value.
    int first = 0;
    /// Whether a file may point at it without giving it a value.
    bool hasDefault = true;
};

/// These take a `PropertyPath::id`.
[[nodiscard]] const PropertyRow& propertyRow(std::uint32_t id);
[[nodiscard]] std::size_t morphTargetOf(std::uint32_t id);
/// Nothing if the node lacks the light, the kind of camera or the weight.
[[nodiscard]] std::optional<PropertyHolder> findHolder(std::uint32_t id, bool& visible, ModelNode& node);

[[nodiscard]] inline PropertyOwner ownerOf(PropertyPath path) {
    return propertyRow(path.id()).owner;
}

/// A copy of the material as it would be if no clip had posed it.
[[nodiscard]] Material restingCopy(const Material& material);

/// A visibility track's value at one of its keys. Whatever its interpolation, it holds until the next.
[[nodiscard]] inline bool flagOfKey(const Track& track, std::size_t key) {
    return track.values()[track.interpolation() == Interpolation::Cubic ? (3 * key) + 1 : key] != 0;
}

} // namespace twofold::detail
