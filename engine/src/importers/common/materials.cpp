#include "importers/common/materials.hpp"

#include <fmt/format.h>

namespace twofold::importers {
namespace {

/// Brings each factor into the range that glTF allows. One that is not finite, or has no effect, gets its default.
void clampFactors(Material& material) {
    static const Material defaults;
    for (const detail::MaterialParameter& row : detail::materialParameters) {
        const auto clamp = [&](auto factor) {
            const bool counts = isFinite(material.*factor) && detail::isEnabled(row, material);
            material.*factor = counts ? row.clamped(material.*factor) : defaults.*factor;
        };
        std::visit(clamp, row.factor);
    }
}

} // namespace

void SourceMaterial::leaveOut(std::string_view kind, const std::string& file) {
    warnings.push_back(fmt::format("is drawn without its {} {}", kind, inQuotes(file)));
}

void SourceMaterial::setDoubtfulOpacity(float value) {
    opacity = value > 0 ? value : 1;
    if (!(value > 0) && opacityMap.file.empty()) {
        warnings.emplace_back("is drawn opaque: it says that it is invisible, as it does from exporters that confuse "
                              "transparency with opacity");
    }
}

void SourceMaterial::setShininess(float exponent) {
    // A Blinn-Phong lobe is as wide as a microfacet one with alpha² = 2 / (exponent + 2), and alpha is roughness².
    factors.roughness = exponent > 0 ? std::pow(2 / (exponent + 2), 0.25F) : 1;
}

void MaterialConverter::warn(const SourceMaterial& source, std::string_view what) {
    builder_.warnings.add(fmt::format("the material {} {}", inQuotes(source.name), what));
}

/// Afterwards, a map that has a file can be drawn.
void MaterialConverter::dropUnusableMaps(SourceMaterial& source, const MaterialUse& use) {
    const std::array minor{&source.glossMap, &source.specularMap, &source.occlusionMap};
    for (SourceMap* map : {&source.colorMap, &source.opacityMap, &source.metallicMap, &source.roughnessMap,
                           &source.normalMap, &source.bumpMap, &source.emissiveMap, minor[0], minor[1], minor[2]}) {
        bool usable = false;
        try {
            if (use.texCoordSets == 0 && !map->file.empty()) {
                warn(source,
                     fmt::format("is drawn without {} where a mesh has no texture coordinates", inQuotes(map->file)));
            } else {
                usable = images_.exists(map->file);
            }
        } catch (const Error& outsideRoot) {
            if (std::ranges::count(minor, map) == 0) {
                throw;
            }
            warn(source, fmt::format("is drawn without a map: {}", outsideRoot.what()));
        }
        TextureSlot& slot = map->slot;
        slot.texCoordSet = slot.texCoordSet < use.texCoordSets ? slot.texCoordSet : 0;
        if (!usable) {
            *map = {};
        } else if (!isFinite(glm::vec4(slot.offset, slot.scale))) {
            warn(source, fmt::format("gives {} an offset or a scale that is not finite", inQuotes(map->file)));
            slot = {};
        }
    }
}

TextureSlot MaterialConverter::slotOf(const SourceMap& map, std::optional<std::size_t> image) {
    TextureSlot slot = map.slot;
    slot.offset.y = 1 - slot.scale.y - slot.offset.y; // V now runs down
    if (image) {
        slot.texture = placeholders_.try_emplace(*image, makeTexture(Image::filled({1, 1}, {}))).first->second;
        writer_.useImage(*slot.texture, *image);
    }
    return slot;
}

/// Two maps that become one image can lie only one way. Returns the one that decides.
SourceMap MaterialConverter::joined(const SourceMaterial& source, const SourceMap& main, const SourceMap& other) {
    const auto placing = [](const TextureSlot& slot) { return std::tie(slot.offset, slot.scale, slot.texCoordSet); };
    if (!main.file.empty() && !other.file.empty() && placing(main.slot) != placing(other.slot)) {
        warn(source, fmt::format("places {} as it does {}, since glTF joins them in one image", inQuotes(other.file),
                                 inQuotes(main.file)));
    }
    return main.file.empty() ? other : main;
}

void MaterialConverter::setBaseColor(Material& material, const SourceMaterial& source, const MaterialUse& use) {
    const SourceMap& rgb = source.colorMap;
    const SourceMap& alpha = source.opacityMap;
    const bool textured = !rgb.file.empty();
    const bool masked = !alpha.file.empty();
    const auto addAlpha = [&](glm::u8vec4 color, glm::u8vec4 mask, bool hasAlpha) {
        return glm::u8vec4(color.r, color.g, color.b, mask[alpha.channel.value_or(hasAlpha ? 3 : 1)]);
    };
    const std::optional<std::size_t> image =
        !masked || (alpha.file == rgb.file && alpha.channel.value_or(3) == 3)
            ? images_.plain(rgb.file)
            : images_.mixed(rgb.file, alpha.file, fmt::format("alpha {}", alpha.channel.value_or(-1)), addAlpha);
    material.baseColorMap = slotOf(joined(source, rgb, alpha), image);
    const glm::vec3 color = source.color.value_or(glm::vec3(textured || use.hasColors ? 1 : defaultGrey));
    const bool mapAlone = textured && (!source.mapsMultiply || color == glm::vec3(0));
    material.baseColor = {mapAlone ? glm::vec3(1) : color, masked && source.opacity <= 0 ? 1 : source.opacity};
    if (material.baseColor.a <= 0) {
        warn(source, "is invisible: its opacity is 0");
    }
    material.alphaMode = material.baseColor.a < 1 || masked || use.translucent ? AlphaMode::Blend : AlphaMode::Opaque;
}

void MaterialConverter::setMetallicRoughness(Material& material, const SourceMaterial& source) {
    const SourceMap& metal = source.metallicMap;
    const bool glossy = source.roughnessMap.file.empty() && !source.glossMap.file.empty();
    const SourceMap& rough = glossy ? source.glossMap : source.roughnessMap;
    const int metalChannel = metal.channel.value_or(2);
    const int roughChannel = rough.channel.value_or(1);
    const auto pack = [&](glm::u8vec4 metalness, glm::u8vec4 roughness, bool /*hasAlpha*/) {
        return glm::u8vec4(255, glossy ? 255 - roughness[roughChannel] : roughness[roughChannel],
                           metalness[metalChannel], 255);
    };
    const std::string mixName = fmt::format("pack {} {} {}", metalChannel, roughChannel, glossy);
    material.metallicRoughnessMap =
        slotOf(joined(source, rough, metal), images_.mixed(metal.file, rough.file, mixName, pack));
    material.metallic = metal.file.empty() ? material.metallic : 1;
    material.roughness = rough.file.empty() ? material.roughness : 1;
}

Material MaterialConverter::convert(SourceMaterial source, const MaterialUse& use) {
    dropUnusableMaps(source, use);
    Material material = source.factors;
    material.name = source.name;
    material.doubleSided = use.doubleSided;
    setBaseColor(material, source, use);
    setMetallicRoughness(material, source);

    material.emissiveMap = slotOf(source.emissiveMap);
    if (material.emissiveMap.texture && (!source.mapsMultiply || material.emissive == glm::vec3(0))) {
        material.emissive = glm::vec3(1);
    }
    material.emissiveStrength = std::max({1.0F, material.emissive.r, material.emissive.g, material.emissive.b});
    material.emissive /= material.emissiveStrength;

    const SourceMap& normals = source.normalMap.file.empty() ? source.bumpMap : source.normalMap;
    if (&normals == &source.normalMap || images_.isNormalMap(normals.file)) {
        material.normalMap = slotOf(normals);
        material.normalScale = normals.strength;
    }
    material.occlusionMap = slotOf(source.occlusionMap);
    material.specularColorMap = slotOf(source.specularMap);
    clampFactors(material);
    // An unlit surface shows only its base colour, so one that also glows stays lit.
    material.unlit = material.unlit && material.emissive == glm::vec3(0);
    return material;
}

std::size_t MaterialConverter::addMaterial(SourceMaterial& source, const MaterialUse& use) {
    for (const std::string& warning : std::exchange(source.warnings, {})) {
        warn(source, warning);
    }
    const Material converted = convert(source, use);
    Json json = Json::object();
    if (const glm::vec3 sheen = glm::clamp(source.sheen, 0.0F, 1.0F); isFinite(sheen) && sheen != glm::vec3(0)) {
        builder_.extensionOf(json, "KHR_materials_sheen") =
            Json::object({{"sheenColorFactor", gltf::toJson(sheen)}, {"sheenRoughnessFactor", converted.roughness}});
    }
    writer_.patch(json, detail::unspecifiedMaterial(), converted);
    return builder_.append("materials", std::move(json));
}

Json MaterialConverter::addPrimitive(Primitive primitive, std::size_t material, std::string_view meshName,
                                     bool doubleSided, bool alphaIsOpacity) {
    if (material >= materials_.size()) {
        throw Error(fmt::format("a mesh uses material {}, but there are only {}", material, materials_.size()));
    }
    const bool translucent =
        alphaIsOpacity && std::ranges::any_of(primitive.colors, [](const glm::vec4& color) { return color.a < 1; });
    const MaterialUse use{primitive.texCoords.size(), !primitive.colors.empty(), translucent,
                          doubleSided || materials_[material].factors.doubleSided};
    const auto [entry, isNew] = added_.try_emplace({material, use});
    if (isNew) {
        entry->second = addMaterial(materials_[material], use);
    }
    const std::size_t morphTargets = primitive.morphTargets.size();
    Json json = gltf::addPrimitive(builder_, std::move(primitive), morphTargets, meshName);
    json["material"] = entry->second;
    return json;
}

} // namespace twofold::importers
