#pragma once

#include <twofold/scene/image.hpp>

#include <memory>
#include <span>
#include <vector>

namespace twofold {

/// An environment map for image-based lighting, prefiltered for every roughness. It is immutable and needs no OpenGL,
/// so any thread may make one.
class Environment {
public:
    /// Prefilters an equirectangular image. Its top row is +Y, its centre is +X, and +Z is a quarter of its width to
    /// the right of the centre. An image wider than 2048 pixels is scaled down to that. Throws Error if the image is
    /// empty or its size and pixels disagree.
    explicit Environment(const HdrImage& image);
    Environment(const Environment&) = default;
    /// An environment cannot be assigned to, because renderers cache it by its address.
    Environment& operator=(const Environment&) = delete;

    /// The default environment, which is a grey room with soft-box lights.
    [[nodiscard]] static Environment studio();

    /// The prefiltered images, each half as wide as the one before. The first is what a mirror reflects, and the last
    /// is the irradiance divided by π.
    [[nodiscard]] std::span<const HdrImage> levels() const { return levels_; }

private:
    std::vector<HdrImage> levels_;
};

/// Makes an environment for `RenderSettings`: `makeEnvironment(loadHdrImage("sky.hdr"))`.
[[nodiscard]] inline std::shared_ptr<const Environment> makeEnvironment(const HdrImage& image) {
    return std::make_shared<const Environment>(image);
}

} // namespace twofold
