#include "support/geometry.hpp"

#include <twofold/scene/animation/ik.hpp>
#include <twofold/scene/scene.hpp>

#include <gmock/gmock.h>

namespace twofold::test {
namespace {

struct Ik : testing::Test {
    /// Stretches, shears and often mirrors the space that the limb is in.
    void distort() {
        top.setTransform(dice.transform(0.7).as<float>());
        body.setTransform(dice.transform(0.7).as<float>());
    }
    void shuffle() {
        hip.setRotation(glm::quat(dice.rotation()));
        knee.setRotation(glm::quat(dice.rotation()));
    }
    static glm::dvec3 direction(const glm::vec3& vector) { return glm::normalize(glm::dvec3(vector)); }

    Dice dice{7};
    Scene scene;
    Node top = scene.add();
    Node body = scene.add({.parent = top});
    Node hip = scene.add({.parent = body});
    Node knee = scene.add({.parent = hip, .position = {0, -4, 0}});
    Node foot = scene.add({.name = "foot", .parent = knee, .position = {0, -3, 0}});
};

TEST_F(Ik, BendsAStraightLimbTowardsThePole) {
    EXPECT_TRUE(solveTwoBoneIk(foot, {0, -5, 0}, {.pole = glm::vec3(0, 0, 9)}));
    EXPECT_TRUE(isNear(knee.worldPosition(), {0, -3.2, 2.4}));
    EXPECT_TRUE(isNear(hip.worldMatrix()[0], {1, 0, 0})); // it has not twisted
    EXPECT_EQ(hip.restTransform(), Transform());
}

TEST_F(Ik, FindsAPoseAgainUnderAnyParent) {
    for (int trial = 0; trial < 200; ++trial) {
        distort();
        knee.setScale(glm::exp(dice.vector(-0.5, 0.5)));
        shuffle();
        const glm::vec3 target = foot.worldPosition();
        const glm::vec3 pole = knee.worldPosition();
        shuffle();
        EXPECT_TRUE(solveTwoBoneIk(foot, target, {.pole = pole}));
        EXPECT_TRUE(isNear(foot.worldPosition(), target, 1e-4));
        EXPECT_TRUE(isNear(knee.worldPosition(), pole, 1e-3));
    }
}

TEST_F(Ik, ReachesWithAnUnevenlyScaledThighAndATwistJoint) {
    const Node twist = scene.add({.parent = knee, .position = {0, -1, 0}}).yaw(1);
    scene.setParent(foot, twist);
    hip.setScale({0.7F, 1.2F, -1});
    for (int trial = 0; trial < 100; ++trial) {
        distort();
        shuffle();
        const glm::vec3 target = body.worldMatrix() * glm::vec4(direction(dice.vector()) * dice.between(1, 9), 1);
        EXPECT_TRUE(solveTwoBoneIk(foot, target, {.middle = knee}));
        EXPECT_TRUE(isNear(foot.worldPosition(), target, 1e-4));
    }
}

TEST_F(Ik, PointsAtWhatIsOutOfReachAsFarAsItsWeightSays) {
    EXPECT_FALSE(solveTwoBoneIk(foot, {100, 0, 0}, {.weight = 1.0F / 3}));
    EXPECT_TRUE(isNear(foot.worldPosition(), {3.5, -3.5 * std::sqrt(3), 0}));
    EXPECT_FALSE(solveTwoBoneIk(foot, {0, 0, 0}));
    EXPECT_NEAR(glm::length(foot.worldPosition()), 1, 1e-5);
}

TEST_F(Ik, LooksExactlyUnderAnyParent) {
    for (int trial = 0; trial < 200; ++trial) {
        distort();
        hip.setTransform(dice.transform().as<float>());
        const glm::vec3 forward(1, 0, 2);
        const glm::vec3 gaze = direction(dice.vector());
        lookAt(hip, hip.worldPosition() + gaze * 10.0F, {.forward = forward, .worldUp = glm::vec3(0, 1, 0)});
        const glm::mat3 axes(hip.worldMatrix());
        EXPECT_TRUE(isNear(direction(axes * forward), gaze));
        EXPECT_TRUE(isNear(direction(glm::cross(gaze, axes[1])), direction(glm::cross(gaze, {0, 1, 0})), 1e-4));
    }
}

TEST_F(Ik, LooksBehindByYawingNoFurtherThanItsLimit) {
    lookAt(hip, {0, 0, -5}, {.maxAngle = 1});
    EXPECT_TRUE(isNear(hip.worldMatrix()[1], {0, 1, 0}));
    EXPECT_NEAR(hip.worldMatrix()[2].z, std::cos(1), 1e-5);
}

TEST_F(Ik, RefusesWhatItCannotSolve) {
    using testing::HasSubstr;
    EXPECT_THAT(errorOf([&] { solveTwoBoneIk(body, {1, 0, 0}); }), HasSubstr("needs a middle joint"));
    EXPECT_THAT(errorOf([&] { solveTwoBoneIk(knee, {1, 0, 0}); }), HasSubstr("no length"));
    EXPECT_THAT(errorOf([&] { solveTwoBoneIk(foot, {NAN, 0, 0}); }), HasSubstr("not finite"));
    body.setScale({1, 0, 1});
    EXPECT_THAT(errorOf([&] { lookAt(hip, {1, 0, 0}); }), HasSubstr("scaled flat"));
    EXPECT_EQ(hip.transform(), Transform());
}

} // namespace
} // namespace twofold::test
