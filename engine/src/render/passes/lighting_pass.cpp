#include "render/passes/lighting_pass.hpp"

#include "render/lighting/gpu_environments.hpp"
#include "render/lighting/light_clusters.hpp"
#include "render/lighting/studio.hpp"
#include "render/materials/shader_interface.hpp"

#include <twofold/gl/data_texture.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace twofold::detail {
namespace {

struct LightingResources {
    VisibleLights visible;
    PlacedLight keyLight;
    GpuEnvironments environments;
    gl::Buffer buffer;
    LightClusters clusters;
    gl::DataTexture clusterData;
};

PlacedLight studioKeyLight(const RenderSettings& settings) {
    const glm::quat turn = glm::angleAxis(settings.environmentRotation, glm::vec3(0, 1, 0));
    PlacedLight placed{.light = keyLight, .direction = turn * -towardsKeyLight};
    placed.light.intensity *= settings.environmentIntensity;
    return placed;
}

} // namespace

void gatherLights(FrameContext& frame) {
    if (auto* made = frame.resources.find<LightingResources>()) {
        made->environments.dropDead();
    }
    if (!frame.needsLighting()) {
        return;
    }
    auto& own = frame.resources.get<LightingResources>();
    own.keyLight = studioKeyLight(frame.settings);
    own.visible.collect(frame.list, frame.camera, frame.settings);
    if (own.visible.deniesPointShadows()) {
        static_assert(mostShadowedPoints == 8);
        frame.warn("more than 8 point lights would cast shadows, so only the 8 that are brightest at the camera do");
    }
    const bool usesKey = frame.list.lights.empty() && !frame.settings.environment;
    frame.lights = usesKey ? std::span(&own.keyLight, 1) : own.visible.inBlock();
    frame.statistics.lights = frame.lights.size() + own.visible.clustered().size();
    frame.lighting.environmentIntensity = frame.settings.environmentIntensity;
    frame.lighting.environmentRotation = frame.settings.environmentRotation;
    frame.lighting.lightCount = static_cast<std::int32_t>(frame.lights.size());
    std::ranges::transform(frame.lights, frame.lighting.lights.begin(),
                           [](const PlacedLight& placed) { return LightBlock{placed.packed()}; });

    if (!frame.list.lights.empty()) {
        own.clusterData.reserve(own.clusters.reserve(frame.list.lights.size()));
    }
    if (!own.visible.clustered().empty()) {
        own.clusters.build(own.visible.clustered(), frame.camera);
        own.clusterData.replace(own.clusters.texels());
        frame.lighting.clusters = own.clusters.block();
    }
}

void bindLighting(FrameContext& frame) {
    if (frame.needsLighting()) {
        auto& own = frame.resources.get<LightingResources>();
        own.buffer.stream(std::as_bytes(std::span(&frame.lighting, 1)));
        own.buffer.bindBlock(binding::lighting, 0, sizeof(frame.lighting));
        own.environments.bind(frame.settings.environment);
        own.clusterData.bind(unit::lights);
    }
}

} // namespace twofold::detail
