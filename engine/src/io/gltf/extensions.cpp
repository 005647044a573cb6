#include "io/gltf/extensions.hpp"

#include "scene/assets/material_parameters.hpp"

#include <algorithm>
#include <array>

namespace twofold::gltf {
namespace {

constexpr std::array supportedExtensions{
#ifdef TWOFOLD_HAS_DRACO
    extension::draco,
#endif
#ifdef TWOFOLD_HAS_MESHOPT
    extension::meshopt,
    extension::meshoptSuccessor,
#endif
#ifdef TWOFOLD_HAS_WEBP
    extension::webp,
#endif
    extension::animationPointer,
    extension::instancing,
    extension::lights,
    extension::quantization,
    extension::specularGlossiness,
    extension::textureTransform,
    extension::unlit,
    extension::variants,
    extension::visibility,
};

} // namespace

bool isMetadata(std::string_view name) {
    return name == "KHR_xmp_json_ld" || name == "KHR_xmp";
}

bool isSupported(std::string_view name) {
    return std::ranges::find(supportedExtensions, name) != supportedExtensions.end() || isMetadata(name) ||
           (!name.empty() &&
            std::ranges::count(detail::materialParameters, name, &detail::MaterialParameter::extension) > 0);
}

bool encodesGeometry(std::string_view name) {
    return name == extension::draco || name == extension::meshopt || name == extension::meshoptSuccessor;
}

bool survivesRenumbering(std::string_view name) {
    return isSupported(name) || encodesGeometry(name) || name.starts_with("KHR_materials_") ||
           name.starts_with("KHR_texture_") || name.starts_with("EXT_texture_");
}

} // namespace twofold::gltf
