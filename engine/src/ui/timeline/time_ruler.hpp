#pragma once

#include <imgui.h>

namespace twofold::ui {

inline constexpr ImU32 playheadColor = IM_COL32(90, 160, 255, 255);

/// The stretch of time that the timeline shows, and where on the screen that is.
struct TimeRuler {
    double start = 0;
    double seconds = 1;
    float left = 0;
    float width = 1;

    [[nodiscard]] float xOf(double time) const;
    [[nodiscard]] double timeAt(float x) const { return start + seconds * (x - left) / width; }

    /// Over the last item, the wheel zooms about the cursor, and the right or middle button pans.
    void followMouse(double frameRate);
    /// Scrolls to `time`, unless that is in view.
    void reveal(double time);

    /// Draws the numbers of the frames between the heights `top` and `bottom`, and the playhead's over them.
    void drawFrames(float top, float bottom, double frameRate, double playhead) const;
    /// Draws a line under each number, and lightens the time that the clip lasts.
    void drawGrid(float top, float bottom, double frameRate, double duration) const;
};

} // namespace twofold::ui
