#include "ui/viewport/gizmo_shapes.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace twofold::ui {
namespace {

constexpr float wholeTurn = 2 * std::numbers::pi_v<float>;

/// Builds the shapes of one gizmo.
struct ShapeMaker {
    const GizmoPose& pose;
    const Screen& screen;
    /// An arrow's length in the world.
    float length;
    /// Unit, from the camera to the pivot.
    glm::vec3 viewDirection;
    std::vector<HandleShape> shapes{};

    void add(GizmoHandle handle, std::initializer_list<glm::vec3> offsets, bool filled) {
        HandleShape shape{.handle = handle, .filled = filled};
        for (const glm::vec3& offset : offsets) {
            const std::optional<glm::vec2> point = screen.project(pose.pivot + length * offset);
            if (!point) {
                return;
            }
            shape.points.push_back(*point);
        }
        shapes.push_back(std::move(shape));
    }

    void addCircle(float radius, bool filled) {
        const glm::vec3 spoke = radius * length * screen.camera.rightDirection();
        std::vector points = arcOnScreen(screen, pose.pivot, screen.camera.forwardDirection(), spoke, 0, wholeTurn);
        if (filled && !points.empty()) {
            points.pop_back();
        }
        shapes.push_back({GizmoHandle::View, std::move(points), filled});
    }

    void addPlane(int axis) {
        const glm::vec3 u = pose.axes[(axis + 1) % 3];
        const glm::vec3 v = pose.axes[(axis + 2) % 3];
        if (std::abs(glm::dot(glm::cross(u, v), viewDirection)) > 0.18F) {
            constexpr float inner = 0.3F;
            constexpr float outer = 0.54F;
            add(static_cast<GizmoHandle>(3 + axis),
                {inner * (u + v), outer * u + inner * v, outer * (u + v), inner * u + outer * v}, true);
        }
    }

    void addArrow(int axis) {
        if (glm::length(glm::cross(pose.axes[axis], viewDirection)) > 0.2F) {
            add(static_cast<GizmoHandle>(axis), {0.18F * pose.axes[axis], pose.axes[axis]}, false);
        }
    }

    void addRing(int axis) {
        const glm::vec3 normal = pose.axes[axis];
        const float facing = glm::dot(viewDirection, normal);
        // The more a ring faces the viewer, the more of its far half shows.
        const float half = wholeTurn / 4 * (1.05F + 0.95F * glm::smoothstep(0.85F, 0.97F, std::abs(facing)));
        const glm::vec3 nearest =
            std::abs(facing) < 0.999F ? glm::normalize(facing * normal - viewDirection) : pose.axes[(axis + 1) % 3];
        shapes.push_back(
            {static_cast<GizmoHandle>(axis), arcOnScreen(screen, pose.pivot, normal, length * nearest, -half, half)});
    }
};

float distanceToShape(const glm::vec2& point, const HandleShape& shape) {
    const std::size_t count = shape.points.size();
    float distance = std::numeric_limits<float>::infinity();
    std::size_t edgesToTheLeft = 0;
    for (std::size_t i = shape.filled ? 0 : 1; i < count; ++i) {
        const glm::vec2 from = shape.points[(i + count - 1) % count];
        const glm::vec2 to = shape.points[i];
        distance = std::min(distance, distanceToSegment(point, from, to));
        edgesToTheLeft += (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x) ? 1U : 0U;
    }
    return shape.filled && count > 0 && edgesToTheLeft % count == 0 ? 0 : distance;
}

} // namespace

std::vector<glm::vec2> arcOnScreen(const Screen& screen, const glm::vec3& centre, const glm::vec3& axis,
                                   const glm::vec3& spoke, float from, float to) {
    const int steps = 1 + static_cast<int>(std::abs(to - from) / wholeTurn * 64);
    std::vector<glm::vec2> points;
    for (int step = 0; step <= steps; ++step) {
        const float angle = glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
        if (const auto point = screen.project(centre + glm::angleAxis(angle, axis) * spoke)) {
            points.push_back(*point);
        }
    }
    return points;
}

std::vector<HandleShape> gizmoShapes(GizmoMode mode, const GizmoPose& pose, const Screen& screen, float size) {
    const std::optional<glm::vec2> centre = screen.project(pose.pivot);
    if (!centre || !screen.contains(glm::mix(*centre, screen.area.origin + screen.area.size / 2.0F, 0.5F))) {
        return {};
    }
    ShapeMaker maker{pose, screen, screen.worldLength(size, pose.pivot), screen.rayThrough(*centre).direction};
    if (mode == GizmoMode::Rotate) {
        maker.addCircle(viewRingRadius, false);
        for (const int axis : {0, 1, 2}) {
            maker.addRing(axis);
        }
        return std::move(maker.shapes);
    }
    std::array farthestFirst{0, 1, 2};
    std::ranges::sort(farthestFirst, {}, [&](int axis) { return -glm::dot(pose.axes[axis], maker.viewDirection); });
    for (const int axis : farthestFirst) {
        maker.addPlane(axis);
    }
    for (const int axis : farthestFirst) {
        maker.addArrow(axis);
    }
    maker.addCircle(0.09F, true);
    return std::move(maker.shapes);
}

std::optional<GizmoHandle> handleAt(std::span<const HandleShape> shapes, const glm::vec2& cursor, float reach) {
    std::optional<GizmoHandle> nearest;
    for (const HandleShape& shape : shapes) {
        if (const float distance = distanceToShape(cursor, shape); distance <= reach) {
            reach = distance;
            nearest = shape.handle;
        }
    }
    return nearest;
}

} // namespace twofold::ui
