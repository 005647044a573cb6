#include "io/test_files.hpp"
#include "support/animated_models.hpp"

#include <twofold/io/gltf_collapse.hpp>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GltfCollapse : public FolderTest {
protected:
    gltf::CollapseReport collapse(const TestFile& file) const {
        return gltf::collapse(write("in.glb", file.glb()), folder / "out.gltf");
    }

    gltf::CollapseReport collapse(const Model& model, const CollapseOptions& options = {}) const {
        gltf::save(model, folder / "in.glb");
        return gltf::collapse(folder / "in.glb", folder / "out.gltf", options);
    }

    /// A triangle under `nodes`, with a clip that switches the visibility of the second of them.
    static TestFile switched(const char* nodes) {
        TestFile file = TestFile::triangle();
        file.merge(R"({"extensionsUsed": ["KHR_animation_pointer", "KHR_node_visibility"]})");
        file.json["nodes"] = Json::parse(nodes);
        file.json["nodes"][1]["name"] = "switch";
        file.json["nodes"][1]["extensions"]["KHR_node_visibility"]["visible"] = false;
        file.animate(Json::parse(R"({"path": "pointer", "extensions": {"KHR_animation_pointer":
                                        {"pointer": "/nodes/1/extensions/KHR_node_visibility/visible"}}})"),
                     {0, 1}, "SCALAR");
        return file;
    }

    /// The names of the hidden nodes from the result's mesh up to its root.
    [[nodiscard]] std::vector<std::string> hiddenOnMeshPath() const {
        const Model model = gltf::load(folder / "out.gltf").model;
        const auto mesh = std::ranges::find_if(model.nodes, [](const ModelNode& node) { return node.mesh != nullptr; });
        std::vector<std::string> names;
        for (std::optional node = static_cast<NodeIndex>(mesh - model.nodes.begin()); node;
             node = model.parents()[*node]) {
            if (!model.nodes[*node].visible) {
                names.push_back(model.nodes[*node].name);
            }
        }
        return names;
    }
};

TEST_F(GltfCollapse, WhatAClipShowsAndHidesStaysUnderItsSwitch) {
    TestFile file = switched(R"([{"children": [1]}, {"children": [2], "scale": [2, 1, 1]},
                                 {"children": [3], "translation": [0, 1, 0]}, {"mesh": 0}])");
    file.animate({{"node", 0}, {"path", "translation"}}, {0, 0, 0, 5, 0, 0}, "VEC3");
    const gltf::CollapseReport report = collapse(file);
    EXPECT_THAT(hiddenOnMeshPath(), ElementsAre("switch"));
    EXPECT_EQ(report.after.depth, 3U);
    EXPECT_LT(report.drift, 1e-12);
    EXPECT_THAT(report.warnings, ElementsAre(HasSubstr("shows and hides nodes[1]")));
}

TEST_F(GltfCollapse, ASwitchCannotShowWhatAnAncestorHides) {
    collapse(
        switched(R"([{"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}])"));
    EXPECT_THAT(hiddenOnMeshPath(), ElementsAre("switch", ""));
}

TEST_F(GltfCollapse, ASwitchOnALeafCostsNoLevel) {
    const gltf::CollapseReport report = collapse(switched(R"([{"children": [1], "scale": [2, 1, 1]}, {"mesh": 0}])"));
    EXPECT_EQ(report.after.depth, 1U);
    EXPECT_THAT(report.warnings, ElementsAre());
}

TEST_F(GltfCollapse, AnUnknownExtensionIsNamedWhenNodesChangeParentsButNotIndices) {
    TestFile file = TestFile::triangle();
    file.merge(R"({"extensionsUsed": ["ACME_body"], "nodes": [{"mesh": 0, "extensions": {"ACME_body": {}}}]})");
    EXPECT_THAT(collapse(file).warnings, ElementsAre());
    file.json["nodes"][0]["children"] = Json::array({1});
    file.json["nodes"].push_back({{"name", "collider"}});
    EXPECT_THAT(collapse(file).warnings, ElementsAre(HasSubstr("ACME_body")));
}

TEST_F(GltfCollapse, TheDriftOfAClipThatStartsLateIsMeasuredWhereItMoves) {
    const auto driftFrom = [&](float start) {
        TestFile file = TestFile::triangle();
        file.merge(R"({"nodes": [{"children": [1]}, {"mesh": 0, "translation": [3, 0, 0]}]})");
        file.animate({{"node", 0}, {"path", "rotation"}}, {0, 0, 0, 1, 0, 0, 0.6F, 0.8F}, "VEC4");
        file.json["animations"][0]["samplers"][0]["input"] = file.addFloats({start, start + 1}, "SCALAR", 2);
        return collapse(file).drift;
    };
    const double early = driftFrom(0);
    ASSERT_GT(early, 1e-5);
    EXPECT_NEAR(driftFrom(1000), early, early / 10);
}

TEST_F(GltfCollapse, AnAssetThatWasEditedIntoABadModelIsRefused) {
    collapse(TestFile::triangle());
    gltf::Asset asset = gltf::load(folder / "out.gltf");
    asset.model.clips.push_back({.channels = {{.target = 0}}});
    EXPECT_THAT(failureOf([&] { gltf::collapse(asset, folder / "bad.glb"); }), HasSubstr("has no track"));
    EXPECT_FALSE(std::filesystem::exists(folder / "bad.glb"));
}

TEST_F(GltfCollapse, AClipOfAnEmptyThatGoesKeepsItsLengthThroughASecondCollapse) {
    TestFile file = TestFile::triangle();
    file.merge(R"({"nodes": [{"mesh": 0, "scale": [3, 1, 1], "children": [1]}, {"rotation": [0, 0, 0.6, 0.8]}]})");
    file.animate({{"node", 1}, {"path", "rotation"}}, {0, 0, 0, 1, 0, 0, 0.6F, 0.8F}, "VEC4");
    const gltf::CollapseReport report = collapse(file);
    EXPECT_EQ(report.after.depth, 1U);
    EXPECT_EQ(report.after.keys, 2U);
    EXPECT_EQ(gltf::load(folder / "out.gltf").model.clips.at(0).duration(), 1);

    const std::string once = read("out.gltf");
    gltf::collapse(folder / "out.gltf", folder / "out.gltf");
    EXPECT_EQ(read("out.gltf"), once);
}

TEST_F(GltfCollapse, DriftIsReportedInMetresAndAgainstThePart) {
    const gltf::CollapseReport report = collapse(onWideGround(swingingCube()));
    EXPECT_THAT(report.partDrift, testing::AllOf(testing::Gt(2e-5), testing::Le(2e-4)));
    EXPECT_NEAR(report.driftMetres, report.partDrift * 0.1 * std::sqrt(3.0), 1e-10);
    EXPECT_NEAR(report.driftMetres, report.drift * 1e4 * std::sqrt(2.0), 1e-10);
    EXPECT_THAT(report.warnings, ElementsAre());
}

TEST_F(GltfCollapse, APartThatTravelsTooFarForFloatKeysIsNamed) {
    Model model = onWideGround(swingingCube());
    model.clips[0].channels.push_back({0, Property::Position, vectorTrack({0, 2}, {{-5e3, 0, 0}, {5e3, 0, 0}})});
    EXPECT_THAT(collapse(model).warnings,
                ElementsAre(testing::AllOf(HasSubstr("the drift of \"cube\""), HasSubstr("--animation keep"))));
    EXPECT_THAT(collapse(model, {.animation = AnimationMode::Keep}).warnings, ElementsAre());
}

TEST_F(GltfCollapse, AFarCharacterIsExactAndASecondCollapseGivesTheSameFile) {
    const gltf::CollapseReport report = collapse(bendingColumn({{6e5, 0, 6e6 + 0.37}, {1, 0, 0, 0}, glm::dvec3(2)}));
    EXPECT_LE(report.partDrift, 2e-4);
    EXPECT_THAT(report.warnings, ElementsAre());
    const std::string once = read("out.gltf");
    gltf::collapse(folder / "out.gltf", folder / "out.gltf");
    EXPECT_EQ(read("out.gltf"), once);
}

TEST_F(GltfCollapse, ASkinBakedUnderShearGetsAWarningAboutBlender) {
    Model model = bendingColumn({.rotation = glm::angleAxis(0.7, glm::dvec3(0, 0, 1))});
    model.nodes.push_back({.children = {0}, .transform = {.scale = {2, 1, 1}}});
    EXPECT_THAT(collapse(model).warnings, ElementsAre(testing::AllOf(HasSubstr("\"body\""), HasSubstr("Blender"),
                                                                     HasSubstr("--animation keep"))));
    EXPECT_THAT(collapse(model, {.animation = AnimationMode::Keep}).warnings, ElementsAre());
    model.clips.clear();
    EXPECT_THAT(collapse(model).warnings, ElementsAre());
}

TEST_F(GltfCollapse, ASkinThatBlenderWouldBendForAnotherReasonGetsARootJointAndNoWarning) {
    const auto jointsAfter = [&](const Model& model) {
        EXPECT_THAT(collapse(model).warnings, ElementsAre());
        const std::string once = read("out.gltf");
        gltf::collapse(folder / "out.gltf", folder / "out.gltf");
        EXPECT_EQ(read("out.gltf"), once);
        return Json::parse(once)["skins"][0]["joints"].size();
    };
    EXPECT_EQ(jointsAfter(bendingColumn({{1, 2, 3}, glm::angleAxis(0.7, glm::dvec3(0, 0, 1))})), 3);
    EXPECT_EQ(jointsAfter(bendingColumn({.scale = glm::dvec3(0.01)})), 4);
    EXPECT_EQ(jointsAfter(bendingColumn({.scale = {1, -1, 1}})), 4);
    Model posed = bendingColumn();
    posed.nodes[2].transform.rotation = glm::angleAxis(0.7, glm::dvec3(1, 0, 0));
    EXPECT_EQ(jointsAfter(posed), 4);
}

TEST_F(GltfCollapse, TheReportSaysHowMuchSmallerKeepWouldBe) {
    const Model model = bendingColumn();
    const gltf::CollapseReport baked = collapse(model, {.tolerance = 1e-6});
    const gltf::CollapseReport kept = collapse(model, {.animation = AnimationMode::Keep});
    const auto saved = static_cast<double>(baked.after.bytes - kept.after.bytes);
    EXPECT_NEAR(static_cast<double>(baked.keepSavesBytes), saved, saved / 10);
    EXPECT_EQ(kept.keepSavesBytes, 0);
    EXPECT_EQ(collapse(TestFile::triangle()).keepSavesBytes, 0);
}

TEST_F(GltfCollapse, TheWarningAboutBlenderCoversVerticesThatNoClipMoves) {
    Model model = bendingColumn({.rotation = glm::angleAxis(0.7, glm::dvec3(0, 0, 1))});
    model.nodes[2].transform.rotation = glm::angleAxis(0.9, glm::dvec3(0, 0, 1));
    model.nodes[2].transform.scale = {1, 2, 1};
    model.nodes.push_back({.children = {0}, .transform = {.scale = {2, 1, 1}}});
    // The clip turns only a joint that has no vertices.
    model.nodes[3].children = {6};
    model.nodes.push_back({.name = "hair"});
    model.skins[0].joints.push_back(6);
    model.skins[0].inverseBindMatrices.emplace_back(1);
    model.clips[0].channels = {{6, Property::Rotation, swingTrack({0, 0, 1}, {0, 1})}};
    EXPECT_THAT(collapse(model).warnings, ElementsAre(HasSubstr("Blender")));
}

} // namespace
} // namespace twofold::test
