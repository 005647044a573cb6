#include "render/passes/shadow_pass.hpp"

#include <twofold/gl/sampler.hpp>

#include "render/lighting/shadow_fitting.hpp"
#include "render/materials/shader_interface.hpp"

#include <algorithm>
#include <cmath>

namespace twofold::detail {
namespace {

constexpr int smallestAtlas = 128;
constexpr std::string_view tooManyShadows =
    "more than 9 lights would cast shadows, so only the 9 that are brightest at the camera do: turn off castsShadows "
    "on the others";
static_assert(mostShadowMaps == 9);

struct ShadowResources {
    std::array<View, mostShadowMaps> views;
    std::array<DrawQueue*, mostShadowMaps> queues{};
    std::array<CameraBuffer, mostShadowMaps> cameras;
    int largestAtlas = gl::queryLimits().framebufferSize;
    /// Shaders need a depth texture even when they read none of it.
    gl::DepthFramebuffer atlas{{1, 1}};
    gl::Sampler sampler{{.wrapU = gl::Wrap::Clamp, .wrapV = gl::Wrap::Clamp, .compareDepth = true}};
};

bool wantsShadows(const PlacedLight& placed) {
    return placed.light.castsShadows && placed.light.type != LightType::Point;
}

/// While warming up, what is drawn need not be in view, so the maps are fitted to a box that is.
Bounds shadowedBounds(const FrameContext& frame) {
    if (frame.warmUp.empty()) {
        return frame.queue.litBounds();
    }
    const glm::vec3 reach(2 * std::abs(frame.camera.lens().nearPlane) + 1);
    return {frame.camera.position() - reach, frame.camera.position() + reach};
}

/// Sets each light's share of the maps, and returns how many are taken, or would be if there were enough.
int allotMaps(std::span<const PlacedLight> lights, int cascades, LightingBlock& block) {
    int waiting = static_cast<int>(std::ranges::count_if(lights, wantsShadows));
    int taken = 0;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (wantsShadows(lights[i])) {
            // Cascades give way to other lights' only maps.
            const int left = static_cast<int>(mostShadowMaps) - taken;
            const int wanted = lights[i].light.type == LightType::Directional ? cascades : 1;
            const int count = std::clamp(left - --waiting, 1, wanted);
            block.lights[i].firstShadowMap = taken;
            block.lights[i].shadowMapCount = left > 0 ? count : 0;
            taken += count;
        }
    }
    return taken;
}

void cullCasters(FrameContext& frame, View& view, const glm::mat4& worldToClip) {
    // What lies before the near plane casts too, and is drawn flattened onto it.
    constexpr std::size_t nearPlane = 4;
    Frustum frustum = Frustum::fromMatrix(worldToClip);
    frustum.planes[nearPlane] = glm::vec4(0);
    view.cull(frame.culling, frustum, frame.meshes.pool(), frame.resources.get<LevelSelector>());
    view.queue.buildCasters(view.batches(), view.multiDraws());
}

void fitAtlas(FrameContext& frame, ShadowResources& own, const ViewSlice& slice) {
    const auto maps = static_cast<std::size_t>(allotMaps(frame.lights, slice.cascadeCount(), frame.lighting));
    if (maps > mostShadowMaps) {
        frame.warn(tooManyShadows);
    }
    frame.statistics.shadowMaps = std::min(maps, mostShadowMaps);
    const auto columns = static_cast<int>(std::ceil(std::sqrt(frame.statistics.shadowMaps)));
    const int size = std::clamp(frame.settings.shadowMapSize, smallestAtlas, own.largestAtlas);
    const int texels = size / columns;
    if (own.atlas.depth().size().x != size) {
        own.atlas = gl::DepthFramebuffer(glm::ivec2(size));
    }
    for (std::size_t i = 0; i < frame.lights.size(); ++i) {
        const LightBlock& light = frame.lighting.lights[i];
        for (int cascade = 0; cascade < light.shadowMapCount; ++cascade) {
            const ShadowView fitted =
                fitShadowView(frame.lights[i], slice.cascade(cascade, light.shadowMapCount), texels);
            const int map = light.firstShadowMap + cascade;
            const glm::ivec2 origin = glm::ivec2(map % columns, map / columns) * texels;
            frame.lighting.shadowMaps[static_cast<std::size_t>(map)] = {fitted.worldToClip, origin,
                                                                        static_cast<float>(texels), fitted.texelWidth};
            View& view = own.views[static_cast<std::size_t>(map)];
            own.queues[static_cast<std::size_t>(map)] = &view.queue;
            cullCasters(frame, view, fitted.worldToClip);
        }
    }
    frame.casters = std::span(own.queues).first(frame.statistics.shadowMaps);
}

} // namespace

void cullShadowCasters(FrameContext& frame) {
    const bool wanted =
        frame.queue.isLit() && frame.settings.shadows && std::ranges::any_of(frame.lights, wantsShadows);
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
        gl::clearDepth();
    }
    RenderStatistics drawn;
    for (std::size_t i = 0; i < frame.casters.size(); ++i) {
        const auto& map = frame.lighting.shadowMaps[i];
        gl::setViewport(glm::ivec2(map.origin), glm::ivec2(static_cast<int>(map.size)));
        own.cameras[i].bind(frame.camera, map.worldToClip, frame.settings);
        frame.meshes.draw(frame.casters[i]->opaque(), Shading::BaseColor, drawn);
    }
    frame.statistics.shadowDrawCalls = drawn.drawCalls;
    own.atlas.depth().bind(unit::shadows);
    own.sampler.bind(unit::shadows);
}

} // namespace twofold::detail
