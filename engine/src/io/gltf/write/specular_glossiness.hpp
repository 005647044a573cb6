#pragma once

#include "io/gltf/write/document_builder.hpp"

// A specular-glossiness material stays as its file has it, until an edit needs it as metallic-roughness.
namespace twofold::gltf {

/// Whether `json` is such a material, and the edit touches what the extension decides or forbids.
[[nodiscard]] bool needsMetallicRoughness(const Json& json, const Material& before, const Material& after);

/// Takes the extension and its fallback out of `json`, which was read as `material`, and returns what it says then.
[[nodiscard]] Material dropSpecularGlossiness(DocumentBuilder& builder, Json& json, Material material);

} // namespace twofold::gltf
