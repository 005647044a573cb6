#pragma once

#include <twofold/math/glm.hpp>

namespace twofold {

/// A position and an orientation, with no scale. It is stored as the model-to-world matrix, whose columns are right
/// (+X), up (+Y), forward (+Z) and position, so reading those computes nothing. The axes stay orthonormal however often
/// it turns.
///
/// Angles are in radians and follow the right-hand rule. A number that is not finite throws Error and changes nothing.
class WorldPositionAndOrientation {
public:
    /// Stands at the origin and faces +Z.
    WorldPositionAndOrientation() = default;

    /// The directions need not be of unit length or perpendicular: `forward` is kept, and `up` is made perpendicular to
    /// it. Throws Error if either is zero or they are parallel.
    WorldPositionAndOrientation(const glm::vec3& position, const glm::vec3& forward, const glm::vec3& up);

    /// Takes the position and the forward and up directions of an affine matrix, and drops its scale, shear and mirror.
    [[nodiscard]] static WorldPositionAndOrientation fromMatrix(const glm::mat4& matrix);

    [[nodiscard]] const glm::mat4& modelToWorldMatrix() const { return matrix_; }
    [[nodiscard]] glm::vec3 rightDirection() const { return matrix_[0]; }
    [[nodiscard]] glm::vec3 upDirection() const { return matrix_[1]; }
    [[nodiscard]] glm::vec3 forwardDirection() const { return matrix_[2]; }
    [[nodiscard]] glm::vec3 position() const { return matrix_[3]; }

    /// The inverse of `modelToWorldMatrix()`, computed on each call.
    [[nodiscard]] glm::mat4 worldToModelMatrix() const;
    /// The orientation as a quaternion, computed on each call.
    [[nodiscard]] glm::quat rotation() const { return glm::quat_cast(matrix_); }

    WorldPositionAndOrientation& setPosition(const glm::vec3& position);

    /// Turns about its own up axis.
    WorldPositionAndOrientation& yaw(float angle);
    /// Turns about its own right axis.
    WorldPositionAndOrientation& pitch(float angle);
    /// Turns about its own forward axis.
    WorldPositionAndOrientation& roll(float angle);

    /// Moves along its own right axis; a negative distance goes left.
    WorldPositionAndOrientation& moveRightLeft(float distance);
    WorldPositionAndOrientation& moveUpDown(float distance);
    WorldPositionAndOrientation& moveForwardBack(float distance);

    bool operator==(const WorldPositionAndOrientation&) const = default;

private:
    WorldPositionAndOrientation& turn(const glm::dvec3& ownAxis, float angle);
    void orient(const glm::dvec3& forward, const glm::dvec3& up);

    glm::mat4 matrix_{1};
};

} // namespace twofold
