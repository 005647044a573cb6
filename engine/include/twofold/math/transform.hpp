#pragma once

#include <twofold/math/glm.hpp>

#include <concepts>

namespace twofold {

/// A local transform, P·R·V·S·Vᵀ. With its scale orientation V it holds every affine matrix, shear included.
/// Quaternions need not be unit: only their direction counts.
template <std::floating_point T> struct BasicTransform {
    glm::vec<3, T> position{0};
    glm::qua<T> rotation{1, 0, 0, 0};
    glm::vec<3, T> scale{1};
    /// The axes along which `scale` applies; normally the identity.
    glm::qua<T> scaleOrientation{1, 0, 0, 0};

    /// Exact to a float's rounding, and plain without shear. Of the equivalent answers it takes the one whose scale
    /// orientation and signs of scale are nearest `hint`'s. Throws Error unless `matrix` is finite and affine.
    [[nodiscard]] static BasicTransform fromMatrix(const glm::mat<4, 4, T>& matrix, const BasicTransform& hint);
    [[nodiscard]] static BasicTransform fromMatrix(const glm::mat<4, 4, T>& matrix) { return fromMatrix(matrix, {}); }

    [[nodiscard]] glm::mat<4, 4, T> matrix() const;

    /// Whether it is only position, rotation and scale, as other tools store a node.
    [[nodiscard]] bool isPlain() const {
        return scaleOrientation.x == 0 && scaleOrientation.y == 0 && scaleOrientation.z == 0;
    }

    /// The same transform in another precision.
    template <std::floating_point U> [[nodiscard]] BasicTransform<U> as() const {
        return {glm::vec<3, U>(position), glm::qua<U>(rotation), glm::vec<3, U>(scale), glm::qua<U>(scaleOrientation)};
    }

    bool operator==(const BasicTransform&) const = default;
};
/// In float, as a scene holds it.
using Transform = BasicTransform<float>;
/// In double, as a model holds it.
using DTransform = BasicTransform<double>;

/// Blends position and stretch (V·S·Vᵀ) linearly and rotation along the shortest arc, so the result does not depend
/// on which axes name a stretch. For plain transforms this is glTF's linear interpolation.
[[nodiscard]] Transform interpolate(const Transform& from, const Transform& to, float share);

/// The rotation that rolls about Z, then pitches about X, then yaws about Y. `angles` is (yaw, pitch, roll).
[[nodiscard]] glm::quat fromYawPitchRoll(const glm::vec3& angles);

/// Of the (yaw, pitch, roll) that give `rotation`, the one nearest `hint`, so that angles pass 90° without jumping.
[[nodiscard]] glm::vec3 toYawPitchRoll(const glm::quat& rotation, const glm::vec3& hint = glm::vec3(0));

} // namespace twofold
