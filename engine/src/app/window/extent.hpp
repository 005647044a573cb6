#pragma once

#include <glm/glm.hpp>

namespace twofold {

/// The measures of what is drawn on.
struct Extent {
    /// In the unit of the cursor.
    glm::vec2 size{0};
    glm::ivec2 pixels{0};
    /// How many pixels the monitor wants for one of an ordinary monitor.
    float contentScale = 1;

    [[nodiscard]] glm::vec2 pixelsPerUnit() const { return glm::vec2(pixels) / size; }
    bool operator==(const Extent&) const = default;
};

} // namespace twofold
