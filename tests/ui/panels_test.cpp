#include "app/imgui_version.hpp"
#include "ui/widgets.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/look.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/texture.hpp>
#include <twofold/ui/camera_panel.hpp>
#include <twofold/ui/collapse_panel.hpp>
#include <twofold/ui/demo_scene.hpp>
#include <twofold/ui/hierarchy_panel.hpp>
#include <twofold/ui/look_panel.hpp>
#include <twofold/ui/properties_panel.hpp>
#include <twofold/ui/render_panel.hpp>
#include <twofold/ui/timeline_panel.hpp>
#include <twofold/ui/transform_panel.hpp>

#include <gtest/gtest.h>
#include <imgui_internal.h>

#include <array>
#include <functional>
#include <random>

namespace twofold::ui {
namespace {

const Area panelArea{{0, 0}, {400, 600}};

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
    /// The hierarchy's rows come after its search field.
    static glm::vec2 treeRow(int index, float x = 200) { return line(index, x) + glm::vec2(0, 23); }
    static glm::vec2 field(int row, int column) { return {130 + 105 * column, 19 + 8 + 17 + 23 * row + 9}; }

    Scene scene;
    Input input;
    std::function<void()> draw;
};

TEST_F(Panels, AnEffectsSwitchBringsBackItsAmount) {
    RenderSettings settings;
    settings.effects.bloom.strength = 0.3F;
    draw = [&] { renderPanel(settings, panelArea); };
    const glm::vec2 bloomSwitch(16, 19 + 8 + 5 * 23 + 4 + 9);
    click(bloomSwitch);
    EXPECT_FALSE(settings.effects.any());
    click(bloomSwitch);
    EXPECT_EQ(settings.effects.bloom.strength, 0.3F);
}

TEST_F(Panels, ANameThatDoesNotFitKeepsItsEndAndWholeCharacters) {
    draw = [] {
        const float letter = ImGui::CalcTextSize("a").x;
        EXPECT_EQ(elided("rig:LeftHandIndex4", 18 * letter), "rig:LeftHandIndex4");
        EXPECT_EQ(elided("rig:LeftHandIndex4", 12 * letter), "rig...Index4");
        EXPECT_EQ(elided("éééééééééééé", 6 * letter), "é...éé");
        EXPECT_EQ(elided("rig", 0), "...");
    };
    frame();
}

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

TEST_F(Panels, TheHierarchyAddsACameraAtTheViewAndSkipsWhatIsFolded) {
    const Node model = scene.add();
    scene.add({.parent = model});
    const Node next = scene.add();
    const Camera view({1, 2, 3}, {1, 1, 1}, {0, 1, 0}, {});
    HierarchyPanel panel;
    draw = [&] { panel.draw(scene, view, panelArea); };
    panel.fold({&model, 1});
    click(treeRow(1));
    EXPECT_EQ(panel.selection().active(), next);

    click(line(0, 382));
    frame();
    const ImRect menu = ImGui::GetCurrentContext()->OpenPopupStack.back().Window->Rect();
    click({menu.GetCenter().x, menu.Max.y - 14});
    ASSERT_TRUE(panel.selection().active().camera());
    EXPECT_EQ(panel.selection().active().position(), view.position());
}

TEST_F(Panels, EqualEmptyAndOddNamesSelectAlone) {
    for (const char* name : {"twin", "twin", "", "", "a##b", "c###b", "d###b", "%s%n", "two\nlines", "é"}) {
        scene.add({.name = name});
    }
    HierarchyPanel panel;
    draw = [&] { panel.draw(scene, panelArea); };
    int row = 0;
    for (const Node node : scene.roots()) {
        click(treeRow(row++));
        EXPECT_EQ(panel.selection().active(), node) << row;
        EXPECT_EQ(panel.selection().nodes().size(), 1U);
    }
    input.press(Key::LeftControl);
    click(treeRow(0));
    EXPECT_EQ(panel.selection().nodes().size(), 2U);
}

TEST_F(Panels, TheArrowFoldsAndTheDotHides) {
    const Node parent = scene.add();
    scene.add({.parent = parent});
    const Node next = scene.add();
    HierarchyPanel panel;
    draw = [&] { panel.draw(scene, panelArea); };
    click(treeRow(0, 14));
    click(treeRow(1));
    EXPECT_EQ(panel.selection().active(), next);
    click(treeRow(0, 386));
    EXPECT_FALSE(parent.isVisible());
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
    draw = [&] { panel.draw(scene, panelArea); };
    panel.selection().set(end); // which scrolls to it
    frame();
    frame();
    frame();
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 10'000);
    panel.selection().set({});
    click({250, 600 - 8 - 17 - 6});
    EXPECT_EQ(panel.selection().active(), end);
}

TEST_F(Panels, ShiftSelectsARangeAndDraggingItReparentsInOneStep) {
    const Node parent = scene.add({.rotation = glm::quat(glm::vec3(0.3F, 0.5F, 0)), .scale = {3, 1, 1}});
    const std::array moved{scene.add({.position = {1, 2, 3}}), scene.add(), scene.add()};
    History history(scene);
    HierarchyPanel panel(&history);
    draw = [&] { panel.draw(scene, panelArea); };
    click(treeRow(3));
    input.press(Key::LeftShift);
    click(treeRow(1));
    input.release(Key::LeftShift);
    pressAt(treeRow(2));
    input.moveCursor(treeRow(0));
    frame();
    frame();
    frame();
    letGo();
    EXPECT_TRUE(std::ranges::equal(parent.children(), moved));
    EXPECT_LT(glm::distance(moved[0].worldPosition(), glm::vec3(1, 2, 3)), 1e-5F);
    history.undo();
    EXPECT_EQ(scene.roots().size(), 4U);
}

TEST_F(Panels, ADragIsOneStep) {
    const Node node = scene.add();
    History history(scene);
    TransformPanel panel(&history);
    draw = [&] { panel.draw(node, panelArea); };
    pressAt(field(0, 0));
    dragRight(20);
    dragRight(20);
    letGo();
    ASSERT_GT(node.position().x, 0);
    EXPECT_FALSE(history.isOpen());
    history.undo();
    EXPECT_EQ(node.transform(), Transform{});
    EXPECT_FALSE(history.isModified());
}

TEST_F(Panels, InTheWorldADragMovesAlongTheWorldsAxis) {
    const Node parent = scene.add({.rotation = glm::quat(glm::vec3(0.3F, 0.5F, 0)), .scale = {3, 1, 1}});
    const Node node = scene.add({.parent = parent});
    TransformPanel panel;
    draw = [&] { panel.draw(node, panelArea); };
    click(line(0, 370));
    pressAt(field(0, 0));
    dragRight(100);
    EXPECT_LT(glm::distance(node.worldPosition(), glm::vec3(1, 0, 0)), 1e-5F);
    EXPECT_EQ(node.scale(), glm::vec3(1));
}

TEST_F(Panels, OpenPropertiesChangeNothingAndASliderOnlyItsOwnNumber) {
    const Material first{.baseColor = {0.123F, 0.456F, 0.789F, 0.3F}, .emissive = {1e-3F, 0, 0}};
    const Node node = scene.add({.mesh = shapes::cube(), .material = makeMaterial(first)});
    History history(scene);
    PropertiesPanel panel(&history);
    draw = [&] { panel.draw(node, panelArea); };
    frame();
    frame();
    EXPECT_EQ(*node.material(), first);
    click({380, 19 + 8 + 2 * 23 + 9});
    Material expected = first;
    expected.metallic = node.material()->metallic;
    EXPECT_GT(expected.metallic, 0.9F);
    EXPECT_EQ(*node.material(), expected);
    history.undo();
    EXPECT_EQ(*node.material(), first);
}

TEST_F(Panels, ADroppedImageFillsTheSlotUnderTheCursor) {
    const Node node = scene.add({.mesh = shapes::cube(), .material = makeMaterial()});
    History history(scene);
    PropertiesPanel panel(&history);
    draw = [&] { panel.draw(node, panelArea); };
    const Image image = Image::filled({2, 1}, {1, 2, 3, 255});
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("twofold-" + std::to_string(std::random_device{}()) + ".png");
    savePng(image, file);
    input.moveCursor(glm::vec2(200, 19 + 8 + 4 * 23 + 9));
    frame();
    panel.dropImage(file);
    frame();
    std::filesystem::remove(file);
    ASSERT_TRUE(node.material()->emissiveMap.texture);
    EXPECT_EQ(node.material()->emissiveMap.texture->image(), image);
    EXPECT_EQ(node.material()->emissive, glm::vec3(1));
    panel.dropImage(file); // which is gone
    frame();
    history.undo();
    EXPECT_EQ(*node.material(), Material());
    EXPECT_FALSE(history.isModified());
}

TEST_F(Panels, TheLookIsMadeByAnEditAndTheRendererFollowsItsUndo) {
    History history(scene);
    LookPanel panel(&history);
    RenderSettings settings;
    draw = [&] { panel.draw(scene, settings, panelArea); };
    frame();
    frame();
    EXPECT_EQ(scene.look(), nullptr);
    pressAt({200, 19 + 8 + 8 + 17 + 2 * 23 + 9});
    dragRight(100);
    letGo();
    ASSERT_NE(scene.look(), nullptr);
    EXPECT_GT(scene.look()->environmentRotation, 0.5F);
    EXPECT_EQ(settings.environmentRotation, scene.look()->environmentRotation);
    history.undo();
    frame();
    EXPECT_FALSE(history.isModified());
    EXPECT_EQ(settings.environmentRotation, 0);
}

TEST_F(Panels, TheTimelinePlaysAndScrubsWithoutTouchingTheRestPose) {
    const Node node = scene.add({.position = {0, 7, 0}});
    const auto track = std::make_shared<Track>(std::vector<float>{0, 4}, std::vector<float>{0, 0, 0, 4, 0, 0});
    scene.addClip({"Slide", {{node, Property::Position, track}}});
    TimelinePanel panel;
    draw = [&] { panel.draw(scene, 0.5F, panelArea); };
    panel.togglePlaying();
    frame();
    frame();
    EXPECT_EQ(node.position(), glm::vec3(1, 0, 0));
    click({200, 19 + 8 + 23 + 9});
    frame();
    EXPECT_NEAR(node.position().x, 2, 0.05F);
    EXPECT_EQ(node.restTransform().position, glm::vec3(0, 7, 0));
}

TEST_F(Panels, TheTimelineDragsAKeyByWholeFramesAsOneStep) {
    const Node node = scene.add();
    const auto track = std::make_shared<Track>(std::vector<float>{0, 4}, std::vector<float>{0, 0, 0, 4, 0, 0});
    const auto clip = scene.addClip({"Slide", {{node, Property::Position, track}}});
    History history(scene);
    Selection selection;
    selection.set(node);
    TimelinePanel panel(&history);
    draw = [&] { panel.draw(scene, 0, selection, panelArea); };
    panel.togglePlaying();
    // The ruler shows 5 seconds from x = 177 to 372.5, and the Position row is the third, of rows that are 16 high.
    pressAt({177 + 156, 19 + 8 + 23 + 19 + 40});
    dragRight(-78);
    EXPECT_EQ(clip->duration(), 4);
    letGo();
    EXPECT_EQ(clip->duration(), 2);
    frame();
    EXPECT_TRUE(panel.hasSelectedKeys());
    click({600, 300});
    EXPECT_FALSE(panel.hasSelectedKeys());
    history.undo();
    EXPECT_EQ(clip->duration(), 4);
    EXPECT_FALSE(history.undoName());
}

TEST_F(Panels, TheTimelinesKeysStepSetAndDelete) {
    const auto tap = [&](int letter) {
        for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM < 18700
            ImGui::GetIO().KeysDown[letter] = down;
#else
            ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(ImGuiKey_A + letter - 'A'), down);
#endif
            frame();
        }
    };
    const Node node = scene.add();
    const auto clip = scene.addClip({});
    Selection selection;
    selection.set(node);
    TimelinePanel panel;
    draw = [&] { panel.draw(scene, 0, selection, panelArea); };
    panel.togglePlaying();
    tap('L');
    tap('L');
    node.setPosition({6, 0, 0});
    frame();
    EXPECT_TRUE(panel.hasUnkeyedEdits());
    tap('K');
    EXPECT_FALSE(panel.hasUnkeyedEdits());
    tap('J');
    EXPECT_FLOAT_EQ(node.position().x, 3);

    node.setPosition({9, 0, 0});
    panel.discardUnkeyedEdits();
    frame();
    EXPECT_FLOAT_EQ(node.position().x, 3);
    input.press(Key::LeftShift);
    tap('L');
    EXPECT_EQ(node.position().x, 6);
    tap('K');
    EXPECT_EQ(clip->duration(), 0);
    EXPECT_EQ(node.restTransform(), Transform{});
}

TEST_F(Panels, TheTimelineDrawsNoMoreForAHundredTimesTheKeys) {
    const auto verticesFor = [&](std::size_t keys) {
        std::vector<float> times(keys);
        for (std::size_t key = 0; key < keys; ++key) {
            times[key] = 10 * static_cast<float>(key) / static_cast<float>(keys - 1);
        }
        scene.clear();
        Selection selection;
        selection.set(scene.add());
        const auto track = std::make_shared<Track>(times, std::vector<float>(3 * keys));
        scene.addClip({"Dense", {{selection.active(), Property::Position, track}}});
        TimelinePanel panel;
        panel.togglePlaying();
        draw = [&] { panel.draw(scene, 0, selection, panelArea); };
        frame();
        frame();
        return ImGui::GetDrawData()->TotalVtxCount;
    };
    const int few = verticesFor(1000);
    EXPECT_GT(few, verticesFor(2));
    EXPECT_LT(verticesFor(100'000), 2 * few);
}

TEST_F(Panels, TheTimelinePlaysMaterialsAndVisibility) {
    const Node node = scene.add({.material = makeMaterial()});
    const auto track = std::make_shared<Track>(std::vector<float>{0, 4}, std::vector<float>{0, 1});
    const auto clip =
        scene.addClip({.pointers = {{{}, node.material(), "alphaCutoff", track}, {node, {}, "visible", track}}});
    TimelinePanel panel;
    draw = [&] { panel.draw(scene, 0.5F, panelArea); };
    panel.togglePlaying();
    frame();
    frame();
    EXPECT_EQ(node.material()->alphaCutoff, 0.25F);
    EXPECT_FALSE(node.isVisible());
    scene.removeClip(clip);
    frame();
    EXPECT_EQ(node.material()->alphaCutoff, 0.5F);
    EXPECT_TRUE(node.isVisible());
}

TEST_F(Panels, TheButtonCollapsesTheDemoSceneWithoutMovingIt) {
    buildDemoScene(scene);
    const Node bead = scene.find("Bead 1");
    const glm::mat4 before = bead.worldMatrix();
    ASSERT_GT(scene.depth(), 10U);
    ASSERT_GT(bead.shear(), 0.1F);
    CollapsePanel panel;
    draw = [&] { panel.draw(scene, panelArea); };
    click(line(0, 100));
    EXPECT_EQ(scene.depth(), 2U);
    for (int column = 0; column < 4; ++column) {
        EXPECT_LT(glm::distance(bead.worldMatrix()[column], before[column]), 1e-5F);
    }
}

} // namespace
} // namespace twofold::ui
