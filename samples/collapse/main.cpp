// A cube at the end of a stretched chain is sheared. Two plain nodes can stand in for the whole chain; one cannot.

#include <twofold/twofold.hpp>

#include <algorithm>

using namespace twofold;

namespace {

/// The twelve edges of a unit cube as bars, which let a cube in the same place show through.
Node addWireBox(Scene& scene, NodeOptions options) {
    std::vector<Transform> bars;
    for (int axis = 0; axis < 3; ++axis) {
        for (const glm::vec2 corner : {glm::vec2(-1, -1), glm::vec2(-1, 1), glm::vec2(1, -1), glm::vec2(1, 1)}) {
            Transform& bar = bars.emplace_back(Transform{.scale = glm::vec3(0.022F)});
            bar.scale[axis] += 1;
            bar.position[(axis + 1) % 3] = corner.x / 2;
            bar.position[(axis + 2) % 3] = corner.y / 2;
        }
    }
    options.mesh = shapes::cube();
    options.material = makeMaterial({.unlit = true});
    return scene.add(std::move(options)).setInstances(std::move(bars));
}

/// How far apart two nodes put the same corner of a unit cube, at worst.
float cornerError(Node a, Node b) {
    const glm::mat4 difference = a.worldMatrix() - b.worldMatrix();
    float worst = 0;
    for (const glm::vec3& corner : Bounds{glm::vec3(-0.5F), glm::vec3(0.5F)}.corners()) {
        worst = std::max(worst, glm::length(difference * glm::vec4(corner, 1)));
    }
    return worst;
}

} // namespace

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Collapse"});
    Scene& scene = app.scene();
    app.camera().setPosition({2.6F, 4.9F, 6});
    app.controls().orbit.target = {0, 1.9F, 0};

    const glm::vec4 steel = srgb(0.55F, 0.6F, 0.7F);
    const auto ball = shapes::sphere(0.2F);
    const auto rod = shapes::cylinder(0.06F, 1);
    const auto addJoint = [&](const char* name, Node parent, const Transform& transform) {
        const Node joint = scene.add({.name = name, .parent = parent, .mesh = ball, .tint = steel});
        scene.add({.name = "Rod", .parent = joint, .mesh = rod, .position = {0, 0.5F, 0}, .tint = steel});
        return joint.setTransform(transform);
    };
    const Node shoulder = addJoint("Shoulder", {}, {{0, 0, 0}, fromYawPitchRoll({0, 0, 0.2F}), {1.7F, 1, 1}});
    const Node elbow = addJoint("Elbow", shoulder, {{0, 1, 0}, fromYawPitchRoll({0, 0, -0.6F}), {1, 1.2F, 0.8F}});
    const Node wrist = addJoint("Wrist", elbow, {{0, 1, 0}, fromYawPitchRoll({0, 0.2F, 0.9F}), {1, 1, 1.2F}});
    const Node cube = scene.add({.name = "Cube", .parent = wrist, .mesh = shapes::cube(), .position = {0, 1.1F, 0}});
    cube.setTint(srgb(0.25F, 0.45F, 0.85F)).roll(0.3F);

    const Node outer = scene.add({.name = "Outer: P, U, S"});
    const Node inner = addWireBox(scene, {.name = "Inner: V transposed", .parent = outer, .tint = srgb(0.4F, 1, 0.5F)});
    const Node lossy = addWireBox(scene, {.name = "Lossy", .tint = srgb(1, 0.35F, 0.3F)});

    TwoLevel copy;
    bool moving = true;
    ui::HierarchyPanel hierarchy;
    ui::TransformPanel inspector;
    hierarchy.selection().set(cube);

    return app.run([&](const Frame& frame) {
        if (moving) {
            shoulder.yaw(0.2F * frame.delta);
            elbow.yaw(-0.35F * frame.delta);
            cube.yaw(0.5F * frame.delta);
        }
        inspector.draw(hierarchy.draw(scene));

        copy = twoLevel(cube.worldMatrix(), copy);
        outer.setTransform(copy.outer);
        inner.setTransform(copy.inner);
        lossy.setTransform(lossyTrs(cube.worldMatrix()).as<float>());

        if (const ui::Panel panel{"Worst corner error", ui::Corner::BottomLeft}) {
            ImGui::TextColored({0.4F, 1, 0.5F, 1}, "Two levels: %.7f", cornerError(cube, inner));
            ImGui::TextColored({1, 0.35F, 0.3F, 1}, "One level, lossy: %.7f", cornerError(cube, lossy));
            ImGui::Checkbox("Move the chain", &moving);
        }
    });
}
