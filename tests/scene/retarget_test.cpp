#include "support/geometry.hpp"

#include <twofold/scene/animation/retarget.hpp>

#include <gmock/gmock.h>

namespace twofold::test {
namespace {

struct Retargeting : testing::Test {
    Retargeting() {
        ModelClip clip{.name = "dance"};
        // The upper arm, which is node 3, has no keys.
        for (const NodeIndex joint : {1U, 2U, 4U, 6U}) {
            std::vector<float> keys;
            for (int key = 0; key < 2; ++key) {
                const glm::quat turn(dice.rotation());
                keys.insert(keys.end(), {turn.x, turn.y, turn.z, turn.w});
            }
            clip.channels.push_back({joint, Property::Rotation, std::make_shared<const Track>(Track({0, 1}, keys))});
        }
        const Track travel({0, 1}, {0, 0, 0, 0, 1, 0, 5, 0, 0, 0, 3, 0, 1, 1, 2, 0, 0, 0}, Interpolation::Cubic);
        clip.channels.push_back({1, Property::Position, std::make_shared<const Track>(travel)});
        clip.channels.push_back({4, Property::Scale, std::make_shared<const Track>(Track({0}, {2, 2, 2}))});
        source.clips.push_back(clip);
    }

    static Model skeleton() {
        return {.nodes = {{.name = "root", .children = {1}},
                          {.name = "rig:hips", .children = {2, 6}, .transform = {.position = {0, 1, 0}}},
                          {.name = "spine", .children = {3}, .transform = {.position = {0, 0.3, 0}}},
                          {.name = "arm", .children = {4}, .transform = {.position = {0.2, 0.3, 0}}},
                          {.name = "forearm", .children = {5}, .transform = {.position = {0.3, 0, 0}}},
                          {.name = "hand", .transform = {.position = {0.3, 0, 0}}},
                          {.name = "leg", .children = {7}, .transform = {.position = {-0.1, 0, 0}}},
                          {.name = "foot", .transform = {.position = {0, -1, 0}}}}};
    }

    /// Gives each joint random axes, and leaves it where it is.
    void scrambleAxes(Model& model) {
        for (ModelNode& node : model.nodes) {
            const glm::dquat axes = dice.rotation();
            node.transform.rotation *= axes;
            for (const NodeIndex child : node.children) {
                DTransform& local = model.nodes[child].transform;
                local = {glm::conjugate(axes) * local.position, glm::conjugate(axes) * local.rotation};
            }
        }
    }

    static glm::dvec3 posed(const Model& model, NodeIndex joint) {
        return model.worldMatrices(Moment{0, 0.4})[joint][3];
    }

    Dice dice{11};
    Model source = skeleton();
    Model target = skeleton();
};

TEST_F(Retargeting, OtherAxesUnitsAndFacingGiveTheSameMotion) {
    target.nodes[0].transform = {.rotation = {0, 0, 1, 0}, .scale = glm::dvec3(3)};
    target.nodes[1].name = "hips";
    target.nodes[6].name = "thigh";
    scrambleAxes(target);
    target.clips.push_back(retarget(source, "dance", target, {.names = {{"leg", "thigh"}}}));
    for (NodeIndex joint = 0; joint < 8; ++joint) {
        EXPECT_TRUE(isNear(posed(target, joint), posed(source, joint) * glm::dvec3(-3, 3, -3))) << joint;
    }
}

TEST_F(Retargeting, ALongArmInAnAPoseKeepsItsLengthAndPointsAsTheSourcesDoes) {
    target.nodes[4].transform.position = {0.4, -0.3, 0};
    target.nodes[5].transform.position = {0.3, -0.4, 0};
    scrambleAxes(target);
    target.clips.push_back(retarget(source, "dance", target));
    for (const NodeIndex joint : {4U, 5U}) {
        EXPECT_TRUE(isNear(posed(target, joint) - posed(target, joint - 1),
                           (posed(source, joint) - posed(source, joint - 1)) * (0.5 / 0.3)));
    }

    target.clips[0] = retarget(source, "dance", target, {.alignLimbs = false});
    const glm::dmat3 spine(source.worldMatrices(Moment{0, 0.4})[2]);
    EXPECT_TRUE(isNear(posed(target, 4) - posed(target, 3), spine * glm::dvec3(0.4, -0.3, 0)));
}

TEST_F(Retargeting, APairOfNamesNeedsNoPrefixAndComesBeforeEqualNames) {
    target.nodes[0].name = "armature";
    target.nodes[1].name = "root";
    target.clips.push_back(retarget(source, "dance", target, {.names = {{"hips", "root"}}}));
    EXPECT_TRUE(isNear(posed(target, 5), posed(source, 5)));
}

TEST_F(Retargeting, NamesAMisspeltJoint) {
    EXPECT_THAT(errorOf([&] { return retarget(source, "dance", target, {.names = {{"lag", "leg"}}}); }),
                testing::HasSubstr("the source has no joint \"lag\""));
    EXPECT_THAT(errorOf([&] { return retarget(source, "dance", target, {.names = {{"leg", "lag"}}}); }),
                testing::HasSubstr("the target has no joint \"lag\""));
}

TEST_F(Retargeting, RefusesAModelWithOtherNames) {
    EXPECT_THAT(errorOf([&] { return retarget(source, "dance", {.nodes = {{.name = "wheel"}}}); }),
                testing::HasSubstr("moves no joint"));
}

} // namespace
} // namespace twofold::test
