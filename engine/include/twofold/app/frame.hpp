#pragma once

#include <twofold/app/input.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace twofold {

/// A rectangle of the window, from its top left, in the unit of the cursor and of ImGui.
struct Area {
    glm::vec2 origin{0};
    glm::vec2 size{0};
};

/// What a program is told at each turn of the loop.
struct Frame {
    /// Seconds since the last frame.
    float delta = 0;
    /// The sum of every `delta` so far, this one included.
    double time = 0;
    /// 0 for the first frame.
    std::int64_t index = 0;
    /// What the panels have not taken for themselves.
    Input input{};
    /// The part of the window that shows the scene.
    Area view{.size = {1280, 720}};
    /// The files that were dropped on the window since the last frame.
    std::vector<std::filesystem::path> droppedFiles{};
    /// Whether the user has asked to close the window. This frame is then the last, unless `App::keepOpen` is called.
    bool closeRequested = false;
};

/// Where the time of recent frames went, in seconds, smoothed so that it can be read.
struct FrameTimes {
    /// From one frame to the next, waiting for the display included.
    float whole = 0;
    /// The program's callback.
    float update = 0;
    /// Bringing world matrices up to date.
    float transforms = 0;
    /// Culling and issuing the draws; a GPU may finish them later.
    float draw = 0;
};

} // namespace twofold
