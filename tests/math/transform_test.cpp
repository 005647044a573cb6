#include "support/geometry.hpp"

#include <twofold/math/bounds.hpp>
#include <twofold/math/color.hpp>
#include <twofold/math/two_level.hpp>
#include <twofold/math/world_position_and_orientation.hpp>

#include <rapidcheck.h>

namespace twofold::test {
namespace {

const auto quarterTurn = glm::half_pi<float>();

glm::dmat4 shearedMatrix(Dice& dice) {
    return expectedMatrix(dice.transform()) * expectedMatrix(dice.transform());
}

TEST(Transform, HoldsAnyAffineMatrix) {
    rc::detail::TestParams seeded;
    seeded.seed = 1;
    seeded.maxSuccess = 500;
    const auto holds = [] {
        // Small whole numbers are often singular or have equal scales, and a failure shrinks to a readable one.
        const auto entries = *rc::gen::container<std::array<int, 12>>(rc::gen::inRange(-4, 5));
        glm::mat4 matrix(1);
        for (int i = 0; i < 12; ++i) {
            matrix[i / 3][i % 3] = static_cast<float>(entries[static_cast<std::size_t>(i)]);
        }
        RC_ASSERT(gap(expectedMatrix(Transform::fromMatrix(matrix)), matrix) <= 1e-6);
        RC_ASSERT(gap(expectedMatrix(DTransform::fromMatrix(matrix)), matrix) <= 1e-12);
        const DTwoLevel levels = twoLevel(glm::dmat4(matrix));
        RC_ASSERT(gap(expectedMatrix(levels.outer) * expectedMatrix(levels.inner), matrix) <= 1e-12);
    };
    const rc::detail::TestResult result = rc::detail::checkTestable(holds, rc::detail::TestMetadata{}, seeded);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

TEST(Transform, APlainOneComesBackPlainWithItsSigns) {
    Dice dice(3);
    for (int i = 0; i < 500; ++i) {
        Transform plain = dice.transform(2).as<float>();
        plain.scale *= glm::sign(dice.vector());
        const Transform back = Transform::fromMatrix(plain.matrix(), plain);
        ASSERT_TRUE(back.isPlain());
        ASSERT_TRUE(isNear(back.scale / plain.scale, glm::vec3(1), 1e-6));
        ASSERT_NEAR(glm::dot(back.rotation, plain.rotation), 1, 1e-6);
        ASSERT_FALSE(twoLevel(plain.matrix()).needsInner());
    }
}

TEST(Transform, RefusesAProjection) {
    EXPECT_THROW(static_cast<void>(Transform::fromMatrix(glm::perspective(1.0F, 1.0F, 1.0F, 2.0F))), Error);
}

TEST(Transform, InterpolationDoesNotDependOnWhichAxesNameAStretch) {
    const Transform from{.scale = {3, 1, 1}};
    const Transform sameOtherwise{.scale = {1, 3, 1},
                                  .scaleOrientation = glm::angleAxis(quarterTurn, glm::vec3(0, 0, 1))};
    EXPECT_LE(gap(interpolate(from, sameOtherwise, 0.4F).matrix(), from.matrix()), 1e-6);

    const Transform to{
        {2, 0, 0}, glm::angleAxis(1.0F, glm::vec3(0, 1, 0)), {1, 3, 1}, glm::angleAxis(0.6F, glm::vec3(1, 0, 0))};
    const glm::dmat4 stretch = expectedMatrix(Transform{.scale = to.scale, .scaleOrientation = to.scaleOrientation});
    const glm::dmat4 halfway = expectedMatrix(Transform{{1, 0, 0}, glm::angleAxis(0.5F, glm::vec3(0, 1, 0))}) *
                               ((expectedMatrix(from) + stretch) / 2.0);
    EXPECT_LE(gap(interpolate(from, to, 0.5F).matrix(), halfway), 1e-6);
}

TEST(Transform, AnglesAreYawPitchRollAndPassNinetyDegrees) {
    EXPECT_TRUE(isNear(fromYawPitchRoll({quarterTurn, quarterTurn / 2, 0}) * glm::vec3(0, 0, 1),
                       {std::sqrt(0.5), -std::sqrt(0.5), 0}));
    glm::vec3 angles(0.3F, 0, -0.7F);
    for (int degrees = 0; degrees <= 400; degrees += 5) {
        const glm::vec3 wanted(0.3F, glm::radians(static_cast<float>(degrees)), -0.7F);
        angles = toYawPitchRoll(fromYawPitchRoll(wanted), angles);
        ASSERT_TRUE(isNear(angles, wanted, 1e-4)) << degrees;
    }
}

TEST(TwoLevel, NeverSwapsAnAxisOrASignBetweenFrames) {
    TwoLevel levels;
    for (int frame = 0; frame < 2000; ++frame) {
        const glm::dmat4 world = expectedMatrix(DTransform{.scale = {2, 1, 0.6}}) *
                                 glm::mat4_cast(glm::angleAxis(frame * 0.01, glm::normalize(glm::dvec3(1, 2, 3))));
        const TwoLevel next = twoLevel(glm::mat4(world), levels);
        ASSERT_LE(gap(next.matrix(), world), 2e-6);
        ASSERT_GT(glm::dot(next.inner.rotation, levels.inner.rotation), 0.999);
        ASSERT_TRUE(isNear(next.outer.scale, {2, 1, 0.6}));
        levels = next;
    }
}

TEST(TwoLevel, ThePhysicsPoseIsARigidBodyAndAMeshScale) {
    Dice dice(4);
    for (int i = 0; i < 200; ++i) {
        const glm::mat4 world(shearedMatrix(dice));
        const PhysicsPose pose = physicsPose(world);
        const glm::vec3 p(dice.vector());
        const glm::vec3 scaled = glm::inverse(pose.scaleRotation) * (pose.scale * (pose.scaleRotation * p));
        ASSERT_TRUE(isNear(pose.position + pose.rotation * scaled, glm::vec3(world * glm::vec4(p, 1))));
    }
}

TEST(TwoLevel, NothingNearbyBeatsTheNearestTrs) {
    Dice dice(5);
    for (int i = 0; i < 50; ++i) {
        const glm::mat4 world(shearedMatrix(dice));
        const auto errorOfTrs = [&](const DTransform& guess) {
            return gap(glm::dmat3(expectedMatrix(guess)), glm::mat3(world));
        };
        const NearestTrs nearest = nearestTrs(world);
        ASSERT_TRUE(nearest.transform.isPlain());
        ASSERT_NEAR(nearest.error, errorOfTrs(nearest.transform.as<double>()), 1e-6);
        ASSERT_LE(nearest.error, errorOfTrs(lossyTrs(world)) + 1e-6);
        for (int attempt = 0; attempt < 40; ++attempt) {
            DTransform other = nearest.transform.as<double>();
            other.rotation *= glm::dquat(1, dice.vector() * 0.01);
            other.scale += dice.vector() * 0.01;
            ASSERT_GE(errorOfTrs(other), nearest.error - 1e-6);
        }
    }
    EXPECT_LE(nearestTrs(expectedMatrix(dice.transform())).error, 1e-6);
}

TEST(Bounds, ASphereGrowsByTheLargestSingularValue) {
    // All three columns have length 1 and point the same way.
    const glm::mat4 squashed(glm::mat3(1, 0, 0, 1, 0, 0, 1, 0, 0));
    EXPECT_NEAR((Sphere{.radius = 2}.transformed(squashed).radius), 2 * std::sqrt(3.0), 1e-6);
    EXPECT_TRUE(Bounds{}.transformed(squashed).empty());
}

TEST(Color, SrgbMatchesTheStandardsValues) {
    EXPECT_TRUE(isNear(glm::vec3(srgb(0.5F, 0.02F, 1)), {0.214041, 0.001548, 1}, 1e-6));
    EXPECT_TRUE(isNear(glm::vec3(toSrgb({0.214041, 0.001548, 1, 1})), {0.5, 0.02, 1}));
}

TEST(WorldPositionAndOrientation, StraightensItsInputs) {
    const WorldPositionAndOrientation pose({1, 2, 3}, {5, 0, 0}, {3, 2, 0});
    EXPECT_EQ(pose.modelToWorldMatrix(), glm::mat4(0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 2, 3, 1));
    EXPECT_LE(gap(pose.worldToModelMatrix(), glm::inverse(pose.modelToWorldMatrix())), 1e-7);
    EXPECT_THROW(WorldPositionAndOrientation({}, {0, 0, 0}, {0, 1, 0}), Error);
    EXPECT_THROW(WorldPositionAndOrientation({}, {0, -2, 0}, {0, 1, 0}), Error);
}

TEST(WorldPositionAndOrientation, TurnsByTheRightHandRuleAboutItsOwnAxes) {
    using Pose = WorldPositionAndOrientation;
    EXPECT_TRUE(isNear(Pose().yaw(quarterTurn).forwardDirection(), {1, 0, 0}));
    EXPECT_TRUE(isNear(Pose().pitch(quarterTurn).forwardDirection(), {0, -1, 0}));
    EXPECT_TRUE(isNear(Pose().roll(quarterTurn).rightDirection(), {0, 1, 0}));
    EXPECT_TRUE(isNear(Pose().yaw(quarterTurn).pitch(quarterTurn).upDirection(), {1, 0, 0}));
    EXPECT_TRUE(
        isNear(Pose().yaw(quarterTurn).moveForwardBack(2).moveRightLeft(3).moveUpDown(4).position(), {2, 4, -3}));
    EXPECT_THROW(Pose().yaw(std::nanf("")), Error);
}

TEST(WorldPositionAndOrientation, StaysOrthonormalAfterAMillionTurns) {
    WorldPositionAndOrientation pose;
    for (int i = 0; i < 333'334; ++i) {
        pose.yaw(0.013F).pitch(-0.31F).roll(1.7F);
    }
    const glm::mat3 axes(pose.modelToWorldMatrix());
    EXPECT_LE(gap(glm::transpose(axes) * axes, glm::mat3(1)), 3e-7);
}

} // namespace
} // namespace twofold::test
