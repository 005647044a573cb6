#include "io/test_files.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/texture.hpp>

#include <glm/gtc/type_ptr.hpp>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using GltfRead = FolderTest;

const Primitive& firstPrimitive(const gltf::Asset& asset) {
    return asset.model.nodes.at(0).mesh->primitives()[0];
}

TEST_F(GltfRead, EveryComponentTypeIsNormalisedAsTheSpecificationSays) {
    TestFile file;
    file.add<std::int8_t>({-128, -127, 0, 127}, 5120, "VEC4", 1, true);
    file.add<std::uint8_t>({0, 51, 255}, 5121, "SCALAR", 3, true);
    file.add<std::int16_t>({-32768, 32767}, 5122, "VEC2", 1, true);
    file.add<std::uint16_t>({13107, 65535}, 5123, "VEC2", 1, true);
    file.add<std::int16_t>({-300, 300}, 5122, "VEC2", 1);
    file.add<std::uint32_t>({100000}, 5125, "SCALAR", 1);
    const gltf::Document document = load(file).document;
    EXPECT_THAT(document.accessor(0), ElementsAre(-1, -1, 0, 1));
    EXPECT_THAT(document.accessor(1), ElementsAre(0, 0.2F, 1));
    EXPECT_THAT(document.accessor(2), ElementsAre(-1, 1));
    EXPECT_THAT(document.accessor(3), ElementsAre(0.2F, 1));
    EXPECT_THAT(document.accessor(4), ElementsAre(-300, 300));
    EXPECT_THAT(document.accessor(5), ElementsAre(100000));
    EXPECT_THROW(std::ignore = document.accessor(6), Error);
}

TEST_F(GltfRead, StridesOffsetsAndMatrixPaddingAreSkipped) {
    TestFile file;
    file.addFloats({9, 1, 2, 9, 3, 4}, "VEC2", 2);
    file.json["accessors"][0]["byteOffset"] = 4;
    file.json["bufferViews"][0]["byteStride"] = 12;
    file.add<std::uint8_t>({1, 2, 0, 0, 3, 4, 0, 0, 5, 6, 0, 0, 7, 8, 0, 0}, 5121, "MAT2", 2);
    file.add<std::int16_t>({1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0}, 5122, "MAT3", 1);
    const gltf::Document document = load(file).document;
    EXPECT_THAT(document.accessor(0), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(document.accessor(1), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
    EXPECT_THAT(document.accessor(2), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST_F(GltfRead, SparseValuesOverlayAViewOrZeros) {
    TestFile file;
    file.addFloats({1, 2, 3, 4}, "SCALAR", 4);
    file.json["accessors"][0]["sparse"] = {{"count", 2},
                                           {"indices", {{"bufferView", file.addView("\1\3")}, {"componentType", 5121}}},
                                           {"values", {{"bufferView", file.addView(bytesOf<float>({20, 40}))}}}};
    file.json["accessors"].push_back(Json(file.json["accessors"][0]));
    file.json["accessors"][1].erase("bufferView");
    const gltf::Document document = load(file).document;
    EXPECT_THAT(document.accessor(0), ElementsAre(1, 20, 3, 40));
    EXPECT_THAT(document.accessor(1), ElementsAre(0, 20, 0, 40));
}

TEST_F(GltfRead, APrimitiveHasItsAttributesTargetsAndTheDefaultMaterial) {
    TestFile file = TestFile::triangle();
    file.primitive()["attributes"]["COLOR_0"] = file.addFloats({1, 0, 0, 0, 1, 0, 0, 0, 1}, "VEC3", 3);
    file.primitive()["indices"] = file.add<std::uint8_t>({2, 0, 1}, 5121, "SCALAR", 3);
    file.primitive().update({{"mode", 2}, {"targets", {{{"POSITION", 0}}, {{"NORMAL", 0}}}}});
    file.json["meshes"][0]["weights"] = {0.5, 0.25};
    file.merge(R"({"nodes": [{"mesh": 0}, {"mesh": 0, "weights": [1, 0]}]})");

    const gltf::Asset asset = load(file);
    const Primitive& primitive = firstPrimitive(asset);
    EXPECT_THAT(asset.warnings, IsEmpty());
    EXPECT_EQ(primitive.topology, Topology::LineLoop);
    EXPECT_EQ(primitive.colors[1], glm::vec4(0, 1, 0, 1));
    EXPECT_THAT(std::get<std::vector<std::uint16_t>>(primitive.indices), ElementsAre(2, 0, 1));
    EXPECT_EQ(primitive.morphTargets.at(1).normals, primitive.positions);
    EXPECT_EQ(*primitive.material, (Material{.metallic = 1, .roughness = 1}));
    EXPECT_THAT(asset.model.nodes[0].morphWeights, ElementsAre(0.5, 0.25));
    EXPECT_THAT(asset.model.nodes[1].morphWeights, ElementsAre(1, 0));
    EXPECT_EQ(asset.model.nodes[0].mesh, asset.model.nodes[1].mesh);
}

TEST_F(GltfRead, ExportersSlipsAreForgivenWithOneWarningEach) {
    TestFile file = TestFile::triangle();
    file.json["accessors"][0]["max"] = {5, 5, 5};
    Json& attributes = file.primitive()["attributes"];
    attributes["COLOR_0"] = file.add(std::vector<std::uint8_t>(12, 255), 5121, "VEC4", 3);
    attributes["JOINTS_0"] = file.add<std::uint8_t>({0, 1, 200, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 5121, "VEC4", 3);
    attributes["WEIGHTS_0"] = file.addFloats({3, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4", 3);
    file.merge(R"({"skins": [{"joints": [1, 2]}],
                   "nodes": [{"mesh": 0, "skin": 0}, {"rotation": [0, 0, 0, 2]}, {"rotation": [0, 3, 0, 0]}]})");

    const gltf::Asset asset = load(file);
    EXPECT_THAT(asset.warnings, ElementsAre(HasSubstr("accessors[0] has wrong bounds"),
                                            HasSubstr("COLOR_0 holds integers"), HasSubstr("WEIGHTS_0 has weights"),
                                            testing::AllOf(HasSubstr("nodes[1].rotation"), HasSubstr("1 more"))));
    EXPECT_EQ(firstPrimitive(asset).colors[0], glm::vec4(1));
    EXPECT_EQ(firstPrimitive(asset).influences[0].weights[0], glm::vec4(0.75, 0.25, 0, 0));
    EXPECT_EQ(firstPrimitive(asset).influences[0].joints[0], glm::u16vec4(0, 1, 0, 0));
    EXPECT_THAT(asset.model.skins[0].inverseBindMatrices, ElementsAre(glm::mat4(1), glm::mat4(1)));
}

TEST_F(GltfRead, TransformsAreExact) {
    const gltf::Asset asset = load(TestFile().merge(R"({"nodes": [
        {"translation": [0.1, 1e-30, 123456789.123], "rotation": [0.7071, 0, 0, 0.7071], "scale": [1, -2, 0]},
        {"matrix": [1, 0, 0, 0,  0.5, 2, 0, 0,  0, 0.25, -3, 0,  7, 8, 9, 1]}]})"));
    EXPECT_EQ(asset.model.nodes[0].transform,
              (DTransform{{0.1, 1e-30, 123456789.123}, {0.7071, 0.7071, 0, 0}, {1, -2, 0}}));
    const glm::dmat4 expected(1, 0, 0, 0, 0.5, 2, 0, 0, 0, 0.25, -3, 0, 7, 8, 9, 1);
    const glm::dmat4 matrix = asset.model.nodes[1].transform.matrix();
    for (int column = 0; column < 4; ++column) {
        EXPECT_LT(glm::distance(matrix[column], expected[column]), 1e-12);
    }
    EXPECT_THAT(asset.model.roots(), ElementsAre(0, 1));
}

TEST_F(GltfRead, MaterialsHaveTheirFactorsSamplersAndOnlyTheImagesThatAreUsed) {
    const Image image = Image::filled({3, 2}, {10, 20, 30, 40});
    write("used.png", bytesOf(encodePng(image)));
    write("broken.png", "not an image");
    TestFile file = TestFile::triangle();
    file.primitive()["material"] = 0;
    file.merge(R"({
        "images": [{"uri": "used.png"}, {"uri": "broken.png"}, {"uri": "missing.png"}, {"uri": "broken.png"}],
        "samplers": [{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}],
        "textures": [{"source": 0, "sampler": 0}, {"source": 1}, {"source": 2}, {"source": 3}],
        "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
            "pbrMetallicRoughness": {"roughnessFactor": 0.75, "baseColorTexture": {"index": 0, "extensions":
                {"KHR_texture_transform": {"offset": [1, 2], "rotation": 3, "scale": [4, 5], "texCoord": 1}}}},
            "normalTexture": {"index": 1, "scale": 2}, "occlusionTexture": {"index": 2}, "emissiveTexture": {"index": 0},
            "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 8}}},
            {"normalTexture": {"index": 3}}]})");

    const gltf::Asset asset = load(file);
    const Material& material = *firstPrimitive(asset).material;
    const std::shared_ptr<Texture> texture = material.baseColorMap.texture;
    ASSERT_TRUE(texture);
    EXPECT_EQ(texture->image(), image);
    const Sampler sampler{Filter::Nearest, Filter::Linear, MipmapFilter::Nearest, Wrap::Clamp, Wrap::MirroredRepeat};
    EXPECT_EQ(material, (Material{.baseColorMap = {texture, sampler, 1, {1, 2}, 3, {4, 5}},
                                  .metallic = 1,
                                  .roughness = 0.75F,
                                  .normalScale = 2,
                                  .emissive = {1, 0.5, 0},
                                  .emissiveStrength = 8,
                                  .emissiveMap = {texture, sampler},
                                  .alphaMode = AlphaMode::Mask,
                                  .alphaCutoff = 0.25F,
                                  .doubleSided = true,
                                  .unlit = true}));
    EXPECT_THAT(asset.warnings,
                testing::UnorderedElementsAre(HasSubstr("images[1]"), HasSubstr(R"(images[2].uri "missing.png")")));
    EXPECT_FALSE(firstPrimitive(load(file, {.decodeImages = false})).material->baseColorMap.texture);
}

TEST_F(GltfRead, NodesCarryCamerasLightsInstancesAndExtras) {
    TestFile file = TestFile::triangle();
    file.merge(R"({
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 2}},
                    {"type": "orthographic", "orthographic": {"xmag": 6, "ymag": 3, "znear": 1, "zfar": 9}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "range": 4, "spot": {"outerConeAngle": 0.5}}]}},
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}},
                  {"camera": 0, "extras": {"id": 9007199254740993}, "extensions": {"ACME_tag": {}}},
                  {"camera": 1, "extensions": {"KHR_lights_punctual": {"light": 0}, "KHR_node_visibility": {"visible": false}}}]})");
    const std::vector<ModelNode> nodes = load(file).model.nodes;
    EXPECT_THAT(nodes[0].instances, ElementsAre(Transform{}, Transform{{1, 0, 0}}, Transform{{0, 1, 0}}));
    EXPECT_EQ(nodes[1].camera, (Lens{.viewAngle = 1, .nearPlane = 2, .farPlane = INFINITY}));
    EXPECT_EQ(nodes[1].extras, R"({"id":9007199254740993})");
    EXPECT_EQ(
        nodes[2].camera,
        (Lens{
            .projection = Projection::Orthographic, .viewHeight = 6, .aspectRatio = 2, .nearPlane = 1, .farPlane = 9}));
    EXPECT_EQ(nodes[2].light, (Light{.type = LightType::Spot, .range = 4, .outerConeAngle = 0.5F}));
    EXPECT_FALSE(nodes[2].visible);
    EXPECT_TRUE(nodes[1].pinned);
    EXPECT_FALSE(nodes[0].pinned || nodes[2].pinned);
}

TEST_F(GltfRead, PointersToTransformsPlayAndOthersPinTheirNode) {
    const auto pointer = [](const char* path) {
        return Json{{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", path}}}}}};
    };
    TestFile file = TestFile().merge(R"({"nodes": [{}, {}, {}]})");
    file.animate({{"node", 0}, {"path", "scale"}}, {1, 1, 1, 3, 3, 3}, "VEC3");
    file.animate(pointer("/nodes/1/translation"), {0, 0, 0, 4, 0, 0}, "VEC3");
    file.animate(pointer("/nodes/2/extensions/KHR_node_visibility/visible"), {0, 1}, "SCALAR");
    const Model model = load(file).model;
    const std::vector<DTransform> halfway = model.transforms(Moment{0, 0.5});
    EXPECT_EQ(halfway[0].scale, glm::dvec3(2));
    EXPECT_EQ(halfway[1].position, glm::dvec3(2, 0, 0));
    EXPECT_TRUE(model.nodes[2].pinned);
}

TEST_F(GltfRead, UnknownExtensionsAreRefusedWarnedOfOrCarried) {
    TestFile file = TestFile::triangle().merge(R"({"extensionsUsed": ["ACME_fur", "KHR_materials_unlit"]})");
    EXPECT_THAT(load(file).warnings, ElementsAre(HasSubstr("ACME_fur")));
    file.merge(R"({"extensionsRequired": ["ACME_fur"]})");
    EXPECT_THAT(failureOf([&] { return load(file); }), HasSubstr("in.glb: extensionsRequired names ACME_fur"));
    EXPECT_THAT(load(file, {.carryUnknownExtensions = true}).warnings, IsEmpty());
#ifndef TWOFOLD_HAS_MESHOPT
    file.merge(R"({"extensionsRequired": ["KHR_meshopt_compression"]})");
    EXPECT_THROW(load(file, {.carryUnknownExtensions = true}), Error);
#endif
}

} // namespace
} // namespace twofold::test
