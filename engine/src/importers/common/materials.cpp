#include "importers/common/materials.hpp"

#include "io/gltf/vocabulary.hpp"
#include "math/finite.hpp"

#include <fmt/format.h>

namespace twofold::importers {
namespace {

/// From 0 to 1, even for NaN.
float share(float number) {
    return number > 0 ? std::min(number, 1.0F) : 0;
}

glm::vec3 share(const glm::vec3& color) {
    return {share(color.r), share(color.g), share(color.b)};
}

class MaterialDraft {
public:
    MaterialDraft(GltfBuilder& gltf, ImageConverter& images, SourceMaterial source, const VertexFeatures& features)
        : gltf_(gltf), images_(images), source_(std::move(source)), features_(features) {}

    Json run() {
        if (!source_.name.empty()) {
            json_["name"] = validUtf8(source_.name);
        }
        json_["doubleSided"] = source_.doubleSided;
        for (const std::string& warning : source_.warnings) {
            warn(warning);
        }
        dropUnusableMaps();
        addColor();
        addFinish();
        addEmission();
        const bool declared = !source_.normalMap.file.empty();
        const SourceMap& normals = declared ? source_.normalMap : source_.bumpMap;
        if ((declared || images_.isNormalMap(normals.file)) && attach(json_, "normalTexture", normals) &&
            normals.strength != 1 && std::isfinite(normals.strength)) {
            json_["normalTexture"]["scale"] = normals.strength;
        }
        attach(json_, "occlusionTexture", source_.occlusionMap);
        addExtensions();
        return std::move(json_);
    }

private:
    void warn(std::string_view what) { gltf_.warn(fmt::format("the material {} {}", inQuotes(source_.name), what)); }

    /// Afterwards, a map that has a name can be drawn.
    void dropUnusableMaps() {
        SourceMaterial& all = source_;
        const std::array minor{&all.glossMap, &all.specularMap, &all.occlusionMap};
        for (SourceMap* map : {&all.colorMap, &all.opacityMap, &all.metallicMap, &all.roughnessMap, &all.normalMap,
                               &all.bumpMap, &all.emissiveMap, minor[0], minor[1], minor[2]}) {
            bool usable = false;
            try {
                if (features_.texCoordSets == 0 && !map->file.empty()) {
                    warn(fmt::format("is drawn without {} where a mesh has no texture coordinates",
                                     inQuotes(map->file)));
                } else {
                    usable = images_.exists(map->file);
                }
            } catch (const Error& outsideRoot) {
                if (std::ranges::count(minor, map) == 0) {
                    throw;
                }
                warn(fmt::format("is drawn without a map: {}", outsideRoot.what()));
            }
            if (!usable) {
                *map = {};
            }
        }
    }

    bool attach(Json& owner, const char* key, const SourceMap& map) {
        return attach(owner, key, map, images_.plain(map.file));
    }

    /// Two maps that become one image can lie only one way.
    void attachPair(Json& owner, const char* key, const SourceMap& main, const SourceMap& other,
                    std::optional<std::size_t> image) {
        if (!main.file.empty() && !other.file.empty() &&
            (main.offset != other.offset || main.scale != other.scale || main.texCoordSet != other.texCoordSet)) {
            warn(fmt::format("places {} as it does {}, since glTF joins them in one image", inQuotes(other.file),
                             inQuotes(main.file)));
        }
        attach(owner, key, main.file.empty() ? other : main, image);
    }

    bool attach(Json& owner, const char* key, const SourceMap& map, std::optional<std::size_t> image) {
        if (!image) {
            return false;
        }
        const auto code = [](Wrap wrap) { return gltf::wrapCodes[static_cast<std::size_t>(wrap)]; };
        const std::size_t sampler = gltf_.append("samplers", {{"wrapS", code(map.wrapU)}, {"wrapT", code(map.wrapV)}});
        Json& info = owner[key] = {{"index", gltf_.append("textures", {{"source", *image}, {"sampler", sampler}})}};
        if (map.texCoordSet > 0 && map.texCoordSet < features_.texCoordSets) {
            info["texCoord"] = map.texCoordSet;
        }
        const glm::vec2 offset(map.offset.x, 1 - map.scale.y - map.offset.y); // V now runs down
        if (!isFinite(glm::vec4(offset, map.scale))) {
            warn(fmt::format("gives {} an offset or a scale that is not finite", inQuotes(map.file)));
        } else if (map.scale != glm::vec2(1) || offset != glm::vec2(0)) {
            gltf_.extensionOf(info, gltf::extension::textureTransform) = {{"offset", listOf(offset)},
                                                                          {"scale", listOf(map.scale)}};
        }
        return true;
    }

    void addColor() {
        const SourceMap& paint = source_.colorMap;
        const SourceMap& mask = source_.opacityMap;
        const bool painted = !paint.file.empty();
        const bool masked = !mask.file.empty();
        const auto addAlpha = [&](glm::u8vec4 color, glm::u8vec4 alpha, bool hasAlpha) {
            return glm::u8vec4(color.r, color.g, color.b, alpha[mask.channel.value_or(hasAlpha ? 3 : 1)]);
        };
        Json& pbr = json_[gltf::pbrKey];
        attachPair(
            pbr, "baseColorTexture", paint, mask,
            !masked || (mask.file == paint.file && mask.channel.value_or(3) == 3)
                ? images_.plain(paint.file)
                : images_.mixed(paint.file, mask.file, fmt::format("alpha {}", mask.channel.value_or(-1)), addAlpha));
        glm::vec3 color = source_.color.value_or(glm::vec3(painted || features_.hasColors ? 1 : defaultGrey));
        if (painted && (!source_.mapsMultiply || color == glm::vec3(0))) {
            color = glm::vec3(1);
        }
        float opacity = share(source_.opacity);
        if (opacity == 0 && masked) {
            opacity = 1;
        } else if (opacity == 0) {
            warn("is invisible: its opacity is 0");
        }
        pbr["baseColorFactor"] = listOf(glm::vec4(share(color), opacity));
        if (opacity < 1 || masked || features_.translucent) {
            json_["alphaMode"] = "BLEND";
        }
    }

    void addFinish() {
        const SourceMap& metal = source_.metallicMap;
        const bool glossy = source_.roughnessMap.file.empty() && !source_.glossMap.file.empty();
        const SourceMap& rough = glossy ? source_.glossMap : source_.roughnessMap;
        const int metalChannel = metal.channel.value_or(2);
        const int roughChannel = rough.channel.value_or(1);
        const auto pack = [&](glm::u8vec4 metalness, glm::u8vec4 roughness, bool /*hasAlpha*/) {
            return glm::u8vec4(255, glossy ? 255 - roughness[roughChannel] : roughness[roughChannel],
                               metalness[metalChannel], 255);
        };
        Json& pbr = json_[gltf::pbrKey];
        const std::string recipe = fmt::format("finish {} {} {}", metalChannel, roughChannel, glossy);
        attachPair(pbr, "metallicRoughnessTexture", rough, metal, images_.mixed(metal.file, rough.file, recipe, pack));
        // A Blinn-Phong lobe is as wide as a microfacet one with alpha² = 2 / (exponent + 2), and alpha is roughness².
        const float fromPhong = source_.shininess > 0 ? std::pow(2 / (source_.shininess + 2), 0.25F) : 1;
        pbr["metallicFactor"] = metal.file.empty() ? share(source_.metallic) : 1;
        pbr["roughnessFactor"] = rough.file.empty() ? share(source_.roughness.value_or(fromPhong)) : 1;
    }

    void addEmission() {
        const glm::vec3 emissive = source_.emissive;
        const bool mapAlone = attach(json_, "emissiveTexture", source_.emissiveMap) &&
                              (!source_.mapsMultiply || emissive == glm::vec3(0));
        json_["emissiveFactor"] = listOf(mapAlone ? glm::vec3(1) : share(emissive));
        if (const float peak = std::max({emissive.r, emissive.g, emissive.b}); !mapAlone && peak > 1 && peak < 1e30F) {
            json_["emissiveFactor"] = listOf(share(emissive / peak));
            gltf_.extensionOf(json_, gltf::extension::emissiveStrength)["emissiveStrength"] = peak;
        }
    }

    void addExtensions() {
        // An unlit surface shows only its base colour, so one that also glows stays lit.
        if (source_.unlit && json_["emissiveFactor"] == listOf(glm::vec3(0))) {
            gltf_.extensionOf(json_, gltf::extension::unlit);
            return;
        }
        if (!source_.specularMap.file.empty()) {
            attach(gltf_.extensionOf(json_, gltf::extension::specular), "specularColorTexture", source_.specularMap);
        }
        if (source_.clearcoat > 0) {
            gltf_.extensionOf(json_, gltf::extension::clearcoat) = {
                {"clearcoatFactor", share(source_.clearcoat)},
                {"clearcoatRoughnessFactor", share(source_.clearcoatRoughness)}};
        }
        if (share(source_.sheen) != glm::vec3(0)) {
            gltf_.extensionOf(json_, "KHR_materials_sheen") = {
                {"sheenColorFactor", listOf(share(source_.sheen))},
                {"sheenRoughnessFactor", json_[gltf::pbrKey]["roughnessFactor"]}};
        }
        if (source_.transmission > 0) {
            gltf_.extensionOf(json_, gltf::extension::transmission)["transmissionFactor"] = share(source_.transmission);
            if (source_.ior > 1 && std::isfinite(source_.ior)) {
                gltf_.extensionOf(json_, gltf::extension::ior)["ior"] = source_.ior;
            }
        }
    }

    GltfBuilder& gltf_;
    ImageConverter& images_;
    SourceMaterial source_;
    VertexFeatures features_;
    Json json_ = Json::object();
};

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

std::size_t MaterialConverter::indexFor(std::size_t material, const VertexFeatures& features) {
    if (material >= materials_.size()) {
        throw Error(fmt::format("a mesh uses material {}, but there are only {}", material, materials_.size()));
    }
    const auto [entry, isNew] = added_.try_emplace({material, features});
    if (isNew) {
        entry->second =
            gltf_->append("materials", MaterialDraft(*gltf_, images_, materials_[material], features).run());
    }
    return entry->second;
}

} // namespace twofold::importers
