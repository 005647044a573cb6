#pragma once

#include <twofold/scene/image.hpp>

#include <memory>
#include <span>
#include <vector>

namespace twofold {

/// The light that arrives from far away in every direction, blurred in advance for every roughness. It never changes,
/// and needs no OpenGL, so any thread may make one.
class Environment {
public:
    /// From an equirectangular image: +Y along its top row, +X in its middle, and +Z a quarter to the right of that.
    /// It is kept at most 2048 pixels wide. Throws Error if it is empty or its size and pixels disagree.
    explicit Environment(const HdrImage& image);
    Environment(const Environment&) = default;
    /// Renderers know an environment by its address.
    Environment& operator=(const Environment&) = delete;

    /// Soft boxes in a grey room: what a renderer uses when it is given no other.
    [[nodiscard]] static Environment studio();

    /// From a mirror's view to the irradiance over π, each half as wide as the one before.
    [[nodiscard]] std::span<const HdrImage> levels() const { return levels_; }

private:
    std::vector<HdrImage> levels_;
};

/// For `RenderSettings`: `makeEnvironment(loadHdrImage("sky.hdr"))`.
[[nodiscard]] inline std::shared_ptr<const Environment> makeEnvironment(const HdrImage& image) {
    return std::make_shared<const Environment>(image);
}

} // namespace twofold
