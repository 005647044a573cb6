#include "physics/world.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#undef TWOFOLD_JOLT_NEEDS_AVX2
#endif
#endif

// A Jolt that needs AVX2 uses it in its static initialisers, before `main`. The resolver of an indirect function runs
// earlier still, and so before the sanitizers are ready too.
#if defined(TWOFOLD_JOLT_NEEDS_AVX2) && defined(__GLIBC__) && defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
#include <sys/syscall.h>

extern "C" [[gnu::visibility("hidden")]] auto twofoldCheckAvx2() -> void (*)() {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2")) {
        static constexpr std::array message =
            std::to_array("This program's Jolt library needs a processor with AVX2. To build one that does not, "
                          "configure Twofold with -DCMAKE_DISABLE_FIND_PACKAGE_Jolt=ON.\n");
        // Nor can libc be called yet.
        long call = SYS_write;
        asm volatile("syscall" : "+a"(call) : "D"(2), "S"(&message), "d"(sizeof message - 1) : "rcx", "r11", "memory");
        asm volatile("syscall" : : "a"(SYS_exit_group), "D"(1) : "rcx", "r11");
    }
    return [] {};
}
[[gnu::ifunc("twofoldCheckAvx2")]] static void twofoldRequireAvx2();
#else
static void twofoldRequireAvx2() {}
#endif

namespace twofold {

using detail::inRange;
using detail::PhysicsWorld;

namespace {

#ifdef TWOFOLD_WEB
/// Jolt does not check its allocations, and WebAssembly lets a program write through a null pointer.
void* allocated(void* block) {
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    return block;
}

void registerAllocator() {
    JPH::RegisterDefaultAllocator();
    static const auto allocate = JPH::Allocate;
    static const auto reallocate = JPH::Reallocate;
    static const auto alignedAllocate = JPH::AlignedAllocate;
    JPH::Allocate = [](auto... arguments) { return allocated(allocate(arguments...)); };
    JPH::Reallocate = [](auto... arguments) { return allocated(reallocate(arguments...)); };
    JPH::AlignedAllocate = [](auto... arguments) { return allocated(alignedAllocate(arguments...)); };
}
#else
void registerAllocator() {
    JPH::RegisterDefaultAllocator();
}
#endif

/// Jolt's tables are global, and last as long as the program. One that uses Jolt itself may have filled them already.
void startJolt() {
    twofoldRequireAvx2();
    if (!JPH::VerifyJoltVersionID()) {
        throw Error("Jolt's library is of another version, or has other JPH_ settings, than Twofold was compiled for");
    }
    if (JPH::Factory::sInstance == nullptr) {
        registerAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
}

} // namespace

Physics::Physics(Scene& scene, const PhysicsOptions& options) {
    inRange(options.gravity, "the gravity");
    inRange(options.step, "the step", 1e-5F, 1);
    inRange(options.maxDelta, "maxDelta", 1e-5F, std::numeric_limits<float>::infinity());
    inRange(static_cast<float>(options.maxBodies), "maxBodies", 1, 1U << 23U);
    inRange(static_cast<float>(options.maxContacts), "maxContacts", 4, 1U << 21U);
    [[maybe_unused]] static const bool isStarted = (startJolt(), true);
    world_ = std::make_shared<PhysicsWorld>(scene, options);
}

Body Physics::add(Node node, const BodyOptions& options) {
    return PhysicsWorld::of(*this).add(node, options);
}

Character Physics::addCharacter(Node node, const CharacterOptions& options) {
    Character character;
    character.body_ = PhysicsWorld::of(*this).addCharacter(node, options);
    return character;
}

void Physics::remove(const Body& body) {
    if (PhysicsWorld& owner = PhysicsWorld::of(*this); body) {
        owner.remove(owner.recordOf(body));
    }
}

Body Physics::bodyOf(Node node) const {
    PhysicsWorld& owner = PhysicsWorld::of(*this);
    return owner.scene().holds(node) ? owner.handleOf(owner.ownerOf(owner.scene().indexOf(node))) : Body();
}

std::size_t Physics::size() const {
    return PhysicsWorld::of(*this).system.GetNumBodies();
}

int Physics::advance(float delta) {
    return PhysicsWorld::of(*this).advance(delta);
}

void Physics::onStep(std::function<void(float)> callback) {
    // Shared, so that a callback can replace itself.
    PhysicsWorld::of(*this).onStep = callback ? std::make_shared<decltype(callback)>(std::move(callback)) : nullptr;
}

std::span<const TriggerEvent> Physics::triggerEvents() const {
    return PhysicsWorld::of(*this).triggerEvents;
}

std::span<const ContactEvent> Physics::contactEvents() const {
    return PhysicsWorld::of(*this).contactEvents;
}

glm::vec3 Physics::gravity() const {
    return detail::toGlm(PhysicsWorld::of(*this).system.GetGravity());
}

void Physics::setGravity(const glm::vec3& gravity) {
    PhysicsWorld& owner = PhysicsWorld::of(*this);
    owner.system.SetGravity(detail::toJolt(inRange(gravity, "the gravity")));
    for (const std::unique_ptr<detail::BodyRecord>& record : owner.records()) {
        if (record && record->body->IsDynamic()) {
            owner.bodies().ActivateBody(record->body->GetID());
        }
    }
}

JPH::PhysicsSystem& joltSystem(Physics& physics) {
    return PhysicsWorld::of(physics).system;
}

} // namespace twofold
