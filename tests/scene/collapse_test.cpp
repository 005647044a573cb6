#include "scene/random_scenes.hpp"

#include <twofold/math/svd.hpp>
#include <twofold/scene/drift.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/shapes.hpp>

#include <gmock/gmock.h>

namespace twofold::test {
namespace {

const glm::dquat eighthTurn = glm::angleAxis(glm::quarter_pi<double>(), glm::dvec3(0, 0, 1));

ModelChannel randomChannel(NodeIndex node, Dice& dice) {
    const auto interpolation = static_cast<Interpolation>(dice.below(3));
    const std::vector<float> times{static_cast<float>(dice.between(0, 0.5)), static_cast<float>(dice.between(0.8, 1.2)),
                                   2};
    const auto property = static_cast<Property>(dice.below(3));
    std::vector<glm::quat> rotations(interpolation == Interpolation::Cubic ? 9 : 3);
    std::vector<glm::vec3> vectors(rotations.size());
    std::ranges::generate(rotations, [&] { return glm::quat(dice.rotation()); });
    std::ranges::generate(vectors, [&] { return dice.vector(0.5, 1.5); });
    return {node, property,
            property == Property::Rotation ? rotationTrack(times, rotations, interpolation)
                                           : vectorTrack(times, vectors, interpolation)};
}

/// A deep, sheared tree of cubes, markers and unnamed empties, with `clips` clips of every interpolation.
Model randomModel(std::uint64_t seed, NodeIndex count, std::size_t clips) {
    Dice dice(seed);
    const std::shared_ptr<Mesh> cube = shapes::cube();
    Model model{.scenes = {{0}}};
    model.clips.resize(clips);
    for (NodeIndex node = 0; node < count; ++node) {
        model.nodes.push_back({.name = dice.chance(0.7) ? std::to_string(node) : "", .transform = dice.transform(0.4)});
        model.nodes[node].mesh = !model.nodes[node].name.empty() && dice.chance(0.8) ? cube : nullptr;
        if (node > 0) {
            model.nodes[node - 1 - dice.below(std::min<NodeIndex>(node, 4))].children.push_back(node);
        }
        for (ModelClip& clip : model.clips) {
            if (dice.chance(0.2)) {
                clip.channels.push_back(randomChannel(node, dice));
            }
        }
    }
    return model;
}

/// The farthest that a corner of a cube has moved.
double cubeDrift(const Model& before, const CollapsePlan& after, std::optional<Moment> moment) {
    const std::vector<glm::dmat4> was = before.worldMatrices(moment);
    const std::vector<glm::dmat4> now = after.model.worldMatrices(moment);
    double farthest = 0;
    for (std::size_t node = 0; node < now.size(); ++node) {
        if (const auto& mesh = after.model.nodes[node].mesh) {
            for (const glm::vec3& corner : mesh->bounds().corners()) {
                farthest = std::max(
                    farthest, glm::length((now[node] - was[after.sources[node].value_or(0)]) * glm::dvec4(corner, 1)));
            }
        }
    }
    return farthest;
}

double worstCubeDrift(const Model& before, const CollapsePlan& after, int samples) {
    double worst = cubeDrift(before, after, {});
    for (std::size_t clip = 0; clip < before.clips.size(); ++clip) {
        for (int i = 0; i <= samples; ++i) {
            worst = std::max(worst, cubeDrift(before, after, Moment{clip, static_cast<float>(2.1 * i / samples)}));
        }
    }
    return worst / PosedModel(before).bounds().diagonal();
}

std::vector<std::string> namesIn(const Model& model) {
    std::vector<std::string> names;
    for (const ModelNode& node : model.nodes) {
        if (!node.name.empty()) {
            names.push_back(node.name);
        }
    }
    std::ranges::sort(names);
    return names;
}

void expectASecondCollapseChangesNothing(const Model& once, const CollapseOptions& options) {
    const CollapsePlan twice = planCollapse(once, options);
    ASSERT_EQ(twice.model.nodes.size(), once.nodes.size());
    for (std::size_t node = 0; node < once.nodes.size(); ++node) {
        ASSERT_TRUE(twice.sources[node]);
        EXPECT_EQ(twice.model.nodes[node].transform, once.nodes[twice.sources[node].value_or(0)].transform);
    }
    for (std::size_t clip = 0; clip < once.clips.size(); ++clip) {
        EXPECT_TRUE(std::ranges::equal(twice.model.clips[clip].channels, once.clips[clip].channels, {},
                                       &ModelChannel::track, &ModelChannel::track));
    }
}

TEST(Collapse, StillTreesBecomeTwoPlainLevelsExactly) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const Model model = randomModel(seed, 60, 0);
        const CollapsePlan plan = planCollapse(model);
        EXPECT_EQ(plan.model.depth(), 2);
        EXPECT_TRUE(std::ranges::all_of(plan.model.transforms(), &DTransform::isPlain));
        EXPECT_LE(worstCubeDrift(model, plan, 0), 1e-12) << "seed " << seed;
        EXPECT_EQ(namesIn(plan.model), namesIn(model));
        expectASecondCollapseChangesNothing(plan.model, {});
    }
}

TEST(Collapse, ABakeStaysWithinItsToleranceBetweenKeys) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        const Model model = randomModel(seed, 20, 2);
        const CollapseOptions options{.tolerance = seed % 2 == 0 ? 2e-4 : 5e-3};
        const CollapsePlan plan = planCollapse(model, options);
        EXPECT_EQ(plan.model.depth(), 2);
        const double drift = worstCubeDrift(model, plan, 700);
        EXPECT_LE(drift, options.tolerance);
        EXPECT_THAT(measureDrift(model, plan), testing::AllOf(testing::Gt(drift / 3), testing::Le(options.tolerance)));
        EXPECT_EQ(plan.model.clips[1].duration(), model.clips[1].duration());
        expectASecondCollapseChangesNothing(plan.model, options);
    }
}

TEST(Collapse, KeepLeavesEveryTrackAsAuthored) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Model model = randomModel(seed, 40, 1);
        const CollapsePlan plan = planCollapse(model, {.animation = AnimationMode::Keep});
        EXPECT_LE(worstCubeDrift(model, plan, 20), 1e-12) << "seed " << seed;
        EXPECT_TRUE(std::ranges::equal(plan.model.clips[0].channels, model.clips[0].channels, {}, &ModelChannel::track,
                                       &ModelChannel::track));
        EXPECT_LE(plan.model.depth(), 3 * model.clips[0].channels.size() + 2);
        expectASecondCollapseChangesNothing(plan.model, {.animation = AnimationMode::Keep});
    }
}

TEST(Collapse, ASecondNodeAppearsOnlyWhereThereIsShear) {
    const DTransform authored{{0.1, 0.2, 0.3}, -eighthTurn, {-1, -2, 3}};
    const Model model{.nodes = {{.children = {1}, .transform = {.scale = {2, 2 + 1e-6, 2}}},
                                {.name = "rounded", .transform = {.rotation = eighthTurn}},
                                {.children = {3, 4}},
                                {.name = "authored", .transform = authored},
                                {.transform = {.position = {1, 1, 1}}}}};
    const Model collapsed = planCollapse(model).model;
    ASSERT_EQ(collapsed.nodes.size(), 2);
    EXPECT_EQ(collapsed.depth(), 1);
    EXPECT_EQ(collapsed.nodes[1].transform, authored);
}

/// A cube under a parent that one channel moves.
Model movedByParent(Property property, std::shared_ptr<const Track> track) {
    Model model{.nodes = {{.children = {1}}, {.transform = {{1, 0, 0}, eighthTurn}, .mesh = shapes::cube()}}};
    model.clips.push_back({.channels = {{0, property, std::move(track)}}});
    return model;
}

TEST(Collapse, StepsStayStepsAndStillChannelsAreLeftOut) {
    Model model = movedByParent(Property::Position,
                                vectorTrack({0, 1, 2}, {{0, 0, 0}, {0, 5, 0}, {0, 7, 0}}, Interpolation::Step));
    const ModelClip stepped = planCollapse(model).model.clips[0];
    ASSERT_EQ(stepped.channels.size(), 1);
    EXPECT_EQ(stepped.channels[0].track->interpolation(), Interpolation::Step);

    model.clips[0].channels.push_back({1, Property::Position, vectorTrack({0, 2}, {{1, 0, 0}, {3, 0, 0}})});
    const ModelClip mixed = planCollapse(model).model.clips[0];
    EXPECT_THAT(std::vector(mixed.channels[0].track->times().begin(), mixed.channels[0].track->times().end()),
                testing::ElementsAre(0, std::nextafter(1.0F, 0.0F), 1, std::nextafter(2.0F, 0.0F), 2));
}

TEST(Collapse, AClipThatMovesNothingKeepsAChannelAndItsLength) {
    const Model still = movedByParent(Property::Scale, vectorTrack({0, 3}, {{1, 1, 1}, {1, 1, 1}}));
    Model empty = still;
    empty.nodes[1].mesh = nullptr;
    for (const Model& model : {still, empty}) {
        const ModelClip clip = planCollapse(model).model.clips[0];
        EXPECT_EQ(clip.channels.size(), 1);
        EXPECT_EQ(clip.duration(), 3);
    }
}

TEST(Collapse, ScalesMayCrossAndPassThroughZero) {
    for (const glm::vec3 end : {glm::vec3(0.5, 2, 1), glm::vec3(-2, 1, 1), glm::vec3(0), glm::vec3(-2, -1, -1)}) {
        const Model model = movedByParent(Property::Scale, vectorTrack({0, 2}, {{2, 1, 1}, end}));
        const CollapsePlan plan = planCollapse(model);
        EXPECT_LE(worstCubeDrift(model, plan, 1000), 2e-4);
        for (const ModelChannel& channel : plan.model.clips[0].channels) {
            EXPECT_LE(channel.track->times().size(), 4);
        }
    }
}

TEST(Collapse, WholeTurnsBetweenTwoKeysAreNotMissed) {
    Model model;
    model.clips.emplace_back();
    const auto turn = rotationTrack({0, 2}, {{1, 0, 0, 0}, glm::angleAxis(glm::half_pi<float>(), glm::vec3(0, 1, 0))});
    for (NodeIndex node = 0; node < 16; ++node) {
        model.nodes.push_back({.children = {node + 1}});
        model.clips[0].channels.push_back({node, Property::Rotation, turn});
    }
    model.nodes.push_back({.mesh = shapes::cube()});
    EXPECT_LE(worstCubeDrift(model, planCollapse(model), 500), 2e-4);
}

TEST(Collapse, SkinsAndMorphsKeepTheirVerticesAndJointsShareARoot) {
    Model model = randomModel(5, 12, 1);
    const Primitive skinned{
        .topology = Topology::Points,
        .positions = {{1, 0, 0}, {0, 3, 1}},
        .influences = {{.joints = {{0, 1, 0, 0}, {1, 2, 0, 0}}, .weights = {{0.5, 0.5, 0, 0}, {0.1, 0.9, 0, 0}}}},
        .morphTargets = {{.positions = {{0, 2, 0}, {1, 0, 0}}}}};
    model.nodes[7].mesh = makeMesh(skinned);
    model.nodes[7].skin = 0;
    model.skins.push_back({.joints = {3, 9, 11}, .inverseBindMatrices = std::vector(3, glm::mat4(1))});
    model.clips[0].channels.push_back({7, Property::MorphWeights, std::make_shared<Track>(Track({0, 2}, {0, 1}))});
    for (const AnimationMode animation : {AnimationMode::Bake, AnimationMode::Keep}) {
        const CollapsePlan plan = planCollapse(model, {.animation = animation});
        const auto index = static_cast<NodeIndex>(std::ranges::find(plan.sources, 7U) - plan.sources.begin());
        for (const double time : {0.3, 0.9, 1.7}) {
            EXPECT_TRUE(isNear(PosedModel(plan.model, Moment{0, time}).worldVertices(index)[1],
                               PosedModel(model, Moment{0, time}).worldVertices(7)[1], 2e-4 * sceneDiagonal(model)));
        }
        EXPECT_TRUE(std::ranges::any_of(plan.model.roots(), [&](NodeIndex root) {
            return testing::Value(plan.model.depthFirst({&root, 1}), testing::IsSupersetOf(plan.model.skins[0].joints));
        }));
        expectASecondCollapseChangesNothing(plan.model, {.animation = animation});
    }
}

TEST(Collapse, InASceneHandlesClipsAndHidingSurvive) {
    Scene scene;
    const Placement placed = scene.place(randomModel(8, 30, 1));
    placed.nodes[20].setVisible(false);
    scene.pose(*placed.clips[0], 0.6);
    const Bounds shown = bounds(scene);
    std::vector<std::pair<Node, glm::mat4>> cubes;
    for (const Node node : placed.nodes) {
        if (node.mesh()) {
            cubes.emplace_back(node, node.worldMatrix());
        }
    }
    collapse(scene, {.tolerance = 2e-5});
    scene.pose(*placed.clips[0], 0.6);
    EXPECT_EQ(scene.depth(), 2);
    EXPECT_TRUE(isNear(bounds(scene).size(), shown.size(), 1e-4 * shown.diagonal()));
    for (const auto& [node, world] : cubes) {
        EXPECT_LE(gap(node.worldMatrix(), world), 1e-3);
        EXPECT_TRUE(node.transform().isPlain());
    }
}

TEST(Collapse, ASubtreeFoldsBelowItsParentAndTheRestIsUntouched) {
    Dice dice(9);
    Scene scene;
    std::vector<Node> chain{Node{}};
    for (int i = 0; i < 10; ++i) {
        chain.push_back(addTransformed(scene, chain.back(), dice.transform()));
    }
    const glm::mat4 world = chain.back().setUserId(7).worldMatrix();
    const Transform outside = chain[3].transform();
    collapse(scene, chain[4]);
    EXPECT_EQ(chain.back().parent().parent(), chain[3]);
    EXPECT_EQ(chain[3].transform(), outside);
    EXPECT_EQ(scene.size(), 5);
    EXPECT_LE(gap(chain.back().worldMatrix(), world), 2e-6);
}

TEST(Collapse, AChainOfAHundredThousandFolds) {
    Scene scene;
    Node tip;
    for (int i = 0; i < 100'000; ++i) {
        tip = scene.add({.parent = tip, .position = {1, 0, 0}});
    }
    tip.setName("tip");
    collapse(scene);
    EXPECT_EQ(scene.size(), 1);
    EXPECT_EQ(tip.position().x, 100'000);
}

TEST(Distortion, OfATurnedCubeUnderAStretchIsAsWorkedOutByHand) {
    // The stretch seen from the cube is [1.5 -0.5; -0.5 1.5]: one level drops the off-diagonal 0.5.
    Model model = movedByParent(Property::Scale, vectorTrack({0, 1}, {{1, 1, 1}, {2, 1, 1}}));
    EXPECT_LT(distortions(model, 1)[1].shear, negligibleShear);
    const Distortion worst = worstDistortions(model, 1, 0)[1];
    EXPECT_NEAR(worst.shear, 0.6, 1e-12);
    EXPECT_NEAR(worst.flattenDrift, 0.25 * std::sqrt(2.0), 1e-12);
}

} // namespace
} // namespace twofold::test
