#include "physics/physics_test.hpp"

namespace twofold::test {
namespace {

struct Characters : PhysicsTest {
    Body floor = addFloor();
    Node node = scene.add();
    Character player = physics.addCharacter(node);
};

TEST_F(Characters, WalkSmoothlyAndStopAtWalls) {
    addBox({6.5F, 1, 0}, {1, 2, 9});
    player.walk({3, 0, 0});
    run(0.5F);
    float x = node.position().x;
    for (int frame = 0; frame < 50; ++frame) {
        physics.advance(0.007F);
        const float now = node.position().x;
        EXPECT_NEAR(now - std::exchange(x, now), 0.021, 1e-4);
        node.yaw(0.1F);
    }
    EXPECT_NEAR(player.velocity().x, 3, 1e-3);
    run(2);
    EXPECT_LT(glm::distance(node.position(), {5.68F, 0, 0}), 0.005);
    EXPECT_LT(glm::length(player.velocity()), 1e-3);
    EXPECT_EQ(player.ground(), floor);
    EXPECT_NEAR(heightAt(5.68F), 1.82, 0.01);
}

TEST_F(Characters, JumpOnlyFromTheGroundAndNotThroughCeilings) {
    run(0.1F);
    EXPECT_TRUE(player.jump(5));
    EXPECT_FALSE(player.jump(5));
    float top = 0;
    run(0.9F, [&] {
        top = std::max(top, node.position().y);
        EXPECT_FALSE(player.onGround());
    });
    EXPECT_NEAR(top, 25 / (2 * 9.81), 0.01);
    run(0.3F);
    EXPECT_TRUE(player.onGround());

    addBox({0, 2.5F, 0}, {3, 1, 3});
    player.jump(9);
    run(0.35F);
    EXPECT_TRUE(player.onGround());
}

TEST_F(Characters, ClimbStepsButNotTallOnes) {
    for (int step = 0; step < 4; ++step) {
        addBox({6 + step * 0.5, 0.15 + step * 0.3, 0}, {10, 0.3F, 4});
    }
    addBox({6, 1.5F, 0}, {2, 0.6F, 4});
    player.walk({2, 0, 0});
    run(4);
    EXPECT_LT(glm::distance(node.position(), {4.68F, 1.2F, 0}), 0.01);
    player.walk({-2, 0, 0});
    run(3);
    EXPECT_NEAR(node.position().y, 0, 0.005);
}

TEST_F(Characters, StandStillOnAShearedSlopeAndCannotClimbASteepOne) {
    const Node stretch = scene.add({.position = {6, 0, 0}, .scale = {2, 1, -1}});
    physics.add(scene.add({.parent = stretch, .mesh = cube, .scale = glm::vec3(4)}).roll(0.7853982F));
    player.walk({2, 0, 0});
    run(2, [&] { ASSERT_TRUE(player.onGround() || node.position().x == 0); });
    player.walk({});
    run(0.1F);
    const glm::vec3 standing = node.position();
    EXPECT_NEAR(standing.y, heightAt(standing.x, 0, {.ignore = node}), 0.05);
    EXPECT_GT(standing.y, 1);
    run(3);
    EXPECT_LT(glm::distance(node.position(), standing), 0.002);
    player.walk({-4, 0, 0});
    run(1, [&] { ASSERT_TRUE(player.onGround()); });

    stretch.setScale({1, 2, 1});
    player.teleport({}).walk({3, 0, 0});
    run(4, [&] { ASSERT_LT(node.position().y, 0.4); });
}

TEST_F(Characters, RideAPlatformThatMovesAndTurns) {
    for (const float delta : {1.0F / 30, 1.0F / 60, 1.0F / 144}) {
        const Node platform = addBox({0, 2, 0}, {6, 1, 6}, {.motion = Motion::Kinematic}).node();
        node.setRotation({1, 0, 0, 0});
        player.teleport({2, 2.5F, 0});
        run(0.2F);
        float time = 0;
        while (time < 4) {
            time += delta;
            platform.yaw(0.5F * delta).setPosition({time, 3 - std::cos(2 * time), 0});
            physics.advance(delta);
            ASSERT_TRUE(player.onGround()) << time;
            const glm::vec3 place = platform.position() + platform.rotation() * glm::vec3(2, 0.5F, 0);
            ASSERT_NEAR(node.position().y, place.y, 0.01) << time;
            ASSERT_LT(glm::distance(node.position(), place), 0.05) << time;
        }
        EXPECT_NEAR(toYawPitchRoll(node.rotation()).x, 2, 0.05);
        scene.remove(platform);
    }
}

TEST_F(Characters, PushLightCratesAndStandOnThem) {
    const Body light = addCrate({1.5F, 0.5F, 0});
    const Body heavy = addBox({-1.5F, 0.5F, 0}, glm::vec3(1), {.motion = Motion::Dynamic, .mass = 500});
    player.walk({-2, 0, 0});
    run(2);
    EXPECT_NEAR(heavy.position().x, -1.5, 0.02);
    player.walk({2, 0, 0});
    run(3);
    EXPECT_GT(light.position().x, 4.5);

    player.walk({});
    run(1);
    player.teleport(light.position() + glm::vec3(0.3F, 1, 0.2F));
    run(3);
    EXPECT_EQ(player.ground(), light);
    EXPECT_NEAR(node.position().y, 1, 0.01);
}

TEST_F(Characters, CollectTriggersAndMayBeRemoved) {
    for (int i = 1; i <= 3; ++i) {
        addBox({2 * i, 1, 0}, glm::vec3(0.3F), {.collider = Collider::Sphere, .trigger = true});
    }
    physics.add(scene.add({.parent = node, .mesh = cube, .position = {0, 0.6F, 0}}), {.layers = 2, .collidesWith = 2});
    int collected = 0;
    player.walk({4, 0, 0});
    run(2, [&] {
        for (const TriggerEvent& event : physics.triggerEvents()) {
            if (event.entered && event.other == player.body()) {
                scene.remove(event.trigger.node());
                ++collected;
            }
        }
    });
    EXPECT_EQ(collected, 3);
    scene.remove(node);
    EXPECT_FALSE(player);
    EXPECT_THAT([&] { player.jump(1); }, throwsError("stale"));
    EXPECT_EQ(physics.size(), 1);
    EXPECT_THAT([&] { physics.addCharacter(scene.add(), {.height = 0.1F}); }, throwsError("height"));
}

TEST_F(Characters, LiveInTheWorldUnderAnyParent) {
    const Node parent = addSheared({});
    scene.reparent(node, parent);
    const glm::mat3 shape = shapeOf(node);
    player.walk({1, 0, 0});
    run(2, [&] { parent.yaw(0.01F); });
    EXPECT_LT(glm::distance(node.worldPosition(), {2, 0, 0}), 0.02);
    EXPECT_LT(largestDifference(shapeOf(node), shape), 1e-4);
}

} // namespace
} // namespace twofold::test
