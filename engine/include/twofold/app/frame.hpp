#pragma once

#include <twofold/app/input.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace twofold {

/// A rectangle of the window. It counts from the window's top left, in the unit of the cursor and of ImGui.
struct Area {
    glm::vec2 origin{0};
    glm::vec2 size{0};
};

/// The time, input and events of one frame, which `App::run` passes to your function.
struct Frame {
    /// Seconds since the last frame.
    float delta = 0;
    /// The sum of every `delta` so far, this one included.
    double time = 0;
    /// 0 for the first frame.
    std::int64_t index = 0;
    /// The keyboard, mouse and gamepads, without the input that ImGui's panels have used.
    Input input{};
    /// The part of the window that shows the scene.
    Area view{.size = {1280, 720}};
    /// The files that were dropped on the window since the last frame.
    std::vector<std::filesystem::path> droppedFiles{};
    /// Whether the user has asked to close the window. This frame is then the last, unless `App::keepOpen` is called.
    bool closeRequested = false;
    /// How far this frame lies between the last fixed step and the next, from 0 to 1, for interpolating.
    float stepFraction = 0;
    /// Whether `App::setCursorCaptured` is in force.
    bool cursorCaptured = false;
};

/// How long the parts of recent frames took, in seconds. The numbers are smoothed so that they can be read on screen.
struct FrameTimes {
    /// The time from one frame to the next, including the wait for the display.
    float whole = 0;
    /// The time in your function.
    float update = 0;
    /// The time spent recomputing world matrices.
    float transforms = 0;
    /// The time spent culling and issuing draw calls. A GPU may finish them later.
    float draw = 0;
};

} // namespace twofold
