#include "io/test_files.hpp"
#include "ui/materials/assignment.hpp"
#include "ui/materials/thumbnails.hpp"

#include <twofold/app/app.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/ui/commands.hpp>
#include <twofold/ui/properties_panel.hpp>

#include <gtest/gtest.h>

namespace twofold::ui {
namespace {

TEST(Materials, MakingOneUniqueChangesOnePrimitiveOfOneNode) {
    Primitive part = shapes::cube()->primitives()[0];
    const std::shared_ptr<Material> oak = part.material = makeMaterial({.name = "Oak", .roughness = 0.9F});
    const auto mesh = std::make_shared<Mesh>(std::vector{part, part});
    Scene scene;
    const Node node = scene.add({.mesh = mesh});
    const Node other = scene.add({.mesh = mesh});
    History history(scene);
    ASSERT_EQ(materialsInScene(node).at(0).users, 4U);
    history.edit("Unique", [&] { assignMaterial(node, 1, distinctCopy(*oak, materialsInScene(node))); });
    EXPECT_EQ(materialOf(node, 0), oak);
    EXPECT_EQ(materialOf(other, 1), oak);
    EXPECT_EQ(*materialOf(node, 1), (Material{.name = "Oak.001", .roughness = 0.9F}));
    history.undo();
    EXPECT_EQ(node.mesh(), mesh);
}

TEST(Materials, ThoseOfOneNameAreToldApartByANodeThatUsesThem) {
    Scene scene;
    for (const auto& [node, material] : {std::pair{"Wall", "Atlas"}, {"Door", "Oak"}, {"Barrel", "Atlas"}}) {
        scene.add({.name = node, .mesh = shapes::cube(), .material = makeMaterial({.name = material})});
    }
    std::vector<std::string> listed;
    for (const MaterialUse& use : materialsInScene(scene.find("Wall"))) {
        listed.push_back(use.material->name + "/" + use.userName);
    }
    EXPECT_EQ(listed, (std::vector<std::string>{"Atlas/Barrel", "Atlas/Wall", "Oak/"}));
}

TEST(Materials, ASelectedGroupGivesOneToAllItsMeshes) {
    Scene scene;
    const Node group = scene.add();
    const Node inside = scene.add({.parent = group, .mesh = shapes::cube()});
    const Node outside = scene.add({.mesh = inside.mesh()});
    const std::shared_ptr<Material> material = makeMaterial();
    assignMaterial({&group, 1}, material);
    EXPECT_EQ(materialOf(inside, 0), material);
    EXPECT_NE(materialOf(outside, 0), material);
}

TEST(Materials, AThumbnailKeepsTheShapeAndAveragesTheTexels) {
    Image stripes = Image::filled({64, 16}, glm::u8vec4(0));
    for (std::size_t i = 0; i < stripes.pixels.size(); i += 2) {
        stripes.pixels[i] = glm::u8vec4(200);
    }
    EXPECT_EQ(thumbnailOf(stripes, 16), Image::filled({16, 4}, glm::u8vec4(100)));
    EXPECT_EQ(thumbnailOf(stripes, 128), stripes);
}

struct MaterialThumbnails : test::FolderTest {};

TEST_F(MaterialThumbnails, ShowInEachAppThatThePanelOutlives) {
    const glm::u8vec4 pink(255, 0, 128, 255);
    const auto material = makeMaterial({.baseColorMap = {makeTexture(Image::filled({4, 4}, pink))}});
    PropertiesPanel panel;
    for (int i = 0; i < 2; ++i) {
        App app({.size = {400, 400}, .frames = 3, .screenshot = folder / "panel.png", .headless = true});
        const Node unseen = app.scene().add({.mesh = shapes::cube(), .material = material, .position = {0, 0, 99}});
        app.run([&](const Frame&) { panel.draw(unseen, Area{.size = {400, 400}}); });
        EXPECT_GT(std::ranges::count(loadImage(folder / "panel.png").pixels, pink), 100) << "in app " << i;
    }
}

TEST(AddingInView, ACameraSeesWhatTheViewDoesAndALightStaysInTheRoom) {
    Scene scene;
    scene.add({.mesh = shapes::cube(), .scale = {20, 3, 20}});
    Selection selection;
    Commands commands(scene, selection);
    const Camera view({0, 0, 8}, {0.1F, -0.1F, -1}, {0, 1, 0}, {.viewAngle = 0.6F});
    const Node camera = commands.addInView(NodeKind::Camera, view);
    const Camera added(camera.worldMatrix(), camera.camera().value_or(Lens()));
    const glm::vec3 point(1, 1, -5);
    EXPECT_LT(glm::distance(added.worldToScreen(point, {500, 500}).value_or(glm::vec2(-1)),
                            view.worldToScreen(point, {500, 500}).value_or(glm::vec2(1))),
              0.01F);

    // The view's middle meets the floor, which is added here because the room's walls face outwards.
    scene.add({.mesh = shapes::plane(20), .position = {0, -1.4F, 0}});
    scene.add({.mesh = shapes::cube(), .position = {0, 1.5F, 0}, .scale = {20, 0.2F, 20}});
    const Node light = commands.addInView(NodeKind::PointLight, view);
    EXPECT_LT(std::abs(light.position().y), 1.4F);
    const float distance = glm::distance(light.position(), glm::vec3(1.4F, -1.4F, -6));
    EXPECT_GT(light.light().value_or(Light()).intensity / (distance * distance), 3);
}

} // namespace
} // namespace twofold::ui
