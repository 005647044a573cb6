#pragma once

#include "io/gltf/extensions.hpp"
#include "scene/assets/material_parameters.hpp"

#include <twofold/scene/material.hpp>

#include <array>
#include <cstddef>
#include <string_view>

// glTF's words and numbers for the engine's enumerations, each list in the enumeration's order.
namespace twofold::gltf {

inline constexpr std::array<std::string_view, 4> propertyNames{"translation", "rotation", "scale", "weights"};
inline constexpr std::array<std::string_view, 3> interpolationNames{"STEP", "LINEAR", "CUBICSPLINE"};
inline constexpr std::array<std::string_view, 3> alphaModeNames{"OPAQUE", "MASK", "BLEND"};
inline constexpr std::array<std::string_view, 3> lightTypeNames{"directional", "point", "spot"};
inline constexpr std::array<std::string_view, 2> projectionNames{"perspective", "orthographic"};
inline constexpr std::array<std::size_t, 3> wrapCodes{10497, 33648, 33071};
/// By `MipmapFilter`, then by `Filter`.
inline constexpr std::array<std::size_t, 6> filterCodes{9728, 9729, 9984, 9985, 9986, 9987};

inline constexpr const char* pbrKey = "pbrMetallicRoughness";

using detail::MaterialParameter;
using detail::materialParameters;
using detail::unspecifiedMaterial;

} // namespace twofold::gltf
