#include <twofold/math/transform.hpp>

#include <twofold/math/svd.hpp>

#include "math/finite.hpp"
#include "math/rotation.hpp"

#include <cmath>

namespace twofold {
namespace {

/// Shear that a matrix of floats has from rounding alone. Keeping it would give ordinary nodes a scale orientation.
constexpr double shearOfFloats = 5e-7;

glm::dmat3 stretchOf(const DTransform& transform) {
    const glm::dmat3 v = toMatrix(transform.scaleOrientation);
    return DSvd{v, transform.scale, v}.matrix();
}

/// `angles`, each moved by whole turns to be nearest `hint`'s.
glm::dvec3 unwrapped(const glm::dvec3& angles, const glm::dvec3& hint) {
    const auto turn = glm::two_pi<double>();
    return angles + turn * glm::round((hint - angles) / turn);
}

} // namespace

template <std::floating_point T>
BasicTransform<T> BasicTransform<T>::fromMatrix(const glm::mat<4, 4, T>& matrix, const BasicTransform& hint) {
    requireAffine(matrix);
    const glm::dmat3 linear{glm::dmat4(matrix)};
    const DTransform wanted = hint.template as<double>();
    const glm::dmat3 hintV = twofold::shear(linear) > shearOfFloats ? toMatrix(wanted.scaleOrientation) : glm::dmat3(1);
    const DSvd parts = withSigns(svd(linear, hintV, shearOfFloats), wanted.scale);
    const DTransform result{.position = glm::dvec3(matrix[3]),
                            .rotation = toQuaternion(parts.u * glm::transpose(parts.v), wanted.rotation),
                            .scale = parts.s,
                            .scaleOrientation = toQuaternion(parts.v)};
    return result.as<T>();
}

template <std::floating_point T> glm::mat<4, 4, T> BasicTransform<T>::matrix() const {
    const DTransform wide = as<double>();
    const glm::dmat3 turn = toMatrix(wide.rotation);
    glm::dmat4 result(isPlain() ? glm::dmat3(turn[0] * wide.scale.x, turn[1] * wide.scale.y, turn[2] * wide.scale.z)
                                : turn * stretchOf(wide));
    result[3] = glm::dvec4(wide.position, 1);
    return glm::mat<4, 4, T>(result);
}

template struct BasicTransform<float>;
template struct BasicTransform<double>;

Transform interpolate(const Transform& from, const Transform& to, float share) {
    const DTransform a = from.as<double>();
    const DTransform b = to.as<double>();
    const double t = share;
    DTransform blend{.position = glm::mix(a.position, b.position, t),
                     .rotation = slerpShortest(glm::normalize(a.rotation), glm::normalize(b.rotation), t),
                     .scale = glm::mix(a.scale, b.scale, t),
                     .scaleOrientation = a.scaleOrientation};
    if (a.scaleOrientation != b.scaleOrientation) {
        glm::dmat4 matrix(toMatrix(blend.rotation) * (stretchOf(a) * (1 - t) + stretchOf(b) * t));
        matrix[3] = glm::dvec4(blend.position, 1);
        blend = DTransform::fromMatrix(matrix, t < 0.5 ? a : b);
    }
    return blend.as<float>();
}

glm::quat fromYawPitchRoll(const glm::vec3& angles) {
    const glm::dvec3 wide(angles);
    return glm::quat(glm::angleAxis(wide.x, glm::dvec3(0, 1, 0)) * glm::angleAxis(wide.y, glm::dvec3(1, 0, 0)) *
                     glm::angleAxis(wide.z, glm::dvec3(0, 0, 1)));
}

glm::vec3 toYawPitchRoll(const glm::quat& rotation, const glm::vec3& hint) {
    const glm::dmat3 axes = toMatrix(glm::dquat(rotation));
    const glm::dvec3 wanted(hint);
    const double cosPitch = std::hypot(axes[0].y, axes[1].y);
    const double pitch = std::atan2(-axes[2].y, cosPitch);
    // Pointing straight up or down, yaw and roll are one turn: roll keeps its hint and yaw takes the rest.
    const double roll = cosPitch > 1e-6 ? std::atan2(axes[0].y, axes[1].y) : wanted.z;
    const glm::dvec3 rightBeforeRoll = axes[0] * std::cos(roll) - axes[1] * std::sin(roll);
    const double yaw = std::atan2(-rightBeforeRoll.z, rightBeforeRoll.x);

    const auto half = glm::pi<double>();
    const glm::dvec3 upright = unwrapped({yaw, pitch, roll}, wanted);
    const glm::dvec3 overTheTop = unwrapped({yaw + half, half - pitch, roll + half}, wanted);
    // Without a hint, people expect a pitch within ±90°.
    const bool isUpright = hint == glm::vec3(0) || glm::distance(upright, wanted) <= glm::distance(overTheTop, wanted);
    return glm::vec3(isUpright ? upright : overTheTop) + 0.0F;
}

} // namespace twofold
