#include "physics/physics_test.hpp"

#include <twofold/physics/jolt.hpp>

namespace twofold::test {
namespace {

using Bodies = PhysicsTest;

TEST_F(Bodies, FallSmoothlyAtAnyFrameRate) {
    const Body crate = addCrate({0, 0, 0}).setVelocity({3, 0, 0});
    run(0.1F);
    float x = crate.node().position().x;
    for (int frame = 0; frame < 130; ++frame) {
        physics.advance(0.9F / 130);
        const float now = crate.node().position().x;
        EXPECT_NEAR(now - std::exchange(x, now), 3 * 0.9F / 130, 1e-4);
    }
    EXPECT_NEAR(crate.velocity().y, -9.81, 1e-3);
    EXPECT_EQ(crate.node().scale(), glm::vec3(1));
    EXPECT_EQ(physics.advance(1e30F), 15);
}

std::vector<glm::vec3> pileAfterASecond(int frames, unsigned threads) {
    Scene scene;
    Physics physics(scene, {.threads = threads});
    const auto cube = shapes::cube();
    physics.add(scene.add({.mesh = shapes::plane(100)}));
    const Node parent = scene.add({.scale = {1, 0.8F, 1.1F}}).yaw(0.3F);
    std::vector<Body> bodies;
    for (int i = 0; i < 150; ++i) {
        const glm::vec3 position = glm::vec3(i % 5, 1 + i / 25, i / 5 % 5) * 1.5F;
        const Node node = scene.add({.parent = parent, .mesh = cube, .position = position});
        bodies.push_back(physics.add(node.roll(0.1F * static_cast<float>(i)), {.motion = Motion::Dynamic}));
    }
    physics.onStep([&](float) { bodies[0].addForce(-bodies[9].node().worldPosition()); });
    for (int frame = 0; frame < frames; ++frame) {
        physics.advance(1.0F / static_cast<float>(frames));
    }
    std::vector<glm::vec3> positions(bodies.size());
    std::ranges::transform(bodies, positions.begin(), &Body::position);
    return positions;
}

TEST_F(Bodies, GiveTheSameResultAtAnyFrameRateAndThreadCount) {
    const std::vector<glm::vec3> expected = pileAfterASecond(60, 1);
    EXPECT_EQ(pileAfterASecond(144, 3), expected);
    EXPECT_EQ(pileAfterASecond(23, 2), expected);
}

TEST_F(Bodies, ObeyForcesImpulsesAndTorques) {
    physics.setGravity({});
    for (const float rate : {30.0F, 60.0F, 240.0F}) {
        const Body body = addBox({}, glm::vec3(1), {.motion = Motion::Dynamic, .mass = 6, .angularDamping = 0});
        run(1, [&] { body.addForce({12, 0, 0}).addTorque({0, 3, 0}); }, 1 / rate);
        EXPECT_NEAR(body.velocity().x, 2, 1e-3);
        EXPECT_NEAR(body.angularVelocity().y, 3, 1e-3); // A unit cube's inertia is a sixth of its mass.
        body.addImpulse({0, 0, 6}, body.position() + glm::vec3(1, 0, 0));
        EXPECT_NEAR(body.velocity().z, 1, 1e-3);
        EXPECT_NEAR(body.angularVelocity().y, -3, 1e-3);
        scene.clear();
    }
}

TEST_F(Bodies, SlideAndBounceAsTheirMaterialsSay) {
    addFloor();
    const Body slider = addCrate({0, 0.5F, 0}).setVelocity({5, 0, 0});
    const Body ball = addBox({0, 2.5F, 5}, glm::vec3(1),
                             {.motion = Motion::Dynamic, .collider = Collider::Sphere, .restitution = 0.5F});
    float rebound = 0;
    run(2, [&] { rebound = std::max(rebound, ball.velocity().y); });
    EXPECT_NEAR(slider.position().x, 25 / (2 * 0.5 * 9.81), 0.1);
    EXPECT_NEAR(rebound, 0.5 * std::sqrt(2 * 9.81 * 2), 0.15);
}

TEST_F(Bodies, DoNotTunnel) {
    addBox({10, 0, 0}, {0.01F, 20, 20});
    const Body bullet = addBox({}, glm::vec3(0.05F), {.motion = Motion::Dynamic}).setVelocity({400, 0, 0});
    run(0.3F);
    EXPECT_LT(bullet.position().x, 10);
}

TEST_F(Bodies, PassThroughLayersThatTheyDoNotCollideWith) {
    addFloor();
    const Body ghost = addBox({0, 1, 0}, glm::vec3(1), {.motion = Motion::Dynamic, .collidesWith = 2});
    run(1);
    EXPECT_LT(ghost.position().y, -3);
}

TEST_F(Bodies, AsleepLeaveTheSceneAloneAndWakeWhenTheFloorGoes) {
    const Body floor = addFloor();
    const Body crate = addCrate({0, 1, 0});
    run(2);
    const std::uint64_t revision = scene.structureRevision();
    const Transform resting = crate.node().transform();
    run(0.1F);
    EXPECT_FALSE(crate.isAwake());
    EXPECT_EQ(crate.node().transform(), resting);
    EXPECT_EQ(scene.structureRevision(), revision);

    floor.node().setPosition({0, -1.5F, 0});
    run(2);
    EXPECT_NEAR(crate.node().position().y, -0.5, 0.005);
    scene.remove(floor.node());
    run(1);
    EXPECT_LT(crate.node().position().y, -4);
}

TEST_F(Bodies, AreTeleportedByTheirNodesAndNotByTheirAncestors) {
    addFloor();
    const Node node = addSheared(cube).setWorldPosition({0, 3, 0});
    const Body body = physics.add(node, {.motion = Motion::Dynamic});
    const glm::mat3 shape = shapeOf(node);
    const Node ancestor = node.parent().parent();
    run(6, [&] { ancestor.yaw(0.02F).setScale(randomVector(0.7F, 1.4F)); });
    EXPECT_FALSE(body.isAwake());
    EXPECT_NEAR(bounds(node).min.y, 0, 0.005);
    EXPECT_LT(largestDifference(shapeOf(node), shape), 2e-4);

    scene.reparent(node, addSheared({}));
    EXPECT_FALSE(body.isAwake());
    node.setWorldPosition({20, 9, 0});
    EXPECT_GT(heightAt(20), 9);
    run(0.5F);
    EXPECT_NEAR(node.worldPosition().y, 9 - 9.81 / 8, 0.1);
    body.teleport({0, 5, 0});
    EXPECT_EQ(body.velocity(), glm::vec3(0));
    EXPECT_LT(glm::distance(node.worldPosition(), {0, 5, 0}), 1e-5);
}

TEST_F(Bodies, StillFallWhileTheirNodesAreTurnedAndNudged) {
    const Node node = addCrate({}).node();
    run(1, [&] { node.yaw(0.1F).setPosition(node.position() + glm::vec3(0.1F, 0, 0)); });
    EXPECT_LT(glm::distance(node.position(), {6, -9.81F * 59 / 120, 0}), 1e-3);
}

TEST_F(Bodies, MayBeBelowOtherBodies) {
    addFloor();
    const Body parent = addCrate({0, 3, 0}).setAngularVelocity({0, 0, 2});
    const Node child = scene.add({.parent = parent.node(), .mesh = cube, .position = {0, -2.5F, 4}});
    physics.add(child, {.motion = Motion::Dynamic});
    const Node bumper = scene.add({.parent = parent.node(), .mesh = cube, .scale = glm::vec3(0.5F)});
    const Body follower = physics.add(bumper, {.motion = Motion::Kinematic});
    run(4, [&] { ASSERT_LT(glm::distance(child.worldPosition(), {0, 0.5F, 4}), 0.005); }, 0.01F);
    EXPECT_NEAR(parent.position().y, 0.5, 0.005);
    EXPECT_FALSE(parent.isAwake());
    EXPECT_LT(glm::distance(follower.position(), parent.position()), 1e-4);
}

TEST_F(Bodies, AreCarriedByAKinematicPlatformAtAnyFrameRate) {
    for (const float delta : {1.0F / 25, 1.0F / 144}) {
        scene.clear();
        const Body platform = addBox({0, -0.5F, 0}, {8, 1, 8}, {.motion = Motion::Kinematic});
        const Body crate = addCrate({0, 0.5F, 0});
        run(1);
        run(2, [&] { platform.node().moveRightLeft(delta); }, delta);
        EXPECT_NEAR(crate.velocity().x, 1, 1e-3);
        run(2);
        EXPECT_FALSE(platform.isAwake());
        EXPECT_NEAR(crate.position().x, 2, 0.05);
    }
}

TEST_F(Bodies, ReportOneEntryAndOneExitThoughTheySleep) {
    addFloor();
    const Body zone = addBox({0, 1, 0}, glm::vec3(3), {.trigger = true});
    const Body crate = addBox({0, 5, 0}, glm::vec3(1), {.motion = Motion::Dynamic, .reportContacts = true});
    std::string log;
    const auto note = [&] {
        for (const TriggerEvent& event : physics.triggerEvents()) {
            EXPECT_TRUE(event.trigger == zone && event.other == crate);
            log += event.entered ? "enter " : "leave ";
        }
        for (const ContactEvent& event : physics.contactEvents()) {
            EXPECT_EQ(event.body, crate);
            EXPECT_NEAR(event.normal.y, event.began ? 1 : 0, 1e-3);
            EXPECT_NEAR(event.speed, event.began ? std::sqrt(2 * 9.81 * 4.5) : 0, 0.4);
            log += event.began ? "touch " : "part ";
        }
    };
    run(3, note);
    EXPECT_FALSE(crate.isAwake());
    EXPECT_THAT(zone.touching(), testing::ElementsAre(crate));
    crate.addImpulse({0.1F, 0, 0});
    run(2, note);
    EXPECT_EQ(log, "enter touch ");
    zone.node().setPosition({9, 1, 0});
    run(2, note);
    zone.node().setPosition({0, 1, 0});
    run(2, note);
    scene.remove(crate.node());
    run(0.1F, note);
    EXPECT_EQ(log, "enter touch leave enter leave part ");
}

TEST_F(Bodies, OfTrianglesEnterATriggerOnceAsTheyPassOverItsCentre) {
    addBox({}, glm::vec3(2), {.trigger = true});
    const Node platform = addBox({-3, 0.1F, 0.2F}, glm::vec3(1), {.motion = Motion::Kinematic}).node();
    std::string log;
    run(1, [&] {
        platform.moveRightLeft(0.1F);
        for (const TriggerEvent& event : physics.triggerEvents()) {
            log += event.entered ? "enter " : "leave ";
        }
    });
    EXPECT_EQ(log, "enter leave ");
}

TEST_F(Bodies, FollowManyEditsWhileTheSceneRepacksAndOthersWatch) {
    Physics second(scene);
    std::vector<Node> nodes;
    for (int i = 0; i < 600; ++i) {
        nodes.push_back(addBox({2 * i, 0, 0}, glm::vec3(1)).node());
        second.add(nodes.back());
    }
    for (std::size_t i = 0; i < 590; ++i) {
        const Node last = nodes[599 - i % 10];
        scene.remove(nodes[i]);
        last.setPosition({last.position().x, between(0, 9), 0});
        if (i % 7 == 0) {
            scene.reparent(last, scene.add());
            const Ray ray{{last.position().x, 50, 0}, {0, -1, 0}};
            for (const std::optional<RayHit>& hit : {physics.castRay(ray), second.castRay(ray), castRay(scene, ray)}) {
                EXPECT_NEAR(hit.value_or(RayHit()).point.y, last.position().y + 0.5F, 1e-4);
            }
        }
    }
    EXPECT_EQ(physics.size(), 10);
    EXPECT_EQ(second.size(), 10);
}

TEST_F(Bodies, HandlesGoStaleAndAnythingMayBeDestroyedFirst) {
    const Body first = addCrate({});
    scene.remove(first.node());
    const Body next = addCrate({});
    EXPECT_FALSE(first);
    EXPECT_THAT([&] { first.setVelocity({}); }, throwsError("stale"));
    EXPECT_THAT([] { Body().refit(); }, throwsError("null"));
    physics.remove(first);
    EXPECT_TRUE(next);

    scene = Scene();
    EXPECT_FALSE(next);
    const Body fresh = addCrate({});
    run(0.1F);
    EXPECT_EQ(physics.size(), 1);
    Body orphan;
    {
        Physics other(scene);
        orphan = other.add(fresh.node());
        EXPECT_THAT([&] { physics.remove(orphan); }, throwsError("another Physics"));
    }
    EXPECT_FALSE(orphan);
    static_cast<void>(Scene(std::move(scene)));
    EXPECT_FALSE(fresh);
    EXPECT_THAT([&] { physics.advance(0); }, throwsError("destroyed"));
}

TEST_F(Bodies, RefuseBadInputAndLoseNothing) {
    const Body crate = addCrate({});
    EXPECT_THAT([&] { physics.add(crate.node()); }, throwsError("has a body already"));
    EXPECT_THAT([&] { addBox({}, glm::vec3(1), {.mass = 0}); }, throwsError("the mass is 0"));
    EXPECT_THAT([&] { addBox({}, glm::vec3(1), {.friction = NAN}); }, throwsError("the friction is nan"));
    EXPECT_THAT([&] { addBox({1e30F, 0, 0}, glm::vec3(1)); }, throwsError("position or scale"));
    EXPECT_THAT([&] { crate.addImpulse({INFINITY, 0, 0}); }, throwsError("not finite"));
    EXPECT_THAT([&] { physics.advance(NAN); }, throwsError("the time"));
    EXPECT_THAT([&] { Physics(scene, {.step = 0}); }, throwsError("the step"));
    EXPECT_THAT([&] { addBox({9, 0, 0}, glm::vec3(1)).setVelocity({}); }, throwsError("not dynamic"));
    physics.onStep([&](float) { physics.advance(1); });
    EXPECT_THAT([&] { physics.advance(stepTime); }, throwsError("callback"));
    physics.onStep({});
    run(1 - stepTime);
    EXPECT_NEAR(crate.velocity().y, -9.81, 1e-3);

    Physics small(scene, {.maxBodies = 1});
    small.add(crate.node());
    EXPECT_THAT([&] { small.add(scene.add({.mesh = cube})); }, throwsError("maxBodies"));
}

TEST_F(Bodies, AreOpenToJoltItself) {
    const Body crate = addCrate({});
    joltSystem(physics).GetBodyInterface().SetGravityFactor(joltBody(crate).GetID(), -1);
    run(1);
    EXPECT_GT(crate.node().position().y, 4);
}

} // namespace
} // namespace twofold::test
