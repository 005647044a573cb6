#include "io/gltf/vocabulary.hpp"
#include "io/gltf/write/writer.hpp"

#include <twofold/scene/texture.hpp>

#include <fmt/format.h>

#include <algorithm>

// A specular-glossiness material stays as its file has it, until an edit needs it as metallic-roughness.
namespace twofold::gltf {
namespace {

bool isSpecularGlossiness(const Json& material) {
    return material.get("extensions").contains(extension::specularGlossiness);
}

/// `material`, with what the extension decides taken from `source`.
Material withSurfaceOf(const Material& source, Material material) {
    material.baseColor = source.baseColor;
    material.baseColorMap = source.baseColorMap;
    material.metallic = source.metallic;
    material.roughness = source.roughness;
    material.metallicRoughnessMap = source.metallicRoughnessMap;
    material.ior = source.ior;
    material.specular = source.specular;
    material.specularColor = source.specularColor;
    return material;
}

} // namespace

bool needsMetallicRoughness(const Json& json, const Material& before, const Material& after) {
    const auto isRepainted = [](const TextureSlot& slot) { return slot.texture && slot.texture->revision() != 0; };
    // glTF allows no other material extension beside this one.
    const auto needsExtension = [&](const MaterialParameter& row) {
        const bool factorDiffers = std::visit([&](auto factor) { return before.*factor != after.*factor; }, row.factor);
        return !row.extension.empty() &&
               (factorDiffers || (row.map.slot != nullptr && before.*row.map.slot != after.*row.map.slot));
    };
    const auto isBright = [](const Material& material) {
        return glm::any(glm::greaterThan(material.emissive, glm::vec3(1)));
    };
    return isSpecularGlossiness(json) &&
           (withSurfaceOf(before, after) != after || std::ranges::any_of(materialParameters, needsExtension) ||
            before.unlit != after.unlit || isBright(before) != isBright(after) || isRepainted(after.baseColorMap) ||
            isRepainted(after.metallicRoughnessMap));
}

Material dropSpecularGlossiness(DocumentBuilder& builder, Json& json, Material material) {
    const Json glossy = json.get("extensions").get(extension::specularGlossiness);
    for (const char* name : {extension::specularGlossiness, extension::ior, extension::specular}) {
        removeExtension(json, name);
    }
    Json& pbr = json[pbrKey] = json.contains(pbrKey) ? json.get(pbrKey) : Json::object();
    for (const char* key :
         {"baseColorFactor", "baseColorTexture", "metallicFactor", "roughnessFactor", "metallicRoughnessTexture"}) {
        pbr.erase(key);
    }
    // Textures that were never decoded cannot be converted, so they go where they mean most nearly the same.
    if (!material.baseColorMap.texture && glossy.contains("diffuseTexture")) {
        pbr["baseColorTexture"] = glossy.get("diffuseTexture");
    }
    if (!material.metallicRoughnessMap.texture && glossy.contains("specularGlossinessTexture")) {
        builder.extensionOf(json, extension::specular)["specularColorTexture"] =
            glossy.get("specularGlossinessTexture");
        builder.warnings.add(fmt::format("the edited material \"{}\" loses the glossiness in its texture, which "
                                         "was not decoded",
                                         printable(material.name)));
    }
    return withSurfaceOf(unspecifiedMaterial(), std::move(material));
}

} // namespace twofold::gltf
