#include "importers/assimp/materials.hpp"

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

class MaterialReader {
public:
    MaterialReader(const Translation& translation, const aiMaterial& source)
        : to_(translation), source_(source), notes_(notesOn(to_.notes.materials, source_.text(AI_MATKEY_NAME))),
          unused_(source_.files()) {
        for (const auto& entry : notes_.wraps) {
            unused_.insert(entry.first);
        }
    }

    SourceMaterial run() {
        material_.name = to_.shownName(source_.text(AI_MATKEY_NAME));
        // An FBX does not say which faces have backs, and the tools that write it draw both sides.
        material_.doubleSided = to_.format == Format::Fbx || source_.get<char>(AI_MATKEY_TWOSIDED).value_or(0) != 0;
        readMaps();
        readColors();
        readFinish();
        return std::move(material_);
    }

private:
    [[nodiscard]] bool isColladaWith(aiShadingMode mode) const {
        return to_.format == Format::Collada && source_.get<int>(AI_MATKEY_SHADING_MODEL) == mode;
    }

    /// The first of `uses` that has a texture.
    SourceMap mapOf(std::initializer_list<aiTextureType> uses) {
        const auto* use = std::ranges::find_if(
            uses, [&](aiTextureType each) { return !source_.text(AI_MATKEY_TEXTURE(each, 0)).empty(); });
        if (use == uses.end()) {
            return {};
        }
        const auto wrap = [](std::optional<int> mode) {
            return mode == aiTextureMapMode_Clamp
                       ? Wrap::Clamp
                       : (mode == aiTextureMapMode_Mirror ? Wrap::MirroredRepeat : Wrap::Repeat);
        };
        const auto placing = source_.get<aiUVTransform>(AI_MATKEY_UVTRANSFORM(*use, 0)).value_or(aiUVTransform());
        SourceMap map{.file = source_.text(AI_MATKEY_TEXTURE(*use, 0)),
                      .texCoordSet = source_.get<unsigned>(AI_MATKEY_UVWSRC(*use, 0)).value_or(0),
                      .offset = {placing.mTranslation.x, placing.mTranslation.y},
                      .scale = {placing.mScaling.x, placing.mScaling.y},
                      .wrapU = wrap(source_.get<int>(AI_MATKEY_MAPPINGMODE_U(*use, 0))),
                      .wrapV = wrap(source_.get<int>(AI_MATKEY_MAPPINGMODE_V(*use, 0)))};
        if (const auto noted = notes_.wraps.find(map.file); noted != notes_.wraps.end()) {
            map.wrapU = noted->second[0];
            map.wrapV = noted->second[1];
        }
        if (placing.mRotation != 0) {
            material_.leaveOut("rotation of", map.file);
        }
        unused_.erase(map.file);
        return map;
    }

    void readMaps() {
        material_.colorMap = mapOf({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        material_.opacityMap = mapOf({aiTextureType_OPACITY});
        material_.emissiveMap = mapOf({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
        material_.metallicMap = mapOf({aiTextureType_METALNESS});
        material_.roughnessMap =
            mapOf({to_.notes.fromBlender ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS});
        material_.glossMap = mapOf({aiTextureType_SHININESS});
        material_.specularMap = mapOf({aiTextureType_SPECULAR});
        material_.occlusionMap = mapOf({aiTextureType_AMBIENT_OCCLUSION});
        material_.bumpMap = mapOf({aiTextureType_HEIGHT});
        // COLLADA's one slot is for bumps of either kind.
        (to_.format == Format::Collada ? material_.bumpMap : material_.normalMap) =
            mapOf({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
        unused_.erase("");
        for (const std::string& file : unused_) {
            material_.leaveOut("map", file);
        }
    }

    void readColors() {
        material_.color = notes_.color ? notes_.color : source_.get<glm::vec3>(AI_MATKEY_BASE_COLOR);
        // Assimp gives the default grey where a file names no colour.
        if (const auto diffuse = source_.get<glm::vec3>(AI_MATKEY_COLOR_DIFFUSE);
            !material_.color && diffuse != glm::vec3(defaultGrey)) {
            material_.color = diffuse;
        }
        if (isColladaWith(aiShadingMode_NoShading)) {
            material_.color = glm::vec3(0); // it only glows
        }
        material_.emissive = source_.get<glm::vec3>(AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec3(0));
        material_.setDoubtfulOpacity(source_.get<float>(AI_MATKEY_OPACITY).value_or(1));
    }

    void readFinish() {
        if (!isColladaWith(aiShadingMode_Gouraud) && source_.get<glm::vec3>(AI_MATKEY_COLOR_SPECULAR) != glm::vec3(0)) {
            material_.shininess = source_.get<float>(AI_MATKEY_SHININESS).value_or(0);
        }
        const std::optional<float> metallic = source_.get<float>(AI_MATKEY_METALLIC_FACTOR);
        material_.metallic = notes_.metallic.value_or(metallic.value_or(0));
        material_.roughness = notes_.roughness;
        if (!notes_.roughness && (to_.format != Format::Fbx || metallic)) { // otherwise it is Assimp's own guess
            material_.roughness = source_.get<float>(AI_MATKEY_ROUGHNESS_FACTOR);
        }
    }

    const Translation& to_;
    Properties source_;
    const MaterialNotes& notes_;
    /// The files that no map has taken yet.
    std::set<std::string> unused_;
    SourceMaterial material_;
};

} // namespace

MaterialConverter materialsOf(Translation& translation) {
    const aiScene& scene = translation.scene;
    std::vector<SourceMaterial> materials;
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
        materials.insert(materials.end(), 2, MaterialReader(translation, *source).run());
        materials.back().doubleSided = true;
    }
    const auto embedded = [&scene](const std::string& name) {
        // These formats embed only whole files, whose length Assimp calls the width.
        const aiTexture* texture = scene.GetEmbeddedTexture(name.c_str());
        return texture != nullptr ? ByteView(reinterpret_cast<const std::byte*>(texture->pcData), texture->mWidth)
                                  : ByteView();
    };
    return {translation.gltf, {translation.gltf, translation.files, embedded}, std::move(materials)};
}

} // namespace twofold::importers
