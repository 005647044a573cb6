#include "io/gltf/extensions.hpp"
#include "io/gltf/vocabulary.hpp"
#include "io/gltf/write/specular_glossiness.hpp"
#include "io/gltf/write/writer.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/texture.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace twofold::gltf {
namespace {

template <class T> T clampedToUnit(const T& value) {
    return glm::clamp(value, T(0), T(1));
}

Json samplerJson(const Sampler& sampler) {
    const auto index = [](auto enumerator) { return static_cast<std::size_t>(enumerator); };
    return Json::object({{"magFilter", filterCodes[index(sampler.magnify)]},
                         {"minFilter", filterCodes[(2 * index(sampler.mipmaps)) + index(sampler.minify)]},
                         {"wrapS", wrapCodes[index(sampler.wrapU)]},
                         {"wrapT", wrapCodes[index(sampler.wrapV)]}});
}

/// The index of `element` in the top-level `list`, to which it is added unless `added` has it.
std::size_t addOnce(DocumentBuilder& builder, Json::Key list, Json element, std::map<std::string, std::size_t>& added) {
    const auto [entry, isNew] = added.try_emplace(element.dump());
    if (isNew) {
        entry->second = builder.append(list, std::move(element));
    }
    return entry->second;
}

/// glTF holds the colour to 1, so anything above that goes into the strength.
void writeEmission(DocumentBuilder& builder, Json& json, const Material& material) {
    const float peak = std::max({1.0F, material.emissive.r, material.emissive.g, material.emissive.b});
    const float strength = std::max(0.0F, material.emissiveStrength * peak);
    setOrErase(json, "emissiveFactor", toJson(clampedToUnit(material.emissive / peak)),
               material.emissive != glm::vec3(0));
    if (strength == 1) {
        removeExtension(json, extension::emissiveStrength);
    } else {
        builder.extensionOf(json, extension::emissiveStrength)["emissiveStrength"] = toJson(strength);
    }
}

/// Calls `edit` on an extension's object, which is made if that fills it and removed if that empties it.
template <class Edit> void editExtension(DocumentBuilder& builder, Json& owner, const char* name, const Edit& edit) {
    const Json before = owner.get("extensions").get(name);
    Json after = before;
    edit(after);
    if (after.empty() && !before.empty()) {
        removeExtension(owner, name);
    } else if (!after.empty() && after.dump() != before.dump()) {
        builder.extensionOf(owner, name) = std::move(after);
    }
}

/// glTF allows no index between 0 and 1; its reciprocal reflects as much.
float allowedIor(float ior) {
    return ior > 0 && ior < 1 ? 1 / ior : std::max(ior, 0.0F);
}

void patchExtensionFactors(DocumentBuilder& builder, Json& json, const Material& before, const Material& after) {
    const Material defaults;
    const auto write = [&](auto member, const char* name, const char* key, const auto& value) {
        if (before.*member != after.*member) {
            editExtension(builder, json, name,
                          [&](Json& object) { setOrErase(object, key, toJson(value), value != defaults.*member); });
        }
    };
    for (const auto& [factor, name, key] : factorNames) {
        write(factor, name, key, clampedToUnit(after.*factor));
    }
    write(&Material::specularColor, extension::specular, "specularColorFactor", glm::max(after.specularColor, 0.0F));
    write(&Material::ior, extension::ior, "ior", allowedIor(after.ior));
}

/// Names the factors that were edited to what glTF does not allow, and so are clamped.
void warnOfClampedFactors(Warnings& warnings, const Material& before, const Material& after) {
    const auto check = [&](auto member, std::string_view name, float most) {
        using Factor = std::remove_cvref_t<decltype(after.*member)>;
        if (after.*member != before.*member && after.*member != glm::clamp(after.*member, Factor(0), Factor(most))) {
            warnings.add("material", after.name, fmt::format("has its {} clamped to the range that glTF allows", name));
        }
    };
    check(&Material::baseColor, "base colour, with any tint,", 1);
    check(&Material::metallic, "metalness", 1);
    check(&Material::roughness, "roughness", 1);
    check(&Material::occlusionStrength, "occlusion strength", 1);
    check(&Material::emissive, "emissive colour", INFINITY);
    check(&Material::emissiveStrength, "emissive strength", INFINITY);
    check(&Material::specularColor, "specular colour", INFINITY);
    check(&Material::ior, "ior", INFINITY);
    for (const auto& [factor, name, key] : factorNames) {
        check(factor, key, 1);
    }
}

bool isShadingExtension(std::string_view name) {
    return name.starts_with("KHR_materials_") && name != extension::variants;
}

/// glTF forbids them beside KHR_materials_unlit, under which they show nothing.
void removeLitExtensions(Warnings& warnings, Json& json, const std::string& material) {
    json["extensions"].eraseIf([&](std::string_view name, const Json& /*value*/) {
        const bool isLit =
            isShadingExtension(name) && name != extension::unlit && name != extension::specularGlossiness;
        if (isLit) {
            warnings.add("material", material, fmt::format("is unlit, so it is saved without {}", io::printable(name)));
        }
        return isLit;
    });
}

/// How many sets of texture coordinates a primitive needs for the textures that `json` names.
std::size_t texCoordSetsIn(const Json& json) { // NOLINT(misc-no-recursion): see maxJsonDepth
    std::size_t sets = 0;
    for (std::size_t i = 1; json.kind() == Json::Kind::Object && i < json.children().size(); i += 2) {
        const std::string_view key = json.get(i - 1).text();
        const Json& member = json.get(i);
        if (key.ends_with("Texture") && member.contains("index")) {
            const Json& transformed = member.get("extensions").get(extension::textureTransform).get("texCoord");
            sets = std::max({sets, wholeOf(member.get("texCoord")) + 1, wholeOf(transformed) + 1});
        } else if (key != "extras") {
            sets = std::max(sets, texCoordSetsIn(member));
        }
    }
    return sets;
}

/// Far more than any renderer reads. A primitive is given each set up to the one that its material names.
constexpr std::uint32_t lastTexCoordSet = 63;

} // namespace

void unlistMaterialExtensions(DocumentBuilder& builder) {
    const auto usedIn = [](const Json& file) {
        std::set<std::string_view> names;
        for (const Json& material : file.get("materials").children()) {
            for (const Json& keyOrValue : material.get("extensions").children()) {
                names.insert(keyOrValue.text());
            }
        }
        return names;
    };
    const std::set<std::string_view> before = usedIn(builder.base.json);
    const std::set<std::string_view> after = usedIn(builder.json);
    // One that the base listed and never used stays listed.
    const auto isGone = [&](std::string_view name) {
        return isShadingExtension(name) && !after.contains(name) &&
               (before.contains(name) || std::ranges::count(builder.base.extensionsUsed, name) == 0);
    };
    for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
        Json names;
        for (const Json& name : builder.json.get(list).children()) {
            if (!isGone(name.text())) {
                names.append(name);
            }
        }
        builder.setList(list, std::move(names));
    }
}

std::size_t MaterialWriter::texCoordSetsOf(std::size_t material) {
    texCoordSets_.resize(std::max(texCoordSets_.size(), material + 1));
    std::optional<std::size_t>& sets = texCoordSets_[material];
    if (!sets) {
        sets = std::min<std::size_t>(texCoordSetsIn(builder_.json.get("materials").get(material)), lastTexCoordSet + 1);
    }
    return *sets;
}

MaterialWriter::MaterialWriter(DocumentBuilder& builder) : builder_(builder) {
    const std::vector<std::shared_ptr<Texture>>& images = builder.originals.images;
    for (std::size_t i = 0; i < images.size(); ++i) {
        if (images[i] && images[i]->revision() == 0) {
            sources_[images[i].get()]["source"] = i;
        }
    }
    for (const Value texture : builder.base.root()["textures"].elements()) {
        const std::size_t image = texture.extension(extension::webp)["source"].wholeOr(images.size());
        if (image < images.size() && sources_.contains(images[image].get())) {
            Json& source = sources_[images[image].get()] = Json();
            source["extensions"][extension::webp]["source"] = image;
            if (const Value fallback = texture["source"]) {
                source["source"] = fallback.whole();
            }
        }
    }
    const bool hasEditedTextures =
        std::ranges::any_of(images, [](const auto& texture) { return texture && texture->revision() != 0; });
    for (std::size_t i = 0; i < builder.originals.materials.size(); ++i) {
        const auto& [shared, asLoaded] = builder.originals.materials[i];
        if (*shared != asLoaded || hasEditedTextures) {
            patch(builder.json["materials"][i], asLoaded, *shared);
        }
        materials_[{shared.get(), keyOf(glm::vec4(1))}] = i;
    }
}

std::optional<std::size_t> MaterialWriter::indexOf(const Material* material, const glm::vec4& tint) {
    if (const auto known = materials_.find({material, keyOf(tint)}); known != materials_.end()) {
        return known->second;
    }
    Material tinted = material != nullptr ? *material : Material{};
    tinted.baseColor *= tint;
    const std::optional<std::size_t> source = findSource(builder_.base, "materials", tinted.source);
    Json json = startFrom(builder_.original("materials", source));
    patch(json, source ? builder_.originals.materials[*source].asLoaded : unspecifiedMaterial(), tinted);
    const bool needed = source || !json.empty();
    return materials_[{material, keyOf(tint)}] =
               needed ? std::optional(builder_.append("materials", std::move(json))) : std::nullopt;
}

void MaterialWriter::patch(Json& json, Material before, const Material& after) {
    if (needsMetallicRoughness(json, before, after)) {
        before = dropSpecularGlossiness(builder_, json, std::move(before));
    }
    if (after.shader && !std::exchange(warnedOfShaders_, true)) {
        builder_.warnings.add(fmt::format("glTF cannot hold a custom shader: material \"{}\", and any other that "
                                          "has one, is saved without it and its uniforms",
                                          io::printable(after.name)));
    }
    warnOfClampedFactors(builder_.warnings, before, after);
    const auto changed = [&](auto member) { return before.*member != after.*member; };
    Json pbr = json.get(pbrKey);
    if (changed(&Material::baseColor)) {
        pbr["baseColorFactor"] = toJson(clampedToUnit(after.baseColor));
    }
    if (changed(&Material::metallic)) {
        pbr["metallicFactor"] = toJson(clampedToUnit(after.metallic));
    }
    if (changed(&Material::roughness)) {
        pbr["roughnessFactor"] = toJson(clampedToUnit(after.roughness));
    }
    for (const auto& [slot, key, underPbr] : slotNames) {
        patchSlot(underPbr ? pbr : json, key, before.*slot, after.*slot);
    }
    if (!pbr.isNull()) {
        json[pbrKey] = std::move(pbr);
    }
    patchExtensionFactors(builder_, json, before, after);
    editExtension(builder_, json, extension::transmission, [&](Json& object) {
        patchSlot(object, "transmissionTexture", before.transmissionMap, after.transmissionMap);
    });

    if ((changed(&Material::normalScale) || changed(&Material::normalMap)) && json.contains("normalTexture")) {
        setOrErase(json["normalTexture"], "scale", toJson(after.normalScale), after.normalScale != 1);
    }
    if ((changed(&Material::occlusionStrength) || changed(&Material::occlusionMap)) &&
        json.contains("occlusionTexture")) {
        const float strength = clampedToUnit(after.occlusionStrength);
        setOrErase(json["occlusionTexture"], "strength", toJson(strength), strength != 1);
    }
    if (changed(&Material::emissive) || changed(&Material::emissiveStrength)) {
        writeEmission(builder_, json, after);
    }
    if (changed(&Material::alphaMode) || changed(&Material::alphaCutoff)) {
        setOrErase(json, "alphaMode", alphaModeNames[static_cast<std::size_t>(after.alphaMode)],
                   after.alphaMode != AlphaMode::Opaque);
        setOrErase(json, "alphaCutoff", toJson(std::max(after.alphaCutoff, 0.0F)), after.alphaMode == AlphaMode::Mask);
    }
    if (changed(&Material::name)) {
        setOrErase(json, "name", after.name, !after.name.empty());
    }
    if (changed(&Material::doubleSided)) {
        setOrErase(json, "doubleSided", true, after.doubleSided);
    }
    if (after.unlit && !before.unlit) {
        builder_.extensionOf(json, extension::unlit);
    } else if (before.unlit && !after.unlit) {
        removeExtension(json, extension::unlit);
    }
    if (after.unlit) {
        removeLitExtensions(builder_.warnings, json, after.name);
    }
}

void MaterialWriter::patchSlot(Json& owner, const char* key, const TextureSlot& before, const TextureSlot& after) {
    if (!after.texture) {
        if (before.texture) { // otherwise it was never decoded, and stays as the file has it
            owner.erase(key);
        }
        return;
    }
    if (before.texture != after.texture || before.sampler != after.sampler || after.texture->revision() != 0) {
        owner[key]["index"] = textureIndex(after);
    }
    const auto placing = [](const TextureSlot& slot) {
        return std::tuple(slot.texture != nullptr, slot.texCoordSet, slot.offset, slot.rotation, slot.scale);
    };
    if (placing(before) == placing(after)) {
        return;
    }
    Json& info = owner[key];
    setOrErase(info, "texCoord", std::min(after.texCoordSet, lastTexCoordSet), after.texCoordSet != 0);
    removeExtension(info, extension::textureTransform);
    if (after.offset != glm::vec2(0) || after.rotation != 0 || after.scale != glm::vec2(1)) {
        builder_.extensionOf(info, extension::textureTransform) = Json::object(
            {{"offset", toJson(after.offset)}, {"rotation", toJson(after.rotation)}, {"scale", toJson(after.scale)}});
    }
}

std::size_t MaterialWriter::textureIndex(const TextureSlot& slot) {
    Json& source = sources_[slot.texture.get()];
    if (source.isNull()) {
        const std::size_t image = builder_.append("images", Json::object());
        builder_.addedImages[image] = encodePng(slot.texture->image());
        source["source"] = image;
    }
    Json texture = source;
    texture["sampler"] = addOnce(builder_, "samplers", samplerJson(slot.sampler), samplers_);
    return addOnce(builder_, "textures", std::move(texture), textures_);
}

} // namespace twofold::gltf
