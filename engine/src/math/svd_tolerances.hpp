#pragma once

#include <concepts>

namespace twofold {

/// The shear that rounding alone gives a rotation times a scale. Up to it, an SVD leaves V at its hint.
template <std::floating_point T> inline constexpr T roundingShear = std::same_as<T, float> ? T(8e-7) : T(2e-14);

} // namespace twofold
