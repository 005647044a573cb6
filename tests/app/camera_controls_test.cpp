#include <twofold/app/camera_controls.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace twofold {
namespace {

struct Controls : testing::Test {
    void wait(float seconds, int frames = 10) {
        frame.delta = seconds / static_cast<float>(frames);
        for (int count = 0; count < frames; ++count) {
            controls.update(camera, frame);
            frame.input.beginFrame();
        }
    }

    void drag(MouseButton button, const glm::vec2& by) {
        frame.input.moveCursor(glm::vec2(0));
        frame.input.beginFrame();
        frame.input.press(button);
        frame.input.moveCursor(by);
        wait(0.1F);
        frame.input.release(button);
    }

    [[nodiscard]] float azimuth() const { return std::atan2(camera.position().x, camera.position().z); }
    [[nodiscard]] float distance() const { return glm::distance(camera.position(), controls.orbit.target); }

    Camera camera = Camera({0, 6, 8}, {0, -6, -8}, {0, 1, 0}).setAspectRatio(1280.0F / 720);
    CameraControls controls;
    Frame frame;
};

TEST_F(Controls, OrbitTurnsARadianAndMovesFiveUnitsASecondAtAnyFrameRate) {
    const Camera start = camera;
    frame.input.press(Key::D);
    frame.input.press(Key::Up);
    for (const int rate : {1, 7, 60, 1000}) {
        camera = start;
        wait(1, rate);
        const glm::vec3 expected(4 * std::sin(1.0F), 3, 4 * std::cos(1.0F));
        EXPECT_LT(glm::distance(camera.position(), expected), 1e-3F) << rate;
        EXPECT_LT(glm::distance(camera.forwardDirection(), -expected / 5.0F), 1e-3F) << rate;
    }
}

TEST_F(Controls, WithLeftAndRightHeldReleasingLeftTurnsRight) {
    frame.input.press(Key::Right);
    frame.input.press(Key::Left);
    wait(1);
    EXPECT_EQ(camera.position(), glm::vec3(0, 6, 8));
    frame.input.release(Key::Left);
    wait(0.5F);
    EXPECT_NEAR(azimuth(), 0.5F, 1e-5F);
}

TEST_F(Controls, TwoKeysForOneDirectionAreNoFaster) {
    frame.input.press(Key::A);
    frame.input.press(Key::Left);
    wait(1);
    EXPECT_NEAR(azimuth(), -1, 1e-5F);
}

TEST_F(Controls, OrbitStopsAtItsLimits) {
    controls.orbit = {.minDistance = 1.5F, .maxDistance = 30};
    frame.input.press(Key::W);
    wait(100, 3);
    EXPECT_NEAR(distance(), 1.5F, 1e-5F);
    EXPECT_GT(camera.position().z, 0);
    frame.input.release(Key::W);
    frame.input.press(Key::S);
    wait(100, 3);
    EXPECT_NEAR(distance(), 30, 1e-4F);
}

TEST_F(Controls, DraggingOrbitsAndNeverTipsOver) {
    drag(MouseButton::Left, {-180, 0});
    EXPECT_NEAR(azimuth(), 1, 1e-5F);
    drag(MouseButton::Left, {0, 5000});
    EXPECT_NEAR(azimuth(), 1, 1e-4F);
    EXPECT_NEAR(distance(), 10, 1e-4F);
    EXPECT_GT(camera.position().y, 9.9F);
    EXPECT_GT(camera.upDirection().y, 0);
}

TEST_F(Controls, PanningKeepsThePointUnderTheCursor) {
    for (const bool orthographic : {false, true}) {
        if (orthographic) {
            camera.setOrthographic(7);
        }
        const glm::vec3 point = controls.orbit.target;
        drag(MouseButton::Middle, {100, -40});
        const glm::vec2 shown = camera.worldToScreen(point, frame.view.size).value_or(glm::vec2(0));
        EXPECT_LT(glm::distance(shown, glm::vec2(740, 320)), 0.01F) << orthographic;
    }
}

TEST_F(Controls, TheWheelZoomsAnOrthographicViewToo) {
    controls.orbit.zoomStep = 0.5F;
    camera.setOrthographic(8);
    frame.input.addScroll({0, 2});
    wait(1);
    EXPECT_NEAR(distance(), 2.5F, 1e-5F);
    EXPECT_NEAR(camera.lens().viewHeight, 2, 1e-5F);
}

TEST_F(Controls, ACameraOnTheTargetBacksAway) {
    camera.setPosition(controls.orbit.target);
    wait(1);
    frame.input.press(Key::S);
    wait(1);
    EXPECT_LT(glm::distance(camera.position(), glm::vec3(0, 3, 4)), 1e-4F);
}

TEST_F(Controls, FlyingGoesWhereItLooksAndOrbitingAgainKeepsTheView) {
    controls.mode = ControlMode::Fly;
    frame.input.press(Key::W);
    wait(1);
    EXPECT_LT(glm::distance(camera.position(), glm::vec3(0, 3, 4)), 1e-4F);
    frame.input.release(Key::W);

    drag(MouseButton::Right, {360, 0});
    const glm::vec3 turnedRight(0.8F * std::sin(1.0F), -0.6F, -0.8F * std::cos(1.0F));
    EXPECT_LT(glm::distance(camera.forwardDirection(), turnedRight), 1e-5F);
    controls.mode = ControlMode::Orbit;
    wait(1);
    EXPECT_LT(glm::distance(camera.forwardDirection(), turnedRight), 1e-5F);
}

TEST_F(Controls, FramedContentOfAnySizeStaysInViewAndFeelsTheSame) {
    std::vector<float> approaches;
    for (const float size : {1e-5F, 1.0F, 1e7F}) {
        const Bounds content{size * glm::vec3(1, 2, 3), size * glm::vec3(2, 4, 4)};
        controls.frame(camera, content);
        frame.input = {};
        wait(1);
        for (const glm::vec3& corner : content.corners()) {
            const glm::vec4 clip = camera.worldToClipMatrix() * glm::vec4(corner, 1);
            EXPECT_TRUE(glm::all(glm::lessThanEqual(glm::abs(glm::vec3(clip)), glm::vec3(1.001F * clip.w)))) << size;
        }
        frame.input.press(Key::W);
        wait(0.2F);
        approaches.push_back(distance() / size);
    }
    EXPECT_NEAR(approaches[0], approaches[1], 1e-3F);
    EXPECT_NEAR(approaches[2], approaches[1], 1e-3F);
}

} // namespace
} // namespace twofold
