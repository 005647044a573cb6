#pragma once

#include <string_view>

namespace twofold::gltf {

namespace extension {
inline constexpr const char* animationPointer = "KHR_animation_pointer";
inline constexpr const char* basisu = "KHR_texture_basisu";
inline constexpr const char* draco = "KHR_draco_mesh_compression";
inline constexpr const char* instancing = "EXT_mesh_gpu_instancing";
inline constexpr const char* ior = "KHR_materials_ior";
inline constexpr const char* lights = "KHR_lights_punctual";
inline constexpr const char* meshopt = "EXT_meshopt_compression";
inline constexpr const char* meshoptSuccessor = "KHR_meshopt_compression";
inline constexpr const char* quantization = "KHR_mesh_quantization";
inline constexpr const char* specular = "KHR_materials_specular";
inline constexpr const char* specularGlossiness = "KHR_materials_pbrSpecularGlossiness";
inline constexpr const char* textureTransform = "KHR_texture_transform";
inline constexpr const char* unlit = "KHR_materials_unlit";
inline constexpr const char* variants = "KHR_materials_variants";
inline constexpr const char* visibility = "KHR_node_visibility";
inline constexpr const char* webp = "EXT_texture_webp";
} // namespace extension

/// Whether this build reads the extension.
[[nodiscard]] bool isSupported(std::string_view name);
/// Whether it changes nothing that is drawn.
[[nodiscard]] bool isMetadata(std::string_view name);
/// Whether vertices are unreadable without it.
[[nodiscard]] bool encodesGeometry(std::string_view name);
/// Whether it is known to hold no index of a node, an accessor or a buffer view that the writer does not renumber.
[[nodiscard]] bool survivesRenumbering(std::string_view name);

} // namespace twofold::gltf
