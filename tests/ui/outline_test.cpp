#include "ui/outline.hpp"

#include <gtest/gtest.h>

namespace twofold::ui {
namespace {

/// Each row as its depth and name, in brackets if it is not shown.
std::string spell(Outline& outline, const Scene& scene) {
    std::string text;
    for (const Outline::Row& row : outline.rows(scene)) {
        const std::string word = std::to_string(row.depth) + row.node.name();
        text += (row.shown ? word : "(" + word + ")") + " ";
    }
    return text;
}

TEST(Outline, FollowsFoldsAndEveryChangeOfStructure) {
    Scene scene;
    const Node a = scene.add({.name = "a"});
    const Node b = scene.add({.name = "b", .parent = a});
    const Node c = scene.add({.name = "c", .parent = b});
    const Node e = scene.add({.name = "e"});
    scene.add({.name = "d", .parent = a});
    Outline outline;
    EXPECT_EQ(spell(outline, scene), "0a 1b 2c 1d 0e ");
    b.setVisible(false);
    EXPECT_EQ(spell(outline, scene), "0a (1b) (2c) 1d 0e ");
    outline.setFolded(b, true);
    EXPECT_EQ(spell(outline, scene), "0a (1b) 1d 0e ");
    scene.reparent(c, e);
    scene.remove(b);
    EXPECT_EQ(spell(outline, scene), "0a 1d 0e 1c ");
    scene.clear();
    EXPECT_EQ(spell(outline, scene), "");
}

TEST(Outline, FiltersToShearedOrMirroredNodesAsTheyMove) {
    Scene scene;
    const Node wide = scene.add({.name = "wide", .scale = {3, 1, 1}});
    const Node turned = scene.add({.name = "turned", .parent = wide}).yaw(0.5F);
    scene.add({.name = "flipped", .scale = {-1, 1, 1}});
    Outline outline;
    outline.setFolded(wide, true);
    const auto filtered = [&](Outline::Filter filter) {
        outline.filter(filter);
        return spell(outline, scene);
    };
    EXPECT_EQ(filtered({.mirrored = true}), "0flipped ");
    EXPECT_EQ(filtered({.sheared = true, .mirrored = true}), "0turned 0flipped ");
    EXPECT_EQ(filtered({.sheared = true}), "0turned ");
    turned.yaw(-0.5F);
    EXPECT_EQ(filtered({.sheared = true}), "");
    EXPECT_EQ(filtered({}), "0wide 0flipped ");
}

TEST(Outline, SearchesBelowFoldsInEitherCaseAndByAnOuterNodesChild) {
    Scene scene;
    const Node outer = scene.add();
    const Node wheel = scene.add({.name = "Wheel", .parent = outer});
    scene.add({.name = "axle"});
    Outline outline;
    outline.setFolded(outer, true);
    outline.search("wHe");
    EXPECT_EQ(labelOf(outer), "(Wheel)");
    EXPECT_EQ(spell(outline, scene), "0 0Wheel ");
    outline.search("");
    EXPECT_EQ(spell(outline, scene), "0 0axle ");
    outline.reveal(wheel);
    EXPECT_EQ(spell(outline, scene), "0 1Wheel 0axle ");
}

TEST(Outline, NoticesAnotherSceneAtTheSameRevision) {
    Scene first;
    Scene second;
    first.add({.name = "a"});
    second.add({.name = "b"});
    Outline outline;
    EXPECT_EQ(spell(outline, first), "0a ");
    first = std::move(second);
    EXPECT_EQ(spell(outline, first), "0b ");
}

} // namespace
} // namespace twofold::ui
