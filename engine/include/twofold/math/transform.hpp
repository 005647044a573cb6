#pragma once

#include <twofold/math/glm.hpp>

#include <concepts>

namespace twofold {

/// A local transform: a position P, a rotation R, a scale S and a scale orientation V. Its matrix is P·R·V·S·Vᵀ, which
/// can be any affine matrix, including one with shear. The quaternions need not have unit length.
template <std::floating_point T> struct BasicTransform {
    glm::vec<3, T> position{0};
    glm::qua<T> rotation{1, 0, 0, 0};
    glm::vec<3, T> scale{1};
    /// Rotates the axes along which `scale` applies. It is the identity unless the transform has shear.
    glm::qua<T> scaleOrientation{1, 0, 0, 0};

    /// Decomposes a matrix, exactly but for rounding. If the matrix has no shear, the result is plain. Of the
    /// equivalent answers it takes the one whose scale orientation and signs of scale are nearest to those of `hint`.
    /// Throws Error unless `matrix` is finite and affine.
    [[nodiscard]] static BasicTransform fromMatrix(const glm::mat<4, 4, T>& matrix, const BasicTransform& hint);
    [[nodiscard]] static BasicTransform fromMatrix(const glm::mat<4, 4, T>& matrix) { return fromMatrix(matrix, {}); }

    [[nodiscard]] glm::mat<4, 4, T> matrix() const;

    /// Whether the scale orientation is the identity, so that position, rotation and scale say everything.
    [[nodiscard]] bool isPlain() const {
        return scaleOrientation.x == 0 && scaleOrientation.y == 0 && scaleOrientation.z == 0;
    }

    /// The same transform in another precision.
    template <std::floating_point U> [[nodiscard]] BasicTransform<U> as() const {
        return {glm::vec<3, U>(position), glm::qua<U>(rotation), glm::vec<3, U>(scale), glm::qua<U>(scaleOrientation)};
    }

    bool operator==(const BasicTransform&) const = default;
};
/// A transform in single precision, as a scene stores it.
using Transform = BasicTransform<float>;
/// A transform in double precision, as a model stores it.
using DTransform = BasicTransform<double>;

/// Interpolates the position and the stretch (V·S·Vᵀ) linearly, and the rotation along the shortest arc. The result
/// therefore does not depend on which of the equivalent V and S describe a stretch. For plain transforms this is glTF's
/// linear interpolation.
[[nodiscard]] Transform interpolate(const Transform& from, const Transform& to, float share);

/// Converts (yaw, pitch, roll) to a rotation that rolls about Z, then pitches about X, then yaws about Y.
[[nodiscard]] glm::quat fromYawPitchRoll(const glm::vec3& angles);

/// Converts a rotation to (yaw, pitch, roll). Of the equivalent answers it takes the one nearest `hint`, so that an
/// angle can pass 90° without a jump.
[[nodiscard]] glm::vec3 toYawPitchRoll(const glm::quat& rotation, const glm::vec3& hint = glm::vec3(0));

} // namespace twofold
