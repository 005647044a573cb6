#include <twofold/app/app.hpp>
#include <twofold/scene/shapes.hpp>

#include <gtest/gtest.h>

namespace twofold {
namespace {

TEST(FarModel, AppShowsItAsAtTheOrigin) {
    App app({.size = {64, 64}, .frames = 1, .headless = true});
    const auto picture = [&](const glm::dvec3& position) {
        gltf::Asset asset;
        asset.model.nodes = {{.children = {1}, .transform = {.position = position}},
                             {.transform = {.position = {0.1, 0.2, 0.3}}, .mesh = shapes::torus()}};
        app.scene().clear();
        app.place(asset);
        EXPECT_EQ(app.scene().origin(), position);
        return app.renderer().renderToImage(app.scene(), app.camera(), {64, 64});
    };
    EXPECT_EQ(picture({6e6, 0.1, -5e5}), picture({0, 0, 0}));
    EXPECT_EQ(picture({0, 0, 0}), picture({0, 6e6, 0}));
}

TEST(FarModel, TheNearPlaneFollowsAFramedPartOfALargeScene) {
    Camera camera;
    CameraControls controls;
    controls.frame(camera, {glm::vec3(-0.05F), glm::vec3(0.05F)});
    controls.subject = Sphere{{0, 0, 0}, 7000};
    controls.update(camera, {});
    EXPECT_LT(camera.nearPlane(), glm::length(camera.position()) - 0.1F);
    EXPECT_GT(camera.farPlane(), 7000);
}

} // namespace
} // namespace twofold
