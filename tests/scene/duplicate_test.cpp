#include <twofold/scene/history.hpp>
#include <twofold/scene/scene.hpp>

#include <gmock/gmock.h>

#include <array>

namespace twofold::test {
namespace {

using testing::ElementsAre;

/// A character as many exporters write it: the skinned mesh is a root beside its skeleton.
struct DuplicateCharacter : testing::Test {
    DuplicateCharacter() {
        body.setSkin(
            std::make_shared<Skin>(Skin{.joints = {hips, tail}, .inverseBindMatrices = std::vector(2, glm::mat4(1))}));
    }

    Scene scene;
    Node hips = scene.add({.name = "hips"});
    Node tail = scene.add({.name = "tail", .parent = hips});
    Node body = scene.add({.name = "body"});
};

TEST_F(DuplicateCharacter, RootsCopiedTogetherHaveTheirOwnSkeleton) {
    const std::vector<Node> copies = scene.duplicate(std::array{body, tail, hips, body});
    EXPECT_EQ(scene.size(), 6);
    EXPECT_THAT(copies, ElementsAre(copies[3], copies[2].firstChild(), testing::Ne(hips), testing::Ne(body)));
    EXPECT_THAT(copies[0].skin()->joints, ElementsAre(copies[2], copies[1]));
    EXPECT_THAT(body.skin()->joints, ElementsAre(hips, tail));
}

TEST_F(DuplicateCharacter, SoDoRootsCopiedOneAfterAnotherInAnyOrder) {
    std::vector<std::pair<Node, Node>> characters;
    for (const bool bodyFirst : {false, false, true, true, false}) {
        const Node first = scene.duplicate(bodyFirst ? body : hips).setName("copy");
        const Node second = scene.duplicate(bodyFirst ? hips : body);
        characters.emplace_back(bodyFirst ? first : second, bodyFirst ? second : first);
    }
    for (const auto& [mesh, skeleton] : characters) {
        EXPECT_THAT(mesh.skin()->joints, ElementsAre(skeleton, skeleton.firstChild()));
    }
}

TEST_F(DuplicateCharacter, AMeshCopiedWithoutItsWholeSkeletonSharesIt) {
    scene.duplicate(scene.roots());
    const Node copy = scene.duplicate(body);
    scene.duplicate(tail);
    EXPECT_THAT(copy.skin()->joints, ElementsAre(hips, tail));
}

TEST_F(DuplicateCharacter, ASkinThatWasSetSinceIsLeftAlone) {
    const Node copy = scene.duplicate(body).setSkin(nullptr);
    scene.duplicate(hips);
    EXPECT_EQ(copy.skin(), nullptr);
}

TEST_F(DuplicateCharacter, ASkeletonWhoseCopyWasUndoneIsNotUsed) {
    History history(scene);
    history.edit("Duplicate", [&] { scene.duplicate(hips); });
    history.undo();
    EXPECT_THAT(scene.duplicate(body).skin()->joints, ElementsAre(hips, tail));
}

TEST_F(DuplicateCharacter, AStaleNodeAmongThemChangesNothing) {
    const Node gone = scene.add();
    scene.remove(gone);
    EXPECT_THROW(scene.duplicate(std::array{hips, gone}), Error);
    EXPECT_EQ(scene.size(), 3);
}

} // namespace
} // namespace twofold::test
