#pragma once

#include <glm/glm.hpp>

#include <cstddef>
#include <cstdint>

namespace twofold {

enum class Shading : std::uint8_t {
    Lit,
    /// Factor × texture × vertex colour, with no light; blended materials are drawn opaque.
    BaseColor,
    /// The view-space normal, as n/2 + 1/2.
    Normals,
};

struct RenderSettings {
    /// Linear, and never tone mapped.
    glm::vec4 background{0.02F, 0.023F, 0.03F, 1};
    Shading shading = Shading::Lit;
    /// Samples a pixel, up to what the driver has; 1 turns multisampling off.
    int samples = 4;
};

/// What the last frame took.
struct RenderStatistics {
    std::size_t drawCalls = 0;
    std::size_t instances = 0;
    std::size_t triangles = 0;
    /// Nodes left out as being outside the view.
    std::size_t culled = 0;
};

} // namespace twofold
