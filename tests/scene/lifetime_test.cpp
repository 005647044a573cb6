#include "support/geometry.hpp"

#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/scene/node_group.hpp>
#include <twofold/scene/shapes.hpp>

#include <gmock/gmock.h>

namespace twofold::test {
namespace {

/// Takes the node from x = 0 to x = 4 in a second.
Clip slideOf(Node node) {
    return {.channels = {{node, Property::Position,
                          std::make_shared<Track>(std::vector{0.0F, 1.0F}, std::vector<float>{0, 0, 0, 4, 0, 0})}}};
}

TEST(Lifetime, AssigningAnEmptySceneMakesHandlesStaleAndFreesWhatTheyHad) {
    Scene scene;
    const std::weak_ptr<Mesh> mesh = scene.add({.mesh = shapes::cube()}).mesh();
    const Node old = scene.add();
    NodeGroup group({old});
    const std::uint64_t revision = scene.structureRevision();

    scene = Scene{};
    EXPECT_FALSE(old);
    EXPECT_TRUE(mesh.expired());
    EXPECT_EQ(scene.size(), 0U);
    EXPECT_NE(scene.structureRevision(), revision);
    scene.add();
    EXPECT_TRUE(scene.add());
    EXPECT_FALSE(old);
    EXPECT_THAT(errorOf([&] { old.yaw(1); }), testing::HasSubstr("stale"));
    EXPECT_THROW(group.setPositions(std::vector{glm::vec3(1)}), Error);
}

TEST(Lifetime, AssigningAFullSceneKeepsItsHandlesAndNoneOfTheOldOnes) {
    std::vector<Scene> scenes(1);
    std::vector<Node> stale;
    Node latest = scenes[0].add();
    for (int level = 0; level < 200; ++level) {
        Scene next;
        stale.push_back(std::exchange(latest, next.add({.userId = 7})));
        scenes[0] = std::move(next);
        scenes.emplace_back(); // which moves the first now and then
    }
    EXPECT_TRUE(scenes[0].contains(latest));
    EXPECT_EQ(latest.userId(), 7U);
    EXPECT_TRUE(std::ranges::none_of(stale, [](Node node) { return static_cast<bool>(node); }));

    std::swap(scenes[0], scenes[1]);
    Scene& same = scenes[1];
    scenes[1] = std::move(same);
    EXPECT_TRUE(scenes[1].contains(latest));
}

TEST(Lifetime, APlayerFollowsItsSceneThroughAMove) {
    auto first = std::make_unique<Scene>();
    const Node node = first->add();
    ClipPlayer player(*first);
    player.play(first->addClip(slideOf(node)));

    const Scene second = std::move(*first);
    first.reset();
    player.advance(0.5);
    EXPECT_EQ(node.position().x, 2);
}

TEST(Lifetime, APlayerAndAHistoryServeWhatIsAssignedToTheirScene) {
    Scene scene;
    ClipPlayer player(scene);
    History history(scene);
    player.play(scene.addClip(slideOf(scene.add())));
    history.edit("Add", [&] { scene.add(); });
    history.begin("Left open");

    Scene next;
    const Node node = next.add();
    scene = std::move(next);
    player.advance(0.25);
    EXPECT_EQ(node.position().x, 0);
    EXPECT_FALSE(history.isOpen());
    EXPECT_FALSE(history.undo());

    history.edit("Scale", [&] { node.setScale(glm::vec3(2)); });
    EXPECT_TRUE(history.undo());
    EXPECT_EQ(node.scale(), glm::vec3(1));
    player.play(scene.addClip(slideOf(node)));
    player.advance(0.25);
    EXPECT_EQ(node.position().x, 1);
}

TEST(Lifetime, AChannelWithNoTrackHasNoDuration) {
    Clip clip = slideOf({});
    clip.channels.emplace_back();
    EXPECT_EQ(clip.duration(), 1);
    EXPECT_EQ(ModelClip{.channels = {{}}}.duration(), 0);
}

TEST(Lifetime, AnUpdateCountsNoRemovedNode) {
    Scene scene;
    for (int i = 0; i < 10; ++i) {
        scene.add();
    }
    scene.clear();
    EXPECT_EQ(scene.update(), 0U);

    const Node kept = scene.add();
    scene.remove(scene.add());
    scene.add({.parent = kept});
    EXPECT_EQ(scene.update(), 2U);
}

} // namespace
} // namespace twofold::test
