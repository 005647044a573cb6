#include "io/test_files.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/math/color.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/texture.hpp>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* glossyName = "KHR_materials_pbrSpecularGlossiness";

class GltfMaterials : public FolderTest {
protected:
    /// A triangle whose material has these extensions, all required, and a texture for each image.
    static TestFile withExtensions(const char* extensions, const std::vector<Image>& images = {}) {
        TestFile file = TestFile::triangle();
        file.primitive()["material"] = 0;
        const Json& all = file.json["materials"][0]["extensions"] = Json::parse(extensions);
        for (const auto& each : all.items()) {
            file.json["extensionsUsed"].push_back(each.key());
            file.json["extensionsRequired"].push_back(each.key());
        }
        for (const Image& image : images) {
            const std::size_t view = file.addView(bytesOf(encodePng(image)));
            file.json["textures"].push_back({{"source", file.json["images"].size()}});
            file.json["images"].push_back({{"bufferView", view}, {"mimeType", "image/png"}});
        }
        return file;
    }

    /// Red plastic, gold, and a grey between metal and not.
    static TestFile glossyFile() {
        return withExtensions(R"({"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0.5, 1, 0.75],
            "glossinessFactor": 0.5, "diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}})",
                              {diffuseTexels, specularTexels});
    }

    static Material& materialOf(const gltf::Asset& asset) {
        return *asset.model.nodes.at(0).mesh->primitives()[0].material;
    }
    static Json jsonOf(const gltf::Asset& asset) { return Json::parse(asset.document.json("")); }
    static glm::vec4 linear(const glm::vec4& texel) {
        return srgb(texel.r / 255, texel.g / 255, texel.b / 255, texel.a / 255);
    }

    [[nodiscard]] gltf::Asset resaved(const gltf::Asset& asset) const {
        gltf::save(asset.model, asset, folder / "out.glb");
        return gltf::load(folder / "out.glb");
    }

    static inline const Image diffuseTexels{{3, 1}, {{200, 30, 30, 128}, {0, 0, 0, 255}, {150, 150, 150, 255}}};
    static inline const Image specularTexels{{3, 1}, {{56, 56, 56, 255}, {255, 226, 157, 102}, {140, 140, 140, 0}}};
};

TEST_F(GltfMaterials, ExtensionsGiveTheirFactorsOrTheirDefaults) {
    const Image image = Image::filled({1, 1}, {10, 20, 30, 255});
    const gltf::Asset asset = load(withExtensions(R"({"KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0]},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.75, "clearcoatRoughnessFactor": 0.125},
        "KHR_materials_transmission": {"transmissionFactor": 0.25, "transmissionTexture": {"index": 0, "texCoord": 1}}})",
                                                  {image}));
    const Material& read = materialOf(asset);
    EXPECT_THAT(asset.warnings, IsEmpty());
    ASSERT_TRUE(read.transmissionMap.texture);
    EXPECT_EQ(read.transmissionMap.texture->image(), image);
    EXPECT_EQ(read, (Material{.metallic = 1,
                              .roughness = 1,
                              .ior = 1.25F,
                              .specular = 0.5F,
                              .specularColor = {2, 1, 0},
                              .clearcoat = 0.75F,
                              .clearcoatRoughness = 0.125F,
                              .transmission = 0.25F,
                              .transmissionMap = {.texture = read.transmissionMap.texture, .texCoordSet = 1}}));

    const TestFile empty = withExtensions(R"({"KHR_materials_ior": {}, "KHR_materials_specular": {},
        "KHR_materials_clearcoat": {}, "KHR_materials_transmission": {}})");
    EXPECT_EQ(materialOf(load(empty)),
              (Material{.metallic = 1, .roughness = 1, .ior = 1.5F, .specular = 1, .clearcoat = 0, .transmission = 0}));
    EXPECT_EQ(jsonOf(resaved(load(empty)))["materials"], empty.json["materials"]);
}

TEST_F(GltfMaterials, WhatGltfHasNoWordForIsKeptInExtras) {
    TestFile file = TestFile::triangle();
    file.primitive()["material"] = 0;
    file.json["materials"][0]["extras"] = {{"mine", 7}};
    const gltf::Asset asset = load(file);
    Material& material = materialOf(asset);
    material.alphaMode = AlphaMode::Add;
    material.billboard = Billboard::Upright;
    material.lineWidth = 2.5F;
    material.pointSize = 6;
    const gltf::Asset saved = resaved(asset);
    EXPECT_THAT(saved.warnings, IsEmpty());
    EXPECT_EQ(jsonOf(saved)["materials"][0], Json::parse(R"({"alphaMode": "BLEND", "extras": {"mine": 7, "twofold":
        {"version": 1, "additive": true, "billboard": "upright", "lineWidth": 2.5, "pointSize": 6}}})"));
    EXPECT_EQ(materialOf(saved), material);

    materialOf(saved) = {.metallic = 1, .roughness = 1};
    EXPECT_EQ(jsonOf(resaved(saved))["materials"], file.json["materials"]);
}

TEST_F(GltfMaterials, ExtrasThatMakeNoSenseOnlyWarn) {
    TestFile file = TestFile::triangle();
    file.primitive()["material"] = 0;
    for (const char* own :
         {R"({"version": 2, "lineWidth": 3})", R"({"version": 1, "lineWidth": 3, "pointSize": "big"})", "[1]"}) {
        file.json["materials"][0]["extras"]["twofold"] = Json::parse(own);
        const gltf::Asset asset = load(file);
        EXPECT_THAT(asset.warnings, ElementsAre(HasSubstr("it is ignored")));
        EXPECT_EQ(materialOf(asset).lineWidth, 1);
    }
    file.json["materials"][0]["extras"] = "a note";
    const gltf::Asset asset = load(file);
    materialOf(asset).lineWidth = 3;
    EXPECT_THAT(gltf::save(asset.model, asset, folder / "out.glb").warnings, ElementsAre(HasSubstr("not an object")));
}

TEST_F(GltfMaterials, EditsAreWrittenBesideWhatIsNotDrawn) {
    const gltf::Asset asset = load(withExtensions(R"({"KHR_materials_ior": {"ior": 2},
        "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatTexture": {"index": 0}}})",
                                                  {diffuseTexels}));
    EXPECT_THAT(asset.warnings, testing::IsEmpty());
    Material& material = materialOf(asset);
    material.ior = 1.5F;
    material.clearcoat = 0.5F;
    material.specularColor = {0, 2, 0};
    material.transmission = 7;
    material.transmissionMap.texture = std::make_shared<Texture>(specularTexels);
    const gltf::Asset saved = resaved(asset);
    EXPECT_EQ(jsonOf(saved)["materials"][0], Json::parse(R"({"extensions": {
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatTexture": {"index": 0}},
        "KHR_materials_specular": {"specularColorFactor": [0, 2, 0]},
        "KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": {"index": 1}}}})"));
    EXPECT_THAT(saved.document.extensionsUsed(), testing::Contains("KHR_materials_transmission"));
    EXPECT_EQ(materialOf(saved).transmissionMap.texture->image(), specularTexels);
}

TEST_F(GltfMaterials, LayersAreReadAndWrittenUnderTheNamesOfTheirSpecifications) {
    const TestFile file = withExtensions(R"({
        "KHR_materials_volume": {"thicknessFactor": 2, "thicknessTexture": {"index": 0}, "attenuationDistance": 3,
            "attenuationColor": [1, 0.5, 0]},
        "KHR_materials_dispersion": {"dispersion": 4},
        "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0], "sheenColorTexture": {"index": 0},
            "sheenRoughnessFactor": 0.25, "sheenRoughnessTexture": {"index": 0}},
        "KHR_materials_iridescence": {"iridescenceFactor": 0.5, "iridescenceTexture": {"index": 0},
            "iridescenceIor": 1.75, "iridescenceThicknessMinimum": 50, "iridescenceThicknessMaximum": 900,
            "iridescenceThicknessTexture": {"index": 0}},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.75, "anisotropyRotation": -2,
            "anisotropyTexture": {"index": 0}},
        "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.125,
            "diffuseTransmissionTexture": {"index": 0}, "diffuseTransmissionColorFactor": [0, 0, 1],
            "diffuseTransmissionColorTexture": {"index": 0}}})",
                                         {diffuseTexels});
    const gltf::Asset asset = load(file);
    EXPECT_THAT(asset.warnings, IsEmpty());
    const TextureSlot map = materialOf(asset).thicknessMap;
    ASSERT_TRUE(map.texture);
    const Material expected{.metallic = 1,
                            .roughness = 1,
                            .thickness = 2,
                            .thicknessMap = map,
                            .attenuationDistance = 3,
                            .attenuationColor = {1, 0.5F, 0},
                            .dispersion = 4,
                            .sheenColor = {0, 1, 0},
                            .sheenColorMap = map,
                            .sheenRoughness = 0.25F,
                            .sheenRoughnessMap = map,
                            .iridescence = 0.5F,
                            .iridescenceMap = map,
                            .iridescenceIor = 1.75F,
                            .iridescenceThicknessMinimum = 50,
                            .iridescenceThicknessMaximum = 900,
                            .iridescenceThicknessMap = map,
                            .anisotropy = 0.75F,
                            .anisotropyRotation = -2,
                            .anisotropyMap = map,
                            .diffuseTransmission = 0.125F,
                            .diffuseTransmissionMap = map,
                            .diffuseTransmissionColor = {0, 0, 1},
                            .diffuseTransmissionColorMap = map};
    EXPECT_EQ(materialOf(asset), expected);

    const gltf::Asset plain = load(withExtensions(R"({"KHR_materials_ior": {"ior": 2}})"));
    materialOf(plain) = expected;
    EXPECT_EQ(jsonOf(resaved(plain))["materials"], file.json["materials"]);

    // JSON has no infinity, which is what leaving the distance out means.
    materialOf(asset).attenuationDistance = Material().attenuationDistance;
    EXPECT_FALSE(
        jsonOf(resaved(asset))["materials"][0]["extensions"]["KHR_materials_volume"].contains("attenuationDistance"));
    const gltf::Asset zero = load(withExtensions(R"({"KHR_materials_volume": {"attenuationDistance": 0}})"));
    EXPECT_THAT(zero.warnings, ElementsAre(HasSubstr("attenuationDistance is not above 0")));
    EXPECT_TRUE(std::isinf(materialOf(zero).attenuationDistance));
}

TEST_F(GltfMaterials, RequiredKtx2TexturesAreLeftOutWithOneWarningAndSaved) {
    TestFile file = TestFile::triangle().merge(R"({"extensionsUsed": ["KHR_texture_basisu"],
        "extensionsRequired": ["KHR_texture_basisu"], "materials": [{"emissiveTexture": {"index": 0}}],
        "textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}], "samplers": []})");
    file.primitive()["material"] = 0;
    const std::string image = "\xABKTX 20\xBB and more";
    file.json["images"][0] = {{"bufferView", file.addView(image)}, {"mimeType", "image/ktx2"}};
    const gltf::Asset asset = load(file);
    EXPECT_THAT(asset.warnings, ElementsAre(HasSubstr("KHR_texture_basisu cannot be decoded")));
    EXPECT_FALSE(materialOf(asset).emissiveMap.texture);

    materialOf(asset).doubleSided = true;
    file.json["materials"][0]["doubleSided"] = true;
    const Json saved = jsonOf(resaved(asset));
    for (const char* list : {"materials", "textures", "images", "extensionsRequired"}) {
        EXPECT_EQ(saved[list], file.json[list]);
    }
    EXPECT_THAT(read("out.glb"), HasSubstr(image));
    EXPECT_FALSE(saved.contains("samplers")); // glTF forbids an empty list
}

TEST_F(GltfMaterials, AnotherExtensionIsRefusedIfRequiredAndToldOnceIfUsed) {
    TestFile file = withExtensions(R"({"KHR_materials_fuzz": {}})");
    EXPECT_THAT(failureOf([&] { load(file); }), HasSubstr("extensionsRequired names KHR_materials_fuzz"));
    file.json.erase("extensionsRequired");
    EXPECT_THAT(load(file).warnings, ElementsAre(HasSubstr("KHR_materials_fuzz is not drawn")));
}

TEST_F(GltfMaterials, GlossyFactorsConvertWithoutLossAndBeatTheFallback) {
    TestFile file = withExtensions(R"({"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0.5, 0.25, 0, 1], "specularFactor": [1, 0.5, 0], "glossinessFactor": 0.75}})",
                                   {diffuseTexels});
    file.json["materials"][0]["pbrMetallicRoughness"] = {{"baseColorTexture", {{"index", 0}}}, {"metallicFactor", 0.5}};
    const gltf::Asset asset = load(file);
    Material expected{.baseColor = {0.5F, 0.25F, 0, 1}, .roughness = 0.25F, .ior = 0, .specularColor = {1, 0.5F, 0}};
    EXPECT_EQ(materialOf(asset), expected);

    materialOf(asset).roughness = expected.roughness = 1;
    const gltf::Asset saved = resaved(asset);
    EXPECT_EQ(materialOf(saved), expected);
    EXPECT_THAT(jsonOf(saved).dump(), testing::Not(HasSubstr(glossyName)));
}

// Both workflows' specifications say what is scattered and what is reflected head on.
TEST_F(GltfMaterials, GlossyTexturesScatterAndReflectTheSameLight) {
    const gltf::Asset asset = load(glossyFile());
    const Material& material = materialOf(asset);
    for (int x = 0; x < 3; ++x) {
        const glm::vec4 diffuse = linear(diffuseTexels.at(x, 0)) * glm::vec4(1, 0.5F, 1, 0.75F);
        const glm::vec4 specular = linear(specularTexels.at(x, 0));
        const glm::vec4 base = material.baseColor * linear(material.baseColorMap.texture->image().at(x, 0));
        const glm::vec4 surface = glm::vec4(material.metallicRoughnessMap.texture->image().at(x, 0)) / 255.0F;
        const float metallic = material.metallic * surface.b;
        const float bare = std::pow((material.ior - 1) / (material.ior + 1), 2.0F) * material.specularColor.r;
        EXPECT_NEAR(material.roughness * surface.g, 1 - 0.5F * specular.a, 0.003);
        EXPECT_NEAR(base.a, diffuse.a, 0.003);
        // One metalness serves three channels, so where it is partial only the brightness can agree.
        const glm::vec3 eye(0.2126F, 0.7152F, 0.0722F);
        const glm::vec3 scatterError = base * (1 - metallic) * (1 - bare) - diffuse * (1 - specular.r);
        const glm::vec3 reflectError = glm::mix(glm::vec4(bare), base, metallic) - specular;
        EXPECT_LT(x < 2 ? glm::length(scatterError) : std::abs(glm::dot(scatterError, eye)), 0.006) << x;
        EXPECT_LT(x < 2 ? glm::length(reflectError) : std::abs(glm::dot(reflectError, eye)), 0.006) << x;
    }
}

TEST_F(GltfMaterials, GlossyTexturesMayDifferInSizeOrPlace) {
    TestFile file = withExtensions(R"({"KHR_materials_pbrSpecularGlossiness":
        {"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}})",
                                   {diffuseTexels, Image::filled({1, 1}, {0, 0, 0, 51})});
    const Material sized = materialOf(load(file));
    EXPECT_EQ(sized.baseColorMap.texture->image(), diffuseTexels);
    EXPECT_EQ(sized.metallicRoughnessMap.texture->image(), Image::filled({3, 1}, {255, 204, 0, 255}));
    EXPECT_EQ(sized.specularColor, glm::vec3(0));

    file.json["materials"][0]["extensions"][glossyName]["specularGlossinessTexture"]["texCoord"] = 1;
    const gltf::Asset placed = load(file);
    EXPECT_THAT(placed.warnings, ElementsAre(HasSubstr("its specular colour is averaged")));
    EXPECT_EQ(materialOf(placed).baseColorMap.texture->image(), diffuseTexels);
    EXPECT_EQ(materialOf(placed).metallicRoughnessMap.texCoordSet, 1);
    EXPECT_EQ(materialOf(placed).metallicRoughnessMap.texture->image().at(0, 0).g, 204);
}

TEST_F(GltfMaterials, AGlossyMaterialIsSavedUntouchedUntilItsLookIsEdited) {
    TestFile file = glossyFile();
    gltf::Asset asset = load(file);
    EXPECT_EQ(jsonOf(resaved(asset))["materials"], file.json["materials"]);
    file.json["materials"][0]["name"] = materialOf(asset).name = "renamed";
    EXPECT_EQ(jsonOf(resaved(asset))["materials"], file.json["materials"]);

    asset.model.nodes[0].tint = {0.5F, 1, 1, 1};
    const gltf::Asset saved = resaved(asset);
    EXPECT_EQ(jsonOf(saved)["materials"][0], file.json["materials"][0]);
    EXPECT_THAT(jsonOf(saved)["materials"][1].dump(), testing::Not(HasSubstr(glossyName)));
    Material expected = materialOf(asset);
    expected.baseColor.r = 0.5F;
    for (const auto slot : {&Material::baseColorMap, &Material::metallicRoughnessMap}) {
        EXPECT_EQ((materialOf(saved).*slot).texture->image(), (expected.*slot).texture->image());
        (expected.*slot).texture = (materialOf(saved).*slot).texture;
    }
    EXPECT_EQ(materialOf(saved), expected);
}

TEST_F(GltfMaterials, AnEditKeepsGlossyTexturesThatWereNotDecoded) {
    const gltf::Asset asset = load(glossyFile(), {.decodeImages = false});
    materialOf(asset).baseColor.a = 1;
    EXPECT_THAT(gltf::save(asset.model, asset, folder / "out.glb").warnings, ElementsAre(HasSubstr("glossiness")));
    const gltf::Asset saved = gltf::load(folder / "out.glb");
    EXPECT_EQ(materialOf(saved).baseColorMap.texture->image(), diffuseTexels);
    EXPECT_EQ(jsonOf(saved)["materials"][0]["extensions"]["KHR_materials_specular"]["specularColorTexture"]["index"],
              1);
}

} // namespace
} // namespace twofold::test
