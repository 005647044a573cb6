#include "render/allocation_count.hpp"

#include <twofold/math/error.hpp>
#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/model.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace twofold::test {
namespace {

class Playing : public testing::Test {
protected:
    static ModelChannel overTwoSeconds(Property property, std::vector<float> values) {
        return {0, property, std::make_shared<const Track>(std::vector<float>{0, 2}, std::move(values))};
    }

    /// It rests at x = 100. "slide" takes x from 0 to 20; the others hold one value each.
    static Model actor() {
        const float sine = std::sin(0.5F);
        const float cosine = std::cos(0.5F);
        return {.nodes = {{.transform = {.position = {100, 0, 0}}, .morphWeights = {0.25F}}},
                .clips = {{"slide", {overTwoSeconds(Property::Position, {0, 0, 0, 20, 0, 0})}},
                          {"stand", {overTwoSeconds(Property::Position, {-40, 0, 0, -40, 0, 0})}},
                          {"turn",
                           {overTwoSeconds(Property::Rotation, {0, sine, 0, cosine, 0, sine, 0, cosine}),
                            overTwoSeconds(Property::Scale, {5, 5, 5, 5, 5, 5}),
                            overTwoSeconds(Property::MorphWeights, {1.25F, 1.25F})}}}};
    }

    float xAfter(double seconds) {
        player.advance(seconds);
        return node.position().x;
    }

    /// That "turn" has this share in the pose.
    void expectTurned(float share) const {
        EXPECT_NEAR(2 * std::asin(node.rotation().y), share, 1e-5);
        EXPECT_NEAR(node.scale().z, 1 + 4 * share, 1e-5);
        EXPECT_NEAR(node.morphWeights().at(0), 0.25F + share, 1e-5);
    }

    Scene scene;
    const Placement placed = scene.place(actor());
    const Node node = placed.nodes[0];
    ClipPlayer player{scene};
};

TEST_F(Playing, LoopsInEitherDirection) {
    player.play(placed.clip("slide"));
    EXPECT_EQ(node.position().x, 0);
    EXPECT_EQ(xAfter(0.5), 5);
    EXPECT_EQ(xAfter(6.25), 7.5F);
    player.setSpeed(-2);
    EXPECT_EQ(xAfter(0.5), 17.5F);
    EXPECT_EQ(player.time(), 1.75);
    EXPECT_FALSE(player.isFinished());
}

TEST_F(Playing, WithoutALoopItHoldsTheEndThatItReaches) {
    player.play(placed.clip("slide"), {.loop = false});
    EXPECT_EQ(xAfter(9), 20);
    EXPECT_TRUE(player.isFinished());
    player.play(placed.clip("slide"), {.loop = false, .speed = -1});
    EXPECT_EQ(xAfter(0.5), 15);
    EXPECT_FALSE(player.isFinished());
    EXPECT_EQ(xAfter(9), 0);
    EXPECT_TRUE(player.isFinished());
}

TEST_F(Playing, LoopingCanEndAndBeginInMidClip) {
    player.play(placed.clip("slide"));
    EXPECT_EQ(xAfter(3), 10);
    player.setLooping(false);
    EXPECT_FALSE(player.isLooping());
    EXPECT_EQ(xAfter(5), 20);
    player.setLooping(true);
    EXPECT_EQ(xAfter(0.5), 5);
}

TEST_F(Playing, APauseHoldsButSeekingStillPoses) {
    player.play(placed.clip("slide"));
    EXPECT_FALSE(player.isPaused());
    player.pause();
    EXPECT_TRUE(player.isPaused());
    EXPECT_EQ(xAfter(1), 0);
    player.seek(2);
    EXPECT_EQ(node.position().x, 20);
    player.seek(-1.5);
    player.resume();
    EXPECT_EQ(xAfter(1), 15);
}

TEST_F(Playing, WhatOnlyOneClipDrivesFadesFromOrToRest) {
    player.play(placed.clip("slide"));
    player.play(placed.clip("turn"), {.fade = 2});
    expectTurned(0);
    EXPECT_FLOAT_EQ(xAfter(0.5), 0.75F * 5 + 0.25F * 100);
    expectTurned(0.25F);
    EXPECT_FLOAT_EQ(xAfter(0.5), 0.5F * 10 + 0.5F * 100);
    expectTurned(0.5F);
    EXPECT_EQ(xAfter(5), 100);
    expectTurned(1);

    player.stop(1);
    player.advance(0.25);
    expectTurned(0.75F);
    player.advance(1);
    EXPECT_EQ(node.transform(), (Transform{.position = {100, 0, 0}}));
    EXPECT_EQ(node.morphWeights(), std::vector{0.25F});
}

TEST_F(Playing, AFadeBegunDuringAnotherDoesNotJump) {
    player.play(placed.clip("stand"));
    player.play(placed.clip("turn"), {.fade = 1});
    EXPECT_FLOAT_EQ(xAfter(0.5), 30);
    player.play(placed.clip("slide"), {.fade = 1});
    EXPECT_FLOAT_EQ(node.position().x, 30);
    expectTurned(0.5F);
    EXPECT_FLOAT_EQ(xAfter(0.25), 0.75F * 65 + 0.25F * 2.5F);
    expectTurned(0.75F * 0.75F);
    EXPECT_FLOAT_EQ(xAfter(0.25), 0.5F * 100 + 0.5F * 5);
    expectTurned(0.5F);
    EXPECT_EQ(xAfter(0.5), 10);
    expectTurned(0);
}

TEST_F(Playing, EachCopyHasItsOwnAndMayBeRemoved) {
    const Placement other = scene.place(actor());
    ClipPlayer second(scene);
    second.play(other.clip("stand"), {.fade = 2});
    player.play(placed.clip("slide"));
    second.advance(1);
    EXPECT_EQ(xAfter(1), 10);
    EXPECT_EQ(other.nodes[0].position().x, 30);
    scene.remove(other.roots[0]);
    second.advance(0.5);
    EXPECT_EQ(node.position().x, 10);
}

TEST_F(Playing, AdvancingAllocatesNothing) {
    player.play(placed.clip("slide"));
    player.play(placed.clip("turn"), {.fade = 1});
    for (int phase = 0; phase < 2; ++phase) { // within the fade, and after it
        const std::size_t before = allocationCount();
        for (int frame = 0; frame < 50; ++frame) {
            player.advance(0.01);
        }
        EXPECT_EQ(allocationCount(), before);
        player.advance(1);
    }
}

TEST_F(Playing, ABadCallChangesNothing) {
    Scene another;
    player.play(placed.clip("slide"));
    EXPECT_THROW(player.play(another.place(actor()).clip("stand")), Error);
    EXPECT_THROW(player.play(placed.clip("missing")), Error);
    EXPECT_THROW(player.setSpeed(NAN), Error);
    EXPECT_THROW(player.advance(-1), Error);
    EXPECT_EQ(xAfter(1), 10);
}

} // namespace
} // namespace twofold::test
