#pragma once

#include <glm/glm.hpp>

#include <concepts>

namespace twofold {

/// A singular value decomposition M = U·S·Vᵀ, where U and V are proper rotations and S is diagonal. The scales in S may
/// be negative, and are not sorted.
template <std::floating_point T> struct BasicSvd {
    glm::mat<3, 3, T> u{1};
    glm::vec<3, T> s{1};
    glm::mat<3, 3, T> v{1};

    [[nodiscard]] glm::mat<3, 3, T> matrix() const {
        return glm::mat<3, 3, T>(u[0] * s[0], u[1] * s[1], u[2] * s[2]) * glm::transpose(v);
    }
};
/// A decomposition in single precision.
using Svd = BasicSvd<float>;
/// A decomposition in double precision.
using DSvd = BasicSvd<double>;

/// A collapse treats shear below this as none, because exporters' rounding leaves that much everywhere.
inline constexpr double negligibleShear = 2e-6;

/// Measures shear as the largest |cosine| between two non-zero columns. It is 0 if a rotation and a scale are enough to
/// hold the matrix.
[[nodiscard]] float shear(const glm::mat3& matrix);
/// The same in double.
[[nodiscard]] double shear(const glm::dmat3& matrix);

/// Whether the determinant is negative by more than rounding can explain. A flat matrix does not count as mirrored.
[[nodiscard]] bool isMirrored(const glm::dmat3& matrix);

/// Decomposes any finite matrix, even a singular one, to within 2e-6 of its norm in float and 1e-12 in double. Of the
/// equivalent answers it takes the one whose V is nearest the rotation `hint`, so by default V is exactly the identity
/// if there is no shear. The scales are positive, except that a mirror has one negative scale. `simd::svd` decomposes
/// many matrices at once.
[[nodiscard]] Svd svd(const glm::mat3& matrix, const glm::mat3& hint = glm::mat3(1));
/// The same in double. Shear up to `ignoredShear`, measured along the hint's axes, is dropped so that V need not turn.
[[nodiscard]] DSvd svd(const glm::dmat3& matrix, const glm::dmat3& hint = glm::dmat3(1), double ignoredShear = 0);

/// Decomposes the next frame of an animated matrix. U and V are both chosen nearest to those of `previous`, so axes do
/// not swap between frames, and a scale that passes through zero becomes negative.
[[nodiscard]] Svd svd(const glm::mat3& matrix, const Svd& previous);
/// The same in double, with `ignoredShear` as above.
[[nodiscard]] DSvd svd(const glm::dmat3& matrix, const DSvd& previous, double ignoredShear = 0);

/// Returns an equivalent decomposition whose scales have the signs of `signs`. If U could not then be a rotation, it
/// returns `parts` unchanged.
[[nodiscard]] DSvd withSigns(DSvd parts, const glm::dvec3& signs);

} // namespace twofold
