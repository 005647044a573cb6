#include <twofold/math/world_position_and_orientation.hpp>

#include <twofold/math/svd.hpp>

#include "math/finite.hpp"

namespace twofold {
namespace {

/// False for zero vectors, and for directions so near parallel that floats cannot tell the plane between them.
bool spanAPlane(const glm::dvec3& a, const glm::dvec3& b) {
    return glm::length(glm::cross(a, b)) > 1e-6 * glm::length(a) * glm::length(b);
}

} // namespace

static_assert(sizeof(WorldPositionAndOrientation) == sizeof(glm::mat4));

WorldPositionAndOrientation::WorldPositionAndOrientation(const glm::vec3& position, const glm::vec3& forward,
                                                         const glm::vec3& up) {
    requireFinite(forward, "the forward direction");
    requireFinite(up, "the up direction");
    if (!spanAPlane(forward, up)) {
        throw Error("the forward and up directions must be neither zero nor parallel");
    }
    orient(forward, up);
    setPosition(position);
}

WorldPositionAndOrientation WorldPositionAndOrientation::fromMatrix(const glm::mat4& matrix) {
    requireAffine(matrix);
    glm::dmat3 axes{glm::mat3(matrix)};
    if (!spanAPlane(axes[2], axes[1])) {
        const DSvd parts = svd(axes);
        axes = parts.u * glm::transpose(parts.v);
    }
    WorldPositionAndOrientation pose;
    pose.orient(axes[2], axes[1]);
    return pose.setPosition(matrix[3]);
}

glm::mat4 WorldPositionAndOrientation::worldToModelMatrix() const {
    const glm::mat3 turn = glm::transpose(glm::mat3(matrix_));
    glm::mat4 inverse(turn);
    inverse[3] = glm::vec4(-(turn * position()), 1);
    return inverse;
}

WorldPositionAndOrientation& WorldPositionAndOrientation::setPosition(const glm::vec3& position) {
    requireFinite(position, "the position");
    matrix_[3] = glm::vec4(position, 1);
    return *this;
}

WorldPositionAndOrientation& WorldPositionAndOrientation::yaw(float angle) {
    return turn({0, 1, 0}, angle);
}

WorldPositionAndOrientation& WorldPositionAndOrientation::pitch(float angle) {
    return turn({1, 0, 0}, angle);
}

WorldPositionAndOrientation& WorldPositionAndOrientation::roll(float angle) {
    return turn({0, 0, 1}, angle);
}

WorldPositionAndOrientation& WorldPositionAndOrientation::moveRightLeft(float distance) {
    return setPosition(position() + distance * rightDirection());
}

WorldPositionAndOrientation& WorldPositionAndOrientation::moveUpDown(float distance) {
    return setPosition(position() + distance * upDirection());
}

WorldPositionAndOrientation& WorldPositionAndOrientation::moveForwardBack(float distance) {
    return setPosition(position() + distance * forwardDirection());
}

WorldPositionAndOrientation& WorldPositionAndOrientation::turn(const glm::dvec3& ownAxis, float angle) {
    requireFinite(angle, "the angle");
    const glm::dmat3 turned = glm::dmat3(glm::mat3(matrix_)) * glm::mat3_cast(glm::angleAxis(double{angle}, ownAxis));
    orient(turned[2], turned[1]);
    return *this;
}

// Every turn passes through here, so rounding never builds up into scale or shear.
void WorldPositionAndOrientation::orient(const glm::dvec3& forward, const glm::dvec3& up) {
    const glm::dvec3 z = glm::normalize(forward);
    const glm::dvec3 x = glm::normalize(glm::cross(up, z));
    matrix_[0] = glm::vec4(x, 0);
    matrix_[1] = glm::vec4(glm::cross(z, x), 0);
    matrix_[2] = glm::vec4(z, 0);
}

} // namespace twofold
