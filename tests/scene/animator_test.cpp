#include "render/allocation_count.hpp"
#include "support/geometry.hpp"

#include <twofold/scene/animation/animator.hpp>
#include <twofold/scene/animation/ik.hpp>
#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/material.hpp>

#include <gmock/gmock.h>

namespace twofold::test {
namespace {

class Animating : public testing::Test {
protected:
    static constexpr NodeIndex hipsIndex = 0;
    static constexpr NodeIndex chestIndex = 1;
    static constexpr NodeIndex headIndex = 2;

    static ModelChannel keys(NodeIndex joint, Property property, float seconds, std::vector<float> values,
                             Interpolation interpolation = Interpolation::Linear) {
        return {joint, property,
                std::make_shared<const Track>(std::vector<float>{0, seconds}, std::move(values), interpolation)};
    }
    static ModelChannel alongX(NodeIndex joint, float seconds, float from, float to) {
        return keys(joint, Property::Position, seconds, {from, 0, 0, to, 0, 0});
    }
    static ModelChannel aboutY(NodeIndex joint, float from, float to) {
        return keys(joint, Property::Rotation, 1,
                    {0, std::sin(from / 2), 0, std::cos(from / 2), 0, std::sin(to / 2), 0, std::cos(to / 2)});
    }

    /// Two roots, as many files have: a skeleton, and a mesh with the name of a joint.
    static Model figure() {
        return {.nodes = {{.name = "hips", .children = {chestIndex}},
                          {.name = "chest", .children = {headIndex}, .transform = {.position = {0, 1, 0}}},
                          {.name = "head", .transform = {.position = {0, 1, 0}}, .morphWeights = {0.25F, 0}},
                          {.name = "chest", .skin = 0}},
                .skins = {{.joints = {0, 1, 2}, .inverseBindMatrices = std::vector(3, glm::mat4(1))}},
                .clips = {{"walk", {alongX(hipsIndex, 2, 0, 10), alongX(chestIndex, 2, 2, 2)}},
                          {"run", {alongX(hipsIndex, 1, 0, 30)}},
                          {"wave", {alongX(0, 1, 100, 100), alongX(1, 1, 100, 100), alongX(2, 1, 100, 100)}},
                          {"twist", {aboutY(chestIndex, 1, 2), keys(1, Property::Scale, 1, {2, 2, 2, 4, 4, 4})}},
                          {"face", {aboutY(chestIndex, 0.5F, 0.5F)}},
                          {"smile", {keys(headIndex, Property::MorphWeights, 1, {1, 1, 1, 1})}},
                          {"curve",
                           {keys(hipsIndex, Property::Position, 1, {1, 0, 0, 3, 0.5F, 2}), aboutY(hipsIndex, 0.2F, 1)}},
                          {"cubic",
                           {keys(0, Property::Position, 1, {0, 0, 0, 1, 2, 3, 9, 0, 0, 0, 9, 0, 4, 5, 6, 0, 0, 0},
                                 Interpolation::Cubic)}}}};
    }

    float xAfter(double seconds) {
        animator.advance(seconds);
        return hips.position().x;
    }
    std::string eventsAfter(double seconds) {
        std::string names;
        for (const AnimationEvent& event : animator.advance(seconds)) {
            names += event.name;
        }
        return names;
    }
    void addWalkEvents() {
        animator.addEvent("walk", 2, "z");
        animator.addEvent("walk", 0.5, "m");
        animator.addEvent("walk", 0, "a");
    }
    static float yawOf(Node node) { return 2 * std::atan2(node.rotation().y, node.rotation().w); }

    Scene scene;
    const Placement placed = scene.instantiate(figure());
    const Node hips = placed.find("hips");
    const Node chest = placed.nodes[chestIndex];
    const Node head = placed.find("head");
    Animator animator{scene, placed};
};

TEST_F(Animating, OneClipPosesAsTheSceneDoes) {
    const Placement twin = scene.place(figure());
    for (const std::shared_ptr<const Clip>& clip : twin.clips) {
        animator.play(clip->name, {.fade = 0});
        animator.advance(0.3);
        scene.pose(*clip, 0.3);
        for (std::size_t i = 0; i < twin.nodes.size(); ++i) {
            EXPECT_LT(gap(placed.nodes[i].worldMatrix(), twin.nodes[i].worldMatrix()), 1e-6) << clip->name;
            EXPECT_EQ(placed.nodes[i].morphWeights(), twin.nodes[i].morphWeights()) << clip->name;
        }
        scene.resetPose(*clip);
    }
    EXPECT_EQ(hips.restTransform(), Transform());
}

TEST_F(Animating, ABlendKeepsItsClipsInPhase) {
    animator.addBlend("move", {{"run", 5}, {"walk", 1}});
    animator.play("move");
    animator.setBlend("move", 2);
    EXPECT_FLOAT_EQ(xAfter(1.75 / 2), 0.75F * 5 + 0.25F * 15);
    EXPECT_TRUE(isNear(chest.position(), {1.5, 0.25, 0})); // the run leaves it at rest
    animator.setBlend("move", 99);
    EXPECT_FLOAT_EQ(xAfter(0), 15);
    animator.setBlend("move", -99);
    EXPECT_FLOAT_EQ(xAfter(0), 5);
    animator.setWeights("move", {3, 1});
    EXPECT_FLOAT_EQ(xAfter(0), 12.5F);

    animator.addBlend("shifted", {{"walk", 0, 0.75F}});
    addWalkEvents();
    animator.play("shifted", {.fade = 0});
    EXPECT_EQ(eventsAfter(0.25), "");
    EXPECT_EQ(eventsAfter(0.75), "zam");
    EXPECT_FLOAT_EQ(hips.position().x, 2.5F);
}

TEST_F(Animating, AFadeMayBeAskedForInEveryFrameAndInterrupted) {
    animator.play("wave");
    EXPECT_EQ(xAfter(0), 100);
    for (int frame = 0; frame < 2; ++frame) {
        animator.play("walk", {.fade = 1});
        animator.advance(0.25);
    }
    EXPECT_FLOAT_EQ(hips.position().x, 51.25F);
    animator.stop({.fade = 1});
    EXPECT_FLOAT_EQ(xAfter(0), 51.25F);
    EXPECT_FLOAT_EQ(xAfter(0.5), 2.5F);
    EXPECT_EQ(xAfter(0.5), 0);
    head.setPosition({7, 0, 0});
    animator.advance(1);
    EXPECT_EQ(head.position().x, 7);
    EXPECT_EQ(head.restTransform().position.x, 7);
}

TEST_F(Animating, AMaskedOneShotComesAndGoes) {
    animator.addLayer("top", {.mask = {"chest", {"head", 0.5F}}});
    animator.addEvent("wave", 1, "done");
    animator.play("walk");
    animator.advance(0);
    animator.playOnce("wave", {.layer = "top"});
    EXPECT_FLOAT_EQ(xAfter(0.5), 2.5F);
    EXPECT_EQ(chest.position().x, 100);
    EXPECT_EQ(head.position().x, 50);
    animator.setLayerWeight("top", 0.5F);
    animator.advance(0.4);
    EXPECT_NEAR(chest.position().x, 2 + 98 * 0.25, 1e-3);
    EXPECT_EQ(eventsAfter(0.2), "done");
    EXPECT_EQ(chest.position().x, 2);
    EXPECT_EQ(head.position().x, 0);
    EXPECT_TRUE(animator.isFinished("top"));
}

TEST_F(Animating, AOneShotReturnsOnTimeInALongStep) {
    animator.play("walk");
    animator.playOnce("wave", {.fade = 0.25F});
    animator.play("walk");
    EXPECT_EQ(animator.playing(), "wave");
    EXPECT_FLOAT_EQ(xAfter(1.75), 5);
    EXPECT_EQ(animator.playing(), "walk");
    EXPECT_EQ(animator.phase(), 0.5);
}

TEST_F(Animating, AnAdditiveLayerAddsTheDifferenceFromItsReference) {
    animator.addLayer("own", {.weight = 0.5F, .additive = true});
    animator.addLayer("other", {.additive = true, .reference = "face"});
    animator.play("face");
    animator.play("twist", {.layer = "own"});
    animator.advance(0.5);
    EXPECT_NEAR(yawOf(chest), 0.5 + 0.25, 1e-5);
    EXPECT_FLOAT_EQ(chest.scale().x, 1.25F);
    animator.stop({.layer = "own", .fade = 0});
    animator.play("twist", {.layer = "other", .fade = 0});
    animator.advance(0.5);
    EXPECT_NEAR(yawOf(chest), 1.5, 1e-5);
    EXPECT_FLOAT_EQ(chest.scale().x, 3);
}

TEST_F(Animating, MorphWeightsAndMaterialsFadeAndReturnToRest) {
    Placement lit = placed;
    const auto material = std::make_shared<Material>();
    const auto glow = std::make_shared<const Track>(Track({0}, {1, 1, 1}));
    lit.clips.push_back(scene.addClip({.name = "glow", .pointers = {{{}, material, "emissiveFactor", glow}}}));
    animator = Animator(scene, lit);
    animator.addBlend("both", {{"smile", 0}, {"glow", 1}});
    animator.setBlend("both", 0.5F);
    animator.play("both");
    animator.advance(0.1);
    EXPECT_THAT(head.morphWeights(), testing::ElementsAre(0.625F, 0.5F));
    EXPECT_EQ(material->emissive, glm::vec3(0.5F));
    animator.stop();
    animator.advance(1);
    EXPECT_THAT(head.morphWeights(), testing::ElementsAre(0.25F, 0));
    EXPECT_EQ(material->emissive, glm::vec3(0));
}

TEST_F(Animating, EventsComeOnceAndInOrder) {
    addWalkEvents();
    animator.play("walk");
    EXPECT_EQ(eventsAfter(0), "a");
    EXPECT_EQ(eventsAfter(0.5), "m");
    EXPECT_EQ(eventsAfter(0), "");
    EXPECT_EQ(eventsAfter(4.25), "zamzam");
    animator.play("walk", {.speed = -2});
    const std::span<const AnimationEvent> events = animator.advance(0.25);
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].clip, "walk");
    EXPECT_EQ(events[0].age, 0.125);
    EXPECT_LE(animator.advance(1e30).size(), 3000);

    animator.play("run");
    EXPECT_EQ(eventsAfter(5), "");
    animator.play("walk", {.loop = false, .speed = -1});
    EXPECT_EQ(eventsAfter(9), "zma");
    EXPECT_EQ(eventsAfter(9), "");
    EXPECT_TRUE(animator.isFinished());
}

TEST_F(Animating, NoEventIsLostOrRepeatedWhateverTheSteps) {
    Dice dice(3);
    for (const float speed : {1.0F, -1.0F}) {
        animator = Animator(scene, placed);
        addWalkEvents();
        animator.play("walk", {.speed = speed});
        std::string names;
        double time = 0;
        for (int step = 0; step < 500; ++step) {
            const double seconds = std::array{0.1, 0.5, 2.0, 0.3, 4.7}[dice.below(5)];
            names += eventsAfter(seconds);
            time += seconds;
        }
        const double loops = std::ceil(time / 2) + 1;
        names += eventsAfter(2 * loops + 0.1 - time);
        for (const char name : {'a', 'm', 'z'}) {
            EXPECT_EQ(std::ranges::count(names, name), loops + (name == (speed > 0 ? 'a' : 'z') ? 1 : 0)) << name;
        }
    }
}

TEST_F(Animating, OnlyTheHeaviestClipOfABlendReportsEvents) {
    animator.addBlend("move", {{"walk", 0}, {"run", 1}});
    animator.addEvent("walk", 1, "w");
    animator.addEvent("run", 0.5, "r");
    animator.play("move");
    animator.setBlend("move", 0.25F);
    EXPECT_EQ(eventsAfter(1.75), "w");
    animator.setBlend("move", 0.75F);
    EXPECT_EQ(eventsAfter(1.25), "r");
}

TEST_F(Animating, RootMotionPutsTheJointWhereTheClipDoes) {
    for (const float mirror : {1.0F, -1.0F}) {
        Model model = figure();
        model.nodes.push_back(
            {.children = {hipsIndex}, .transform = {.position = {1, 2, 3}, .scale = {2 * mirror, 2, 2}}});
        const Placement moved = scene.instantiate(model, {.scale = {-1, 3, 1}});
        const Placement plain = scene.instantiate(model, {.scale = {-1, 3, 1}});
        animator = Animator(scene, moved);
        animator.extractRootMotion("hips");
        animator.play("curve");
        for (int step = 1; step < 4; ++step) {
            animator.advance(0.3);
            animator.rootMotion().applyTo(moved.root);
            scene.pose(*plain.clip("curve"), 0.3 * step);
            EXPECT_LT(gap(moved.find("head").worldMatrix(), plain.find("head").worldMatrix()), 1e-5);
            EXPECT_TRUE(isNear(moved.find("hips").position(), {1, 0.15 * step, 0}));
            EXPECT_NEAR(yawOf(moved.find("hips")), 0.2, 1e-5);
        }
    }
}

TEST_F(Animating, RootMotionAddsUpOverLoopsAndUndoesItselfBackwards) {
    animator.extractRootMotion("hips");
    animator.play("curve");
    for (int step = 0; step < 53; ++step) {
        animator.advance(0.1);
        animator.rootMotion().applyTo(placed.root);
    }
    EXPECT_NEAR(yawOf(placed.root), 5.3 * 0.8, 1e-4);
    animator.play("curve", {.speed = -1});
    animator.advance(5.3);
    animator.rootMotion().applyTo(placed.root);
    EXPECT_LT(gap(placed.root.worldMatrix(), glm::mat4(1)), 1e-5);

    animator.addBlend("move", {{"walk", 0}, {"run", 1}});
    animator.setBlend("move", 0.5F);
    animator.play("move", {.fade = 0});
    animator.advance(4.5);
    EXPECT_TRUE(isNear(animator.rootMotion().translation, {3 * 20, 0, 0}));
}

TEST_F(Animating, IkLastsForOneFrame) {
    animator.play("run");
    for (int frame = 0; frame < 3; ++frame) {
        animator.advance(0);
        lookAt(head, {5, 2, 0}, {.weight = 0.5F});
        EXPECT_NEAR(yawOf(head), std::numbers::pi / 4, 1e-5);
    }
}

TEST_F(Animating, AFrameAllocatesNothing) {
    animator.addBlend("move", {{"walk", 0}, {"curve", 1}, {"smile", 2}});
    animator.addLayer("top", {.mask = {"chest"}, .additive = true});
    animator.extractRootMotion("hips");
    addWalkEvents();
    const auto run = [&] {
        for (int frame = 0; frame < 100; ++frame) {
            animator.setBlend("move", static_cast<float>(frame) / 50);
            animator.play(frame % 20 < 15 ? "move" : "wave");
            if (frame % 30 == 0) {
                animator.playOnce("twist", {.layer = "top"});
            }
            animator.advance(0.1);
            solveTwoBoneIk(head, {1, 1, 0});
            lookAt(head, {3, 2, 1});
        }
    };
    run();
    const std::size_t before = allocationCount();
    run();
    EXPECT_EQ(allocationCount(), before);
}

TEST_F(Animating, ItFollowsEditsOfTheScene) {
    animator.play("wave");
    animator.advance(0);
    const Node copy = scene.duplicate(chest);
    scene.remove(head);
    EXPECT_EQ(xAfter(0.1), 100);
    EXPECT_EQ(copy.position().x, 0);
    scene = Scene();
    EXPECT_TRUE(animator.advance(0.1).empty());
}

TEST_F(Animating, MistakesAreNamed) {
    using testing::HasSubstr;
    animator.addBlend("move", {{"walk", 0}, {"run", 1}});
    EXPECT_THAT(errorOf([&] { animator.play("fly"); }), HasSubstr("no clip \"fly\"; it has \"walk\""));
    EXPECT_THAT(errorOf([&] { animator.play("run", {.layer = "legs"}); }), HasSubstr("no layer \"legs\""));
    EXPECT_THAT(errorOf([&] { animator.addLayer("x", {.mask = {"tail"}}); }), HasSubstr("no node \"tail\"; it has"));
    EXPECT_THAT(errorOf([&] { animator.addBlend("run", {{"walk"}}); }), HasSubstr("already"));
    EXPECT_THAT(errorOf([&] { animator.addEvent("run", 3, "late"); }), HasSubstr("lasts 1 s"));
    EXPECT_THAT(errorOf([&] { animator.setWeights("move", {0, 0}); }), HasSubstr("needs 2"));
    EXPECT_THAT(errorOf([&] { animator.setBlend("run", 1); }), HasSubstr("no blend \"run\""));
    EXPECT_THAT(errorOf([&] { animator.setBlend("move", NAN); }), HasSubstr("not finite"));
    EXPECT_THAT(errorOf([&] { animator.advance(-1); }), HasSubstr("negative"));
    EXPECT_EQ(animator.playing(), "");
    Scene other;
    EXPECT_THROW(Animator(other, placed), Error);
}

TEST_F(Animating, TheRootOfAnInstanceMovesAllOfItWhateverTheOrigin) {
    scene.setOrigin({6e6, 0, 0});
    const Placement second = scene.instantiate(figure(), {.position = {5, 0, 0}});
    EXPECT_EQ(second.root.children(), second.roots);
    EXPECT_EQ(second.roots.size(), 2);
    EXPECT_TRUE(isNear(second.find("head").worldPosition(), {5, 2, 0}));
    EXPECT_FALSE(scene.place(figure()).root);
}

TEST_F(Animating, ACloneIsAnimatedApart) {
    scene.add({.name = "hat", .parent = head});
    animator.play("wave");
    animator.advance(0);
    const Placement copy = scene.clone(placed);
    EXPECT_EQ(copy.root.children(), copy.roots);
    EXPECT_EQ(copy.find("head").firstChild().name(), "hat");
    EXPECT_EQ(copy.nodes[3].skin()->joints, std::vector(copy.nodes.begin(), copy.nodes.begin() + 3));
    EXPECT_EQ(placed.clip("run")->channels.size(), 1);
    ClipPlayer player(scene);
    player.play(copy.clip("run"));
    player.advance(0.5);
    EXPECT_EQ(hips.position().x, 100);
    EXPECT_TRUE(isNear(copy.find("head").worldPosition(), {15, 2, 0}));
    scene.remove(copy.root);
    EXPECT_EQ(scene.clips(), placed.clips);
    EXPECT_THROW(scene.clone(copy), Error);
}

} // namespace
} // namespace twofold::test
