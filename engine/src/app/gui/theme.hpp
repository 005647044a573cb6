#pragma once

#include "app/gui/font_scale.hpp"

#include <imgui.h>

namespace twofold {

/// Twofold's colours, spacing and font for ImGui. The program may then change the style and add fonts, with sizes that
/// suit an ordinary monitor, and all of it follows the monitor's scale.
class Theme {
public:
    /// Sets them in ImGui's current context.
    static void apply();

    /// Call it before each of ImGui's frames. `scale` is ImGui's units for one pixel of an ordinary monitor, and
    /// `pixelsPerUnit` is the framebuffer's pixels for one of those units.
    void followScale(float scale, float pixelsPerUnit);

private:
    struct ScaledStyle {
        ImGuiStyle style;
        float scale = 1;
    };

    void scaleStyle(float scale);

    /// The style as it was last edited. ImGui rounds sizes down as it scales them, so every scale starts from this.
    ScaledStyle edited_;
    /// The style as `scaleStyle` left it.
    ScaledStyle applied_;
    FontScale fonts_;
};

} // namespace twofold
