#pragma once

#include <glm/glm.hpp>

#include <concepts>

namespace twofold {

/// M = U·S·Vᵀ, with U and V proper rotations and S diagonal. The scales are signed and unsorted.
template <std::floating_point T> struct BasicSvd {
    glm::mat<3, 3, T> u{1};
    glm::vec<3, T> s{1};
    glm::mat<3, 3, T> v{1};

    [[nodiscard]] glm::mat<3, 3, T> matrix() const {
        return glm::mat<3, 3, T>(u[0] * s[0], u[1] * s[1], u[2] * s[2]) * glm::transpose(v);
    }
};
/// In float.
using Svd = BasicSvd<float>;
/// In double.
using DSvd = BasicSvd<double>;

/// Shear below this is what exporters' rounding leaves everywhere: a collapse counts it as none.
inline constexpr double negligibleShear = 2e-6;

/// The largest |cosine| between two non-zero columns: 0 where one position, rotation and scale can hold the matrix.
[[nodiscard]] float shear(const glm::mat3& matrix);
/// The same in double.
[[nodiscard]] double shear(const glm::dmat3& matrix);

/// Whether the determinant is negative by more than rounding: a flat matrix is no mirror.
[[nodiscard]] bool isMirrored(const glm::dmat3& matrix);

/// Decomposes any finite matrix, singular ones too, to within 2e-6 of its norm in float and 1e-12 in double.
/// Of the equivalent answers it takes the one whose V is nearest the rotation `hint`, so without shear V is exactly
/// the identity. Scales are positive, but for one in a mirror. `simd::svd` does many at once.
[[nodiscard]] Svd svd(const glm::mat3& matrix, const glm::mat3& hint = glm::mat3(1));
/// Shear up to `ignoredShear`, seen from the hint's axes, is dropped rather than turning V.
[[nodiscard]] DSvd svd(const glm::dmat3& matrix, const glm::dmat3& hint = glm::dmat3(1), double ignoredShear = 0);

/// The next frame of a moving matrix: V and U are both nearest `previous`, so no axes swap, and a scale that passes
/// through zero goes on to be negative.
[[nodiscard]] Svd svd(const glm::mat3& matrix, const Svd& previous);
/// The same in double, with `ignoredShear` as above.
[[nodiscard]] DSvd svd(const glm::dmat3& matrix, const DSvd& previous, double ignoredShear = 0);

/// The same matrix with its scales signed as `signs` are, if U can stay a rotation; otherwise unchanged.
[[nodiscard]] DSvd withSigns(DSvd parts, const glm::dvec3& signs);

} // namespace twofold
