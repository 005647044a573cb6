#include "physics/physics_test.hpp"

namespace twofold::test {
namespace {

using Joints = PhysicsTest;

TEST_F(Joints, AFixedJointHoldsUntilItOrABodyGoes) {
    const Body a = addCrate({0, 0, 0});
    const Body b = addCrate({0.5F, 0, 0});
    const Joint between = physics.addFixedJoint(b, a);
    const Joint toWorld = physics.addFixedJoint(a);
    run(2);
    EXPECT_LT(glm::distance(b.position(), {0.5F, 0, 0}), 0.005);
    physics.removeJoint(toWorld);
    run(1);
    EXPECT_FALSE(toWorld);
    EXPECT_LT(b.position().y, -4);
    EXPECT_NEAR(glm::distance(a.position(), b.position()), 0.5, 0.005);
    scene.remove(a.node());
    EXPECT_FALSE(between);
    run(0.1F);
}

TEST_F(Joints, AHingeTurnsAboutItsAxisToItsLimit) {
    const Body door = addCrate({1, 0, 0});
    physics.addHingeJoint(door, {}, {.anchor = glm::vec3(0), .axis = {0, 0, 2}, .minAngle = -0.5F, .maxAngle = 0.1F});
    const Body wheel = addCrate({5, 0, 0});
    physics.addHingeJoint(wheel, {}, {.motorSpeed = 2, .motorTorque = 50});
    run(2);
    EXPECT_LT(glm::distance(door.position(), {std::cos(0.5F), -std::sin(0.5F), 0}), 0.01);
    EXPECT_LT(glm::distance(wheel.angularVelocity(), {0, 2, 0}), 0.01);
}

TEST_F(Joints, ARodKeepsItsLengthAndARopeGoesSlack) {
    const Body bob = addCrate({2, 0, 0});
    physics.addDistanceJoint(bob);
    const Body hook = addBox({9, 0, 0}, glm::vec3(0.1F));
    const Body load = addCrate({9, -1, 0});
    physics.addDistanceJoint(load, hook, {.minDistance = 0.0F, .maxDistance = 3.0F});
    run(2, [&] { ASSERT_NEAR(glm::length(bob.position()), 2, 0.01); });
    EXPECT_NEAR(load.position().y, -3, 0.01);

    EXPECT_THAT([&] { physics.addFixedJoint(hook); }, throwsError("at least one is dynamic"));
    EXPECT_THAT([&] { physics.addFixedJoint(bob, bob); }, throwsError("two different bodies"));
    EXPECT_THAT([&] { physics.addHingeJoint(bob, {}, {.axis = {}}); }, throwsError("axis is zero"));
}

} // namespace
} // namespace twofold::test
