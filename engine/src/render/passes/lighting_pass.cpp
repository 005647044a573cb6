#include "render/passes/lighting_pass.hpp"

#include "render/lighting/gpu_environments.hpp"
#include "render/lighting/studio.hpp"
#include "render/materials/shader_interface.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace twofold::detail {
namespace {

constexpr std::string_view tooManyLights =
    "more than 64 lights reach the view, so only the 64 that are brightest at the camera shine: give lights a range";
static_assert(mostLights == 64);

struct LightingResources {
    VisibleLights visible;
    PlacedLight keyLight;
    GpuEnvironments environments;
    gl::Buffer buffer;
};

PlacedLight studioKeyLight(const RenderSettings& settings) {
    const glm::quat turn = glm::angleAxis(settings.environmentRotation, glm::vec3(0, 1, 0));
    PlacedLight placed{.light = keyLight, .direction = turn * -towardsKeyLight};
    placed.light.intensity *= settings.environmentIntensity;
    return placed;
}

LightBlock blockOf(const PlacedLight& placed) {
    const Light& light = placed.light;
    LightBlock block{
        .position = placed.position,
        .inverseRange = light.range ? 1 / *light.range : 0,
        .direction = placed.direction,
        .directional = light.type == LightType::Directional ? 1U : 0U,
        .color = light.color * light.intensity,
    };
    if (light.type == LightType::Spot) {
        const float outer = std::cos(light.outerConeAngle);
        block.coneScale = 1 / std::max(std::cos(light.innerConeAngle) - outer, 1e-4F);
        block.coneOffset = -outer * block.coneScale;
    }
    return block;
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
    const bool usesKey = frame.list.lights.empty() && !frame.settings.environment;
    frame.lights = usesKey ? std::span(&own.keyLight, 1) : own.visible.collect(frame.list, frame.camera);
    if (frame.lights.size() > mostLights) {
        frame.warn(tooManyLights);
        frame.lights = frame.lights.first(mostLights);
    }
    frame.statistics.lights = frame.lights.size();
    frame.lighting.environmentIntensity = frame.settings.environmentIntensity;
    frame.lighting.environmentRotation = frame.settings.environmentRotation;
    frame.lighting.lightCount = static_cast<std::int32_t>(frame.lights.size());
    std::ranges::transform(frame.lights, frame.lighting.lights.begin(), blockOf);
}

void bindLighting(FrameContext& frame) {
    if (frame.needsLighting()) {
        auto& own = frame.resources.get<LightingResources>();
        own.buffer.stream(std::as_bytes(std::span(&frame.lighting, 1)));
        own.buffer.bindBlock(binding::lighting, 0, sizeof(frame.lighting));
        own.environments.bind(frame.settings.environment);
    }
}

} // namespace twofold::detail
