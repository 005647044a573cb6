#pragma once

#include "io/gltf/value.hpp"
#include "scene/animation/property_table.hpp"

// What reading and writing KHR_animation_pointer share.
namespace twofold::gltf {

namespace pointer_to {
// Each of these is followed by an index.
inline constexpr std::string_view nodes = "/nodes/";
inline constexpr std::string_view materials = "/materials/";
inline constexpr std::string_view cameras = "/cameras/";
inline constexpr std::string_view lights = "/extensions/KHR_lights_punctual/lights/";
/// This follows a node's index.
inline constexpr std::string_view visible = "/extensions/KHR_node_visibility/visible";
} // namespace pointer_to

/// Whether a file may point at the property: it has it, or it has the enclosing object and the property has a default.
[[nodiscard]] inline bool isDefined(const Json& file, std::string_view pointer, PropertyPath path) {
    const bool hasDefault = detail::propertyRow(path.id()).hasDefault;
    return file.findByPointer(hasDefault ? pointer.substr(0, pointer.rfind('/')) : pointer) != nullptr;
}

} // namespace twofold::gltf
