// 5,000 boxes fall into a heap, in Twofold and in bare Jolt. Jolt's steps differ as the heap forms, so they take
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

#include <algorithm>
#include <array>
#include <random>

namespace twofold::bench {
namespace {

constexpr float fallStep = 1.0F / 60;

/// How deep a body may rest in another, and how much its edges are rounded, in metres.
struct Tolerances {
    float slop;
    float edgeRadius;
};

/// Jolt as its HelloWorld sets it up, with Twofold's default material.
class BareJolt {
public:
    BareJolt(std::string peerName, Tolerances tolerances)
        : name(std::move(peerName)), edgeRadius_(tolerances.edgeRadius) {
        pairs_.EnableCollision(0, 1);
        pairs_.EnableCollision(1, 1);
        trees_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        trees_.MapObjectToBroadPhaseLayer(1, JPH::BroadPhaseLayer(1));
        system.Init(8192, 0, 131072, 65536, trees_, filter_.emplace(trees_, 2U, pairs_, 2U), pairs_);
        JPH::PhysicsSettings settings;
        settings.mPenetrationSlop = tolerances.slop;
        system.SetPhysicsSettings(settings);
        add(new JPH::BoxShape({100, 0.5F, 100}, edgeRadius_), {0, -0.5F, 0}, {1, 0, 0, 0}, JPH::EMotionType::Static);
    }

    void addBox(glm::vec3 at, glm::quat turn) { boxes_.push_back(add(box_, at, turn, JPH::EMotionType::Dynamic)); }
    void step() { system.Update(fallStep, 1, &scratch_, &jobs_); }

    [[nodiscard]] float sumOfHeights() const {
        float sum = 0;
        for (const JPH::BodyID id : boxes_) {
            sum += system.GetBodyInterface().GetPosition(id).GetY();
        }
        return sum;
    }

    std::string name;
    double time = 0;

private:
    JPH::BodyID add(const JPH::Shape* shape, glm::vec3 at, glm::quat turn, JPH::EMotionType type) {
        JPH::BodyCreationSettings settings(shape, {at.x, at.y, at.z}, {turn.x, turn.y, turn.z, turn.w}, type,
                                           type == JPH::EMotionType::Static ? 0 : 1);
        settings.mFriction = BodyOptions().friction;
        settings.mLinearDamping = BodyOptions().linearDamping;
        return system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }

    float edgeRadius_;
    JPH::RefConst<JPH::Shape> box_ = new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F), edgeRadius_);
    std::vector<JPH::BodyID> boxes_;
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
    // The first is the same simulation as Twofold's. The second has Jolt's defaults, which are coarser and cheaper.
    std::array peers{BareJolt("Jolt", {0.002F, 0.01F}),
                     BareJolt("Jolt's defaults", {JPH::PhysicsSettings().mPenetrationSlop, JPH::cDefaultConvexRadius})};
    const auto cube = shapes::cube();
    own.add(scene.add({.mesh = cube, .position = {0, -0.5F, 0}, .scale = {200, 1, 200}}), {.collider = Collider::Box});

    std::mt19937 random(1);
    std::uniform_real_distribution<float> angle(-3, 3);
    std::vector<Node> nodes;
    for (int i = 0; i < boxes; ++i) {
        const glm::vec3 position = glm::vec3(i % 25 - 12, 1 + i / 500, i / 25 % 20 - 10) * 1.8F;
        const glm::quat rotation = fromYawPitchRoll({angle(random), angle(random), angle(random)});
        nodes.push_back(scene.add({.mesh = cube, .position = position, .rotation = rotation}));
        own.add(nodes.back(), {.motion = Motion::Dynamic, .collider = Collider::Box});
        std::ranges::for_each(peers, [&](BareJolt& peer) { peer.addBox(position, rotation); });
    }
    std::ranges::for_each(peers, [](BareJolt& peer) { peer.system.OptimizeBroadPhase(); });

    double ownTime = 0;
    for (int step = 0; step < steps; ++step) {
        ownTime += secondsFor([&] { own.advance(fallStep); }) / steps;
        for (BareJolt& peer : peers) {
            peer.time += secondsFor([&] { peer.step(); }) / steps;
        }
    }
    // The heaps differ box by box, but must be of the same height.
    float heights = 0;
    for (const Node node : nodes) {
        heights += node.position().y;
    }
    for (const BareJolt& peer : peers) {
        requireSame(std::abs(heights / peer.sumOfHeights() - 1) < 0.1F, "physics", peer.name);
        record({"physics", peer.name, peer.time / ownTime, peer.time, ownTime}, results);
    }
}

} // namespace twofold::bench

#else

void twofold::bench::physics(Results& /*results*/) {
    fmt::print("physics is left out, as this build has no Jolt\n");
}

#endif
