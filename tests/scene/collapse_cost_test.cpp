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
    const Model model = partsWithAClipEach(20'000, 1000, makeMesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}));
    for (const AnimationMode animation : {AnimationMode::Bake, AnimationMode::Keep}) {
        EXPECT_LE(driftOf(model, planCollapse(model, {.animation = animation})).ofPart, 2e-4);
    }
    const std::vector<NodeDistortion> last = clipDistortions(model, 1).back();
    ASSERT_EQ(last.size(), 1);
    EXPECT_EQ(last[0].node, 1000);
    EXPECT_GT(last[0].worst.shear, 0.1);
}

TEST(CollapseCost, SoDoesMeasuringAModelWithNoVertices) {
    EXPECT_EQ(sceneDiagonal(partsWithAClipEach(100'001, 10'000, nullptr)), 100'001);
}

TEST(CollapseCost, AClipCostsOnlyTheVerticesOfASkinThatItMoves) {
    constexpr NodeIndex joints = 300;
    Model model = partsWithAClipEach(joints, joints, nullptr);
    model.nodes[0].transform.scale = glm::dvec3(1);
    model.nodes[0].transform.position.x = 1;
    Primitive points{.topology = Topology::Points, .influences = {{}}};
    for (NodeIndex vertex = 0; vertex < 600 * joints; ++vertex) {
        points.positions.emplace_back(1, 0, 0);
        points.influences[0].joints.emplace_back(vertex / 600);
        points.influences[0].weights.emplace_back(0.25F);
    }
    model.skins.push_back(
        {.joints = model.nodes[0].children, .inverseBindMatrices = std::vector(joints, glm::mat4(1))});
    model.nodes.push_back({.mesh = makeMesh(points), .skin = 0});
    CollapsePlan plan = planCollapse(model);
    // A copy of the mesh, as the check for Blender has, is no dearer.
    std::ranges::find(plan.model.nodes, model.nodes.back().mesh, &ModelNode::mesh)->mesh = makeMesh(points);
    EXPECT_LT(driftOf(model, plan).metres, 1e-6);
    // Without its clip, a vertex 1 m from its joint is left behind by up to half a radian.
    plan.model.clips.back().channels.clear();
    EXPECT_NEAR(driftOf(model, plan).metres, 2 * std::sin(0.25), 0.01);
}

} // namespace
} // namespace twofold::test
