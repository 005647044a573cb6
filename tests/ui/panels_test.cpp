#include "app/imgui_version.hpp"

#include <twofold/ui/camera_panel.hpp>
#include <twofold/ui/collapse_panel.hpp>
#include <twofold/ui/demo_scene.hpp>
#include <twofold/ui/hierarchy_panel.hpp>
#include <twofold/ui/transform_panel.hpp>

#include <gtest/gtest.h>

#include <functional>

namespace twofold::ui {
namespace {

constexpr Area panelArea{{0, 0}, {400, 600}};

/// ImGui with no backend, and a mouse to work it with.
struct Panels : testing::Test {
    Panels() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {800, 600};
        io.MouseDoubleClickTime = 0;
        io.Fonts->Build();
    }
    ~Panels() override { ImGui::DestroyContext(); }

    void frame() {
        imgui::setPointer(input);
        input.beginFrame();
        ImGui::NewFrame();
        draw();
        ImGui::Render();
    }

    void pressAt(const glm::vec2& point) {
        frame();
        input.moveCursor(point);
        frame();
        input.press(MouseButton::Left);
        frame();
    }

    void dragRight(float distance) {
        input.moveCursor(input.cursor().value_or(glm::vec2(0)) + glm::vec2(distance, 0));
        frame();
    }

    void letGo() {
        input.release(MouseButton::Left);
        frame();
    }

    void click(const glm::vec2& point) {
        pressAt(point);
        letGo();
    }

    // Places in ImGui's default style: a title bar of 19, padding of 8, lines of 17 and fields of 23.
    static glm::vec2 line(int index, float x = 200) { return {x, 19 + 8 + 17 * index + 6}; }
    static glm::vec2 field(int row, int column) { return {130 + 105 * column, 19 + 8 + 17 + 23 * row + 9}; }

    Scene scene;
    Input input;
    std::function<void()> draw;
};

TEST_F(Panels, ThoseThatAreOnlyOpenChangeNoBit) {
    const Transform odd{{1e-4F, 1.0F / 3, -7e8F}, {0.3F, 0.5F, -0.9F, 0.1F}, {0, -2, 1e-7F}, {0.9F, 0.1F, 0.2F, 0.3F}};
    const Node node = scene.add().setTransform(odd);
    const Transform stored = node.transform();
    Camera camera({1, 2, 3}, {1, 1, 1}, {0, 1, 0}, {.viewAngle = 0.7777F, .farPlane = INFINITY});
    const Camera before = camera;
    CameraControls controls;
    TransformPanel panel;
    draw = [&] {
        EXPECT_FALSE(panel.draw(node, panelArea));
        cameraPanel(camera, controls);
    };
    for (int row = 0; row < 4; ++row) {
        click(field(row, 1));
    }
    EXPECT_EQ(node.transform(), stored);
    EXPECT_EQ(camera.pose(), before.pose());
    EXPECT_EQ(camera.lens(), before.lens());
}

TEST_F(Panels, DraggingAPositionChangesThatNumberAloneByAStepInTheWorld) {
    const Node parent = scene.add({.scale = glm::vec3(100)});
    const Node node = scene.add({.parent = parent, .position = {1e-4F, 0, 3}, .rotation = {0.3F, 0.5F, -0.9F, 0.1F}});
    Transform expected = node.transform();
    TransformPanel panel;
    panel.setDragStep(0.001F);
    draw = [&] { panel.draw(node, panelArea); };
    pressAt(field(0, 1));
    dragRight(50);
    EXPECT_NEAR(node.worldPosition().y, 0.05F, 1e-6F);
    expected.position.y = node.position().y;
    EXPECT_EQ(node.transform(), expected);
}

TEST_F(Panels, PitchDragsThroughARightAngleWithoutJumping) {
    const Node node = scene.add().yaw(0.4F);
    TransformPanel panel;
    draw = [&] { panel.draw(node, panelArea); };
    pressAt(field(1, 1));
    for (int degrees = 10; degrees <= 200; degrees += 10) {
        dragRight(20);
        const glm::quat expected = glm::angleAxis(0.4F, glm::vec3(0, 1, 0)) *
                                   glm::angleAxis(glm::radians(static_cast<float>(degrees)), glm::vec3(1, 0, 0));
        ASSERT_NEAR(std::abs(glm::dot(node.rotation(), expected)), 1, 1e-6F) << degrees;
    }
}

TEST_F(Panels, TheInspectorSurvivesARemovedNodeAndAWorldThatOverflows) {
    const Node huge = scene.add({.scale = glm::vec3(1e30F)});
    const Node node = scene.add({.parent = huge, .scale = glm::vec3(1e30F)});
    TransformPanel panel;
    draw = [&] { panel.draw(node, panelArea); };
    EXPECT_NO_THROW(frame());
    scene.remove(huge);
    EXPECT_NO_THROW(frame());
}

TEST_F(Panels, EqualEmptyAndOddNamesSelectAlone) {
    for (const char* name : {"twin", "twin", "", "", "a##b", "c###b", "d###b", "%s%n", "two\nlines", "é"}) {
        scene.add({.name = name});
    }
    HierarchyPanel panel;
    draw = [&] { panel.draw(scene, panelArea); };
    int row = 0;
    for (const Node node : scene.roots()) {
        click(line(row++));
        EXPECT_EQ(panel.selection().active(), node) << row;
        EXPECT_EQ(panel.selection().nodes().size(), 1U);
    }
    input.press(Key::LeftControl);
    click(line(0));
    EXPECT_EQ(panel.selection().nodes().size(), 2U);
}

TEST_F(Panels, TheArrowFoldsAndTheDotHides) {
    const Node parent = scene.add();
    scene.add({.parent = parent});
    const Node next = scene.add();
    HierarchyPanel panel;
    draw = [&] { panel.draw(scene, panelArea); };
    click(line(0, 14));
    click(line(1));
    EXPECT_EQ(panel.selection().active(), next);
    click(line(0, 386));
    EXPECT_FALSE(parent.visible());
    scene.remove(next);
    frame();
    EXPECT_TRUE(panel.selection().nodes().empty());
}

TEST_F(Panels, AChainOf100000DrawsOnlyTheRowsInSight) {
    Node end;
    for (int link = 0; link < 100'000; ++link) {
        end = scene.add({.name = "link", .parent = end});
    }
    HierarchyPanel panel;
    draw = [&] {
        ImGui::SetNextWindowSize({400, 600});
        ImGui::Begin("Hierarchy");
        ImGui::SetScrollY(ImGui::GetScrollMaxY());
        ImGui::End();
        panel.draw(scene, panelArea);
    };
    frame();
    frame();
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 10'000);
    draw = [&] { panel.draw(scene, panelArea); };
    click({250, 600 - 8 - 6});
    EXPECT_EQ(panel.selection().active(), end);
}

TEST_F(Panels, TheButtonCollapsesTheDemoSceneWithoutMovingIt) {
    buildDemoScene(scene);
    const Node bead = scene.find("Bead 1");
    const glm::mat4 before = bead.worldMatrix();
    ASSERT_GT(scene.depth(), 10U);
    ASSERT_GT(bead.shear(), 0.1F);
    CollapsePanel panel;
    draw = [&] { panel.draw(scene, panelArea); };
    click(line(0));
    EXPECT_EQ(scene.depth(), 2U);
    for (int column = 0; column < 4; ++column) {
        EXPECT_LT(glm::distance(bead.worldMatrix()[column], before[column]), 1e-5F);
    }
}

} // namespace
} // namespace twofold::ui
