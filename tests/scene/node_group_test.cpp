#include "scene/random_scenes.hpp"

#include <twofold/scene/collapse.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/scene/node_group.hpp>

#include <gmock/gmock.h>

namespace twofold::test {
namespace {

std::vector<Node> addRoots(Scene& scene, std::size_t count) {
    std::vector<Node> nodes(count);
    std::ranges::generate(nodes, [&] { return scene.add(); });
    return nodes;
}

void expectEachTakesItsValue(NodeGroup& group, Dice& dice) {
    std::vector<glm::vec3> positions(group.size());
    std::vector<glm::quat> rotations(group.size());
    std::ranges::generate(positions, [&] { return glm::vec3(dice.vector()); });
    std::ranges::generate(rotations, [&] { return glm::quat(dice.rotation()); });
    group.setPositions(positions);
    group.setRotations(rotations);
    for (std::size_t i = 0; i < group.size(); ++i) {
        const Node node = group.nodes()[i];
        ASSERT_EQ(node.transform(), (Transform{positions[i], rotations[i]})) << i;
        ASSERT_LE(gap(node.worldMatrix(), expectedWorld(node)), 1e-5) << i;
    }
}

TEST(NodeGroup, FollowsItsNodesWhereverTheSceneMovesThem) {
    Dice dice(3);
    Scene scene;
    const std::vector<Node> earlier = addRoots(scene, 200);
    NodeGroup group(addRoots(scene, 37));
    expectEachTakesItsValue(group, dice);

    for (const Node node : earlier) {
        scene.remove(node);
    }
    expectEachTakesItsValue(group, dice);

    // A node under a later one changes its place only at the next update.
    scene.setParent(group.nodes()[3], scene.add());
    expectEachTakesItsValue(group, dice);
    scene.update();
    expectEachTakesItsValue(group, dice);
}

TEST(NodeGroup, OutlivesUndoAndACollapse) {
    Dice dice(4);
    Scene scene;
    const Node first = scene.add();
    NodeGroup group(addRoots(scene, 37));
    scene.add({.parent = first});
    History history(scene);
    history.edit("add", [&] { scene.add(); });
    expectEachTakesItsValue(group, dice);
    history.undo();
    expectEachTakesItsValue(group, dice);

    history.edit("clear", [&] { scene.clear(); });
    EXPECT_THROW(group.setPositions(std::vector(group.size(), glm::vec3(0))), Error);
    history.undo();
    expectEachTakesItsValue(group, dice);

    for (const Node node : group.nodes()) {
        scene.setParent(node.setUserId(1), first);
    }
    collapse(scene);
    expectEachTakesItsValue(group, dice);
}

TEST(NodeGroup, AFailureChangesNothing) {
    Scene scene;
    NodeGroup group(addRoots(scene, 21));
    const std::vector<glm::vec3> positions(21, glm::vec3(1));
    group.setPositions(std::vector(21, glm::vec3(0)));
    for (std::size_t bad = 0; bad < positions.size(); ++bad) {
        std::vector<glm::vec3> spoilt = positions;
        spoilt[bad].z = HUGE_VALF;
        EXPECT_THROW(group.setPositions(spoilt), Error);
        std::vector<glm::quat> rotations(21, glm::quat(0, 1, 0, 0));
        rotations[bad].x = 0;
        EXPECT_THROW(group.setRotations(rotations), Error);
    }
    EXPECT_EQ(errorOf([&] { group.setPositions(std::span(positions).first(2)); }), "21 nodes were given 2 values");

    scene.remove(group.nodes()[7]);
    const Node successor = scene.add();
    EXPECT_THAT(errorOf([&] { group.setPositions(positions); }), testing::HasSubstr("stale"));
    EXPECT_EQ(group.nodes()[0].transform(), Transform{});
    EXPECT_EQ(successor.transform(), Transform{});
}

} // namespace
} // namespace twofold::test
