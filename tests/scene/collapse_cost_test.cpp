// Each model here is quick if a clip costs what it moves, and runs into the time limit if it costs the whole model.

#include "support/animated_models.hpp"

#include <twofold/scene/drift.hpp>

#include <gtest/gtest.h>

namespace twofold::test {
namespace {

/// Parts under a stretched root, of which the first `clips` each have a clip that turns them.
Model partsWithAClipEach(NodeIndex parts, NodeIndex clips, const std::shared_ptr<Mesh>& mesh) {
    Model model{.nodes = {{.transform = {.scale = {2, 1, 1}}}}};
    const std::shared_ptr<const Track> turn = swingTrack({0, 0, 1}, {0, 0.5F});
    for (NodeIndex node = 1; node <= parts; ++node) {
        model.nodes[0].children.push_back(node);
        model.nodes.push_back({.name = "part", .transform = {{0, node, 0}}, .mesh = mesh});
        if (node <= clips) {
            model.clips.push_back({.channels = {{node, Property::Rotation, turn}}});
        }
    }
    return model;
}

TEST(CollapseCost, AClipCostsOnlyThePartsThatItMoves) {
    const Model model = partsWithAClipEach(50'000, 2000, makeMesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}));
    for (const AnimationMode animation : {AnimationMode::Bake, AnimationMode::Keep}) {
        const CollapsePlan plan = planCollapse(model, {.animation = animation});
        EXPECT_LE(driftOf(model, plan).ofPart, 2e-4);
        EXPECT_EQ(planCollapse(plan.model, {.animation = animation}).model.nodes.size(), plan.model.nodes.size());
    }
    const std::vector<NodeDistortion> last = clipDistortions(model, 1).back();
    ASSERT_EQ(last.size(), 1);
    EXPECT_EQ(last[0].node, 2000);
    EXPECT_GT(last[0].worst.shear, 0.1);
}

TEST(CollapseCost, SoDoesMeasuringAModelWithNoVertices) {
    EXPECT_EQ(sceneDiagonal(partsWithAClipEach(100'001, 10'000, nullptr)), 100'001);
}

TEST(CollapseCost, AClipCostsOnlyTheVerticesOfASkinThatItMoves) {
    constexpr NodeIndex joints = 600;
    Model model = partsWithAClipEach(joints, joints, nullptr);
    model.nodes[0].transform.scale = glm::dvec3(1);
    model.nodes[0].transform.position.x = 1;
    Primitive points{.topology = Topology::Points, .influences = {{}}};
    for (NodeIndex vertex = 0; vertex < 100 * joints; ++vertex) {
        points.positions.emplace_back(1, 0, 0);
        points.influences[0].joints.emplace_back(vertex / 100);
        points.influences[0].weights.emplace_back(0.25F);
    }
    model.skins.push_back(
        {.joints = model.nodes[0].children, .inverseBindMatrices = std::vector(joints, glm::mat4(1))});
    model.nodes.push_back({.mesh = makeMesh(points), .skin = 0});
    CollapsePlan plan = planCollapse(model);
    EXPECT_LT(driftOf(model, plan).metres, 1e-6);
    // Without its clip, a vertex 1 m from its joint is left behind by up to half a radian.
    plan.model.clips.back().channels.clear();
    EXPECT_NEAR(driftOf(model, plan).metres, 2 * std::sin(0.25), 0.01);
}

TEST(CollapseCost, NodesShareTheWorkOfPosingTheirAncestors) {
    constexpr NodeIndex links = 1000;
    constexpr NodeIndex leaves = 192;
    Model model;
    model.clips.emplace_back();
    std::vector<float> angles(300);
    std::ranges::generate(angles, [sign = 1.0F]() mutable { return (sign = -sign) * 1e-5F; });
    const std::shared_ptr<const Track> tremor = swingTrack({0, 0, 1}, angles);
    for (NodeIndex node = 0; node < links; ++node) {
        model.nodes.push_back({.children = {node + 1}});
        model.clips[0].channels.push_back({node, Property::Rotation, tremor});
    }
    model.nodes.emplace_back();
    for (NodeIndex node = links + 1; node <= links + leaves; ++node) {
        model.nodes[links].children.push_back(node);
        model.nodes.push_back({.transform = {{1, 0, 0}}, .mesh = shapes::cube()});
    }
    EXPECT_LE(driftOf(model, planCollapse(model)).ofPart, 2e-4);
}

} // namespace
} // namespace twofold::test
