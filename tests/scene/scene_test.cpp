#include "scene/random_scenes.hpp"

#include <twofold/scene/model.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/shapes.hpp>

#include <gmock/gmock.h>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Scene, KeepsItsNodesInOrderAndFindsThem) {
    Scene scene;
    const Node body = scene.add({.name = "body"});
    const Node other = scene.add({.name = "hand"});
    const Node arm = scene.add({.name = "arm", .parent = body});
    const Node leg = scene.add({.name = "leg", .parent = body});
    const Node hand = scene.add({.name = "hand", .parent = arm});
    EXPECT_THAT(scene.nodes(), ElementsAre(body, arm, hand, leg, other));
    EXPECT_EQ(scene.find("hand"), hand);
    EXPECT_FALSE(scene.find("tail"));
    EXPECT_EQ(scene.depth(), 3);

    scene.remove(arm);
    const Node tail = scene.add({.parent = body});
    EXPECT_THAT(body.children(), ElementsAre(leg, tail));
    EXPECT_EQ(scene.size(), 4);
}

TEST(Scene, ANameAndAUserIdBelongToTheirNodeAlone) {
    Scene scene;
    scene.reserve(4);
    const Node named = scene.add({.name = "first"}).setUserId(7);
    const Node plain = scene.add();
    const Node copy = scene.duplicate(named).setName("second");
    EXPECT_EQ(std::pair(named.name(), named.userId()), (std::pair<std::string, std::uint64_t>("first", 7)));
    EXPECT_EQ(copy.userId(), 7);
    EXPECT_EQ(plain.name(), "");
    scene.remove(named);
    EXPECT_EQ(scene.add().userId(), 0);
    EXPECT_FALSE(scene.find("first"));
}

TEST(Scene, RefusesStaleNullAndForeignHandles) {
    Scene scene;
    const Node gone = scene.add();
    scene.remove(gone);
    const Node successor = scene.add();
    EXPECT_NE(gone, successor);
    EXPECT_THAT(errorOf([&] { gone.yaw(1); }), HasSubstr("stale"));
    EXPECT_THAT(errorOf([&] { scene.add({.parent = gone}); }), HasSubstr("stale"));
    EXPECT_THAT(errorOf([&] { scene.find("nothing").yaw(1); }), HasSubstr("null"));
    EXPECT_THAT(errorOf([&] { Scene().remove(successor); }), HasSubstr("another scene"));
    const Scene moved = std::move(scene);
    EXPECT_TRUE(moved.contains(successor));
}

TEST(Scene, ABadNumberChangesNothing) {
    Scene scene;
    const std::vector nodes{scene.add(), scene.add()};
    const std::vector<glm::vec3> positions{{1, 2, 3}, {0, std::nanf(""), 0}};
    EXPECT_THROW(scene.setPositions(nodes, positions), Error);
    EXPECT_THROW(nodes[0].setTransform({.position = {1, 1, 1}, .rotation = {0, 0, 0, 0}}), Error);
    EXPECT_THROW(scene.add({.scale = glm::vec3(HUGE_VALF)}), Error);
    EXPECT_EQ(nodes[0].transform(), Transform{});
    EXPECT_EQ(scene.size(), 2);
}

void editAtRandom(Scene& scene, std::vector<Node>& nodes, Dice& dice) {
    const auto any = [&] { return nodes.empty() || dice.chance(0.05) ? Node{} : nodes[dice.below(nodes.size())]; };
    const Node node = any();
    const Node other = any();
    const double choice = dice.between(0, 1);
    if (!node || choice < 0.4) {
        nodes.push_back(addTransformed(scene, other, dice.transform(0.1)));
    } else if (choice < 0.5 && node.subtree().size() < 20) {
        scene.remove(node);
        std::erase_if(nodes, [](Node each) { return !each; });
    } else if (choice < 0.75 && !(other && other.isWithin(node))) {
        scene.setParent(node, other);
    } else if (choice < 0.9) {
        scene.setRotations({&node, 1}, std::array{glm::quat(dice.rotation())});
    } else {
        node.setTransform({.scale = dice.vector(0.9, 1.1), .scaleOrientation = glm::quat(dice.rotation())});
    }
}

TEST(Scene, WorldMatricesAreNeverStaleThroughAnyEdits) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        Scene scene;
        std::vector<Node> nodes;
        for (int step = 0; step < 3000; ++step) {
            editAtRandom(scene, nodes, dice);
            if (dice.chance(seed % 2 == 0 ? 0.3 : 0.01)) {
                scene.update();
            }
            if (!nodes.empty()) {
                const Node node = nodes[dice.below(nodes.size())];
                ASSERT_LE(gap(node.worldMatrix(), expectedWorld(node)), 3e-5) << "seed " << seed << ", step " << step;
            }
        }
        scene.update();
        EXPECT_THAT(scene.nodes(), testing::SizeIs(nodes.size()));
        for (const Node node : nodes) {
            ASSERT_LE(gap(node.worldMatrix(), expectedWorld(node)), 3e-5) << "seed " << seed;
        }
    }
}

TEST(Scene, FewOrManyMovesAreFoundOnEveryTarget) {
    for (const std::string_view target : simd::targets()) {
        simd::useTarget(target);
        Dice dice(12);
        Scene scene;
        std::vector<Node> nodes;
        for (std::size_t i = 0; i < 1501; ++i) {
            const Node parent = i % 50 == 0 ? Node{} : nodes[i - 1 - dice.below(std::min<std::size_t>(i % 50, 9))];
            nodes.push_back(addTransformed(scene, parent, dice.transform(0.1)));
        }
        for (const std::size_t count : {1U, 3U, 20U, 37U, 900U}) {
            scene.update();
            std::vector<glm::quat> rotations(count);
            std::ranges::generate(rotations, [&] { return glm::quat(dice.rotation()); });
            const auto run = std::span(nodes).subspan(dice.below(nodes.size() - count), count);
            scene.setRotations(run, rotations);
            nodes[dice.below(nodes.size())].moveUpDown(1);
            scene.update();
            for (const Node node : nodes) {
                ASSERT_LE(gap(node.worldMatrix(), expectedWorld(node)), 1e-5) << target << ", " << count;
            }
            EXPECT_EQ(run.back().rotation(), rotations.back());
            rotations.front().x = std::nanf("");
            EXPECT_THROW(scene.setRotations(run, rotations), Error);
        }
    }
    simd::useTarget(simd::targets().front());
}

TEST(Scene, ScatteredMovesAreFoundInATreeBuiltLevelByLevel) {
    for (const std::string_view target : simd::targets()) {
        simd::useTarget(target);
        Dice dice(5);
        Scene scene;
        std::vector<Node> nodes{scene.add()};
        for (std::size_t i = 1; i < 3000; ++i) {
            const std::size_t parent = dice.chance(0.01) ? dice.below(i) : (i - 1) / 3;
            nodes.push_back(addTransformed(scene, nodes[parent], dice.transform(0.1)));
        }
        scene.update();
        for (int i = 0; i < 40; ++i) {
            nodes[100 + dice.below(2900)].moveUpDown(1);
        }
        EXPECT_LT(scene.update(), 700U);
        for (const Node node : nodes) {
            ASSERT_LE(gap(node.worldMatrix(), expectedWorld(node)), 1e-5) << target;
        }
    }
    simd::useTarget(simd::targets().front());
}

TEST(Scene, RecomputesOnlyWhatMoved) {
    Scene scene;
    std::vector<Node> nodes{scene.add()};
    for (std::size_t i = 1; i < 1365; ++i) {
        nodes.push_back(scene.add({.parent = nodes[(i - 1) / 4]}));
    }
    EXPECT_EQ(scene.update(), 1365);
    EXPECT_EQ(scene.update(), 0);
    nodes[30].yaw(1);
    nodes[30].firstChild().yaw(1);
    EXPECT_EQ(scene.update(), 1 + 4 + 16);
}

TEST(Scene, ReadingOneWorldMatrixComputesOnlyThePathAboveIt) {
    Scene scene;
    std::vector<Node> nodes{scene.add()};
    for (std::size_t i = 1; i < 1365; ++i) {
        nodes.push_back(scene.add({.parent = nodes[(i - 1) / 4]}));
    }
    // The draw list shows the cache itself, so the matrices that a read has rewritten can be counted.
    const std::span<const Affine> cache = scene.drawList().worlds;
    for (int turn = 1; turn <= 50; ++turn) {
        nodes.front().moveUpDown(1);
        EXPECT_EQ(nodes[1365 - static_cast<std::size_t>(turn)].worldPosition().y, turn);
        EXPECT_EQ(std::ranges::count(cache, turn, [](const Affine& world) { return world.rows[1].w; }), 6);
    }
}

TEST(Scene, AChainOfAHundredThousandWorksBuiltFromEitherEnd) {
    constexpr int length = 100'000;
    Scene scene;
    Node tip;
    const Node firstMade = scene.add({.position = {1, 0, 0}});
    Node top = firstMade;
    for (int i = 0; i < length; ++i) {
        tip = scene.add({.parent = tip, .position = {1, 0, 0}});
        const Node above = scene.add({.position = {1, 0, 0}});
        scene.setParent(std::exchange(top, above), above);
    }
    EXPECT_EQ(tip.worldPosition().x, length);
    EXPECT_EQ(firstMade.worldPosition().x, length + 1);
    EXPECT_EQ(scene.depth(), length + 1);
    top.moveUpDown(2);
    EXPECT_TRUE(std::ranges::all_of(top.subtree(), [](Node node) { return node.worldPosition().y == 2; }));
    scene.clear();
    EXPECT_EQ(scene.size(), 0);
}

TEST(Node, HasTheVerbsOfAPoseAndCanBePlacedFromOne) {
    Scene scene;
    WorldPositionAndOrientation pose;
    pose.yaw(0.4F).moveForwardBack(2).pitch(-1).moveUpDown(3).roll(2).moveRightLeft(-1);
    const Node node = scene.add().yaw(0.4F).moveForwardBack(2).pitch(-1).moveUpDown(3).roll(2).moveRightLeft(-1);
    EXPECT_LE(gap(node.worldMatrix(), pose.modelToWorldMatrix()), 1e-6);

    const Node stretched = scene.add({.position = {1, 2, 3}, .scale = {3, 1, 0.5}});
    const Node child = scene.add({.parent = stretched, .scale = {2, 2, 2}}).setWorldPose(pose);
    EXPECT_LE(gap(child.worldMatrix(), glm::scale(pose.modelToWorldMatrix(), {6, 2, 1})), 1e-6);
    EXPECT_LE(gap(child.worldPose().modelToWorldMatrix(), pose.modelToWorldMatrix()), 1e-6);
}

TEST(Node, TakesAnyWorldMatrixUnderAnyParent) {
    Dice dice(11);
    Scene scene;
    const Node node =
        scene.add({.parent = addTransformed(scene, addTransformed(scene, {}, dice.transform()), dice.transform())});
    for (int i = 0; i < 100; ++i) {
        glm::mat4 wanted{glm::mat3(dice.matrix())};
        wanted[3] = glm::vec4(dice.vector(), 1);
        ASSERT_LE(gap(node.setWorldMatrix(wanted).worldMatrix(), wanted), 3e-6);
        ASSERT_LE(gap(node.twoLevel().matrix(), wanted), 3e-6);
        ASSERT_EQ(node.isMirrored(), glm::determinant(wanted) < 0);
    }
    EXPECT_TRUE(isNear(node.setWorldPosition({4, 5, 6}).worldPosition(), {4, 5, 6}));
}

TEST(DrawList, GroupsByMeshAndLeavesOutHiddenSubtrees) {
    Scene scene;
    std::shared_ptr<Mesh> cube = shapes::cube();
    const Node parent = scene.add({.mesh = cube});
    scene.add({.parent = parent, .mesh = cube, .position = {0, 7, 0}, .tint = {1, 0, 0, 1}});
    const DrawList list = scene.drawList();
    ASSERT_EQ(list.groups.size(), 1);
    ASSERT_EQ(list.groups[0].slots.size(), 2);
    EXPECT_EQ(list.worlds[list.groups[0].slots[1]].rows[1].w, 7);
    EXPECT_EQ(list.tints[list.groups[0].slots[1]], glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(bounds(scene), (Bounds{{-0.5, -0.5, -0.5}, {0.5, 7.5, 0.5}}));

    parent.setVisible(false);
    EXPECT_TRUE(scene.drawList().groups.empty());
    EXPECT_TRUE(bounds(scene).empty());
    scene.remove(parent);
    EXPECT_EQ(cube.use_count(), 1);
}

TEST(Track, InterpolatesAsGltfDoesAndHoldsItsEnds) {
    const std::vector<glm::vec3> keys{{0, 0, 0}, {4, 0, 0}};
    EXPECT_EQ(vectorTrack({1, 3}, keys)->vectorAt(1.5).x, 1);
    EXPECT_EQ(vectorTrack({1, 3}, keys)->vectorAt(0).x, 0);
    EXPECT_EQ(vectorTrack({1, 3}, keys)->vectorAt(9).x, 4);
    EXPECT_EQ(vectorTrack({1, 3}, keys, Interpolation::Step)->vectorAt(2.99).x, 0);
    // x = t³ from t = 1 to 3, whose slopes there are 3 and 27.
    const auto cubic =
        vectorTrack({1, 3}, {{9, 0, 0}, {1, 0, 0}, {3, 0, 0}, {27, 0, 0}, {27, 0, 0}, {9, 0, 0}}, Interpolation::Cubic);
    EXPECT_DOUBLE_EQ(cubic->vectorAt(1.5).x, 3.375);
    const auto turn = rotationTrack({0, 1}, {{1, 0, 0, 0}, -glm::angleAxis(2.0F, glm::vec3(0, 1, 0))});
    EXPECT_NEAR(glm::angle(turn->rotationAt(0.25)), 0.5, 1e-6);
    EXPECT_THROW(Track({2, 1}, {0, 0}), Error);
}

TEST(Scene, EachCopyOfAModelHasItsOwnPoseAndKeepsItsRest) {
    Model model{.nodes = {{.transform = {.position = {0, 1, 0}}}}};
    model.clips.push_back({.channels = {{0, Property::Position, vectorTrack({0, 1}, {{0, 0, 0}, {8, 0, 0}})}}});
    Scene scene;
    const Placement first = scene.place(model);
    const Placement second = scene.place(model);
    scene.pose(*first.clips[0], 0.5);
    scene.pose(*second.clips[0], 1, 0.25F);
    EXPECT_EQ(first.roots[0].position(), glm::vec3(4, 0, 0));
    EXPECT_EQ(second.roots[0].position(), glm::vec3(2, 0.75, 0));

    first.roots[0].setScale({2, 2, 2});
    scene.resetPose();
    EXPECT_EQ(first.roots[0].transform(), (Transform{.position = {0, 1, 0}, .scale = {2, 2, 2}}));
    scene.remove(first.roots[0]);
    EXPECT_THAT(scene.clips(), ElementsAre(second.clips[0]));
}

TEST(Scene, AnEditNeverWritesAClipsPoseIntoTheRestPose) {
    Scene scene;
    const Node node = scene.add();
    const auto turn = rotationTrack({0}, {glm::angleAxis(1.0F, glm::vec3(0, 1, 0))});
    const auto clip = scene.addClip({.channels = {{node, Property::Rotation, turn}}});
    scene.pose(*clip, 0);
    Transform edited = node.pitch(0.5F).transform();
    edited.position = {1, 2, 3};
    node.setTransform(edited);
    EXPECT_EQ(node.transform(), edited);
    EXPECT_EQ(node.restTransform(), (Transform{.position = {1, 2, 3}}));

    scene.resetPose(*clip);
    node.setRotation(edited.rotation);
    EXPECT_EQ(node.restTransform(), edited);
}

TEST(Model, ReadsACoarselyRoundedRotationAsOtherReadersDo) {
    Model model{.nodes = {{.transform = {.rotation = {0.707, 0.707, 0, 0}}}}};
    EXPECT_NEAR(model.worldMatrices()[0][1].z, 1, 1e-15);
    model.rotationsAsWritten = true;
    EXPECT_NEAR(model.worldMatrices()[0][1].z, 2 * 0.707 * 0.707, 1e-15);
    model.nodes[0].transform.rotation *= 1.01;
    EXPECT_NEAR(model.worldMatrices()[0][1].z, 1, 1e-15);
}

TEST(Model, NamesWhatIsWrongWithIt) {
    const auto faultOf = [](std::vector<ModelNode> nodes) {
        return errorOf([&] { Scene().place({.nodes = std::move(nodes)}); });
    };
    EXPECT_EQ(faultOf({{.children = {1}}, {.children = {0}}}), "nodes[0]: its ancestors form a cycle");
    EXPECT_EQ(faultOf({{.children = {2}}, {.children = {2}}, {}}), "nodes[1]: its child, node 2, already has a parent");
    EXPECT_EQ(faultOf({{.transform = {.scale = {1, 1e300, 1}}}}), "nodes[0]: the scale is not finite");
}

TEST(PosedVertices, AreMorphedThenSkinnedAndIgnoreTheirOwnNode) {
    const auto mesh = makeMesh({.topology = Topology::Points,
                                .positions = {{1, 0, 0}},
                                .influences = {{.joints = {{0, 1, 0, 0}}, .weights = {{0.25, 0.75, 0, 0}}}},
                                .morphTargets = {{.positions = {{0, 2, 0}}}}});
    Scene scene;
    const Skin skin{.joints = {scene.add({.scale = {5, 5, 5}}), scene.add({.position = {0, 0, 8}})},
                    .inverseBindMatrices = {glm::mat4(1), glm::translate(glm::mat4(1), {0, 0, -4})}};
    const Node node = scene.add({.mesh = mesh, .position = {9, 9, 9}}).setMorphWeights({0.5});
    EXPECT_THAT(worldVertices(node), ElementsAre(glm::dvec3(10, 10, 9)));
    EXPECT_THAT(worldVertices(node.setSkin(std::make_shared<Skin>(skin))), ElementsAre(glm::dvec3(2, 2, 3)));
}

} // namespace
} // namespace twofold::test
