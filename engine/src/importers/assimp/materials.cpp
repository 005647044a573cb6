#include "importers/assimp/translation.hpp"

namespace twofold::importers {
namespace {

/// Reads a material's properties, by the three arguments that an AI_MATKEY stands for.
class Properties {
public:
    explicit Properties(const aiMaterial& material) : all_(material.mProperties, material.mNumProperties) {}

    template <class T> [[nodiscard]] std::optional<T> get(const char* key, unsigned use, unsigned index) const {
        const std::string_view bytes = bytesOf(key, use, index);
        return bytes.size() >= sizeof(T) ? std::optional(fromBytes<T>(bytes)) : std::nullopt;
    }

    /// It is stored as a length, the letters and a zero.
    [[nodiscard]] std::string text(const char* key, unsigned use, unsigned index) const {
        const std::string_view bytes = bytesOf(key, use, index);
        return bytes.size() > 5 ? std::string(bytes.substr(4, bytes.size() - 5)) : "";
    }

    /// The file of every texture, whatever its use.
    [[nodiscard]] std::set<std::string> files() const {
        std::set<std::string> names;
        for (const aiMaterialProperty* property : all_) {
            names.insert(text(AI_MATKEY_TEXTURE(property->mSemantic, property->mIndex)));
        }
        return names;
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

Wrap wrapOf(std::optional<int> mode) {
    return mode == aiTextureMapMode_Clamp ? Wrap::Clamp
                                          : (mode == aiTextureMapMode_Mirror ? Wrap::MirroredRepeat : Wrap::Repeat);
}

void readMaps(const Translation& to, const Properties& source, const MaterialNotes& notes, SourceMaterial& material) {
    std::set<std::string> unused = source.files();
    for (const auto& entry : notes.samplers) {
        unused.insert(entry.first);
    }
    // The first of `uses` that has a texture.
    const auto mapOf = [&](std::initializer_list<aiTextureType> uses) -> SourceMap {
        for (const aiTextureType use : uses) {
            if (const std::string file = source.text(AI_MATKEY_TEXTURE(use, 0)); !file.empty()) {
                const auto noted = notes.samplers.find(file);
                const Sampler sampler{.wrapU = wrapOf(source.get<int>(AI_MATKEY_MAPPINGMODE_U(use, 0))),
                                      .wrapV = wrapOf(source.get<int>(AI_MATKEY_MAPPINGMODE_V(use, 0)))};
                const auto placing = source.get<aiUVTransform>(AI_MATKEY_UVTRANSFORM(use, 0)).value_or(aiUVTransform());
                if (placing.mRotation != 0) {
                    material.leaveOut("rotation of", file);
                }
                unused.erase(file);
                return {file,
                        {.sampler = noted != notes.samplers.end() ? noted->second : sampler,
                         .texCoordSet = source.get<unsigned>(AI_MATKEY_UVWSRC(use, 0)).value_or(0),
                         .offset = {placing.mTranslation.x, placing.mTranslation.y},
                         .scale = {placing.mScaling.x, placing.mScaling.y}}};
            }
        }
        return {};
    };
    material.colorMap = mapOf({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    material.opacityMap = mapOf({aiTextureType_OPACITY});
    material.emissiveMap = mapOf({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    material.metallicMap = mapOf({aiTextureType_METALNESS});
    material.roughnessMap = mapOf({to.notes.fromBlender ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS});
    material.glossMap = mapOf({aiTextureType_SHININESS});
    material.specularMap = mapOf({aiTextureType_SPECULAR});
    material.occlusionMap = mapOf({aiTextureType_AMBIENT_OCCLUSION});
    material.bumpMap = mapOf({aiTextureType_HEIGHT});
    // COLLADA's one slot is for bumps of either kind.
    (to.format == Format::Collada ? material.bumpMap : material.normalMap) =
        mapOf({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
    unused.erase("");
    for (const std::string& file : unused) {
        material.leaveOut("map", file);
    }
}

SourceMaterial materialOf(const Translation& to, const Properties& source) {
    const MaterialNotes& notes = notesOn(to.notes.materials, source.text(AI_MATKEY_NAME));
    const auto isColladaWith = [&](aiShadingMode mode) {
        return to.format == Format::Collada && source.get<int>(AI_MATKEY_SHADING_MODEL) == mode;
    };
    SourceMaterial material{.name = to.shownName(source.text(AI_MATKEY_NAME))};
    readMaps(to, source, notes, material);
    material.color = notes.color ? notes.color : source.get<glm::vec3>(AI_MATKEY_BASE_COLOR);
    // Assimp gives the default grey where a file names no colour.
    if (const auto diffuse = source.get<glm::vec3>(AI_MATKEY_COLOR_DIFFUSE);
        !material.color && diffuse != glm::vec3(defaultGrey)) {
        material.color = diffuse;
    }
    if (isColladaWith(aiShadingMode_NoShading)) {
        material.color = glm::vec3(0); // it only glows
    }
    material.setDoubtfulOpacity(source.get<float>(AI_MATKEY_OPACITY).value_or(1));
    if (!isColladaWith(aiShadingMode_Gouraud) && source.get<glm::vec3>(AI_MATKEY_COLOR_SPECULAR) != glm::vec3(0)) {
        material.setShininess(source.get<float>(AI_MATKEY_SHININESS).value_or(0));
    }

    Material& factors = material.factors;
    // An FBX does not say which faces have backs, and the tools that write it draw both sides.
    factors.doubleSided = to.format == Format::Fbx || source.get<char>(AI_MATKEY_TWOSIDED).value_or(0) != 0;
    factors.emissive = source.get<glm::vec3>(AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec3(0));
    const std::optional<float> metallic = source.get<float>(AI_MATKEY_METALLIC_FACTOR);
    factors.metallic = notes.metallic.value_or(metallic.value_or(0));
    if (to.format != Format::Fbx || metallic) { // otherwise it is Assimp's own guess
        factors.roughness = source.get<float>(AI_MATKEY_ROUGHNESS_FACTOR).value_or(factors.roughness);
    }
    factors.roughness = notes.roughness.value_or(factors.roughness);
    return material;
}

} // namespace

MaterialConverter materialsOf(const Translation& to) {
    const aiScene& scene = to.scene;
    std::vector<SourceMaterial> materials;
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
        materials.push_back(materialOf(to, Properties(*source)));
    }
    const auto embedded = [&scene](const std::string& name) {
        // These formats embed only whole files, whose length Assimp calls the width.
        const aiTexture* texture = scene.GetEmbeddedTexture(name.c_str());
        return texture != nullptr ? ByteView(reinterpret_cast<const std::byte*>(texture->pcData), texture->mWidth)
                                  : ByteView();
    };
    return {to.builder, to.files, std::move(materials), embedded};
}

} // namespace twofold::importers
