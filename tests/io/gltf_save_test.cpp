#include "io/test_files.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/shader.hpp>
#include <twofold/scene/texture.hpp>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class GltfSave : public FolderTest {
protected:
    [[nodiscard]] gltf::Asset reload() const { return gltf::load(out); }
    [[nodiscard]] Json saved() const { return Json::parse(reload().document.json("")); }

    const std::filesystem::path out = folder / "out.glb";
};

std::shared_ptr<const Track> twoKeys(std::vector<float> values) {
    return std::make_shared<const Track>(std::vector<float>{0, 1}, std::move(values));
}

std::size_t indexOfNode(const Model& model, std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(model.nodes, name, &ModelNode::name) - model.nodes.begin());
}

/// With something of every kind that a model does not describe.
TestFile richFile() {
    TestFile file = TestFile::triangle();
    file.primitive()["material"] = 0;
    file.merge(R"({"extensionsUsed": ["KHR_materials_sheen", "KHR_animation_pointer"], "extras": {"by": "é"},
        "materials": [{"extras": 1, "extensions": {"KHR_materials_sheen": {"sheenRoughnessFactor": 0.1}}}],
        "cameras": [{"name": "c", "type": "perspective", "perspective": {"yfov": 0.123456789012, "znear": 1}}],
        "nodes": [{"name": "a", "children": [1], "translation": [0.1, 0.2, 0.3], "rotation": [0, 0.7071, 0, 0.7071]},
                  {"name": "b", "mesh": 0, "matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0.1, 0, 0, 1]},
                  {"name": "c", "camera": 0, "extras": [1, {"x": null}]}, {"name": "d", "mesh": 0}],
        "scenes": [{"nodes": [0, 2], "name": "first"}, {"nodes": [3, 2], "extras": 2}]})");
    file.animate({{"node", 0}, {"path", "scale"}}, {1, 1, 1, 2, 2, 2}, "VEC3");
    file.animate({{"node", 3}, {"path", "scale"}}, {1, 1, 1, 3, 3, 3}, "VEC3");
    file.animate({{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", "/nodes/3/extras/x"}}}}}},
                 {0, 1}, "SCALAR");
    file.json["animations"][0]["extras"] = "kept";
    file.json["bufferViews"][0].erase("byteOffset");
    return file;
}

TEST_F(GltfSave, WithoutAnEditNothingChanges) {
    const TestFile file = richFile();
    const gltf::Asset asset = load(file);
    const gltf::SaveResult result = gltf::save(asset.model, asset, out);
    EXPECT_EQ(saved(), file.json);
    EXPECT_THAT(read("out.glb"), testing::EndsWith(file.buffer));
    EXPECT_EQ(result.totalBytes, read("out.glb").size());
    EXPECT_THAT(result.warnings, IsEmpty());

    Scene scene;
    gltf::save(scene, asset, scene.place(asset.model), folder / "scene.glb");
    EXPECT_EQ(read("scene.glb"), read("out.glb"));
}

TEST_F(GltfSave, AnEditedSceneChangesOnlyWhatWasEdited) {
    const TestFile file = richFile();
    const gltf::Asset asset = load(file);
    Scene scene;
    const Placement placed = scene.place(asset.model);
    placed.nodes[0].setPosition({placed.nodes[0].position().x, 5, placed.nodes[0].position().z});
    placed.nodes[1].mesh()->primitives()[0].material->roughness = 0.3F;
    scene.add({.name = "new", .parent = placed.nodes[2]});
    scene.pose(*placed.clips[0], 1);
    gltf::save(scene, asset, placed, out);

    Json expected = file.json;
    expected["nodes"][0]["translation"][1] = 5;
    expected["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"] = 0.3;
    expected["nodes"][2]["children"] = {4};
    expected["nodes"][4]["name"] = "new";
    EXPECT_EQ(saved(), expected);
}

TEST_F(GltfSave, RemovingNodesRenumbersWhatPointsAtThemAndDropsTheirKeys) {
    const gltf::Asset asset = load(richFile());
    Scene scene;
    const Placement placed = scene.place(asset.model);
    scene.remove(placed.nodes[0]);
    EXPECT_THAT(gltf::save(scene, asset, placed, out).warnings, IsEmpty());

    const gltf::Asset result = reload();
    const std::size_t c = indexOfNode(result.model, "c");
    const std::size_t d = indexOfNode(result.model, "d");
    EXPECT_EQ(result.model.nodes.size(), 2);
    EXPECT_THAT(result.model.scenes, ElementsAre(ElementsAre(c), ElementsAre(d, c)));
    EXPECT_EQ(result.model.transforms(Moment{0, 1})[d].scale, glm::dvec3(3));
    EXPECT_THAT(result.document.json("/animations/0/channels/1"),
                HasSubstr("/nodes/" + std::to_string(d) + "/extras/x"));
    EXPECT_EQ(result.document.count("accessors"), asset.document.count("accessors") - 2);
    EXPECT_EQ(result.document.json("/buffers/0/byteLength"), std::to_string(richFile().buffer.size() - 32));
}

TEST_F(GltfSave, AnUnknownExtensionKeepsAccessorsAndIsWarnedOf) {
    const gltf::Asset asset = load(richFile().merge(R"({"extensionsUsed": ["ACME_links"]})"));
    EXPECT_THAT(gltf::save(asset.model, asset, out).warnings, IsEmpty());
    Scene scene;
    const Placement placed = scene.place(asset.model);
    scene.remove(placed.nodes[0]);
    EXPECT_THAT(gltf::save(scene, asset, placed, out).warnings, ElementsAre(HasSubstr("ACME_links")));
    EXPECT_EQ(reload().document.json("/accessors"), asset.document.json("/accessors"));
}

TEST_F(GltfSave, AScaleOrientationIsExactUnderEveryMixOfChannels) {
    const DTransform sheared{
        {1, 2, 3}, glm::angleAxis(0.5, glm::dvec3(0, 1, 0)), {1, -2, 4}, glm::angleAxis(0.7, glm::dvec3(0.6, 0, 0.8))};
    const std::array channels{ModelChannel{0, Property::Position, twoKeys({0, 0, 0, 1, 1, 1})},
                              ModelChannel{0, Property::Rotation, twoKeys({0, 0, 0, 1, 1, 0, 0, 0})},
                              ModelChannel{0, Property::Scale, twoKeys({1, 2, 3, 3, 1, 2})}};
    for (unsigned mix = 1; mix < 8; ++mix) {
        Model model{.nodes = {{.name = "sheared", .children = {1}, .transform = sheared},
                              {.name = "child", .transform = {{1, 0, 0}}}},
                    .clips = {ModelClip{.name = "clip"}}};
        for (unsigned i = 0; i < 3; ++i) {
            if ((mix >> i & 1U) != 0) {
                model.clips[0].channels.push_back(channels[i]);
            }
        }
        gltf::save(model, out);
        const Model result = reload().model;
        EXPECT_EQ(result.nodes.size(), (mix & 2U) != 0 ? 4 : 3);
        EXPECT_TRUE(std::ranges::all_of(result.nodes, [](const ModelNode& node) { return node.transform.isPlain(); }));
        for (const std::optional<Moment> moment : {std::optional<Moment>(), std::optional(Moment{0, 0.3})}) {
            for (std::size_t node = 0; node < 2; ++node) {
                const glm::dmat4 gap = result.worldMatrices(moment)[indexOfNode(result, model.nodes[node].name)] -
                                       model.worldMatrices(moment)[node];
                EXPECT_LT(glm::length(gap[0]) + glm::length(gap[1]) + glm::length(gap[2]) + glm::length(gap[3]), 1e-12);
            }
        }
        // All the channels have the same times, which share an accessor.
        EXPECT_EQ(reload().document.count("accessors"), model.clips[0].channels.size() + 1);
    }
}

TEST_F(GltfSave, ASceneBuiltInCodeReadsBackTheSame) {
    const Image image = Image::filled({2, 3}, {9, 8, 7, 6});
    const auto material = makeMaterial({.name = "m",
                                        .baseColor = {1, 0.5, 0.25, 1},
                                        .baseColorMap = {.texture = std::make_shared<Texture>(image),
                                                         .sampler = {.mipmaps = MipmapFilter::None},
                                                         .offset = {0.1F, 0}},
                                        .emissive = {4, 2, 0},
                                        .alphaMode = AlphaMode::Blend,
                                        .unlit = true});
    const auto mesh = makeMesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                .normals = {3, {0, 0, 2}},
                                .texCoords = {{3, {0, 1}}},
                                .morphTargets = {{.positions = {3, {0, 0, 1}}}},
                                .indices = std::vector<std::uint32_t>{2, 1, 0}});
    const Lens lens{.viewAngle = 0.7F, .farPlane = INFINITY};
    const Light light{.type = LightType::Spot, .intensity = 30, .range = 4, .innerConeAngle = 0.1F};
    Scene scene;
    scene.add({.mesh = mesh, .camera = lens}).setMorphWeights({0.3F}).setExtras(R"({"a":1})");
    scene.add({.mesh = mesh, .material = material, .tint = {0.5, 1, 1, 1}, .visible = false, .light = light})
        .setInstances({Transform{{1, 2, 3}}});
    gltf::save(scene, folder / "out.gltf");

    const gltf::Asset asset = gltf::load(folder / "out.gltf");
    const std::vector<ModelNode>& nodes = asset.model.nodes;
    EXPECT_THAT(asset.warnings, IsEmpty());
    EXPECT_EQ(nodes[0].camera, lens);
    EXPECT_EQ(nodes[0].extras, R"({"a":1})");
    EXPECT_THAT(nodes[0].morphWeights, ElementsAre(0.3F));
    EXPECT_EQ(*nodes[0].mesh->primitives()[0].material, Material{});
    EXPECT_EQ(nodes[0].mesh->primitives()[0].normals[0], glm::vec3(0, 0, 1));
    EXPECT_EQ(nodes[1].light, light);
    EXPECT_FALSE(nodes[1].visible);
    EXPECT_THAT(nodes[1].instances, ElementsAre(Transform{{1, 2, 3}}));
    EXPECT_EQ(asset.document.json("/meshes/0/primitives/0/attributes"),
              asset.document.json("/meshes/1/primitives/0/attributes"));

    const Material& result = *nodes[1].mesh->primitives()[0].material;
    Material expected = *material;
    expected.baseColor.r = 0.5F;
    expected.emissive = {1, 0.5, 0};
    expected.emissiveStrength = 1; // glTF forbids its extension on an unlit material
    expected.baseColorMap.texture = result.baseColorMap.texture;
    EXPECT_EQ(result, expected);
    EXPECT_EQ(result.baseColorMap.texture->image(), image);
}

TEST_F(GltfSave, JointsKeepACommonRoot) {
    gltf::Asset asset = load(TestFile().merge(R"({"nodes": [{"children": [1]}, {}], "scenes": [{"nodes": [0]}],
                                                  "skins": [{"joints": [0, 1], "skeleton": 0, "extras": 1}]})"));
    gltf::save(asset.model, asset, out);
    EXPECT_EQ(saved()["skins"][0]["skeleton"], 0);

    asset.model.nodes[0].children.clear();
    asset.model.scenes[0] = {0, 1};
    gltf::save(asset.model, asset, out);
    EXPECT_EQ(saved()["skins"], Json::parse(R"([{"joints": [0, 1], "extras": 1}])"));
    EXPECT_EQ(saved()["nodes"], Json::parse(R"([{}, {}, {"children": [0, 1]}])"));
    EXPECT_THAT(reload().model.roots(), ElementsAre(2));
}

TEST_F(GltfSave, BindMatricesAndKeysDoNotShareAView) {
    const Model model{.nodes = {ModelNode{}},
                      .skins = {ModelSkin{.joints = {0}, .inverseBindMatrices = {glm::mat4(1)}}},
                      .clips = {ModelClip{"clip", {{0, Property::Scale, twoKeys({1, 1, 1, 2, 2, 2})}}}}};
    gltf::save(model, out);
    EXPECT_EQ(reload().document.count("bufferViews"), 2);
}

TEST_F(GltfSave, ARemovedClipGoes) {
    const gltf::Asset asset = load(richFile());
    Scene scene;
    const Placement placed = scene.place(asset.model);
    scene.removeClip(placed.clips[0]);
    gltf::save(scene, asset, placed, out);
    EXPECT_EQ(reload().document.count("animations"), 0);
    EXPECT_EQ(reload().document.count("accessors"), 1);
}

TEST_F(GltfSave, EditingOneUserOfASharedCameraOrAMeshLeavesTheRest) {
    gltf::Asset asset =
        load(richFile().merge(R"({"nodes": [{"camera": 0}, {"camera": 0}, {"mesh": 0}, {}], "scenes": null})"));
    asset.model.nodes[0].camera = Lens{.viewAngle = 1};
    asset.model.nodes[2].mesh->setPrimitives({{.topology = Topology::Points, .positions = {{7, 8, 9}}}});
    gltf::save(asset.model, asset, out);
    const gltf::Asset result = reload();
    EXPECT_EQ(result.model.nodes[0].camera, Lens{.viewAngle = 1});
    EXPECT_EQ(result.document.json("/cameras/0"), asset.document.json("/cameras/0"));
    EXPECT_EQ(result.document.count("meshes"), 1);
    EXPECT_THAT(result.model.nodes[2].mesh->primitives()[0].positions, ElementsAre(glm::vec3(7, 8, 9)));
}

TEST_F(GltfSave, ResourcesAreEmbeddedOrCopiedButNeverOverwriteAnother) {
    const std::string png = bytesOf(encodePng(Image::filled({1, 1}, {1, 2, 3, 4})));
    TestFile file = TestFile::triangle().merge(R"({"images": [{"uri": "maps/a b.png"}]})");
    file.json["buffers"][0]["uri"] = "data.bin";
    write("in/maps/a b.png", png);
    write("in/data.bin", file.buffer);
    const std::filesystem::path in = write("in/in.gltf", file.json.dump());
    const gltf::Asset asset = gltf::load(in);
    EXPECT_EQ(asset.document.totalBytes(), png.size() + file.buffer.size() + read("in/in.gltf").size());

    const std::set<std::string> before = listing();
    gltf::save(asset.model, asset, in);
    EXPECT_EQ(listing(), before);

    write("a b.png", "someone else's");
    write("out.bin", "someone else's");
    for (int repeat = 0; repeat < 2; ++repeat) {
        gltf::save(asset.model, asset, write("elsewhere/out.gltf", ""));
        gltf::save(asset.model, asset, folder / "out.gltf");
    }
    EXPECT_EQ(read("elsewhere/a b.png"), png);
    EXPECT_THAT(read("elsewhere/out.gltf"), HasSubstr("a%20b.png"));
    EXPECT_EQ(read("out.bin"), "someone else's");
    EXPECT_EQ(listing().size(), before.size() + 8);

    write("third/out.bin", "someone else's");
    gltf::save(asset.model, asset, folder / "third/out.gltf");
    EXPECT_EQ(read("third/out.bin"), "someone else's");
    EXPECT_EQ(read("third/out-2.bin"), file.buffer);

    gltf::save(asset.model, asset, out);
    EXPECT_EQ(saved()["images"][0], Json::parse(R"({"bufferView": 1, "mimeType": "image/png"})"));
    EXPECT_THAT(read("out.glb"), HasSubstr(png));
}

TEST_F(GltfSave, AReplacedFileTakesOnlyItsOwnBufferWithIt) {
    const auto saveTriangle = [&](float height) {
        gltf::save(Model{.nodes = {{.mesh = makeMesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, height, 0}}})}}},
                   folder / "a.gltf");
    };
    const auto heightIn = [&](const char* name) {
        return gltf::load(folder / name).model.nodes.at(0).mesh->bounds().max.y;
    };
    for (const float height : {1.0F, 2.0F, 3.0F, 3.0F}) {
        saveTriangle(height);
        EXPECT_EQ(heightIn("a.gltf"), height);
        EXPECT_EQ(listing().size(), 2);
    }

    write("copy.gltf", read("a.gltf"));
    saveTriangle(4);
    EXPECT_EQ(heightIn("copy.gltf"), 3);

    TestFile file = TestFile::triangle();
    write("shared.bin", file.buffer);
    file.json["buffers"][0]["uri"] = "shared.bin";
    write("a.gltf", file.json.dump());
    saveTriangle(5);
    EXPECT_EQ(read("shared.bin"), file.buffer);

    file.json["buffers"][0]["uri"] = Json::parse(read("a.gltf"))["buffers"][0]["uri"];
    write("b.glb", file.glb());
    saveTriangle(6);
    EXPECT_EQ(heightIn("b.glb"), 5);
}

TEST_F(GltfSave, AnExportersBufferStaysForWhoeverElseNeedsIt) {
    TestFile file = TestFile::triangle();
    write("parts/a.bin", file.buffer);
    file.json["buffers"][0]["uri"] = "a.bin";
    write("parts/a.gltf", file.json.dump());
    gltf::save(Model{}, folder / "parts/a.gltf");
    EXPECT_EQ(read("parts/a.bin"), file.buffer);
}

TEST_F(GltfSave, ABackupUnderAnyNameKeepsItsBuffer) {
    gltf::save(load(TestFile::triangle()).model, folder / "a.gltf");
    write("a.old", read("a.gltf"));
    gltf::save(Model{}, folder / "a.gltf");
    EXPECT_TRUE(gltf::load(folder / "a.old").model.nodes.at(0).mesh);
}

TEST_F(GltfSave, AFileInAnotherFolderGetsItsOwnBuffer) {
    std::filesystem::create_directory(folder / "below");
    const gltf::Asset first = load(TestFile::triangle());
    gltf::save(first.model, folder / "below/a.gltf");
    const gltf::Asset below = gltf::load(folder / "below/a.gltf");
    gltf::save(below.model, below, folder / "b.gltf");
    gltf::save(Model{}, folder / "below/a.gltf");
    EXPECT_THAT(listing(), ElementsAre("b.bin", "b.gltf", "below", "below/a.gltf", "in.glb"));
}

TEST_F(GltfSave, AFileWhoseOnlyViewIsEmptyOpensAgain) {
    TestFile file{.buffer = "data"};
    file.merge(R"({"buffers": [{"byteLength": 4}], "bufferViews": [{"buffer": 0, "byteLength": 0}]})");
    const gltf::Asset asset = load(file);
    for (const char* name : {"out.glb", "out.gltf"}) {
        gltf::save(asset.model, asset, folder / name);
        EXPECT_EQ(gltf::load(folder / name).document.count("bufferViews"), 1U);
    }
}

TEST_F(GltfSave, WhatGltfCannotHoldIsWarnedOf) {
    const auto mesh = makeMesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}});
    const auto material = makeMaterial({.name = "waves", .shader = makeShader({.fragmentFile = "waves.frag"})});
    const Model model{
        .nodes = {{.mesh = mesh, .material = material}, {.mesh = mesh, .material = material, .tint = glm::vec4(0.5F)}},
        .variants = {{.name = "red", .changes = {{mesh, 0, makeMaterial()}}}}};
    EXPECT_THAT(gltf::save(model, out).warnings,
                ElementsAre(HasSubstr("custom shader: material \"waves\""), HasSubstr("the variant \"red\"")));
}

TEST_F(GltfSave, AFailureLeavesEverythingAsItWas) {
    gltf::Asset asset = load(TestFile::triangle());
    write("out.glb", "old");
    std::filesystem::create_directory(folder / "taken.gltf");
    const std::set<std::string> before = listing();
    const auto failure = [&](const char* name) {
        return failureOf([&] { gltf::save(asset.model, asset, folder / name); });
    };
    EXPECT_THAT(failure("taken.gltf"), HasSubstr("taken.gltf: cannot be written"));
    EXPECT_THAT(failure("missing/out.gltf"), HasSubstr("cannot be written"));
    EXPECT_THAT(failure("out.obj"), HasSubstr(".glb or .gltf"));
    asset.model.nodes[0].extras = "{";
    EXPECT_THAT(failure("out.glb"), HasSubstr("is not valid JSON"));
    EXPECT_EQ(read("out.glb"), "old");
    EXPECT_EQ(listing(), before);
}

} // namespace
} // namespace twofold::test
