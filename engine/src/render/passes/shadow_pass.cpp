#include "render/passes/shadow_pass.hpp"

#include <twofold/gl/sampler.hpp>

#include "render/lighting/caster_signature.hpp"
#include "render/lighting/shadow_fitting.hpp"
#include "render/lighting/shadow_tiles.hpp"
#include "render/materials/shader_interface.hpp"

#include <algorithm>
#include <deque>

namespace twofold::detail {
namespace {

constexpr int smallestAtlas = 128;
constexpr std::string_view tooManyShadows =
    "more than 9 lights would cast shadows, counting each of a sun's cascades, so the spot lights that are dimmest at "
    "the camera cast none: turn off castsShadows on some";
static_assert(mostFlatMaps == 9);

struct ShadowResources {
    struct Map {
        View view;
        CameraBuffer camera;
    };

    std::deque<Map> maps;
    std::array<ShadowTiles::Request, mostShadowMaps> requests{};
    std::array<DrawQueue*, mostShadowMaps> staleQueues{};
    /// Point lights have a square of their own above the others', so that they take no sharpness from the sun.
    ShadowTiles flatTiles;
    ShadowTiles cubeTiles;
    /// Whether the tiles were given out, but an error then kept them from being drawn.
    bool isUnfinished = false;

    int largestAtlas = gl::queryLimits().framebufferSize;
    /// Shaders need a depth texture even when they read none of it.
    gl::DepthFramebuffer atlas{{1, 1}};
    gl::Sampler sampler{{.wrapU = gl::Wrap::Clamp, .wrapV = gl::Wrap::Clamp, .compareDepth = true}};
};

/// While warming up, what is drawn need not be in view, so the maps are fitted to a box that is.
Bounds shadowedBounds(const FrameContext& frame) {
    if (frame.warmUp.empty()) {
        return frame.queue.litBounds();
    }
    const glm::vec3 reach(2 * std::abs(frame.camera.lens().nearPlane) + 1);
    return {frame.camera.position() - reach, frame.camera.position() + reach};
}

/// Sets each light's share of the maps, and returns how many of them are flat. Those come first.
std::size_t allotMaps(FrameContext& frame, int cascades) {
    const auto isSun = [&](const PlacedLight& placed) {
        return placed.light.type == LightType::Directional && wantsShadows(placed.light, frame.settings);
    };
    int sunsWaiting = static_cast<int>(std::ranges::count_if(frame.lights, isSun));
    int flat = 0;
    int taken = 0;
    for (std::size_t i = 0; i < frame.lights.size(); ++i) {
        const Light& light = frame.lights[i].light;
        int count = 0;
        if (!wantsShadows(light, frame.settings)) {
            continue;
        }
        if (light.type == LightType::Point) {
            count = cubeFaces;
        } else if (const int left = static_cast<int>(mostFlatMaps) - flat; left > 0) {
            // Cascades give way only to other suns.
            count = isSun(frame.lights[i]) ? std::clamp(left - --sunsWaiting, 1, cascades) : 1;
            flat += count;
        } else {
            frame.warn(tooManyShadows);
        }
        frame.lighting.lights[i].firstShadowMap = taken;
        frame.lighting.lights[i].shadowMapCount = count;
        taken += count;
    }
    frame.statistics.shadowMaps = static_cast<std::size_t>(taken);
    return static_cast<std::size_t>(flat);
}

void cullCasters(FrameContext& frame, View& view, const glm::mat4& worldToClip) {
    // What lies before the near plane casts too, and is drawn flattened onto it.
    constexpr std::size_t nearPlane = 4;
    Frustum frustum = Frustum::fromMatrix(worldToClip);
    frustum.planes[nearPlane] = glm::vec4(0);
    view.cull(frame.culling, frustum, frame.meshes.pool(), frame.resources.get<LevelSelector>());
    view.queue.buildCasters(view.contents());
}

/// Fits each map, finds its casters, and asks for a tile.
void fitMaps(FrameContext& frame, ShadowResources& own, const ViewSlice& slice, int flatTexels, int cubeTexels) {
    for (std::size_t i = 0; i < frame.lights.size(); ++i) {
        const PlacedLight& placed = frame.lights[i];
        const LightBlock& light = frame.lighting.lights[i];
        const LightType type = placed.light.type;
        const int texels = type == LightType::Point ? cubeTexels : flatTexels;
        for (int part = 0; part < light.shadowMapCount; ++part) {
            const ViewSlice covered = type == LightType::Directional
                                          ? slice.cascade(part, light.shadowMapCount, frame.settings.shadowDistance)
                                          : slice;
            const ShadowView fitted = type == LightType::Point ? fitCubeFace(placed, slice.box, part, texels)
                                                               : fitShadowView(placed, covered, slice, texels);
            const std::size_t map = static_cast<std::size_t>(light.firstShadowMap) + static_cast<std::size_t>(part);
            frame.lighting.shadowMaps[map] = {fitted.worldToClip, {}, static_cast<float>(texels), fitted.texelWidth};
            View& view = own.maps[map].view;
            cullCasters(frame, view, fitted.casterClip);
            own.requests[map] = {
                casterSignature(view.queue, fitted.worldToClip, frame.camera, frame.meshes.textures())};
        }
    }
}

void fitAtlas(FrameContext& frame, ShadowResources& own, const ViewSlice& slice) {
    const std::size_t flat = allotMaps(frame, slice.cascadeCount(frame.settings.shadowDistance));
    const std::size_t count = frame.statistics.shadowMaps;
    own.maps.resize(std::max(own.maps.size(), count));

    const int squares = frame.settings.pointLightShadows ? 2 : 1;
    const int size = std::clamp(frame.settings.shadowMapSize, smallestAtlas, own.largestAtlas / squares);
    if (own.atlas.depth().size() != glm::ivec2(size, squares * size)) {
        own.atlas = gl::DepthFramebuffer({size, squares * size});
        own.isUnfinished = true;
    }
    if (std::exchange(own.isUnfinished, true)) {
        own.flatTiles.forget();
        own.cubeTiles.forget();
    }
    fitMaps(frame, own, slice, own.flatTiles.layOut({0, 0}, size, flat),
            own.cubeTiles.layOut({0, size}, size, count - flat));
    own.flatTiles.assign(std::span(own.requests).first(flat));
    own.cubeTiles.assign(std::span(own.requests).subspan(flat, count - flat));

    std::size_t stale = 0;
    for (std::size_t map = 0; map < count; ++map) {
        frame.lighting.shadowMaps[map].origin = own.requests[map].origin;
        if (own.requests[map].isStale) {
            own.staleQueues[stale++] = &own.maps[map].view.queue;
        }
    }
    frame.casters = std::span(own.staleQueues).first(stale);
}

} // namespace

void cullShadowCasters(FrameContext& frame) {
    const auto casts = [&](const PlacedLight& placed) { return wantsShadows(placed.light, frame.settings); };
    const bool wanted = frame.queue.isLit() && std::ranges::any_of(frame.lights, casts);
    if (const auto slice = wanted ? ViewSlice::of(frame.camera, shadowedBounds(frame)) : std::nullopt) {
        fitAtlas(frame, frame.resources.get<ShadowResources>(), *slice);
    }
}

void drawShadowMaps(FrameContext& frame) {
    if (!frame.needsLighting()) {
        return;
    }
    auto& own = frame.resources.get<ShadowResources>();
    if (!frame.casters.empty()) {
        own.atlas.bind();
    }
    RenderStatistics drawn;
    for (std::size_t i = 0; i < frame.statistics.shadowMaps; ++i) {
        if (own.requests[i].isStale) {
            const ShadowMapBlock& map = frame.lighting.shadowMaps[i];
            const glm::ivec2 size(static_cast<int>(map.size));
            gl::clearDepth(own.requests[i].origin, size);
            gl::setViewport(own.requests[i].origin, size);
            own.maps[i].camera.bind(frame.camera, map.worldToClip, frame.settings);
            frame.meshes.draw(own.maps[i].view.queue.opaque(), Shading::BaseColor, drawn);
        }
    }
    own.isUnfinished = own.isUnfinished && frame.statistics.shadowMaps == 0;
    frame.statistics.shadowDrawCalls = drawn.drawCalls;
    own.atlas.depth().bind(unit::shadows);
    own.sampler.bind(unit::shadows);
}

} // namespace twofold::detail
