#include "app/window/touch_gestures.hpp"

#include <twofold/app/camera_controls.hpp>

#include <gtest/gtest.h>

namespace twofold {
namespace {

/// Fingers on a view 400 units high, with an orbit camera 10 from the origin.
struct Touch : testing::Test {
    Touch() {
        camera.setPosition({0, 0, 10}).lookAt({0, 0, 0});
        frame.view.size = {400, 400};
    }

    void fingers(const std::vector<glm::vec2>& places) {
        gestures.update(places);
        while (!events.empty()) {
            applyEvents(events.takeFrame(), {}, frame.input);
            orbit.update(camera, frame);
            if (frame.input.pressed(MouseButton::Left)) {
                presses.push_back(frame.input.cursor().value_or(glm::vec2(-1)));
            }
        }
    }

    EventQueue events;
    TouchGestures gestures{events};
    Frame frame;
    Camera camera;
    OrbitControl orbit;
    std::vector<glm::vec2> presses;
};

TEST_F(Touch, AShakyTapIsOneClickWhereItLanded) {
    fingers({{100, 100}});
    fingers({{102, 101}});
    fingers({});
    fingers({{300, 50}});
    fingers({});
    EXPECT_EQ(presses, (std::vector<glm::vec2>{{100, 100}, {300, 50}}));
    EXPECT_FALSE(frame.input.held(MouseButton::Left));
    EXPECT_EQ(camera.position(), glm::vec3(0, 0, 10));
}

TEST_F(Touch, OneFingerOrbits) {
    fingers({{200, 200}});
    fingers({{160, 200}});
    fingers({});
    EXPECT_NEAR(std::atan2(camera.position().x, camera.position().z), orbit.dragAngle * 40 / 400, 1e-5);
    EXPECT_NEAR(glm::length(camera.position()), 10, 1e-4);
}

TEST_F(Touch, SpreadingTwoFingersTwiceAsFarHalvesTheDistanceAndClicksNothing) {
    fingers({{150, 200}});
    fingers({{150, 200}, {250, 200}});
    fingers({{100, 200}, {300, 200}});
    fingers({{300, 200}});
    fingers({{350, 100}});
    fingers({});
    EXPECT_LT(glm::distance(camera.position(), glm::vec3(0, 0, 5)), 1e-4);
    EXPECT_TRUE(presses.empty());
    EXPECT_FALSE(frame.input.held(MouseButton::Middle));
}

TEST_F(Touch, TwoFingersTakeOverADragAndKeepTheSceneUnderThem) {
    fingers({{200, 200}});
    fingers({{200, 180}});
    fingers({{200, 200}});
    fingers({{200, 200}, {300, 200}});
    EXPECT_FALSE(frame.input.held(MouseButton::Left));
    fingers({{100, 200}, {200, 200}});
    const float quarterOfTheView = 10 * std::tan(camera.viewAngle() / 2) / 2;
    EXPECT_LT(glm::distance(camera.position(), glm::vec3(quarterOfTheView, 0, 10)), 1e-4);
}

} // namespace
} // namespace twofold
