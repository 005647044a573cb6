// Turns Jolt's contacts into events. Jolt drops the contacts of a body that falls asleep, so its own removals are not
// used: a pair has parted when one of the two was awake for a step in which they did not touch.

#include "physics/world.hpp"

namespace twofold::detail {
namespace {

std::pair<std::uint64_t, std::uint64_t> pairOf(const BodyTouch& touch) {
    return std::minmax(touch.first->serial, touch.second->serial);
}

} // namespace

bool PhysicsWorld::mayCollide(const BodyRecord* a, const BodyRecord* b) const {
    if (a == nullptr || b == nullptr) {
        return true;
    }
    return a->carrier != b->serial && b->carrier != a->serial && std::ranges::none_of(a->joints, [&](std::uint64_t id) {
               const JointRecord& joint = joints_.at(id);
               return !joint.collides && (joint.first == b || joint.second == b);
           });
}

JPH::ValidateResult PhysicsWorld::OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg /*offset*/,
                                                    const JPH::CollideShapeResult& /*result*/) {
    return mayCollide(recordOf(a.GetID()), recordOf(b.GetID())) ? JPH::ValidateResult::AcceptAllContactsForThisBodyPair
                                                                : JPH::ValidateResult::RejectAllContactsForThisBodyPair;
}

void PhysicsWorld::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                  JPH::ContactSettings& /*settings*/) {
    if (reporters_ > 0) {
        const JPH::Vec3 point = manifold.GetWorldSpaceContactPointOn2(0);
        const float speed = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(manifold.mWorldSpaceNormal);
        noteTouch({recordOf(a.GetID()), recordOf(b.GetID()), toGlm(point), -toGlm(manifold.mWorldSpaceNormal), speed});
    }
}

void PhysicsWorld::OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                      JPH::ContactSettings& settings) {
    OnContactAdded(a, b, manifold, settings);
}

void PhysicsWorld::noteTouch(BodyTouch touch) {
    const auto reports = [](const BodyRecord* each) { return each->options.trigger || each->options.reportContacts; };
    if (touch.first == nullptr || touch.second == nullptr || !(reports(touch.first) || reports(touch.second))) {
        return;
    }
    if (touch.first->serial > touch.second->serial) {
        std::swap(touch.first, touch.second);
        touch.normal = -touch.normal;
    }
    const std::scoped_lock lock(touchMutex_);
    touches_.push_back(touch);
}

void PhysicsWorld::reportTouches(std::span<const JPH::BodyID> awake) {
    if (reporters_ == 0) {
        return;
    }
    // Threads find them in any order. A pair's hardest touch comes first.
    std::ranges::sort(touches_, {}, [](const BodyTouch& each) {
        return std::tuple(pairOf(each), -each.speed, each.point.x, each.point.y, each.point.z);
    });
    std::vector<BodyTouch> parted;
    for (const JPH::BodyID id : awake) {
        BodyRecord* record = recordOf(id);
        for (std::size_t i = 0; record != nullptr && i < record->touching.size(); ++i) {
            const BodyTouch touch{record, record->touching[i], {}, {}, 0};
            if (!std::ranges::binary_search(touches_, pairOf(touch), {}, pairOf)) {
                parted.push_back(touch);
            }
        }
    }
    std::ranges::sort(parted, {}, pairOf);
    std::ranges::for_each(parted, [&](const BodyTouch& touch) { report(touch, false); });
    std::ranges::for_each(touches_, [&](const BodyTouch& touch) { report(touch, true); });
    touches_.clear();
}

/// Does nothing if that is the pair's state already.
void PhysicsWorld::report(const BodyTouch& touch, bool began) {
    BodyRecord* a = touch.first;
    BodyRecord* b = touch.second;
    const auto lists = [](const BodyRecord* one, const BodyRecord* other) {
        return std::ranges::find(one->touching, other) != one->touching.end();
    };
    if ((a->touching.size() < b->touching.size() ? lists(a, b) : lists(b, a)) == began) {
        return;
    }
    if (began) {
        a->touching.push_back(b);
        b->touching.push_back(a);
    } else {
        std::erase(a->touching, b);
        std::erase(b->touching, a);
    }
    if (a->options.trigger || b->options.trigger) {
        newTriggerEvents_.push_back(
            {handleOf(a->options.trigger ? a : b), handleOf(a->options.trigger ? b : a), began});
    } else if (a->options.reportContacts && (a->serial < b->serial || !b->options.reportContacts)) {
        newContactEvents_.push_back({handleOf(a), handleOf(b), began, touch.point, touch.normal, touch.speed});
    } else {
        newContactEvents_.push_back({handleOf(b), handleOf(a), began, touch.point, -touch.normal, touch.speed});
    }
}

} // namespace twofold::detail
