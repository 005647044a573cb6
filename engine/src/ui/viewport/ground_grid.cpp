#include "ui/viewport/ground_grid.hpp"

#include <cmath>

namespace twofold::ui {

float gridCellFor(float radius) {
    return std::pow(10.0F, std::floor(std::log10(radius / 2)));
}

void drawGroundGrid(DebugLines& lines, const Sphere& model) {
    constexpr int pieces = 8;
    const float cell = gridCellFor(model.radius);
    const float extent = 2.5F * model.radius;
    if (!std::isnormal(cell) || !std::isfinite(extent)) {
        return;
    }
    const int cells = static_cast<int>(extent / cell);
    // Just below the plane, so that a floor that lies in it does not flicker.
    const glm::vec3 middle(model.center.x, -1e-3F * model.radius, model.center.z);

    for (const int along : {0, 2}) {
        const int across = 2 - along;
        for (int line = -cells; line <= cells; ++line) {
            const float index = std::round(middle[across] / cell) + static_cast<float>(line);
            glm::vec4 color(0.4F, 0.42F, 0.47F, std::fmod(index, 10.0F) == 0 ? 0.4F : 0.17F);
            if (index == 0) {
                color = along == 0 ? glm::vec4(0.9F, 0.1F, 0.12F, 0.5F) : glm::vec4(0.1F, 0.3F, 1, 0.5F);
            }
            const auto pointAt = [&](int piece) {
                glm::vec3 point = middle;
                point[across] = index * cell;
                point[along] += extent * static_cast<float>(piece) / pieces;
                return point;
            };
            for (int piece = -pieces; piece < pieces; ++piece) {
                const float outwards = glm::length(((pointAt(piece) + pointAt(piece + 1)) / 2.0F - middle) / extent);
                if (outwards < 1) {
                    const float fade = 1 - glm::smoothstep(0.3F, 1.0F, outwards);
                    lines.line(pointAt(piece), pointAt(piece + 1), color * glm::vec4(1, 1, 1, fade));
                }
            }
        }
    }
}

} // namespace twofold::ui
