#pragma once

#include <twofold/render/debug_lines.hpp>

namespace twofold::ui {

/// The power of ten that suits a model of this radius as the side of a cell.
[[nodiscard]] float gridCellFor(float radius);

/// A grid in the plane y = 0 under `model`, fading outwards, with the X and Z axes in their colours.
void drawGroundGrid(DebugLines& lines, const Sphere& model);

} // namespace twofold::ui
