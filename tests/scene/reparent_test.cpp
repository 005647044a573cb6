#include "scene/random_scenes.hpp"

#include <gmock/gmock.h>

namespace twofold::test {
namespace {

/// A sheared parent whose condition number is `condition`.
Node addStretchedParent(Scene& scene, Dice& dice, double size, double condition) {
    const DTransform stretch{dice.vector() * size, dice.rotation(),
                             glm::dvec3(1, std::sqrt(condition), condition) * size};
    return addTransformed(scene, addTransformed(scene, {}, stretch), {.rotation = dice.rotation()});
}

TEST(Reparent, KeepsTheWorldMatrixHoweverLargeOrSmallTheParent) {
    Dice dice(21);
    for (int i = 0; i < 1000; ++i) {
        Scene scene;
        const double condition = std::pow(10, dice.between(0, 4.9));
        const Node parent = addStretchedParent(scene, dice, std::pow(10, dice.between(-12, 12)), condition);
        const Node node = addTransformed(scene, addTransformed(scene, {}, dice.transform()), dice.transform());
        const glm::dmat4 before = expectedWorld(node);
        scene.reparent(node, parent);
        ASSERT_EQ(node.parent(), parent);
        const glm::dmat4 after = expectedWorld(node);
        ASSERT_LE(gap(glm::dmat3(after), glm::dmat3(before)), 1e-6 * condition) << i;
        // A float position is only as fine as the distance to the parent allows.
        const double distance = glm::distance(before[3], expectedWorld(parent)[3]);
        ASSERT_LE(glm::distance(after[3], before[3]), 1e-6 * condition * distance) << i;
    }
}

TEST(Reparent, RoundTripsNeitherDriftNorAddNodes) {
    Dice dice(22);
    Scene scene;
    const Node home = addStretchedParent(scene, dice, 1, 3);
    const Node away = addStretchedParent(scene, dice, 0.01, 1000);
    const Node node = addTransformed(scene, home, dice.transform());
    const Transform first = node.transform();
    for (int i = 0; i < 1000; ++i) {
        scene.reparent(node, away);
        scene.reparent(node, {});
        scene.reparent(node, home);
    }
    EXPECT_TRUE(node.transform().isPlain());
    EXPECT_LE(gap(node.localMatrix(), first.matrix()), 2e-7);
    EXPECT_EQ(scene.size(), 5);
}

TEST(Reparent, RefusesACycleOrAFlatParentAndChangesNothing) {
    Scene scene;
    const Node node = scene.add({.name = "arm", .position = {1, 2, 3}});
    const Node child = scene.add({.name = "hand", .parent = node});
    const Node flat = scene.add({.name = "card", .scale = {1, 1, 9e-6}});
    const std::uint64_t revision = scene.structureRevision();
    EXPECT_EQ(errorOf([&] { scene.reparent(node, child); }),
              R"(node "arm" cannot go under node "hand", which is in its own subtree)");
    EXPECT_THROW(scene.reparent(child, child), Error);
    EXPECT_THAT(errorOf([&] { scene.reparent(node, flat); }), testing::StartsWith(R"(node "card" is scaled flat)"));
    EXPECT_EQ(scene.structureRevision(), revision);
    EXPECT_EQ(node.transform(), (Transform{.position = {1, 2, 3}}));
}

TEST(Reparent, AnAnimatedNodeKeepsItsWorldMotionUnderOneOffsetNode) {
    Dice dice(23);
    Scene scene;
    const std::array parents{addStretchedParent(scene, dice, 1, 2), addStretchedParent(scene, dice, 3, 4), Node{}};
    const Node node = addTransformed(scene, parents[0], dice.transform());
    const auto clip = scene.addClip(
        {.channels = {{node, Property::Rotation,
                       rotationTrack({0, 1}, {glm::quat(dice.rotation()), glm::quat(dice.rotation())})}}});
    scene.pose(*clip, 0.7);
    const glm::mat4 before = node.worldMatrix();
    for (std::size_t move = 1; move < 10; ++move) {
        scene.pose(*clip, 0.1);
        scene.reparent(node, parents[move % 3]);
        scene.pose(*clip, 0.7);
        EXPECT_LE(gap(node.worldMatrix(), before), 4e-6);
        EXPECT_EQ(node.parent().parent(), parents[move % 3]);
        EXPECT_EQ(scene.size(), 6);
    }
}

} // namespace
} // namespace twofold::test
