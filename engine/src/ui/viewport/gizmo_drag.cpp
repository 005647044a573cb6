#include "ui/viewport/gizmo_drag.hpp"

#include "math/norms.hpp"
#include "scene/keyframes/pose_edits.hpp"
#include "ui/subtrees.hpp"
#include "ui/viewport/gizmo_shapes.hpp"

#include <algorithm>

namespace twofold::ui {
namespace {

/// World matrices are floats, so a matrix that is worked out from them is this far from what it should be.
constexpr double matrixNoise = 4e-6;

glm::dmat3 scaleMatrix(const glm::dvec3& factors) {
    return {factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z};
}

double snapped(double value, double step) {
    return step > 0 ? std::round(value / step) * step : value;
}

/// 1 for each axis that a handle acts along.
glm::dvec3 axesOf(GizmoHandle handle) {
    if (handle == GizmoHandle::View) {
        return glm::dvec3(1);
    }
    const glm::dvec3 own = glm::dmat3(1)[axisOf(handle)];
    return isAxis(handle) ? own : 1.0 - own;
}

/// `start` followed by `change` in its parent's space. Only a change that needs it takes the matrix apart again.
/// With `keepsScaleAxes`, only the part of the change that lies along those axes is made.
DTransform withLinearChange(DTransform start, const glm::dmat3& change, bool keepsScaleAxes) {
    const glm::dmat3 scaleAxes = glm::mat3_cast(glm::normalize(start.rotation * start.scaleOrientation));
    const glm::dmat3 own = glm::transpose(scaleAxes) * change * scaleAxes;
    const glm::dvec3 factors(own[0][0], own[1][1], own[2][2]);
    if (keepsScaleAxes || frobeniusNorm(own - scaleMatrix(factors)) < matrixNoise * frobeniusNorm(own)) {
        start.scale *= glm::mix(factors, glm::dvec3(1), glm::lessThan(glm::abs(factors - 1.0), glm::dvec3(1e-6)));
        return start;
    }
    return DTransform::fromMatrix(glm::dmat4(change * glm::dmat3(start.matrix())), start);
}

bool isRotation(const glm::dmat3& matrix) {
    return glm::determinant(matrix) > 0 && frobeniusNorm(glm::transpose(matrix) * matrix - glm::dmat3(1)) < matrixNoise;
}

bool fitsFloats(const DTransform& transform) {
    return glm::length(transform.position) + glm::length(transform.scale) < 1e30;
}

} // namespace

GizmoPose GizmoPose::of(Node node, GizmoMode mode, GizmoSpace space) {
    const glm::mat4 world = node.worldMatrix();
    GizmoPose pose{.pivot = world[3]};
    const glm::dmat3 linear{glm::mat3(world)};
    if (space == GizmoSpace::World || !std::isfinite(frobeniusNorm(linear) + glm::length(glm::dvec3(pose.pivot)))) {
        return pose;
    }
    const glm::dmat3 shearedAxes(glm::normalize(linear[0]), glm::normalize(linear[1]), glm::normalize(linear[2]));
    const bool spansSpace = std::abs(glm::determinant(shearedAxes)) > 1e-3;
    pose.axes = mode != GizmoMode::Rotate && spansSpace ? glm::mat3(shearedAxes)
                                                        : glm::mat3(node.worldPose().modelToWorldMatrix());
    return pose;
}

GizmoDrag::GizmoDrag(const GizmoGrab& grab, std::span<const Node> nodes)
    : grab_(grab), startHit_(hitPoint(grab.cursor)), amount_(grab.mode == GizmoMode::Scale ? 1 : 0) {
    for (const Node node : topmostOf(nodes)) {
        const glm::dmat3 parent(node.parent() ? glm::mat3(node.parent().worldMatrix()) : glm::mat3(1));
        const glm::dmat3 inverse = glm::inverse(parent);
        if (frobeniusNorm(parent) * frobeniusNorm(inverse) < 1e6) {
            const glm::dvec3 fromPivot = glm::dvec3(node.worldPosition()) - glm::dvec3(grab.pose.pivot);
            targets_.push_back({node, node.transform(), fromPivot, parent, inverse});
        }
    }
}

void GizmoDrag::moveTo(const glm::vec2& cursor, const std::optional<SnapSteps>& snap) {
    const SnapSteps steps = snap.value_or(SnapSteps{0, 0, 0});
    const std::optional<glm::dvec3> amount = grab_.mode == GizmoMode::Move     ? distances(cursor, steps.distance)
                                             : grab_.mode == GizmoMode::Rotate ? angle(cursor, steps.angle)
                                                                               : factors(cursor, steps.factor);
    if (!amount || *amount == amount_ || !std::isfinite(glm::length(*amount))) {
        return;
    }
    amount_ = *amount;
    const glm::dmat3 axes(grab_.pose.axes);
    if (amount_ == glm::dvec3(grab_.mode == GizmoMode::Scale ? 1 : 0)) {
        cancel();
    } else if (grab_.mode == GizmoMode::Move) {
        apply(glm::dmat3(1), axes * amount_);
    } else if (grab_.mode == GizmoMode::Rotate) {
        apply(glm::mat3_cast(glm::angleAxis(amount_.x, turnAxis())), glm::dvec3(0));
    } else {
        apply(axes * scaleMatrix(amount_) * glm::inverse(axes), glm::dvec3(0));
    }
}

void GizmoDrag::moveBy(const glm::dvec3& shift) {
    const glm::dmat3 axes(grab_.pose.axes);
    amount_ = glm::inverse(axes) * shift * axesOf(grab_.handle);
    apply(glm::dmat3(1), axes * amount_);
}

void GizmoDrag::cancel() {
    for (const Target& target : targets_) {
        if (target.node) {
            target.node.setTransform(target.start);
        }
    }
}

glm::dvec3 GizmoDrag::turnAxis() const {
    const bool isView = grab_.handle == GizmoHandle::View;
    return glm::normalize(
        glm::dvec3(isView ? -grab_.screen.camera.forwardDirection() : grab_.pose.axes[axisOf(grab_.handle)]));
}

glm::dvec3 GizmoDrag::turnStart() const {
    const glm::dvec3 viewDirection = grab_.screen.rayThrough(grab_.cursor).direction;
    return glm::normalize(
        startHit_ && !isRingEdgeOn() ? *startHit_ : glm::dot(viewDirection, turnAxis()) * turnAxis() - viewDirection);
}

bool GizmoDrag::isRingEdgeOn() const {
    const glm::vec2 centre = grab_.screen.project(grab_.pose.pivot).value_or(grab_.cursor);
    return std::abs(glm::dot(glm::dvec3(grab_.screen.rayThrough(centre).direction), turnAxis())) < 0.2;
}

std::optional<glm::dvec3> GizmoDrag::hitPoint(const glm::vec2& cursor) const {
    const auto& [mode, handle, pose, screen, grabbedAt, size] = grab_;
    const glm::dmat3 axes(pose.axes);
    glm::vec2 aim = cursor;
    glm::dvec3 normal = turnAxis();
    const bool isLine = isAxis(handle) && mode != GizmoMode::Rotate;
    if (isLine) {
        // Only motion along the arrow counts, and the ray through a point of the arrow's picture meets its line.
        const glm::vec3 arrow = screen.worldLength(size, pose.pivot) * pose.axes[axisOf(handle)];
        const std::optional<glm::vec2> tail = screen.project(pose.pivot);
        const std::optional<glm::vec2> tip = screen.project(pose.pivot + arrow);
        if (!tail || !tip || *tail == *tip) {
            return {};
        }
        const glm::vec2 along = glm::normalize(*tip - *tail);
        aim = *tail + glm::dot(cursor - *tail, along) * along;
        normal = glm::cross(normal, glm::cross(normal, glm::dvec3(screen.rayThrough(*tail).direction)));
    } else if (handle != GizmoHandle::View && mode != GizmoMode::Rotate) {
        normal = glm::cross(axes[(axisOf(handle) + 1) % 3], axes[(axisOf(handle) + 2) % 3]);
    }

    const Ray ray = screen.rayThrough(aim);
    const glm::dvec3 origin = glm::dvec3(ray.origin) - glm::dvec3(pose.pivot);
    const double distance = -glm::dot(origin, normal) / glm::dot(glm::dvec3(ray.direction), normal);
    const bool isPerspective = screen.camera.lens().projection == Projection::Perspective;
    // Near the horizon, one pixel would throw the nodes out of sight.
    if (!std::isfinite(distance) || (isPerspective && (distance <= 0 || distance > 100 * glm::length(origin)))) {
        return {};
    }
    return origin + distance * glm::dvec3(ray.direction);
}

std::optional<glm::dvec3> GizmoDrag::distances(const glm::vec2& cursor, double step) const {
    const std::optional<glm::dvec3> now = hitPoint(cursor);
    if (!now || !startHit_) {
        return {};
    }
    const glm::dvec3 along = glm::inverse(glm::dmat3(grab_.pose.axes)) * (*now - *startHit_) * axesOf(grab_.handle);
    return glm::dvec3(snapped(along.x, step), snapped(along.y, step), snapped(along.z, step));
}

std::optional<glm::dvec3> GizmoDrag::factors(const glm::vec2& cursor, double step) const {
    double factor = 1;
    if (grab_.handle == GizmoHandle::View) {
        const glm::dvec2 motion = (cursor - grab_.cursor) / grab_.size;
        factor = std::exp2(motion.x - motion.y);
    } else if (const std::optional<glm::dvec3> now = hitPoint(cursor); now && startHit_) {
        factor = glm::dot(*now, *startHit_) / glm::dot(*startHit_, *startHit_);
    } else {
        return {};
    }
    // No later drag could undo a factor of 0.
    const double least = step > 0 ? std::min(step, 1.0) : 1e-3;
    const double wanted = 1 + snapped(factor - 1, step);
    factor = std::abs(wanted) < least / 2 ? std::copysign(least, factor) : wanted;
    return glm::mix(glm::dvec3(1), glm::dvec3(factor), axesOf(grab_.handle));
}

std::optional<glm::dvec3> GizmoDrag::angle(const glm::vec2& cursor, double step) {
    const glm::dvec3 start = turnStart();
    const glm::dvec3 ahead = glm::cross(turnAxis(), start);
    if (!startHit_ || isRingEdgeOn()) {
        // The ring shows as a line, and is rolled like a wheel.
        const Camera& camera = grab_.screen.camera;
        const glm::dvec2 motion = (cursor - grab_.cursor) / grab_.size;
        unsnappedAngle_ = glm::dot(ahead, motion.x * glm::dvec3(camera.rightDirection()) -
                                              motion.y * glm::dvec3(camera.upDirection()));
    } else if (const std::optional<glm::dvec3> now = hitPoint(cursor); now && cursor != grab_.cursor) {
        const double withinTurn = std::atan2(glm::dot(*now, ahead), glm::dot(*now, start));
        unsnappedAngle_ = withinTurn + snapped(unsnappedAngle_ - withinTurn, glm::two_pi<double>());
    } else if (now) {
        unsnappedAngle_ = snapped(unsnappedAngle_, glm::two_pi<double>());
    }
    return glm::dvec3(snapped(unsnappedAngle_, step), 0, 0);
}

void GizmoDrag::apply(const glm::dmat3& linear, const glm::dvec3& shift) const {
    for (const auto& [node, start, fromPivot, parentToWorld, worldToParent] : targets_) {
        DTransform goal = start.as<double>();
        if (grab_.mode != GizmoMode::Move) {
            const auto isPosed = [target = node](Property property) {
                return target && keyframes::isPosed({target, property});
            };
            const glm::dmat3 change = worldToParent * linear * parentToWorld;
            if (grab_.mode == GizmoMode::Rotate && isRotation(change)) {
                goal.rotation = glm::normalize(glm::quat_cast(change) * goal.rotation);
            } else if (grab_.mode == GizmoMode::Rotate && isPosed(Property::Rotation)) {
                // No key can hold shear, so it turns rigidly in its parent's space, in the plane of the ring.
                const glm::dvec3 axis = glm::determinant(worldToParent) * glm::transpose(parentToWorld) * turnAxis();
                goal.rotation = glm::normalize(glm::angleAxis(amount_.x, glm::normalize(axis)) * goal.rotation);
            } else {
                goal = withLinearChange(goal, change, grab_.mode == GizmoMode::Scale && isPosed(Property::Scale));
            }
        }
        goal.position = glm::dvec3(start.position) + worldToParent * (linear * fromPivot - fromPivot + shift);
        if (node && fitsFloats(goal)) {
            node.setTransform(goal.as<float>());
        }
    }
}

} // namespace twofold::ui
