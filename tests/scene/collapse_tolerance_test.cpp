// A bake holds each part to a share of its own size, however large the scene and however far out it stands.

#include "support/animated_models.hpp"

#include <twofold/scene/drift.hpp>
#include <twofold/scene/posed_vertices.hpp>

#include <gmock/gmock.h>

#include <numbers>

namespace twofold::test {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::Le;

const DTransform farAway{{600'000.13, 12.3, 6'000'000.37}};

/// The farthest that a vertex of `node`, or without a mesh its position, is off in the first clip, in metres.
double nodeDrift(const Model& before, const CollapsePlan& after, NodeIndex node, int samples = 500) {
    const auto result = static_cast<NodeIndex>(std::ranges::find(after.sources, node) - after.sources.begin());
    double farthest = 0;
    for (int i = 0; i <= samples; ++i) {
        const Moment moment{0, before.clips[0].duration() * static_cast<double>(i) / samples};
        const PosedModel was(before, moment);
        const PosedModel now(after.model, moment);
        const std::vector<glm::dvec3> expected = was.worldVertices(node);
        const std::vector<glm::dvec3> actual = now.worldVertices(result);
        for (std::size_t vertex = 0; vertex < expected.size(); ++vertex) {
            farthest = std::max(farthest, glm::distance(actual[vertex], expected[vertex]));
        }
        if (expected.empty()) {
            farthest = std::max(farthest, glm::distance(was.worldMatrices()[node][3], now.worldMatrices()[result][3]));
        }
    }
    return farthest;
}

constexpr double cubeSize = 0.1 * std::numbers::sqrt3;
const double columnSize = glm::length(glm::dvec3(0.4, 2, 0.4));

TEST(BakeTolerance, ASmallPartOfALargeSceneIsHeldToItsOwnSize) {
    const Model model = onWideGround(swingingCube());
    EXPECT_LE(nodeDrift(model, planCollapse(model), 2), 2e-4 * cubeSize);
}

TEST(BakeTolerance, ACharacterIsHeldToItsWholeSizeAndGetsTheSameKeysInAnyScene) {
    Model model = bendingColumn();
    model.nodes[3].children = {5};
    model.nodes.push_back({.name = "hat socket", .transform = {{0, 0.3, 0}}});
    const CollapsePlan alone = planCollapse(model);
    model = onWideGround(model);
    const CollapsePlan plan = planCollapse(model);
    EXPECT_LE(nodeDrift(model, plan, 4), 2e-4 * columnSize);
    EXPECT_LE(nodeDrift(model, plan, 5), 2e-4 * columnSize);
    const auto keysOf = [](const ModelChannel& channel) { return channel.track->times().size(); };
    EXPECT_TRUE(std::ranges::equal(plan.model.clips[0].channels, alone.model.clips[0].channels, {}, keysOf, keysOf));
}

TEST(BakeTolerance, ACameraIsHeldToTheSizeOfItsPath) {
    Model model = onWideGround(swingingCube({.scale = glm::dvec3(20)}));
    model.nodes[2].mesh = nullptr;
    model.nodes[2].camera = Lens{};
    EXPECT_LE(nodeDrift(model, planCollapse(model), 2), 2e-4 * 40);
}

TEST(BakeTolerance, APartWhosePivotIsFarFromItsVerticesIsHeldToItsOwnSize) {
    Model model = onWideGround(swingingCube());
    model.nodes[2].transform = {};
    model.nodes[2].mesh = makeMesh({.positions = {{100, 0, 0}, {101, 0, 0}, {100, 1, 1}}});
    model.clips[0].channels.push_back({2, Property::Rotation, swingTrack({0, 0, 1}, {0, 0.3F, 0})});
    EXPECT_LE(nodeDrift(model, planCollapse(model), 2), 2e-4 * std::sqrt(3.0));
}

TEST(BakeTolerance, APartThatIsScaledToNothingAtRestIsHeldToItsSizeInTheClip) {
    Model model = onWideGround(swingingCube());
    model.nodes[2].transform.scale = glm::dvec3(0);
    model.clips[0].channels.push_back({2, Property::Scale, vectorTrack({0, 1}, {glm::vec3(0), glm::vec3(0.1F)})});
    EXPECT_THAT(nodeDrift(model, planCollapse(model), 2), AllOf(Gt(1e-5 * cubeSize), Le(2e-4 * cubeSize)));
}

TEST(BakeTolerance, TheMeasuredDriftShowsASmallPartThatTheScenesToleranceLetsStray) {
    const Model model = onWideGround(swingingCube());
    const CollapsePlan plan = planCollapse(model, {.toleranceOf = ToleranceOf::Scene});
    const double metres = nodeDrift(model, plan, 2);
    ASSERT_GT(metres, cubeSize);
    const Drift drift = driftOf(model, plan);
    EXPECT_NEAR(drift.metres, metres, metres / 50);
    EXPECT_NEAR(drift.ofPart * cubeSize, drift.metres, 1e-6);
    EXPECT_NEAR(drift.ofScene * 1e4 * std::sqrt(2.0), drift.metres, 1e-6);
    EXPECT_EQ(drift.part, 2U);
}

TEST(BakeTolerance, TheMeasuredDriftOfASkinIsThatOfItsVertices) {
    const Model model = onWideGround(bendingColumn());
    const CollapsePlan plan = planCollapse(model, {.toleranceOf = ToleranceOf::Scene});
    const double share = nodeDrift(model, plan, 4) / columnSize;
    ASSERT_GT(share, 0.01);
    EXPECT_NEAR(driftOf(model, plan).ofPart, share, share / 20);
}

TEST(BakeTolerance, APartThatWouldNeedTooManyKeysFallsBackOnTheScenesTolerance) {
    Model model = onWideGround(swingingCube());
    model.nodes[2].transform.scale = glm::dvec3(1e-5);
    std::vector<float> angles(500);
    std::ranges::generate(angles, [turn = 0.0F]() mutable { return turn += 2; });
    model.clips[0].channels[0].track = swingTrack({0, 1, 0}, angles);
    const Drift drift = driftOf(model, planCollapse(model));
    EXPECT_LE(drift.ofScene, 2e-4);
    EXPECT_GT(drift.ofPart, 2e-4);
}

TEST(BakeTolerance, MotionCaptureStaysWithinItBetweenFrames) {
    Dice dice(3);
    Model model = bendingColumn();
    std::vector<float> times(1200);
    std::ranges::generate(times, [frame = 0.0F]() mutable { return frame++ / 30; });
    for (ModelChannel& channel : model.clips[0].channels) {
        std::vector<glm::quat> keys;
        keys.reserve(times.size());
        for (const float time : times) {
            keys.emplace_back(glm::sin(glm::vec3(2, 3, 5) * time) * 0.5F + glm::vec3(dice.vector(-0.03, 0.03)));
        }
        channel.track = rotationTrack(times, keys);
    }
    EXPECT_LE(nodeDrift(model, planCollapse(model), 4, 9973), 2e-4 * columnSize);
}

void expectTheSameAfterASecondCollapse(const Model& once) {
    const CollapsePlan twice = planCollapse(once);
    EXPECT_EQ(twice.model.nodes.size(), once.nodes.size());
    EXPECT_EQ(driftOf(once, twice).metres, 0);
}

TEST(FarBake, TheDiagonalIsNotRoundedToFloats) {
    EXPECT_NEAR(sceneDiagonal(swingingCube(farAway)), cubeSize, 1e-8);
}

TEST(FarBake, RoundingDoesNotGiveASizeToASkinThatIsScaledToNothing) {
    Model model = bendingColumn({.position = {0.1, 0.7, 1.3}, .scale = glm::dvec3(0)});
    model.clips[0].channels = {{0, Property::Scale, vectorTrack({0}, {glm::vec3(1)})}};
    EXPECT_NEAR(sceneDiagonal(model), columnSize, 1e-6);
}

TEST(FarBake, APartIsKeyedFromALocalOriginAndStaysTwoLevelsDeep) {
    const Model model = swingingCube(farAway);
    const CollapsePlan plan = planCollapse(model);
    EXPECT_LE(nodeDrift(model, plan, 2), 2e-4 * cubeSize);
    EXPECT_EQ(plan.model.depth(), 2);
    expectTheSameAfterASecondCollapse(plan.model);
}

TEST(FarBake, ItsOwnKeysMayBeWhatTakesAPartFarOut) {
    Model model = swingingCube();
    model.clips[0].channels.push_back({0, Property::Position, vectorTrack({0, 2}, {{0, 0, 6e6}, {0, 0, 6e6 + 2}})});
    EXPECT_LE(nodeDrift(model, planCollapse(model), 2), 2e-4 * cubeSize);
}

TEST(FarBake, AShearedPartTakesAThirdLevel) {
    const Model model = swingingCube({.position = farAway.position, .scale = {2, 1, 1}});
    const CollapsePlan plan = planCollapse(model);
    EXPECT_LE(nodeDrift(model, plan, 2), 2e-4 * sceneDiagonal(model));
    EXPECT_EQ(plan.model.depth(), 3);
    expectTheSameAfterASecondCollapse(plan.model);
}

TEST(FarBake, ACharactersOriginIsItsJointsCommonRoot) {
    const Model model = bendingColumn(farAway);
    const CollapsePlan plan = planCollapse(model);
    EXPECT_LE(nodeDrift(model, plan, 4), 2e-4 * columnSize);
    EXPECT_EQ(plan.model.depth(), 2);
    const std::optional<NodeIndex> root = plan.model.parents()[plan.model.skins[0].joints[0]];
    EXPECT_EQ(plan.model.nodes.at(root.value_or(NodeIndex(-1))).children, plan.model.skins[0].joints);
    expectTheSameAfterASecondCollapse(plan.model);
}

TEST(FarBake, AClipThatMovesNothingDoesNotRoundAPosition) {
    Model model = swingingCube(farAway);
    model.clips[0].channels[0].track = swingTrack({0, 1, 0}, {0, 0});
    EXPECT_LE(nodeDrift(model, planCollapse(model), 2), 1e-8);
}

TEST(RootJoint, ASceneThatIsCollapsedInPlaceGetsItToo) {
    Scene scene;
    const Placement placed = scene.place(bendingColumn({.scale = glm::dvec3(2)}));
    scene.pose(*placed.clips[0], 0.7);
    const std::vector<glm::dvec3> before = worldVertices(placed.nodes[4]);
    collapse(scene);
    scene.pose(*placed.clips[0], 0.7);
    EXPECT_THAT(placed.nodes[4].skin()->joints,
                testing::ElementsAre(placed.nodes[1], placed.nodes[2], placed.nodes[3], placed.nodes[1].parent()));
    EXPECT_TRUE(isNear(worldVertices(placed.nodes[4]).back(), before.back(), 4e-4 * columnSize));
}

TEST(BakeTolerance, ManyPartsOnALongMovingChainStayWithinIt) {
    constexpr NodeIndex links = 100;
    constexpr NodeIndex leaves = 100;
    Model model;
    model.clips.emplace_back();
    std::vector<float> angles(20);
    std::ranges::generate(angles, [sign = 1.0F]() mutable { return (sign = -sign) * 1e-3F; });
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
