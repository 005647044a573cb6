#pragma once

#include <twofold/math/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace twofold {

/// What happens between two keys: the first holds, they blend, or a spline joins them.
enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

/// The keys of one animated value, laid out and interpolated as in glTF. Outside its keys it holds the nearest.
class Track {
public:
    /// `values` has the same number of floats for each time: a rotation is x, y, z, w, and a cubic key is in-tangent,
    /// value, out-tangent. Throws Error if there is no key, times go backwards or a number is not finite.
    Track(std::vector<float> times, std::vector<float> values, Interpolation interpolation = Interpolation::Linear);

    [[nodiscard]] std::span<const float> times() const { return times_; }
    [[nodiscard]] std::span<const float> values() const { return values_; }
    [[nodiscard]] Interpolation interpolation() const { return interpolation_; }
    /// The floats in one value.
    [[nodiscard]] std::size_t width() const { return width_; }

    /// For a width of 3.
    [[nodiscard]] glm::dvec3 vectorAt(double time) const;
    /// For a width of 4. The result is as long as its keys, so unit unless they were rounded coarsely.
    [[nodiscard]] glm::dquat rotationAt(double time) const;
    /// For any width, which `weights` must have. With a `share` below 1, they go only that far from what they are.
    void weightsAt(double time, std::span<float> weights, float share = 1) const;

private:
    std::vector<float> times_;
    std::vector<float> values_;
    Interpolation interpolation_;
    std::size_t width_ = 0;
};

} // namespace twofold
