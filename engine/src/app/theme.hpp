#pragma once

namespace twofold {

/// Sets ImGui's colours, spacing and font. `scale` is ImGui's units for one pixel of an ordinary monitor, and
/// `pixelsPerUnit` the framebuffer's pixels for one of those units.
void applyTheme(float scale, float pixelsPerUnit);

} // namespace twofold
