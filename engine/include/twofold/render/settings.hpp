#pragma once

#include <glm/glm.hpp>

#include <cstddef>
#include <cstdint>

namespace twofold {

enum class Shading : std::uint8_t {
    /// Under a built-in light that follows the camera, and tone mapped. Unlit materials keep their exact colour.
    Lit,
    /// Factor × texture × vertex colour, with no light; blended materials are drawn opaque.
    BaseColor,
    /// The view-space normal, normal map included, as n/2 + 1/2. All is opaque; points and lines keep their colour.
    Normals,
};

struct RenderSettings {
    /// Linear, and never tone mapped.
    glm::vec4 background{0.02F, 0.023F, 0.03F, 1};
    Shading shading = Shading::Lit;
    /// Samples a pixel, up to what the driver has; 1 turns multisampling off.
    int samples = 4;
    /// Skips what lies outside the view. It changes only the cost of a frame, never its picture.
    bool frustumCulling = true;
};

/// What the last frame took.
struct RenderStatistics {
    std::size_t drawCalls = 0;
    /// Nodes drawn; one that has instances counts once for each, here and in `culled`.
    std::size_t instances = 0;
    std::size_t triangles = 0;
    /// Nodes left out as being outside the view.
    std::size_t culled = 0;
};

} // namespace twofold
