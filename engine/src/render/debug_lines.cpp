#include <twofold/render/debug_lines.hpp>

#include "math/box_edges.hpp"

namespace twofold {
namespace {

glm::vec3 placedPoint(const glm::mat4& modelToWorld, const glm::vec3& point) {
    return modelToWorld * glm::vec4(point, 1);
}

} // namespace

void DebugLines::line(const glm::vec3& from, const glm::vec3& to, const glm::vec4& color, float width) {
    vertices_.push_back({from, color, width});
    vertices_.push_back({to, color, width});
}

void DebugLines::point(const glm::vec3& position, const glm::vec4& color, float size) {
    points_.push_back({position, color, size});
}

void DebugLines::box(const Bounds& box, const glm::mat4& modelToWorld, const glm::vec4& color, float width) {
    if (box.empty()) {
        return;
    }
    forEachEdge(box.corners(), [&](const glm::vec3& from, const glm::vec3& to) {
        line(placedPoint(modelToWorld, from), placedPoint(modelToWorld, to), color, width);
    });
}

void DebugLines::axes(const glm::mat4& modelToWorld, float length, float width) {
    for (int axis = 0; axis < 3; ++axis) {
        glm::vec3 unit(0);
        unit[axis] = 1;
        line(modelToWorld[3], placedPoint(modelToWorld, unit * length), glm::vec4(unit, 1), width);
    }
}

void DebugLines::grid(int cells, float cellSize, const glm::vec4& color, const glm::mat4& modelToWorld, float width) {
    const float half = static_cast<float>(cells) * cellSize / 2;
    for (int i = 0; i <= cells; ++i) {
        const float at = static_cast<float>(i) * cellSize - half;
        line(placedPoint(modelToWorld, {at, 0, -half}), placedPoint(modelToWorld, {at, 0, half}), color, width);
        line(placedPoint(modelToWorld, {-half, 0, at}), placedPoint(modelToWorld, {half, 0, at}), color, width);
    }
}

void DebugLines::clear() {
    vertices_.clear();
    points_.clear();
}

} // namespace twofold
