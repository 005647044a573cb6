// What Twofold does not understand must stay with the thing that had it, however the model is edited.

#include "io/test_files.hpp"

#include <twofold/scene/collapse.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class GltfSources : public FolderTest {
protected:
    /// Two of each kind, whose extras are "a" and "b". Both scenes have node 2.
    static TestFile twoOfEach() {
        TestFile file = TestFile::triangle();
        file.merge(R"({"extensionsUsed": ["ACME_tag"],
            "nodes": [{"name": "a", "mesh": 0, "translation": [0.1, 0, 0], "extensions": {"ACME_tag": {"is": "a"}}},
                      {"name": "b", "extensions": {"ACME_tag": {"is": "b"}}}, {"name": "shared"}],
            "scenes": [{"nodes": [0, 2], "extras": "a"}, {"nodes": [1, 2], "extras": "b"}],
            "materials": [{"name": "m", "extensions": {"ACME_tag": {"is": "felt"}}}],
            "skins": [{"joints": [0], "skeleton": 0, "extras": "a"}, {"joints": [1], "extras": "b"}]})");
        file.primitive()["material"] = 0;
        file.json["meshes"][0]["extras"] = "a";
        file.animate({{"node", 0}, {"path", "scale"}}, {1, 1, 1, 2, 2, 2}, "VEC3");
        file.animate({{"node", 1}, {"path", "scale"}}, {1, 1, 1, 3, 3, 3}, "VEC3");
        file.json["animations"].push_back(file.json["animations"][0]);
        file.json["animations"][0].update({{"name", "walk"}, {"extras", "a"}});
        file.json["animations"][1].update({{"name", "run"}, {"extras", "b"}});
        return file;
    }

    [[nodiscard]] Json saved() const { return Json::parse(gltf::load(out).document.json("")); }

    /// What is at `pointer` in each element of a list of the saved file, or "-".
    [[nodiscard]] std::vector<std::string> each(const char* list, const std::string& pointer = "/extras") const {
        const Json file = saved();
        std::vector<std::string> found;
        for (const Json& element : file[list]) {
            found.push_back(element.value(Json::json_pointer(pointer), "-"));
        }
        return found;
    }
    [[nodiscard]] std::vector<std::string> tags(const char* list) const {
        return each(list, "/extensions/ACME_tag/is");
    }

    const std::filesystem::path out = folder / "out.glb";
    const gltf::Asset asset = load(twoOfEach());
    Model model = asset.model;
    Scene scene;
};

TEST_F(GltfSources, ErasingTheFirstAndAppendingOneShiftsNothing) {
    model.clips.push_back({"jump", model.clips[0].channels});
    model.clips.erase(model.clips.begin());
    model.skins.push_back({"", {2}, {glm::mat4(1)}});
    model.skins.erase(model.skins.begin());
    model.nodes.emplace_back();
    model.scenes.push_back({3});
    model.scenes.erase(model.scenes.begin());
    gltf::save(model, asset, out);
    for (const char* list : {"animations", "skins", "scenes"}) {
        EXPECT_THAT(each(list), ElementsAre("b", "-")) << list;
    }
}

TEST_F(GltfSources, ReorderedRenamedAndEditedThingsKeepTheirOwn) {
    std::swap(model.clips[0], model.clips[1]);
    std::swap(model.skins[0], model.skins[1]);
    std::swap(model.scenes[0], model.scenes[1]);
    model.clips[0].name = "walk";
    model.clips[1].name = "stroll";
    model.clips[1].channels.pop_back();
    model.scenes[0].pop_back();
    for (const Model& edited : {model, planCollapse(model).model}) {
        gltf::save(edited, asset, out);
        for (const char* list : {"animations", "skins", "scenes"}) {
            EXPECT_THAT(each(list), ElementsAre("b", "a")) << list;
        }
    }
}

TEST_F(GltfSources, ErasingOneSceneLeavesTheOtherItsOwn) {
    model.scenes.erase(model.scenes.begin());
    gltf::save(model, asset, out);
    EXPECT_THAT(each("scenes"), ElementsAre("b"));
}

TEST_F(GltfSources, AClipBuiltAgainUnderItsNameIsStillItself) {
    model.clips[1] = {"run", model.clips[1].channels};
    EXPECT_EQ(model.clips[1], asset.model.clips[1]);
    gltf::save(model, asset, out);
    EXPECT_THAT(each("animations"), ElementsAre("a", "b"));
}

TEST_F(GltfSources, AScenesClipThatIsReplacedByAnEditedCopyKeepsAllItHad) {
    const Placement placed = scene.place(model);
    Clip renamed = *placed.clips[0];
    renamed.name = "stroll";
    scene.removeClip(placed.clips[0]);
    scene.addClip(renamed);
    gltf::save(scene, asset, placed, out);
    EXPECT_THAT(each("animations", "/name"), ElementsAre("stroll", "run"));
    EXPECT_THAT(each("animations"), ElementsAre("a", "b"));
    EXPECT_EQ(saved()["animations"][0]["channels"].size(), 2); // one drives the other scene
}

TEST_F(GltfSources, ADuplicateHasItsOriginalsExtensionsAndDigitsButNotItsIndex) {
    const Placement placed = scene.place(model);
    const Node copy = scene.duplicate(placed.nodes[0]).setName("copy").setUserId(5);
    scene.setParent(placed.nodes[0], copy);
    gltf::save(scene, asset, placed, out);
    EXPECT_THAT(each("nodes", "/name"), ElementsAre("a", "b", "shared", "copy"));
    EXPECT_THAT(tags("nodes"), ElementsAre("a", "b", "-", "a"));
    EXPECT_EQ(saved()["nodes"][3]["translation"][0], 0.1);
    EXPECT_THAT(each("scenes"), ElementsAre("a", "b"));
}

TEST_F(GltfSources, ADuplicatedSkinKeepsItsExtrasOnItsOwnSkeleton) {
    TestFile file = twoOfEach();
    file.json["nodes"][2]["skin"] = 0;
    const gltf::Asset skinned = load(file);
    const Placement placed = scene.place(skinned.model);
    scene.duplicate(placed.roots);
    gltf::save(scene, skinned, placed, out);
    const Json skins = saved()["skins"];
    EXPECT_THAT(each("skins"), ElementsAre("a", "b", "a"));
    EXPECT_EQ(skins[2]["skeleton"], skins[2]["joints"][0]);
    EXPECT_NE(skins[2]["skeleton"], skins[0]["skeleton"]);
}

TEST_F(GltfSources, CopiesOfAMeshAndAMaterialKeepTheirs) {
    const Mesh& mesh = *model.nodes[0].mesh;
    model.nodes[1].mesh = std::make_shared<Mesh>(mesh);
    model.nodes[1].material = makeMaterial(*mesh.primitives()[0].material);
    model.nodes[1].material->roughness = 0.25F;
    gltf::save(model, asset, out);
    EXPECT_THAT(each("meshes"), ElementsAre("a", "a"));
    EXPECT_THAT(tags("materials"), ElementsAre("felt", "felt"));

    model.nodes[1].material->source = {};
    gltf::save(model, asset, out);
    EXPECT_THAT(tags("materials"), ElementsAre("felt", "-"));
}

TEST_F(GltfSources, AnotherFilesThingsGetNothingOfThisOnes) {
    const Model other = load(twoOfEach().merge(R"({"extras": "another file"})")).model;
    const Placement placed = scene.place(model);
    scene.place(other);
    gltf::save(scene, asset, placed, out);
    EXPECT_THAT(tags("nodes"), UnorderedElementsAre("a", "b", "-", "-", "-"));
    EXPECT_THAT(each("animations"), ElementsAre("a", "b", "-", "-"));
    EXPECT_THAT(tags("materials"), ElementsAre("felt", "-"));

    model.nodes.push_back(other.nodes[1]);
    gltf::save(model, asset, out);
    EXPECT_THAT(tags("nodes"), ElementsAre("a", "b", "-", "-"));
}

TEST_F(GltfSources, TheSameFileLoadedAgainIsTheSameFile) {
    gltf::save(load(twoOfEach()).model, asset, out);
    EXPECT_THAT(tags("nodes"), ElementsAre("a", "b", "-"));
    EXPECT_THAT(each("animations"), ElementsAre("a", "b"));
}

TEST_F(GltfSources, AChannelThatIsOnlyCarriedDrivesADuplicateButNotASecondPlacement) {
    TestFile file = TestFile::triangle();
    file.animate(
        Json::parse(R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/x"}}})"),
        {0, 1}, "SCALAR");
    file.animate({{"node", 0}, {"path", "scale"}}, {1, 1, 1, 2, 2, 2}, "VEC3");
    const gltf::Asset blinking = load(file);
    const Placement placed = scene.place(blinking.model);
    const Node copy = scene.duplicate(placed.nodes[0]);
    gltf::save(scene, blinking, placed, out);
    EXPECT_THAT(saved()["animations"][0].dump(), testing::AllOf(HasSubstr("/nodes/0/x"), HasSubstr("/nodes/1/x")));

    scene.remove(copy);
    scene.place(blinking.model);
    gltf::save(scene, blinking, placed, out);
    EXPECT_THAT(each("animations", "/channels/1/target/extensions/KHR_animation_pointer/pointer"),
                ElementsAre("/nodes/0/x", "/nodes/1/x"));
    EXPECT_EQ(saved()["animations"][1]["channels"].size(), 2);
}

TEST_F(GltfSources, AVariantInThePlaceOfAnErasedOneIsWarnedOf) {
    TestFile file = twoOfEach().merge(R"({"extensions": {"KHR_materials_variants": {"variants": [{"name": "old"}]}}})");
    gltf::Asset varied = load(file);
    varied.model.variants[0] = {.name = "new"};
    EXPECT_THAT(gltf::save(varied.model, varied, out).warnings, ElementsAre(HasSubstr("the variant \"new\"")));
}

} // namespace
} // namespace twofold::test
