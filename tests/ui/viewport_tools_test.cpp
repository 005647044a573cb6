#include "ui/viewport/toolbar.hpp"
#include "ui/viewport/viewpoint.hpp"

#include <twofold/scene/shapes.hpp>
#include <twofold/ui/viewport_tools.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace twofold::ui {
namespace {

using testing::ElementsAre;

/// Two cubes, seen along −Z without perspective: a unit is 100 pixels, and the origin is at (200, 150).
struct InViewport : testing::Test {
    InViewport() {
        app.renderer().settings().shading = Shading::BaseColor;
        app.camera().setOrthographic(3).setPosition({0, 0, 5}).lookAt({0, 0, 0});
    }

    /// One frame with what `input` holds, in the order of `App::run`.
    void step() {
        app.run([&](Frame frame) {
            frame.input = input;
            app.controls().update(app.camera(), frame);
            tools.update(app, frame, selection);
        });
        input.beginFrame();
    }
    void moveTo(const glm::vec2& cursor) {
        input.moveCursor(cursor);
        step();
    }
    void pressAt(const glm::vec2& cursor) {
        moveTo(cursor);
        input.press(MouseButton::Left);
        step();
    }
    void release() {
        input.release(MouseButton::Left);
        step();
    }
    void click(const glm::vec2& cursor) {
        pressAt(cursor);
        release();
    }
    void tap(Key key) {
        input.press(key);
        input.release(key);
        step();
    }
    [[nodiscard]] std::vector<Node> selected() const { return {selection.nodes().begin(), selection.nodes().end()}; }

    App app{{.size = {400, 300}, .frames = 1, .headless = true}};
    Node left = app.scene().add({.mesh = shapes::cube(0.5F), .position = {-1, 0, 0}});
    Node right = app.scene().add({.mesh = shapes::cube(0.5F), .position = {1, 0, 0}});
    Node lamp = app.scene().add({.position = {1, 1, 0}, .light = Light{}});
    History history{app.scene()};
    Selection selection;
    ViewportTools tools{&history};
    Input input;
};

TEST_F(InViewport, AClickPicksAJointOrItsBoneThroughTheMesh) {
    const Node hip = app.scene().add({.position = {1, 0, 0}});
    const Node knee = app.scene().add({.parent = hip, .position = {0, -1, 0}});
    left.setSkin(std::make_shared<Skin>(Skin{"", {hip, knee}, {glm::mat4(1), glm::mat4(1)}}));
    click({300, 170});
    EXPECT_THAT(selected(), ElementsAre(right));
    tools.showSkeletons = true;
    for (const auto& [y, joint] : {std::pair{170, hip}, {247, knee}}) {
        selection.set({});
        click({300, y});
        EXPECT_THAT(selected(), ElementsAre(joint));
    }
}

TEST_F(InViewport, ClicksGoDownFromTheWholeModelToItsMesh) {
    const Node room = app.scene().add({.position = {0, -9, 0}}); // whose gizmo is out of the way
    const Node piece = app.scene().add({.parent = room});
    app.scene().reparent(left, piece);
    app.scene().reparent(right, room);
    app.scene().reparent(lamp, room);
    tools.selectWhole = true;
    for (const Node expected : {room, piece, left}) {
        click({100, 150});
        EXPECT_THAT(selected(), ElementsAre(expected));
    }
    selection.set(piece);
    input.press(Key::LeftControl);
    click({100, 150});
    EXPECT_THAT(selected(), ElementsAre());
    selection.set(piece);
    click({300, 150});
    EXPECT_THAT(selected(), ElementsAre(piece, right));
    input.release(Key::LeftControl);
    selection.set({});
    click({305, 52});
    EXPECT_THAT(selected(), ElementsAre(lamp));
}

TEST_F(InViewport, AClickSelectsTheWholeCharacterAndTheNextItsJoint) {
    const Node character = app.scene().add({.position = {0, -9, 0}});
    const Node rig = app.scene().add({.parent = character});
    const Node hip = app.scene().add({.parent = rig, .position = {-1, 9, 0}});
    app.scene().reparent(left, rig);
    left.setSkin(std::make_shared<Skin>(Skin{"", {hip}, {glm::mat4(1)}}));
    tools.selectWhole = tools.showSkeletons = true;
    for (const Node expected : {character, hip}) {
        click({100, 150});
        EXPECT_THAT(selected(), ElementsAre(expected));
    }
}

TEST_F(InViewport, AxisViewsAreExactAndOrthographicUntilTheCameraTurns) {
    tools.showAxes = true;
    app.camera().setViewAngle(1);
    tap(Key::Digit6);
    input.addScroll({0, 1});
    step();
    EXPECT_EQ(app.camera().forwardDirection(), glm::vec3(0, -1, 0));
    EXPECT_EQ(app.camera().rightDirection(), glm::vec3(1, 0, 0));
    EXPECT_EQ(app.camera().lens().projection, Projection::Orthographic);

    // The indicator's X points right, and then at the viewer.
    const float unit = paintUnit();
    const glm::vec2 centre(400 - 50 * unit, 50 * unit + 2 * ImGui::GetFrameHeight());
    click(centre + glm::vec2(32 * unit, 0));
    EXPECT_EQ(app.camera().forwardDirection(), glm::vec3(-1, 0, 0));
    click(centre);
    EXPECT_EQ(app.camera().forwardDirection(), glm::vec3(1, 0, 0));

    pressAt({50, 250});
    moveTo({80, 250});
    EXPECT_EQ(app.camera().lens().projection, Projection::Perspective);
    EXPECT_EQ(app.camera().viewAngle(), 1);
}

TEST_F(InViewport, ClicksSelectAndADragThatOrbitsDoesNot) {
    click({100, 150});
    EXPECT_THAT(selected(), ElementsAre(left));
    input.press(Key::LeftControl);
    click({305, 52});
    click({300, 150});
    EXPECT_THAT(selected(), ElementsAre(left, lamp, right));
    input.release(Key::LeftControl);

    pressAt({30, 270});
    moveTo({60, 270});
    moveTo({30, 270});
    release();
    EXPECT_THAT(selected(), ElementsAre(left, lamp, right));
    click({30, 270});
    EXPECT_THAT(selected(), ElementsAre());
}

TEST_F(InViewport, ADragIsOneStepAndHoldsTheCameraStill) {
    selection.set(left);
    pressAt({160, 150});
    const glm::mat4 view = app.camera().worldToClipMatrix();
    moveTo({180, 170});
    moveTo({210, 190});
    release();
    EXPECT_LT(glm::distance(left.position(), glm::vec3(-0.5F, 0, 0)), 1e-5F);
    EXPECT_EQ(app.camera().worldToClipMatrix(), view);
    EXPECT_EQ(history.undoName(), "Move");
    history.undo();
    EXPECT_EQ(left.position(), glm::vec3(-1, 0, 0));
    EXPECT_EQ(history.undoName(), std::nullopt);
}

TEST_F(InViewport, TheToolbarWrapsInANarrowView) {
    std::vector<glm::vec2> corners;
    for (int settling = 0; settling < 3; ++settling) {
        app.run([&](const Frame&) {
            corners.clear();
            const bool open = beginToolbar({{0, 0}, {200, 300}});
            for (const char* label : {"First", "Second", "Third", "Fourth", "Fifth"}) {
                if (open && !toolButton(label, "")) {
                    corners.emplace_back(ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y);
                }
            }
            ImGui::End();
        });
    }
    ASSERT_EQ(corners.size(), 5U);
    EXPECT_THAT(corners, testing::Each(testing::Truly([](const glm::vec2& corner) { return corner.x <= 200; })));
    EXPECT_EQ(corners[0].y, corners[1].y);
    EXPECT_GT(corners[4].y, corners[0].y);
}

TEST_F(InViewport, EscapeCancelsADrag) {
    selection.set(left);
    tap(Key::Digit3);
    pressAt({160, 150});
    moveTo({220, 150});
    EXPECT_NEAR(left.scale().x, 2, 1e-5F);
    tap(Key::Escape);
    moveTo({250, 150});
    release();
    EXPECT_EQ(left.scale(), glm::vec3(1));
    EXPECT_EQ(history.undoName(), std::nullopt);
    EXPECT_EQ(app.camera().position(), glm::vec3(0, 0, 5));
    EXPECT_THAT(selected(), ElementsAre(left));
}

TEST_F(InViewport, FramesAGroupByWhatIsBelowIt) {
    const Node group = app.scene().add({.position = {0, 9, 0}});
    app.scene().reparent(right, group);
    selection.set(group);
    tap(Key::F);
    EXPECT_LT(glm::distance(app.controls().orbit.target, glm::vec3(1, 0, 0)), 1e-5F);
}

TEST_F(InViewport, LooksThroughACameraAndComesBackWhenItIsRemoved) {
    const Camera own = app.camera();
    const Node eye = app.scene().add({.position = {3, 2, 1}, .camera = Lens{.viewAngle = 1, .aspectRatio = 2}});
    Viewpoint viewpoint;
    viewpoint.enter(app, eye);
    EXPECT_EQ(app.camera().position(), glm::vec3(3, 2, 1));
    // The picture is wider than the view, so their widths agree.
    EXPECT_NEAR(app.camera().projectionMatrix()[0][0], 1 / (2 * std::tan(0.5F)), 1e-5F);
    app.scene().remove(eye);
    viewpoint.follow();
    EXPECT_EQ(app.camera().worldToClipMatrix(), own.worldToClipMatrix());
}

} // namespace
} // namespace twofold::ui
