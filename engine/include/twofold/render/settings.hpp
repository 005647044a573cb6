#pragma once

#include <twofold/render/effects.hpp>
#include <twofold/render/environment.hpp>

#include <glm/glm.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>

namespace twofold {

/// What the colour of a surface shows.
enum class Shading : std::uint8_t {
    /// The material, lit by the environment and the lights and tone mapped. Unlit materials keep their exact colour
    /// unless `RenderSettings::toneMapUnlit` is on.
    Lit,
    /// The base colour (factor × texture × vertex colour), with no lighting. Blended materials are drawn opaque.
    BaseColor,
    /// The view-space normal n, normal map included, as the colour n/2 + 1/2. Everything is drawn opaque, and points
    /// and lines keep their base colour.
    Normals,
};

/// How a renderer draws. A change shows in the next frame.
struct RenderSettings {
    /// The clear colour. It is linear, and is never tone mapped.
    glm::vec4 background{0.02F, 0.023F, 0.03F, 1};
    Shading shading = Shading::Lit;
    /// Draws only the edges of triangles, shaded as their faces would be.
    bool wireframe = false;
    /// The number of samples for each pixel (MSAA), limited to what the driver has. 1 turns multisampling off.
    int samples = 4;
    /// Skips what lies outside the view. It changes only the cost of a frame, never its picture.
    bool frustumCulling = true;

    /// If this is null, a built-in studio is used. The studio also has a key light, while the scene has no light.
    std::shared_ptr<const Environment> environment{};
    /// Scales the environment's light, and the studio's key light. 0 leaves only the scene's lights.
    float environmentIntensity = 1;
    /// Turns the environment about +Y, in radians.
    float environmentRotation = 0;
    /// Draws the environment, tone mapped, in place of `background`. It applies only to `Shading::Lit`.
    bool showEnvironment = false;
    /// Scales all light before it is tone mapped.
    float exposure = 1;
    /// Applies exposure and tone mapping to unlit materials too, as glTF viewers do. It applies only to `Shading::Lit`.
    bool toneMapUnlit = false;
    bool shadows = true;
    /// The width and height of the shadow atlas, the one texture that holds all of a frame's shadow maps.
    int shadowMapSize = 2048;
    /// Saves the caller's OpenGL state before a frame and restores it afterwards. That takes hundreds of calls, so turn
    /// it off if your own OpenGL code, where you have any, sets all the state that it needs.
    bool preserveGlState = true;
    /// The largest error, in pixels, that a simplified mesh may show. 0 draws every mesh in full.
    float lodPixelError = 0;
    /// Bloom, ambient occlusion, fog and the like, which are all off.
    Effects effects{};
    /// Lets point lights cast shadows too. The eight that are brightest at the camera get them.
    bool pointLightShadows = false;
    /// How far from the camera directional lights cast shadows. A shorter distance makes them sharper.
    float shadowDistance = std::numeric_limits<float>::infinity();

    /// Throws Error for a number that is not finite or is out of its range.
    void validate() const;
};

/// What the renderer drew in its last frame.
struct RenderStatistics {
    /// This and `triangles` do not count the drawing of shadow maps.
    std::size_t drawCalls = 0;
    /// The number of nodes drawn. Here and in `culled`, a node that has instances counts once for each.
    std::size_t instances = 0;
    std::size_t triangles = 0;
    /// The number of nodes that frustum culling left out.
    std::size_t culled = 0;
    std::size_t lights = 0;
    /// The maps in use. A point light has six.
    std::size_t shadowMaps = 0;
    /// A map is drawn again only when something in it has changed.
    std::size_t shadowDrawCalls = 0;
};

} // namespace twofold
