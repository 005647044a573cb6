#include "io/test_files.hpp"

#include <twofold/io/gltf_collapse.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/texture.hpp>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class GltfPointers : public FolderTest {
protected:
    static void point(TestFile& file, const char* pointer, const std::vector<float>& values, const char* type) {
        file.animate({{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", pointer}}}}}}, values,
                     type);
    }

    /// Nodes 1 and 2 share a light, and node 2 has a camera.
    static TestFile stage() {
        TestFile file = TestFile::triangle().merge(R"({
            "extensionsUsed": ["KHR_animation_pointer", "KHR_lights_punctual", "KHR_node_visibility"],
            "extensionsRequired": ["KHR_animation_pointer"],
            "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
            "materials": [{"pbrMetallicRoughness": {"roughnessFactor": 0.25}}],
            "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1}}],
            "nodes": [{"mesh": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}},
                      {"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}, "KHR_node_visibility": {}}}],
            "scenes": [{"nodes": [0, 1, 2]}]})");
        file.primitive()["material"] = 0;
        point(file, color, {0, 0, 0, 1, 1, 0.5F, 0, 1}, "VEC4");
        point(file, "/extensions/KHR_lights_punctual/lights/0/intensity", {2, 4}, "SCALAR");
        point(file, "/cameras/0/perspective/yfov", {1, 2}, "SCALAR");
        point(file, "/nodes/2/extensions/KHR_node_visibility/visible", {0, 1}, "SCALAR");
        return file;
    }

    [[nodiscard]] Json written() const { return Json::parse(gltf::Document::open(out).json("")); }

    [[nodiscard]] std::vector<std::string> pointers(std::size_t clip = 0) const {
        std::vector<std::string> texts;
        const Json file = written();
        for (const Json& channel : file["animations"][clip]["channels"]) {
            texts.push_back(channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"]);
        }
        return texts;
    }

    static constexpr const char* color = "/materials/0/pbrMetallicRoughness/baseColorFactor";
    const std::filesystem::path out = folder / "out.glb";
    Scene scene;
};

TEST_F(GltfPointers, TheyPlayAndAFileSavedMeanwhileIsUnchanged) {
    const TestFile file = stage();
    const gltf::Asset asset = load(file);
    EXPECT_THAT(asset.warnings, IsEmpty());
    const Placement placed = scene.place(asset.model);
    scene.pose(*placed.clips[0], 0.5);
    EXPECT_EQ(placed.clips[0]->duration(), 1);
    EXPECT_EQ(placed.nodes[0].mesh()->primitives()[0].material->baseColor, glm::vec4(0.5F, 0.25F, 0, 1));
    EXPECT_EQ(placed.nodes[1].light().value_or(Light()).intensity, 3);
    EXPECT_EQ(placed.nodes[2].light().value_or(Light()).intensity, 3);
    EXPECT_EQ(placed.nodes[2].camera().value_or(Lens()).viewAngle, 1.5F);
    EXPECT_FALSE(placed.nodes[2].isVisible());

    EXPECT_THAT(gltf::save(scene, asset, placed, out).warnings, IsEmpty());
    EXPECT_EQ(written(), file.json);
    gltf::save(asset.model, asset, out);
    EXPECT_EQ(written(), file.json);
}

TEST_F(GltfPointers, IntegerKeysAreFractionsOnlyIfNormalized) {
    for (const bool normalized : {false, true}) {
        TestFile file = stage();
        file.json["animations"][0]["samplers"][1]["output"] =
            file.add(std::vector<std::uint8_t>{0, 255}, 5121, "SCALAR", 2, normalized);
        const Placement placed = scene.place(load(file).model);
        scene.pose(*placed.clips[0], 0.5);
        EXPECT_EQ(placed.nodes[1].light().value_or(Light()).intensity, normalized ? 0.5F : 127.5F);
    }
}

TEST_F(GltfPointers, OneThatCannotPlayIsWarnedOfAndKept) {
    for (const char* pointer :
         {"/materials/0/extras/x", "/materials/1/alphaCutoff", "/materials/0/emissiveFactor", "/materials/0/visible",
          "/materials/0/normalTexture/scale", "/cameras/0/perspective/zfar", "/cameras/0/orthographic/xmag",
          "/nodes/9/scale", "/nodes/0/scale", "/nodes/0/weights/0", "/nodes/1/light/intensity", "/nodes/0", "x"}) {
        SCOPED_TRACE(pointer);
        TestFile file = stage();
        point(file, pointer, {0, 1}, "SCALAR");
        const gltf::Asset asset = load(file);
        EXPECT_THAT(asset.warnings, ElementsAre(HasSubstr(pointer)));
        EXPECT_EQ(asset.model.clips[0].pointers.size(), 5U);
        gltf::save(scene, asset, scene.place(asset.model), out);
        EXPECT_EQ(written(), file.json);
        scene.clear();
    }
}

TEST_F(GltfPointers, TheyFollowRemovalsAndCopies) {
    const gltf::Asset asset = load(stage());
    const Placement placed = scene.place(asset.model);
    scene.remove(placed.nodes[1]);
    scene.duplicate(placed.nodes[2]);
    scene.remove(placed.nodes[2]);
    gltf::save(scene, asset, placed, out);
    EXPECT_THAT(pointers(), ElementsAre(color, HasSubstr("lights/0/"), HasSubstr("cameras/0/"), HasSubstr("nodes/1/")));

    scene.place(asset.model);
    gltf::save(scene, asset, placed, out);
    Scene again;
    const Placement both = again.place(gltf::load(out).model);
    again.pose(*both.clips[0], 1);
    const auto isLit = [](Node node) { return node.light().value_or(Light()).intensity == 4; };
    EXPECT_EQ(std::ranges::count_if(both.nodes, isLit), 1);
    again.pose(*both.clips[1], 1);
    EXPECT_EQ(std::ranges::count_if(both.nodes, isLit), 3);

    for (const Node root : scene.roots()) {
        scene.remove(root);
    }
    gltf::save(scene, asset, placed, out);
    EXPECT_THAT(pointers(), ElementsAre(color));
}

TEST_F(GltfPointers, ACollapseKeepsThem) {
    TestFile file = stage().merge(R"({"scenes": [{"nodes": [3]}]})");
    file.json["nodes"].push_back({{"children", {0, 1, 2}}, {"translation", {1, 2, 3}}});
    for (const AnimationMode mode : {AnimationMode::Bake, AnimationMode::Keep}) {
        EXPECT_EQ(gltf::collapse(write("in.glb", file.glb()), out, {.animation = mode}).after.depth, 1U);
        EXPECT_EQ(written()["animations"], file.json["animations"]);
    }
}

TEST_F(GltfPointers, ThoseMadeInCodeAreSavedWithTheObjectsThatTheyNeed) {
    const auto keys = [](std::vector<float> values) {
        return std::make_shared<const Track>(std::vector<float>{0, 1}, std::move(values));
    };
    const auto plain = makeMaterial({.metallic = 1, .roughness = 1});
    const auto mapped = makeMaterial({.emissiveMap = {makeTexture(Image::filled({1, 1}, {1, 2, 3, 4}))}});
    const Node node = scene.add({.mesh = shapes::cube(), .material = plain, .light = Light()});
    scene.add({.mesh = shapes::cube(), .material = plain, .tint = {0.5F, 1, 1, 1}});
    scene.add({.mesh = shapes::cube(), .material = mapped});
    const char* turn = "emissiveTexture/extensions/KHR_texture_transform/rotation";
    scene.pose(*scene.addClip(
                   {.pointers = {{{}, plain, "pbrMetallicRoughness/baseColorFactor", keys({0, 0, 0, 0, 1, 1, 0, 1})},
                                 {{}, mapped, "extensions/KHR_materials_ior/ior", keys({1, 2})},
                                 {{}, mapped, turn, keys({0, 3})},
                                 {{}, plain, turn, keys({0, 3})},
                                 {node, {}, "light/range", keys({1, 2})},
                                 {node, {}, "visible", keys({0.5F, 0})}}}),
               1);
    EXPECT_THAT(gltf::save(scene, out).warnings, ElementsAre(HasSubstr("saved without that channel")));
    const Json file = written();
    EXPECT_EQ(file["materials"][0], Json::parse(R"({"pbrMetallicRoughness": {}})"));
    EXPECT_EQ(file["nodes"][0]["extensions"]["KHR_node_visibility"], Json::object());
    const Json& flags = file["animations"][0]["samplers"].back();
    EXPECT_EQ(flags["interpolation"], "STEP");
    EXPECT_EQ(file["accessors"][flags["output"].get<std::size_t>()]["componentType"], 5121);
    EXPECT_THAT(file["extensionsUsed"],
                testing::IsSupersetOf({"KHR_animation_pointer", "KHR_materials_ior", "KHR_texture_transform"}));

    const gltf::Asset asset = gltf::load(out);
    EXPECT_THAT(asset.warnings, IsEmpty());
    const Placement placed = scene.place(asset.model);
    const auto materialOf = [&](std::size_t i) { return *placed.nodes[i].mesh()->primitives()[0].material; };
    scene.pose(*placed.clips[0], 0.5);
    EXPECT_EQ(materialOf(0).baseColor, glm::vec4(0.5F, 0.5F, 0, 0.5F));
    EXPECT_EQ(materialOf(1).baseColor, glm::vec4(0.25F, 0.5F, 0, 0.5F));
    EXPECT_EQ(materialOf(2).emissiveMap.rotation, 1.5F);
    EXPECT_TRUE(placed.nodes[0].isVisible());
}

TEST_F(GltfPointers, OneMorphWeightPlaysAndIsSaved) {
    TestFile file = stage();
    file.primitive()["targets"] = Json::parse(R"([{"POSITION": 0}, {"POSITION": 0}])");
    point(file, "/nodes/0/weights/1", {0, 1}, "SCALAR");
    const gltf::Asset asset = load(file);
    const Placement placed = scene.place(asset.model);
    scene.pose(*placed.clips[0], 0.25);
    EXPECT_THAT(placed.nodes[0].morphWeights(), ElementsAre(0, 0.25F));
    gltf::save(scene, asset, placed, out);
    EXPECT_EQ(written(), file.json);
}

} // namespace
} // namespace twofold::test
