#pragma once

#include "ui/viewport/painter.hpp"

#include <twofold/app/camera_controls.hpp>

#include <optional>

namespace twofold::ui {

/// The side that the scene is seen from: +X, +Y and +Z, and then their opposites. A glTF model faces +Z.
enum class AxisView : std::uint8_t { Right, Top, Front, Left, Bottom, Back };

/// The view whose key was pressed, if any: 4, 5 or 6, or 1, 3 or 7 on the keypad. Shift gives the opposite one.
[[nodiscard]] std::optional<AxisView> axisViewKey(const Input& input);
/// For the inside of a menu. Returns the view that was chosen.
[[nodiscard]] std::optional<AxisView> axisViewMenuItems();

/// Draws the world's axes, as the camera sees them, in the top right corner of the view.
void drawAxisIndicator(Painter& painter, const std::optional<glm::vec2>& cursor);
/// The end of the indicator that is under `cursor`. The one that faces the viewer stands for its opposite.
[[nodiscard]] std::optional<AxisView> axisViewAt(const Screen& screen, const glm::vec2& cursor);

/// Looking along an axis without perspective, until the camera is turned.
class AxisCamera {
public:
    /// Keeps the orbit's target, and the size of what is there.
    void look(Camera& camera, const CameraControls& controls, AxisView view);
    /// Gives the camera its perspective back once it has been turned.
    void follow(Camera& camera);

private:
    /// Nothing unless `look` has taken the perspective away.
    std::optional<AxisView> view_;
};

} // namespace twofold::ui
