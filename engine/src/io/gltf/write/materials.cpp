#include "io/gltf/material_extras.hpp"
#include "io/gltf/vocabulary.hpp"
#include "io/gltf/write/writer.hpp"
#include "scene/animation/property_table.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/texture.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace twofold::gltf {
namespace {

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

/// Calls `edit` on an extension's object, which is made if that fills it and removed if that empties it. With no `name`
/// it edits the owner.
template <class Edit>
void editExtension(DocumentBuilder& builder, Json& owner, std::string_view name, const Edit& edit) {
    if (name.empty()) {
        edit(owner);
        return;
    }
    const Json before = owner.get("extensions").get(name);
    Json after = before;
    edit(after);
    if (after.empty() && !before.empty()) {
        removeExtension(owner, name);
    } else if (!after.empty() && after.dump() != before.dump()) {
        builder.extensionOf(owner, name) = std::move(after);
    }
}

/// Calls `edit` with the object that holds the end of `path`, and the key in it.
template <class Edit> void editAt(Json& owner, std::string_view path, const Edit& edit) {
    const std::size_t slash = path.find('/');
    if (slash == std::string_view::npos) {
        edit(owner, path);
        return;
    }
    Json inner = owner.get(path.substr(0, slash));
    edit(inner, path.substr(slash + 1));
    if (!inner.isNull()) {
        owner[path.substr(0, slash)] = std::move(inner);
    }
}

/// The same look, with the edited factors in the form that glTF allows.
Material representable(const Material& before, Material after) {
    if (before.emissive != after.emissive || before.emissiveStrength != after.emissiveStrength) {
        const float peak = std::max({1.0F, after.emissive.r, after.emissive.g, after.emissive.b});
        after.emissive /= peak;
        after.emissiveStrength *= peak;
    }
    // An index's reciprocal reflects as much.
    if (before.ior != after.ior && after.ior > 0 && after.ior < 1) {
        after.ior = 1 / after.ior;
    }
    return after;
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
            warnings.add("material", material, fmt::format("is unlit, so it is saved without {}", printable(name)));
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
            useImage(*images[i], i);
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
        if (const Material resting = builder.resting(*shared); resting != asLoaded || hasEditedTextures) {
            patch(builder.json["materials"][i], asLoaded, resting);
        }
        materials_[{shared.get(), keyOf(glm::vec4(1))}] = i;
    }
}

std::optional<std::size_t> MaterialWriter::indexOf(const Material* material, const glm::vec4& tint) {
    if (const auto known = materials_.find({material, keyOf(tint)}); known != materials_.end()) {
        return known->second;
    }
    Material tinted = material != nullptr ? builder_.resting(*material) : Material{};
    tinted.baseColor *= tint;
    const std::optional<std::size_t> source = findSource(builder_.base, "materials", tinted.source);
    Json json = startFrom(builder_.original("materials", source));
    patch(json, source ? builder_.originals.materials[*source].asLoaded : unspecifiedMaterial(), tinted);
    const bool needed = source || !json.empty() || builder_.animatedMaterials.contains(material);
    return materials_[{material, keyOf(tint)}] =
               needed ? std::optional(builder_.append("materials", std::move(json))) : std::nullopt;
}

MaterialIndices MaterialWriter::indices() const {
    MaterialIndices all;
    for (const auto& [key, index] : materials_) {
        if (index) {
            all.insert({key.first, {*index, glm::make_vec4(key.second.data())}});
        }
    }
    return all;
}

void MaterialWriter::patch(Json& json, Material before, const Material& after) {
    if (needsMetallicRoughness(json, before, after)) {
        before = dropSpecularGlossiness(builder_, json, std::move(before));
    }
    if (after.shader && !std::exchange(warnedOfShaders_, true)) {
        builder_.warnings.add(fmt::format("glTF cannot hold a custom shader: material \"{}\", and any other that "
                                          "has one, is saved without it and its uniforms",
                                          printable(after.name)));
    }
    const Material allowed = representable(before, after);
    for (const MaterialParameter& row : materialParameters) {
        editExtension(builder_, json, row.extension, [&](Json& owner) { patchParameter(owner, row, before, allowed); });
    }
    const auto changed = [&](auto member) { return before.*member != after.*member; };
    if (changed(&Material::alphaMode) || changed(&Material::alphaCutoff)) {
        const AlphaMode nearest = after.alphaMode == AlphaMode::Add ? AlphaMode::Blend : after.alphaMode;
        setOrErase(json, "alphaMode", alphaModeNames[static_cast<std::size_t>(nearest)],
                   after.alphaMode != AlphaMode::Opaque);
        setOrErase(json, "alphaCutoff", toJson(std::max(after.alphaCutoff, 0.0F)), after.alphaMode == AlphaMode::Mask);
    }
    patchMaterialExtras(json, before, after, builder_.warnings);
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

void MaterialWriter::patchParameter(Json& owner, const MaterialParameter& row, const Material& before,
                                    const Material& after) {
    if (detail::introducesMap(row)) {
        editAt(owner, row.map.path, [&](Json& object, std::string_view key) {
            patchSlot(object, key, before.*row.map.slot, after.*row.map.slot);
        });
    }
    if (row.belongsToMap() && !owner.contains(row.map.path)) {
        return;
    }
    const bool hasNewMap = row.belongsToMap() && before.*row.map.slot != after.*row.map.slot;
    const auto patchFactor = [&](auto factor) {
        static const Material defaults = unspecifiedMaterial();
        if (before.*factor == after.*factor && !hasNewMap) {
            return;
        }
        const auto value = row.clamped(after.*factor);
        if (value != after.*factor) {
            const std::string_view tinted = row.is(&Material::baseColor) ? ", with any tint," : "";
            builder_.warnings.add("material", after.name,
                                  fmt::format("has its {}{} clamped to the range that glTF allows",
                                              row.path.substr(row.path.find('/') + 1), tinted));
        }
        editAt(owner, row.path, [&](Json& object, std::string_view key) {
            const bool isNeeded = value != defaults.*factor; // a default may be infinite, which JSON cannot hold
            setOrErase(object, key, isNeeded ? toJson(value) : Json(), isNeeded);
        });
    };
    std::visit(patchFactor, row.factor);
}

void MaterialWriter::patchSlot(Json& owner, std::string_view key, const TextureSlot& before, const TextureSlot& after) {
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
        const EncodedImage* encoded = slot.texture->encoded();
        const std::size_t image = builder_.append("images", Json::object());
        builder_.reportProgress();
        builder_.addedImages[image] = encoded != nullptr ? encoded->bytes : encodePng(slot.texture->image());
        if (encoded != nullptr && !encoded->name.empty()) {
            builder_.json["images"][image]["name"] = encoded->name;
        }
        source["source"] = image;
    }
    Json texture = source;
    texture["sampler"] = addOnce(builder_, "samplers", samplerJson(slot.sampler), samplers_);
    return addOnce(builder_, "textures", std::move(texture), textures_);
}

} // namespace twofold::gltf
