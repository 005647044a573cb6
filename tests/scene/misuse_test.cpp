// Every call that takes a number or a handle is given a bad one.

#include "support/geometry.hpp"

#include <twofold/scene/camera.hpp>
#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/collapse.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>

namespace twofold::test {
namespace {

using Calls = std::vector<std::function<void()>>;

/// `isUnchanged` is asked after each call.
void expectEachRefused(const Calls& calls, const std::function<bool()>& isUnchanged) {
    for (std::size_t i = 0; i < calls.size(); ++i) {
        EXPECT_THROW(calls[i](), Error) << "call " << i;
        EXPECT_TRUE(isUnchanged()) << "call " << i;
    }
}

class SceneMisuse : public testing::Test {
protected:
    void expectRefused(const Calls& calls) {
        History history(scene);
        history.begin("misuse");
        expectEachRefused(calls, [&] {
            history.commit();
            const bool changed = history.undo() || node.transform() != node.restTransform();
            history.begin("misuse");
            return !changed;
        });
    }

    Scene scene;
    Node node = scene.add({.parent = scene.add({.scale = {2, 1, 1}}), .mesh = shapes::cube(), .position = {1, 2, 3}});
    std::shared_ptr<const Track> track = vectorTrack({0, 1}, {{0, 0, 0}, {1, 0, 0}});
    std::shared_ptr<const Clip> clip = scene.addClip({.channels = {{node, Property::Position, track}}});
};

TEST_F(SceneMisuse, ANumberThatIsNotFiniteChangesNothing) {
    for (const float bad : {NAN, HUGE_VALF}) {
        const glm::vec3 vector(0, bad, 1);
        ClipPlayer player(scene);
        expectRefused({
            [&] { node.setPosition(vector); },
            [&] { node.setRotation({1, vector}); },
            [&] { node.setScale(vector); },
            [&] { node.setTransform({.scaleOrientation = {1, vector}}); },
            [&] { node.setLocalMatrix(glm::translate(glm::mat4(1), vector)); },
            [&] { node.setWorldMatrix(glm::scale(glm::mat4(1), vector)); },
            [&] { node.setWorldPosition(vector); },
            [&] { node.yaw(bad); },
            [&] { node.moveUpDown(bad); },
            [&] { node.setTint({vector, 1}); },
            [&] { node.setMorphWeights({bad}); },
            [&] { node.setInstances({{.position = vector}}); },
            [&] { node.setLight(Light{.color = vector}); },
            [&] { node.setCamera(Lens{.viewAngle = bad}); },
            [&] {
                node.setSkin(std::make_shared<Skin>(Skin{.joints = {node}, .inverseBindMatrices = {glm::mat4(bad)}}));
            },
            [&] { scene.add({.tint = {vector, 1}}); },
            [&] { scene.pose(*clip, NAN); },
            [&] { scene.pose(*clip, 0.5, bad); },
            [&] { scene.resetPose(*clip, bad); },
            [&] { player.play(clip, {.speed = bad}); },
            [&] { player.advance(bad); },
            [&] { collapse(scene, {.tolerance = bad}); },
            [&] { static_cast<void>(castRay(scene, {vector, {0, 0, 1}})); },
            [&] { static_cast<void>(shapes::sphere(bad)); },
            [&] { static_cast<void>(makeMesh({.topology = Topology::Points, .positions = {vector}})); },
            [&] { static_cast<void>(vectorTrack({0}, {vector})); },
        });
    }
}

TEST_F(SceneMisuse, AStaleOrForeignHandleChangesNothing) {
    Scene other;
    const Node stale = scene.add();
    scene.remove(stale);
    for (const Node bad : {stale, other.add()}) {
        expectRefused({
            [&] { scene.add({.parent = bad}); },
            [&] { scene.place(Model{.nodes = std::vector<ModelNode>(1)}, bad); },
            [&] { scene.duplicate(bad); },
            [&] { scene.remove(bad); },
            [&] { scene.reparent(node, bad); },
            [&] { scene.reparent(bad, node); },
            [&] { scene.setParent(node, bad); },
            [&] { scene.setParent(bad, node); },
            [&] { scene.setPositions(std::array{node, bad}, std::vector(2, glm::vec3(5))); },
            [&] { node.setSkin(std::make_shared<Skin>(Skin{.joints = {bad}})); },
        });
    }
    expectRefused({[&] { scene.setParent(node.parent(), node); }, [&] { scene.reparent(node, node); },
                   [&] { static_cast<void>(worldVertices(stale)); },
                   [&] { scene.addClip({.channels = {{other.add(), Property::Position, track}}}); }});
}

TEST(CameraMisuse, AnImpossibleValueChangesNothing) {
    const glm::vec3 bad(0, NAN, 1);
    Camera camera({1, 2, 3}, {1, 1, 1}, {0, 1, 0});
    const glm::mat4 before = camera.worldToClipMatrix();
    const Calls calls{
        [&] { camera.setPosition(bad); },
        [&] { camera.lookAt(bad); },
        [&] { camera.lookAt({0, 0, 0}, bad); },
        [&] { camera.lookAt(camera.position()); },
        [&] { camera.pitch(NAN); },
        [&] { camera.moveForwardBack(HUGE_VALF); },
        [&] { camera.setViewAngle(0); },
        [&] { camera.setViewAngle(4); },
        [&] { camera.setOrthographic(0); },
        [&] { camera.setAspectRatio(0); },
        [&] { camera.setClipPlanes(1, 1); },
        [&] { camera.setClipPlanes(0, 1); },
        [&] { camera.setClipPlanes(1, NAN); },
        [&] { camera.frame({glm::vec3(0), glm::vec3(HUGE_VALF)}); },
        [&] { camera.fitClipPlanes({glm::vec3(-9), bad}); },
        [&] { camera = Camera({0, 0, 0}, {0, 1, 0}, {0, 2, 0}); },
    };
    expectEachRefused(calls, [&] { return camera.worldToClipMatrix() == before; });
}

} // namespace
} // namespace twofold::test
