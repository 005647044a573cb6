#include "scene/random_scenes.hpp"

#include <twofold/scene/collapse.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shapes.hpp>

#include <gmock/gmock.h>

namespace twofold::test {
namespace {

/// All that the public interface shows of a scene.
auto stateOf(const Scene& scene) {
    const auto describe = [](Node node) {
        return std::tuple(node, node.parent(), node.name(), node.restTransform(), node.isVisible(), node.tint(),
                          node.mesh(), node.material() ? *node.material() : Material{}, node.light(), node.skin(),
                          node.extras());
    };
    std::vector<decltype(describe(Node{}))> nodes;
    std::ranges::transform(scene.nodes(), std::back_inserter(nodes), describe);
    std::vector<Clip> clips;
    std::ranges::transform(scene.clips(), std::back_inserter(clips), [](const auto& clip) { return *clip; });
    return std::tuple(nodes, scene.clips(), clips, scene.size());
}

Scene riggedScene(Dice& dice) {
    Scene scene;
    std::vector<Node> nodes{Node{}};
    for (int i = 0; i < 12; ++i) {
        nodes.push_back(addTransformed(scene, nodes[dice.below(nodes.size())], dice.transform(0.2)));
        nodes.back().setMaterial(makeMaterial()).setMesh(i % 2 == 0 ? shapes::cube() : nullptr);
    }
    nodes[1].setSkin(std::make_shared<Skin>(
        Skin{.joints = {nodes[3], nodes[7]}, .inverseBindMatrices = {glm::mat4(1), glm::mat4(1)}}));
    for (const std::size_t target : {3U, 5U}) {
        scene.addClip({.channels = {{nodes[target], Property::Position, vectorTrack({0, 1}, {{0, 0, 0}, {1, 2, 3}})}}});
    }
    return scene;
}

void makeAnyEdit(Scene& scene, Dice& dice) {
    const std::vector<Node> nodes = scene.nodes();
    const Node node = nodes.empty() ? scene.add() : nodes[dice.below(nodes.size())];
    const Node other = nodes.empty() || dice.chance(0.2) ? Node{} : nodes[dice.below(nodes.size())];
    const std::array<std::function<void()>, 9> edits{
        [&] { scene.add({.name = "new", .parent = other, .light = Light{}}); },
        [&] { scene.remove(node); },
        [&] { scene.reparent(node, other && other.isWithin(node) ? Node{} : other); },
        [&] { scene.duplicate(node); },
        [&] { collapse(scene, node); },
        [&] { node.setTransform(dice.transform(0.2).as<float>()); },
        [&] { node.setName(node.name() + "'").setVisible(!node.isVisible()).setExtras("1"); },
        [&] { node.setTint({dice.vector(), 1}).setLight({}); },
        [&] { (node.material() ? node : node.setMaterial(makeMaterial())).material()->roughness /= 2; }};
    edits.at(dice.below(edits.size()))();
}

TEST(History, AnyEditsUndoAndRedoExactly) {
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Scene scene = riggedScene(dice);
        History history(scene);
        std::vector states{stateOf(scene)};
        for (int step = 0; step < 25; ++step) {
            for (const auto& clip : scene.clips()) {
                scene.pose(*clip, dice.between(0, 1));
            }
            history.edit(std::to_string(step), [&] { makeAnyEdit(scene, dice); });
            if (history.undoName() == std::to_string(step)) {
                states.push_back(stateOf(scene));
            }
            if (dice.chance(0.15) && history.undo()) {
                states.pop_back();
            }
        }
        const auto expectState = [&](std::size_t state) {
            EXPECT_TRUE(stateOf(scene) == states[state]) << "state " << state;
            for (const Node node : scene.nodes()) {
                EXPECT_LE(gap(node.worldMatrix(), expectedWorld(node)), 1e-5);
            }
        };
        for (std::size_t state = states.size() - 1; state > 0; --state) {
            ASSERT_TRUE(history.undo());
            expectState(state - 1);
        }
        EXPECT_FALSE(history.undo());
        EXPECT_FALSE(history.isModified());
        for (std::size_t state = 1; state < states.size(); ++state) {
            ASSERT_TRUE(history.redo());
            expectState(state);
        }
    }
}

TEST(History, ADragIsOneStepAndPosingIsNone) {
    Scene scene;
    const Node node = scene.add();
    const auto clip = scene.addClip({.channels = {{node, Property::Scale, vectorTrack({0}, {{2, 2, 2}})}}});
    History history(scene);
    history.edit("Scrub", [&] { scene.pose(*clip, 0); });
    EXPECT_FALSE(history.isModified());
    for (int frame = 0; frame < 5; ++frame) {
        history.begin("Move");
        node.moveUpDown(1);
    }
    history.markSaved();
    EXPECT_EQ(history.undoName(), "Move");
    history.undo();
    EXPECT_EQ(node.transform(), Transform{});
    EXPECT_TRUE(history.isModified());
    history.edit("Other", [&] { node.yaw(1); });
    EXPECT_TRUE(history.isModified());
}

TEST(History, AFailedEditIsTakenBackAndAnOutsideOneEmptiesIt) {
    Scene scene;
    const Node node = scene.add();
    History history(scene);
    history.edit("Turn", [&] { node.yaw(1); });
    const auto removeTwice = [&] {
        scene.remove(node);
        scene.remove(node);
    };
    EXPECT_THROW(history.edit("Remove", removeTwice), Error);
    EXPECT_TRUE(node);
    EXPECT_EQ(history.undoName(), "Turn");
    scene.add();
    EXPECT_FALSE(history.undo());
}

TEST(Duplicate, HasItsOwnJointsAndMovesWithTheSameClip) {
    Scene scene;
    const Node rig = scene.add({.name = "rig"});
    const Node joint = scene.add({.parent = rig});
    rig.setSkin(std::make_shared<Skin>(Skin{.joints = {joint}, .inverseBindMatrices = {glm::mat4(1)}}));
    const auto clip = scene.addClip({.channels = {{joint, Property::Position, vectorTrack({0}, {{0, 3, 0}})}}});
    scene.pose(*clip, 0);
    const Node copy = scene.duplicate(rig);
    EXPECT_EQ(copy.name(), "rig");
    EXPECT_THAT(copy.skin()->joints, testing::ElementsAre(copy.firstChild()));
    EXPECT_EQ(copy.firstChild().position().y, 0);
    scene.pose(*clip, 0);
    EXPECT_EQ(copy.firstChild().position().y, 3);
}

} // namespace
} // namespace twofold::test
