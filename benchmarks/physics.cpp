// 5,000 boxes fall into a heap, in Twofold and in bare Jolt. Jolt's steps differ as the heap forms, so the two take
// each step in turn, and the times of the whole fall are compared.

#include "works.hpp"

#include <fmt/format.h>

#ifdef TWOFOLD_HAS_PHYSICS

#include <twofold/physics/jolt.hpp>
#include <twofold/scene/shapes.hpp>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <random>

namespace twofold::bench {
namespace {

constexpr float fallStep = 1.0F / 60;

/// Jolt as its HelloWorld sets it up, with its default settings and Twofold's default material.
class BareJolt {
public:
    BareJolt() {
        pairs_.EnableCollision(0, 1);
        pairs_.EnableCollision(1, 1);
        trees_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        trees_.MapObjectToBroadPhaseLayer(1, JPH::BroadPhaseLayer(1));
        system.Init(8192, 0, 131072, 65536, trees_, filter_.emplace(trees_, 2U, pairs_, 2U), pairs_);
        add(new JPH::BoxShape({100, 0.5F, 100}), {0, -0.5F, 0}, {1, 0, 0, 0}, JPH::EMotionType::Static);
    }

    JPH::BodyID add(const JPH::Shape* shape, glm::vec3 at, glm::quat turn, JPH::EMotionType type) {
        JPH::BodyCreationSettings settings(shape, {at.x, at.y, at.z}, {turn.x, turn.y, turn.z, turn.w}, type,
                                           type == JPH::EMotionType::Static ? 0 : 1);
        settings.mFriction = BodyOptions().friction;
        settings.mLinearDamping = BodyOptions().linearDamping;
        return system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }

    void step() { system.Update(fallStep, 1, &scratch_, &jobs_); }

private:
    JPH::ObjectLayerPairFilterTable pairs_{2};
    JPH::BroadPhaseLayerInterfaceTable trees_{2, 2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> filter_;
    JPH::TempAllocatorImpl scratch_{80U << 20U};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};

public:
    JPH::PhysicsSystem system;
};

} // namespace

void physics(Results& results) {
    constexpr int boxes = 5000;
    constexpr int steps = 300;
    Scene scene;
    Physics own(scene, {.threads = 1});
    BareJolt peer;
    const auto cube = shapes::cube();
    own.add(scene.add({.mesh = cube, .position = {0, -0.5F, 0}, .scale = {200, 1, 200}}), {.collider = Collider::Box});

    const JPH::RefConst<JPH::Shape> box = new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F));
    std::mt19937 random(1);
    std::uniform_real_distribution<float> angle(-3, 3);
    std::vector<std::pair<Node, JPH::BodyID>> all;
    for (int i = 0; i < boxes; ++i) {
        const glm::vec3 position = glm::vec3(i % 25 - 12, 1 + i / 500, i / 25 % 20 - 10) * 1.8F;
        const glm::quat rotation = fromYawPitchRoll({angle(random), angle(random), angle(random)});
        const Node node = scene.add({.mesh = cube, .position = position, .rotation = rotation});
        own.add(node, {.motion = Motion::Dynamic, .collider = Collider::Box});
        all.emplace_back(node, peer.add(box, position, rotation, JPH::EMotionType::Dynamic));
    }
    peer.system.OptimizeBroadPhase();

    double ownTime = 0;
    double peerTime = 0;
    for (int step = 0; step < steps; ++step) {
        ownTime += secondsFor([&] { own.advance(fallStep); }) / steps;
        peerTime += secondsFor([&] { peer.step(); }) / steps;
    }
    // The heaps differ box by box, but must be of the same height.
    glm::vec2 heights(0);
    for (const auto& [node, id] : all) {
        heights += glm::vec2(node.position().y, peer.system.GetBodyInterface().GetPosition(id).GetY());
    }
    requireSame(std::abs(heights.x / heights.y - 1) < 0.1F, "physics", "Jolt");
    record({"physics", "Jolt", peerTime / ownTime, peerTime, ownTime}, results);
}

} // namespace twofold::bench

#else

void twofold::bench::physics(Results& /*results*/) {
    fmt::print("physics is left out, as this build has no Jolt\n");
}

#endif
