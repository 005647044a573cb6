#pragma once

#include <twofold/math/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace twofold {

/// How a value changes between two keyframes: it holds the first, blends linearly, or follows a cubic spline.
enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

/// The keyframes of one animated value, stored and interpolated as in glTF. Before the first keyframe and after the
/// last, the value stays constant.
class Track {
public:
    /// `values` has the same number of floats for each time. A rotation is x, y, z, w, and a cubic keyframe is its
    /// in-tangent, value and out-tangent. Throws Error if there is no keyframe, the times go backwards or a number is
    /// not finite.
    Track(std::vector<float> times, std::vector<float> values, Interpolation interpolation = Interpolation::Linear);

    [[nodiscard]] std::span<const float> times() const { return times_; }
    [[nodiscard]] std::span<const float> values() const { return values_; }
    [[nodiscard]] Interpolation interpolation() const { return interpolation_; }
    /// The number of floats in one value.
    [[nodiscard]] std::size_t width() const { return width_; }
    /// Starts at 0, and grows each time that the track is assigned to.
    [[nodiscard]] std::uint32_t revision() const { return assignments_.count; }

    /// Samples a track whose width is 3.
    [[nodiscard]] glm::dvec3 vectorAt(double time) const;
    /// Samples a track whose width is 4. The result is not normalised, so it has unit length only if the keyframes do.
    [[nodiscard]] glm::dquat rotationAt(double time) const;
    /// Samples a track of any width into `weights`, which must have that size. A `share` below 1 blends only that far
    /// from the values that `weights` already holds.
    void weightsAt(double time, std::span<float> weights, float share = 1) const;

private:
    struct Assignments {
        std::uint32_t count = 0;

        Assignments() = default;
        Assignments(const Assignments& /*other*/) noexcept {}
        Assignments& operator=(const Assignments& /*other*/) noexcept;
    };

    std::vector<float> times_;
    std::vector<float> values_;
    Interpolation interpolation_;
    Assignments assignments_;
    std::size_t width_ = 0;
};

} // namespace twofold
