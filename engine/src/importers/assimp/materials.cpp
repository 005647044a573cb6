#include "importers/assimp/materials.hpp"

#include "io/gltf/vocabulary.hpp"

#include <fmt/core.h>

#include <cstring>

namespace twofold::importers {
namespace {

/// Reads a material's properties, by the three arguments that an AI_MATKEY stands for.
class Properties {
public:
    explicit Properties(const aiMaterial& material) : all_(material.mProperties, material.mNumProperties) {}

    template <class T> [[nodiscard]] std::optional<T> get(const char* key, unsigned use, unsigned index) const {
        const std::string_view bytes = bytesOf(key, use, index);
        T value{};
        if (bytes.size() < sizeof value) {
            return std::nullopt;
        }
        std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
        return value;
    }

    /// It is stored as a length, the letters and a zero.
    [[nodiscard]] std::string text(const char* key, unsigned use, unsigned index) const {
        const std::string_view bytes = bytesOf(key, use, index);
        return bytes.size() > 5 ? std::string(bytes.substr(4, bytes.size() - 5)) : "";
    }

private:
    [[nodiscard]] std::string_view bytesOf(std::string_view key, unsigned use, unsigned index) const {
        for (const aiMaterialProperty* property : all_) {
            if (property->mKey.C_Str() == key && property->mSemantic == use && property->mIndex == index) {
                return {property->mData, property->mDataLength};
            }
        }
        return {};
    }

    std::span<aiMaterialProperty*> all_;
};

/// From 0 to 1, even for NaN.
float share(float number) {
    return number > 0 ? std::min(number, 1.0F) : 0;
}

glm::vec3 share(const glm::vec3& color) {
    return {share(color.r), share(color.g), share(color.b)};
}

class MaterialDraft {
public:
    MaterialDraft(Translation& to, ImageTranslator& images, const aiMesh& mesh)
        : to_(to), images_(images), mesh_(mesh), source_(*to.scene.mMaterials[mesh.mMaterialIndex]),
          name_(io::validUtf8(source_.text(AI_MATKEY_NAME))) {}

    Json run() {
        if (!name_.empty()) {
            json_["name"] = name_;
        }
        // Only these two say which faces have backs; the tools that write the rest draw both sides.
        const bool tellsSides = to_.format == Format::Collada || to_.format == Format::Gltf1;
        json_["doubleSided"] = !tellsSides || source_.get<char>(AI_MATKEY_TWOSIDED).value_or(0) != 0;
        addColor();
        addFinish();
        Map normals = mapOf({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
        const bool declared = !normals.name.empty() && to_.format != Format::Collada; // whose one slot is for bumps
        normals = normals.name.empty() ? mapOf({aiTextureType_HEIGHT}) : normals;
        if (declared || images_.isNormalMap(normals.name)) {
            attach(json_, "normalTexture", normals, images_.plain(normals.name));
        }
        const Map glow = mapOf({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
        const glm::vec3 emissive = source_.get<glm::vec3>(AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec3(0));
        const bool mapped = attach(json_, "emissiveTexture", glow, images_.plain(glow.name));
        const bool mapAlone = mapped && (to_.format != Format::Obj || emissive == glm::vec3(0));
        json_["emissiveFactor"] = listOf(mapAlone ? glm::vec3(1) : share(emissive));
        if (const float peak = std::max({emissive.r, emissive.g, emissive.b}); !mapAlone && peak > 1 && peak < 1e30F) {
            json_["emissiveFactor"] = listOf(share(emissive / peak));
            to_.extensionOf(json_, "KHR_materials_emissive_strength")["emissiveStrength"] = peak;
        }
        return std::move(json_);
    }

private:
    struct Map {
        aiTextureType use = aiTextureType_NONE;
        std::string name{};
    };

    /// The first of `uses` that has a texture.
    [[nodiscard]] Map mapOf(std::initializer_list<aiTextureType> uses) const {
        for (const aiTextureType use : uses) {
            if (std::string name = source_.text(AI_MATKEY_TEXTURE(use, 0));
                !name.empty() && mesh_.HasTextureCoords(0)) {
                return {use, std::move(name)};
            }
        }
        return {};
    }

    bool attach(Json& owner, const char* key, const Map& map, std::optional<std::size_t> image) {
        if (!image) {
            return false;
        }
        const auto wrap = [](std::optional<int> mode) {
            const Wrap kind = mode == aiTextureMapMode_Clamp    ? Wrap::Clamp
                              : mode == aiTextureMapMode_Mirror ? Wrap::MirroredRepeat
                                                                : Wrap::Repeat;
            return gltf::wrapCodes[static_cast<std::size_t>(kind)];
        };
        const std::size_t sampler =
            to_.append("samplers", {{"wrapS", wrap(source_.get<int>(AI_MATKEY_MAPPINGMODE_U(map.use, 0)))},
                                    {"wrapT", wrap(source_.get<int>(AI_MATKEY_MAPPINGMODE_V(map.use, 0)))}});
        Json& info = owner[key] = {{"index", to_.append("textures", {{"source", *image}, {"sampler", sampler}})}};
        if (const unsigned set = source_.get<unsigned>(AI_MATKEY_UVWSRC(map.use, 0)).value_or(0);
            set > 0 && set < mesh_.GetNumUVChannels()) {
            info["texCoord"] = set;
        }
        const aiUVTransform placing =
            source_.get<aiUVTransform>(AI_MATKEY_UVTRANSFORM(map.use, 0)).value_or(aiUVTransform());
        const glm::vec2 scale(placing.mScaling.x, placing.mScaling.y);
        const glm::vec2 offset(placing.mTranslation.x, 1 - scale.y - placing.mTranslation.y); // V now runs down
        if (scale != glm::vec2(1) || offset != glm::vec2(0)) {
            to_.extensionOf(info, "KHR_texture_transform") = {{"offset", listOf(offset)}, {"scale", listOf(scale)}};
        }
        if (placing.mRotation != 0) {
            to_.warn(fmt::format(R"(the texture "{}" is drawn without its rotation)", io::printable(map.name)));
        }
        return true;
    }

    void addColor() {
        const glm::vec3 unspecified(0.6F); // what Assimp gives where a file names no colour
        glm::vec3 color = source_.get<glm::vec3>(AI_MATKEY_BASE_COLOR)
                              .value_or(source_.get<glm::vec3>(AI_MATKEY_COLOR_DIFFUSE).value_or(unspecified));
        if (to_.format == Format::Collada && source_.get<int>(AI_MATKEY_SHADING_MODEL) == aiShadingMode_NoShading) {
            color = glm::vec3(0); // it only glows
        }
        const Map paint = mapOf({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        const Map mask = mapOf({aiTextureType_OPACITY});
        Json& pbr = json_["pbrMetallicRoughness"];
        attach(pbr, "baseColorTexture", paint.name.empty() ? mask : paint, images_.withOpacity(paint.name, mask.name));
        // An MTL multiplies its colour by its map; elsewhere the map takes the colour's place.
        const bool mapAlone = images_.exists(paint.name) && (to_.format != Format::Obj || color == glm::vec3(0));
        const bool painted = images_.exists(paint.name) || mesh_.HasVertexColors(0);
        if (mapAlone || (painted && (color == unspecified || to_.format == Format::Stl))) {
            color = glm::vec3(1);
        } else if (!painted && color == glm::vec3(1) && (to_.format == Format::Stl || to_.format == Format::Ply)) {
            color = unspecified;
        }
        const bool masked = images_.exists(mask.name);
        float opacity = share(source_.get<float>(AI_MATKEY_OPACITY).value_or(1));
        if (opacity == 0 && to_.format != Format::Obj) {
            opacity = 1;
            if (!masked) {
                to_.warn(
                    fmt::format(R"(the material "{}" is drawn opaque: it says that it is invisible, as it does from )"
                                "exporters that confuse transparency with opacity",
                                io::printable(name_)));
            }
        }
        pbr["baseColorFactor"] = listOf(glm::vec4(share(color), opacity));
        if (opacity < 1 || masked) {
            json_["alphaMode"] = "BLEND";
        }
    }

    void addFinish() {
        const float exponent = source_.get<float>(AI_MATKEY_SHININESS).value_or(0);
        const bool lambert =
            to_.format == Format::Collada && source_.get<int>(AI_MATKEY_SHADING_MODEL) == aiShadingMode_Gouraud;
        const bool matt =
            lambert || !(exponent > 0) || source_.get<glm::vec3>(AI_MATKEY_COLOR_SPECULAR) == glm::vec3(0);
        // A Blinn-Phong lobe is as wide as a microfacet one with alpha² = 2 / (exponent + 2), and alpha is roughness².
        float roughness = matt ? 1 : std::pow(2 / (exponent + 2), 0.25F);
        const std::optional<float> metalness = source_.get<float>(AI_MATKEY_METALLIC_FACTOR);
        if (to_.format != Format::Fbx || metalness) { // otherwise it is Assimp's own guess from the exponent
            roughness = source_.get<float>(AI_MATKEY_ROUGHNESS_FACTOR).value_or(roughness);
        }
        const Map metal = mapOf({aiTextureType_METALNESS});
        const Map rough = mapOf({aiTextureType_DIFFUSE_ROUGHNESS});
        Json& pbr = json_["pbrMetallicRoughness"];
        attach(pbr, "metallicRoughnessTexture", rough.name.empty() ? metal : rough,
               images_.metallicRoughness(metal.name, rough.name));
        pbr["metallicFactor"] = images_.exists(metal.name) ? 1 : share(metalness.value_or(0));
        pbr["roughnessFactor"] = images_.exists(rough.name) ? 1 : share(roughness);
    }

    Translation& to_;
    ImageTranslator& images_;
    const aiMesh& mesh_;
    Properties source_;
    std::string name_;
    Json json_ = Json::object();
};

} // namespace

std::size_t MaterialTranslator::indexFor(const aiMesh& mesh) {
    if (mesh.mMaterialIndex >= to_->scene.mNumMaterials) {
        throw Error(fmt::format("a mesh uses material {}, but there are only {}", mesh.mMaterialIndex,
                                to_->scene.mNumMaterials));
    }
    const auto [entry, isNew] =
        added_.try_emplace({mesh.mMaterialIndex, mesh.GetNumUVChannels(), mesh.HasVertexColors(0)});
    if (isNew) {
        entry->second = to_->append("materials", MaterialDraft(*to_, images_, mesh).run());
    }
    return entry->second;
}

} // namespace twofold::importers
