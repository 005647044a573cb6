#include "render/lit_test.hpp"

namespace twofold::test {
namespace {

class Billboards : public LitTest {
protected:
    std::shared_ptr<Mesh> quad = shapes::quad();
    std::shared_ptr<Material> material = makeMaterial({.unlit = true, .billboard = Billboard::FaceCamera});

    void lookFrom(const glm::vec3& direction) {
        camera = Camera(5.0F * glm::normalize(direction), -direction, {0, 1, 0}, camera.lens());
    }
};

TEST_F(Billboards, OneFacesTheCameraAtTheLengthsOfItsAxes) {
    // The parent's X scale lands on the child's Y axis, and the other way round.
    const Node parent = scene.add({.scale = {0.5F, 2, 3}});
    const Node node = scene.add({.parent = parent,
                                 .mesh = quad,
                                 .material = material,
                                 .rotation = glm::angleAxis(pi / 2, glm::vec3(0, 0, 1)),
                                 .scale = {0.5F, 0.5F, 1}});
    for (const glm::vec3& direction : {glm::vec3(0, 0, -1), glm::vec3(1, 0, 0), glm::vec3(-1, 2, 3)}) {
        lookFrom(direction);
        const Image image = draw();
        EXPECT_EQ(covered(image), 32 * 8);
        EXPECT_TRUE(isNear(at(image, 0.45F, 0.1F), white));
    }
    node.setScale({-0.5F, 0.5F, 1});
    EXPECT_EQ(covered(draw()), 32 * 8);
}

TEST_F(Billboards, AnUprightOneIsForeshortenedFromAbove) {
    material->billboard = Billboard::Upright;
    scene.add({.mesh = quad, .material = material}).pitch(1);
    lookFrom({-1, 0, -1});
    EXPECT_EQ(covered(draw()), 32 * 32);
    lookFrom({0.5F, std::sqrt(0.75F), 0});
    EXPECT_EQ(covered(draw()), 32 * 16);
}

TEST_F(Billboards, TheyShareADrawAndAreCulledAsTheyAreDrawn) {
    // Seen from the side, each lies edge on and out of view until it is turned.
    lookFrom({1, 0, 0});
    material->billboard = Billboard::None;
    for (const float z : {-2.5F, 2.5F, 100.0F}) {
        scene.add({.mesh = quad, .material = material, .position = {0, 0, z}, .scale = {4, 0.5F, 0.01F}});
    }
    EXPECT_EQ(covered(draw()), 0);
    material->billboard = Billboard::FaceCamera;
    EXPECT_EQ(covered(draw()), 2 * 16 * 16);
    EXPECT_EQ(renderer.statistics().drawCalls, 1U);
    EXPECT_EQ(renderer.statistics().culled, 1U);

    scene.clear();
    Primitive own = quad->primitives()[0];
    own.material = material;
    scene.add({.mesh = makeMesh(own)}).setInstances({{.position = {0, 0, 2.5F}, .scale = {4, 0.5F, 0.01F}}});
    EXPECT_EQ(covered(draw()), 16 * 16);
}

TEST_F(Billboards, TheShadowIsThatOfWhatIsDrawn) {
    // Only the camera's roll changes, so nothing but the billboard's turn can move the shadow.
    addLight({.intensity = 0.5F * pi}, {});
    scene.add({.mesh = quad, .material = matte, .scale = glm::vec3(2)});
    material->unlit = false;
    scene.add({.mesh = quad, .material = material, .position = {0, 0, 8}, .scale = {1.5F, 0.5F, 1}}).yaw(pi / 2);
    for (const glm::vec3& up : {glm::vec3(0, 1, 0), glm::vec3(1, 0, 0)}) {
        camera = Camera({0, 0, 5}, {0, 0, -1}, up, camera.lens());
        const Image image = draw();
        EXPECT_TRUE(isNear(at(image, 0.6F, 0), black));
        EXPECT_TRUE(isNear(at(image, 0, 0.6F), shown(0.5F)));
    }
}

} // namespace
} // namespace twofold::test
