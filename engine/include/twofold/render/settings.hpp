#pragma once

#include <twofold/render/environment.hpp>

#include <glm/glm.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace twofold {

/// What the colour of a surface shows.
enum class Shading : std::uint8_t {
    /// Under the environment and the lights, and tone mapped. Unlit materials keep their exact colour by default.
    Lit,
    /// Factor × texture × vertex colour, with no light; blended materials are drawn opaque.
    BaseColor,
    /// The view-space normal, normal map included, as n/2 + 1/2. All is opaque; points and lines keep their colour.
    Normals,
};

/// How a renderer draws. A change shows in the next frame.
struct RenderSettings {
    /// Linear, and never tone mapped.
    glm::vec4 background{0.02F, 0.023F, 0.03F, 1};
    Shading shading = Shading::Lit;
    /// Draws only the edges of triangles, shaded as their faces would be.
    bool wireframe = false;
    /// Samples a pixel, up to what the driver has; 1 turns multisampling off.
    int samples = 4;
    /// Skips what lies outside the view. It changes only the cost of a frame, never its picture.
    bool frustumCulling = true;

    /// Without one, a built-in studio, which has a key light as long as the scene has no light of its own.
    std::shared_ptr<const Environment> environment{};
    /// Scales the environment's light, and the studio's key light. 0 leaves only the scene's lights.
    float environmentIntensity = 1;
    /// Turns the environment about +Y, in radians.
    float environmentRotation = 0;
    /// Shows the environment, tone mapped, in place of `background`. In `Shading::Lit` only.
    bool showEnvironment = false;
    /// Scales all light before it is tone mapped.
    float exposure = 1;
    /// Treats unlit colours as light, as glTF viewers do: they are exposed and tone mapped. In `Shading::Lit` only.
    bool toneMapUnlit = false;
    bool shadows = true;
    /// The side, in texels, of the square that all of a frame's shadow maps share.
    int shadowMapSize = 2048;

    /// Throws Error for a number that is not finite.
    void validate() const;
};

/// What the last frame took.
struct RenderStatistics {
    /// These and `triangles` leave out the drawing of shadow maps.
    std::size_t drawCalls = 0;
    /// Nodes drawn; one that has instances counts once for each, here and in `culled`.
    std::size_t instances = 0;
    std::size_t triangles = 0;
    /// Nodes left out as being outside the view.
    std::size_t culled = 0;
    std::size_t lights = 0;
    std::size_t shadowMaps = 0;
    std::size_t shadowDrawCalls = 0;
};

} // namespace twofold
