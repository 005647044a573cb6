// A program that links only twofold::physics.

#include <twofold/physics/physics.hpp>
#include <twofold/scene/shapes.hpp>

#if defined(__AVX2__) || defined(JPH_NO_DEBUG)
#error "Jolt's flags reach a program that does not ask for them"
#endif

using namespace twofold;

int main() {
    Scene scene;
    Physics physics(scene);
    physics.add(scene.add({.mesh = shapes::plane(10)}));
    const Node crate = scene.add({.mesh = shapes::cube(), .position = {0, 2, 0}});
    physics.add(crate, {.motion = Motion::Dynamic, .collider = Collider::ConvexHull});
    for (int frame = 0; frame < 20; ++frame) {
        physics.advance(0.1F);
    }
    return std::abs(crate.position().y - 0.5F) < 0.005F ? 0 : 1;
}
