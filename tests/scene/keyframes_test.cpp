#include "scene/keyframes/pose_edits.hpp"

#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/scene/mesh.hpp>

#include <gmock/gmock.h>

#include <array>

namespace twofold::keyframes {
namespace {

using testing::ElementsAre;

std::vector<float> listOf(std::span<const float> numbers) {
    return {numbers.begin(), numbers.end()};
}

std::array<float, 4> keyAboutZ(float degrees, float sign = 1) {
    return {0, 0, sign * std::sin(glm::radians(degrees) / 2), sign * std::cos(glm::radians(degrees) / 2)};
}

double degreesAboutZ(const Track& track, double time) {
    const glm::dvec3 turned = track.rotationAt(time) * glm::dvec3(1, 0, 0);
    return glm::degrees(std::atan2(turned.y, turned.x));
}

TEST(TrackKeys, AKeyIsInsertedInOrderOrReplacesTheOneAtItsTime) {
    for (const Interpolation interpolation : {Interpolation::Step, Interpolation::Linear}) {
        Track track({1, 2.00001F}, {10, 20}, interpolation);
        for (const auto& [time, value] : {std::pair{1.5F, 15.0F}, {0, 5}, {3, 30}, {2, 22}}) {
            track = withKey(track, TrackKind::Numbers, time, std::array{value});
        }
        EXPECT_THAT(listOf(track.times()), ElementsAre(0, 1, 1.5F, 2, 3));
        EXPECT_THAT(listOf(track.values()), ElementsAre(5, 10, 15, 22, 30));
        EXPECT_EQ(track.interpolation(), interpolation);
        EXPECT_THROW((void)withKey(track, TrackKind::Numbers, 0, keyAboutZ(0)), Error);
    }
}

TEST(TrackKeys, AKeyOnAJumpReplacesItsLaterSide) {
    const Track track = withKey(Track({0, 1, 1}, {0, 1, 5}), TrackKind::Numbers, 1, std::array{7.0F});
    EXPECT_THAT(listOf(track.values()), ElementsAre(0, 1, 7));
}

TEST(TrackKeys, AKeyOnACubicCurveLeavesTheCurveAsItWas) {
    // t³ from 0 to 2, whose slope at 0.5 is 0.75.
    const Track cube({0, 2}, {0, 0, 0, 12, 8, 12}, Interpolation::Cubic);
    const Track split = withKey(cube, TrackKind::Numbers, 0.5F, std::array{0.125F});
    EXPECT_THAT(listOf(split.values()), ElementsAre(0, 0, 0, 0.75F, 0.125F, 0.75F, 12, 8, 12));
    const Track raised = withKey(split, TrackKind::Numbers, 2, std::array{9.0F});
    EXPECT_THAT(listOf(raised.values().last(3)), ElementsAre(12, 9, 12));
}

TEST(TrackKeys, RotationsTakeTheShortWayAfterEveryEdit) {
    constexpr TrackKind kind = TrackKind::Rotations;
    Track track = withInterpolation(Track({0}, listOf(keyAboutZ(0))), kind, Interpolation::Cubic);
    track = withKey(track, kind, 1, keyAboutZ(140, -1));
    track = withKey(track, kind, 2, keyAboutZ(280));
    track = withKey(track, kind, 3, keyAboutZ(300, -1));
    EXPECT_NEAR(degreesAboutZ(track, 0.5), 70, 1e-3);
    EXPECT_NEAR(degreesAboutZ(track, 1.5), -150, 1e-3);

    const Track shorter = withoutKeys(track, kind, {1, 1}).value_or(track);
    EXPECT_NEAR(degreesAboutZ(shorter, 1), -40, 1e-3);
    EXPECT_NEAR(degreesAboutZ(shorter, 2.5), -70, 1e-3);
    EXPECT_NEAR(degreesAboutZ(withKeysMoved(track, kind, {0, 0}, {120, 30}), 3.5), -30, 1e-3);
    EXPECT_NEAR(degreesAboutZ(withKey(track, kind, 1, keyAboutZ(20)), 1.5), -30, 1e-3);
}

TEST(TrackKeys, MovedKeysPassOthersAndReplaceThoseThatTheyLandOn) {
    const Track track({0, 1, 2, 2.5F, 4}, {0, 10, 20, 25, 40});
    const Track moved = withKeysMoved(track, TrackKind::Numbers, {0, 1}, {48, 24});
    EXPECT_THAT(listOf(moved.times()), ElementsAre(2, 2.5F, 3, 4));
    EXPECT_THAT(listOf(moved.values()), ElementsAre(0, 25, 10, 40));
    EXPECT_THROW((void)withKeysMoved(track, TrackKind::Numbers, {1, 2}, {-25, 24}), Error);
    EXPECT_FALSE(withoutKeys(track, TrackKind::Numbers, {0, 4}));
}

TEST(TrackKeys, KeysStayExactlyOnFramesHoweverOftenTheyMove) {
    Track track({1.0F / 30}, {1}, Interpolation::Step);
    for (int move = 0; move < 500; ++move) {
        track = withKeysMoved(track, TrackKind::Numbers, {0, 1e6F}, {7, 30});
    }
    EXPECT_EQ(track.times()[0], static_cast<float>(3501.0 / 30));
}

struct ClipKeys : testing::Test {
    Scene scene;
    Node node = scene.add({.position = {0, 7, 0}});
    PoseEdits edits;
    Clip clip;
};

TEST_F(ClipKeys, AWatchedNodesEditsAreKeyedAndLeaveItsRestPose) {
    edits.watch(node);
    node.setPosition({4, 7, 0});
    ASSERT_EQ(edits.edits(scene).size(), 1U);
    setKeys(clip, std::array{edits.edits(scene)[0].target, KeyTarget{node, Property::Scale}}, 2);
    edits.reset(scene);
    EXPECT_EQ(node.position(), glm::vec3(0, 7, 0));
    EXPECT_THAT(listOf(trackOf(clip, 0).times()), ElementsAre(0, 2));
    EXPECT_THAT(listOf(trackOf(clip, 1).times()), ElementsAre(2));
    scene.pose(clip, 1);
    EXPECT_EQ(node.position(), glm::vec3(2, 7, 0));

    removeKeys(clip, {{0, 1}, {2, 2}});
    ASSERT_EQ(clip.channels.size(), 1U);
    EXPECT_THAT(listOf(trackOf(clip, 0).values()), ElementsAre(0, 7, 0));
}

TEST_F(ClipKeys, MorphKeysHaveAWeightForEachTarget) {
    Primitive triangle{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    triangle.morphTargets.resize(2, {.positions = triangle.positions});
    node.setMesh(std::make_shared<Mesh>(std::vector{triangle})).setMorphWeights({0.5F, 0.25F});
    const auto narrow = std::make_shared<const Track>(std::vector<float>{0}, std::vector<float>{1});
    const std::array weights{KeyTarget{node, Property::MorphWeights}};
    clip.channels.push_back({node, Property::MorphWeights, narrow});
    setKeys(clip, weights, 1);
    EXPECT_THAT(listOf(trackOf(clip, 0).values()), ElementsAre(1, 0, 0.5F, 0.25F));

    Clip single{.pointers = {{node, {}, "weights/1", narrow}}};
    EXPECT_THROW(setKeys(single, weights, 1), Error);
}

TEST_F(ClipKeys, AReplacedClipKeepsItsAddressAndIsPlayedAndUndone) {
    setKeys(clip, std::array{KeyTarget{node, Property::Position}}, 0);
    const std::shared_ptr<const Clip> stored = scene.addClip(clip);
    scene.addClip({.name = "Later"});
    History history(scene);
    ClipPlayer player(scene);
    player.play(stored, {.loop = false});

    Clip edited = clip;
    node.setPosition({1, 2, 3});
    setKeys(edited, std::array{KeyTarget{node, Property::Position}}, 1);
    history.edit("Key", [&] { replaceClip(scene, *stored, edited); });
    edited.name = "Slide";
    history.edit("Rename", [&] { replaceClip(scene, *stored, edited); });
    player.advance(5);
    EXPECT_EQ(node.position(), glm::vec3(1, 2, 3));
    EXPECT_EQ(scene.clips().front(), stored);

    history.undo();
    EXPECT_EQ(stored->name, "");
    history.undo();
    EXPECT_EQ(*stored, clip);
    history.redo();
    history.redo();
    EXPECT_EQ(*stored, edited);
    EXPECT_THROW(replaceClip(scene, clip, edited), Error);
}

TEST_F(ClipKeys, APoseThatNeedsShearIsRefused) {
    const Transform before = node.transform();
    edits.watch(node);
    glm::mat4 sheared = node.localMatrix();
    sheared[1][0] = 0.5F;
    node.setLocalMatrix(sheared);
    EXPECT_THROW(keepPoseKeyable(node, before), Error);
    EXPECT_EQ(node.transform(), before);
    EXPECT_EQ(node.restTransform(), before);
}

TEST_F(ClipKeys, ReparentingAWatchedNodeKeepsItsRestPoseInTheWorld) {
    edits.watch(node);
    node.setPosition({1, 7, 0});
    scene.reparent(node, scene.add({.position = {0, 0, 5}}));
    EXPECT_EQ(node.worldPosition(), glm::vec3(1, 7, 0));
    scene.resetPose();
    EXPECT_EQ(node.worldPosition(), glm::vec3(0, 7, 0));
}

} // namespace
} // namespace twofold::keyframes
