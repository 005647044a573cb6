#include <twofold/app/camera_controls.hpp>
#include <twofold/scene/shapes.hpp>

#include <gtest/gtest.h>

#include <random>

namespace twofold {
namespace {

struct FollowCamera : testing::Test {
    FollowCamera() { scene.add({.parent = hero, .mesh = shapes::cube(), .position = {0, 1, 1}}); }

    glm::vec3 step() {
        control.update(camera, scene, frame);
        return camera.position();
    }

    Scene scene;
    Node hero = scene.add();
    FollowControl control{.target = hero, .pitch = 0};
    Camera camera;
    Frame frame{.delta = 0.1F};
};

TEST_F(FollowCamera, JumpsInFrontOfAWallAndEasesBack) {
    EXPECT_EQ(step(), glm::vec3(0, 1, 6));
    const Node wall = scene.add({.mesh = shapes::cube(), .position = {0, 0, 3.5F}, .scale = {20, 20, 1}});
    EXPECT_NEAR(step().z, 2.75F, 1e-4F);
    EXPECT_NEAR(step().z, 2.75F, 1e-4F);
    scene.remove(wall);
    EXPECT_NEAR(step().z, 6 - 3.25F * std::exp(-0.5F), 1e-4F);
    scene.remove(hero);
    const glm::vec3 last = camera.position();
    EXPECT_EQ(step(), last);
}

TEST_F(FollowCamera, ZoomingInLeavesItAtAWallThatIsCloserStill) {
    scene.add({.mesh = shapes::cube(), .position = {0, 0, 2.5F}, .scale = {20, 20, 1}});
    EXPECT_NEAR(step().z, 1.75F, 1e-4F);
    frame.input.addScroll({0, 6});
    EXPECT_NEAR(step().z, 1.75F, 1e-4F);
    EXPECT_NEAR(step().z, control.minDistance, 1e-4F);
}

TEST_F(FollowCamera, GoesOnOnceABadNumberIsMended) {
    control.distance = NAN;
    EXPECT_THROW(step(), Error);
    control.distance = 4;
    EXPECT_EQ(step(), glm::vec3(0, 1, 4));
}

TEST_F(FollowCamera, StaysItsRadiusInsideARoomFromEveryAngle) {
    const Node room = scene.add({.mesh = shapes::cube(), .scale = {8, 5, 6}}).yaw(0.4F);
    const glm::vec3 half(4, 2.5F, 3);
    std::mt19937 random(2);
    std::uniform_real_distribution<float> share(-1, 1);
    control.offset = glm::vec3(0);
    for (int i = 0; i < 500; ++i) {
        hero.setPosition(room.rotation() * ((half - 0.35F) * glm::vec3{share(random), share(random), share(random)}));
        control.yaw = 4 * share(random);
        control.pitch = share(random);
        control.currentDistance.reset();
        const glm::vec3 gap = half - glm::abs(glm::inverse(room.rotation()) * step());
        ASSERT_GT(std::min({gap.x, gap.y, gap.z}), control.radius - 0.01F) << i;
    }
}

TEST_F(FollowCamera, KeepsItsNearPlaneWithinItsRadiusInALargeLevel) {
    CameraControls controls{.mode = ControlMode::Follow};
    controls.frame(camera, {glm::vec3(-200), glm::vec3(200)});
    controls.update(camera, frame);
    EXPECT_LT(camera.nearPlane(), controls.follow.radius / 2);
}

TEST_F(FollowCamera, ASweepReplacesTheRays) {
    control.sweep = [](const Ray& ray, float radius) { return RayHit{.distance = ray.origin.y + radius}; };
    EXPECT_EQ(step(), glm::vec3(0, 1, 1.25F));
}

TEST_F(FollowCamera, TheStickAndACapturedMouseTurnItAndSteeringFollows) {
    frame.input.moveCursor(glm::vec2(0));
    frame.input.moveCursor(glm::vec2(72, 72));
    EXPECT_EQ(step(), glm::vec3(0, 1, 6));
    frame.cursorCaptured = true;
    frame.input.setStick(GamepadSide::Right, {1, 0});
    step();
    EXPECT_NEAR(std::atan2(camera.forwardDirection().x, -camera.forwardDirection().z), 0.6F, 1e-5F);
    EXPECT_NEAR(std::asin(camera.forwardDirection().y), -0.3F, 1e-5F);
    EXPECT_NEAR(glm::distance(control.toWorld({1, 0}), camera.rightDirection()), 0, 1e-6F);
    const glm::vec3 level = glm::normalize(camera.forwardDirection() * glm::vec3(1, 0, 1));
    EXPECT_NEAR(glm::distance(control.toWorld({0, 0.5F}), level / 2.0F), 0, 1e-6F);
}

} // namespace
} // namespace twofold
