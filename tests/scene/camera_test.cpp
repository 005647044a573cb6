#include "support/geometry.hpp"

#include <twofold/scene/camera.hpp>

namespace twofold::test {
namespace {

TEST(Camera, HasGlmsMatrices) {
    Camera camera({1, 2, 3}, {-1, -2, -2}, {0, 1, 0});
    camera.setViewAngle(1).setAspectRatio(2).setClipPlanes(0.5F, 40);
    EXPECT_LE(gap(camera.projectionMatrix(), glm::perspectiveRH_NO(1.0, 2.0, 0.5, 40.0)), 1e-7);
    EXPECT_LE(gap(camera.worldToCameraMatrix(), glm::lookAtRH<double, glm::defaultp>({1, 2, 3}, {0, 0, 1}, {0, 1, 0})),
              1e-6);
    EXPECT_LE(gap(camera.setOrthographic(6).projectionMatrix(), glm::orthoRH_NO(-6.0, 6.0, -3.0, 3.0, 0.5, 40.0)),
              1e-7);
}

TEST(Camera, SpeaksInTheViewersTerms) {
    const auto quarter = glm::half_pi<float>();
    EXPECT_TRUE(isNear(Camera().moveForwardBack(1).moveRightLeft(2).moveUpDown(3).position(), {2, 3, -1}));
    EXPECT_TRUE(isNear(Camera().yaw(quarter).forwardDirection(), {-1, 0, 0}));
    EXPECT_TRUE(isNear(Camera().pitch(quarter).forwardDirection(), {0, 1, 0}));
    EXPECT_TRUE(isNear(Camera().roll(quarter).upDirection(), {1, 0, 0}));
    EXPECT_TRUE(isNear(Camera().lookAt({0, -3, 0}).upDirection(), {0, 0, -1}));
}

TEST(Camera, TakesOnlyPositionAndOrientationFromAShearedNode) {
    const Camera camera(glm::mat4(2, 0, 0, 0, 0, 3, 1, 0, 0, 0, 5, 0, 7, 8, 9, 1), Lens{});
    EXPECT_LE(gap(camera.worldToCameraMatrix(), glm::translate(glm::mat4(1), {-7, -8, -9})), 1e-7);
}

TEST(Camera, MapsBetweenScreenAndWorld) {
    const glm::vec2 size(800, 400);
    Camera camera({1, 2, 3}, {1, -1, -2}, {0, 1, 0}, {.aspectRatio = 2});
    for (int projection = 0; projection < 2; ++projection, camera.setOrthographic(5)) {
        const glm::vec3 point(3, 1, -2);
        const glm::vec3 window =
            glm::project(point, camera.worldToCameraMatrix(), camera.projectionMatrix(), glm::vec4(0, 0, size));
        const glm::vec2 pixel = camera.worldToScreen(point, size).value_or(glm::vec2(-1));
        EXPECT_TRUE(isNear({pixel, 0}, {window.x, size.y - window.y, 0}, 1e-3));
        const Ray ray = camera.screenToRay(pixel, size);
        EXPECT_TRUE(isNear(ray.at(glm::distance(ray.origin, point)), point));
        EXPECT_FALSE(camera.worldToScreen(camera.position() - camera.forwardDirection(), size));
    }
}

TEST(Camera, FramesContentOfAnySize) {
    for (const float size : {1e-6F, 1.0F, 1e7F}) {
        const Bounds box{glm::vec3(size), glm::vec3(3, 2, 5) * size};
        const Camera camera = Camera({}, {1, -1, -2}, {0, 1, 0}, {.aspectRatio = 0.5F}).frame(box);
        for (const glm::vec3& corner : box.corners()) {
            const glm::vec4 clip = camera.worldToClipMatrix() * glm::vec4(corner, 1);
            EXPECT_TRUE(glm::all(glm::lessThan(glm::abs(glm::vec3(clip)), glm::vec3(clip.w)))) << size;
        }
    }
}

TEST(Camera, RefusesAnImpossibleLensAndKeepsItsOwn) {
    Camera camera;
    EXPECT_EQ(errorOf([&] { camera.setClipPlanes(2, 1); }),
              "the camera's far plane is 1, but must be beyond its near plane");
    EXPECT_THROW(camera.setViewAngle(0), Error);
    EXPECT_THROW(camera.setAspectRatio(std::nanf("")), Error);
    EXPECT_EQ(camera.lens(), Lens{});
}

} // namespace
} // namespace twofold::test
