#pragma once

#include "ui/viewport/screen.hpp"

#include <imgui.h>

#include <array>
#include <span>
#include <string>

namespace twofold::ui {

inline constexpr ImU32 selectedColor = IM_COL32(255, 170, 50, 255);
inline constexpr ImU32 shadowColor = IM_COL32(10, 11, 14, 150);
inline constexpr std::array axisColors{IM_COL32(245, 75, 85, 255), IM_COL32(130, 215, 60, 255),
                                       IM_COL32(70, 145, 255, 255)};
inline constexpr std::array axisNames{"X", "Y", "Z"};

[[nodiscard]] ImU32 faded(ImU32 color, float opacity);

/// `Painter::unit`, where there is no painter.
[[nodiscard]] inline float paintUnit() {
    return ImGui::GetFontSize() / 15;
}

/// Draws over the scene and under the panels, within the view. Widths and radii are in units that follow the size of
/// the text: about a pixel on an ordinary monitor.
class Painter {
public:
    explicit Painter(const Screen& screen);
    ~Painter();
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    [[nodiscard]] const Screen& screen() const { return screen_; }
    [[nodiscard]] float unit() const { return unit_; }

    // On the screen.

    void stroke(std::span<const glm::vec2> points, ImU32 color, float width, bool closed = false);
    /// `outline` is convex, and wound either way.
    void fill(std::span<const glm::vec2> outline, ImU32 color);
    void disc(const glm::vec2& centre, float radius, ImU32 color);
    void text(const glm::vec2& centre, const char* text, ImU32 color);
    /// Text on a dark plate. `anchor` says which point of the plate is at `position`: (0, 0) is its top left.
    void label(const glm::vec2& position, const glm::vec2& anchor, const std::string& text,
               ImU32 color = IM_COL32_WHITE);

    // In the world. What is behind the camera is cut off.

    void line(glm::vec3 from, glm::vec3 to, ImU32 color, float width);
    /// With a `share` below 0.5, only that much of each edge is drawn from each corner.
    void box(const Bounds& box, const glm::mat4& modelToWorld, ImU32 color, float width, float share = 0.5F);

private:
    Screen screen_;
    ImDrawList* list_;
    float unit_;
};

} // namespace twofold::ui
