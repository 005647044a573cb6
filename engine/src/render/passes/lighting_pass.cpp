#include "render/passes/lighting_pass.hpp"

#include "render/lighting/studio.hpp"
#include "render/materials/shader_interface.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace twofold::detail {
namespace {

constexpr std::string_view tooManyLights =
    "more than 64 lights reach the view, so only the 64 that are brightest at the camera shine: give lights a range";
constexpr std::string_view tooManyShadows =
    "more than 9 lights would cast shadows, so only the 9 that are brightest at the camera do: turn off castsShadows "
    "on the others";
static_assert(mostLights == 64 && mostShadowMaps == 9);

void warnOnce(std::vector<std::string>& warnings, std::string_view text) {
    if (std::ranges::find(warnings, text) == warnings.end()) {
        warnings.emplace_back(text);
    }
}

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

void Lighting::prepare(const LitView& view, MeshPass& meshPass, RenderStatistics& statistics,
                       std::vector<std::string>& warnings) {
    const RenderSettings& settings = view.settings;
    const PlacedLight key = studioKeyLight(settings);
    const bool usesKey = view.list.lights.empty() && !settings.environment;
    std::span<const PlacedLight> lights = usesKey ? std::span(&key, 1) : visible_.collect(view.list, view.camera);
    if (lights.size() > mostLights) {
        warnOnce(warnings, tooManyLights);
        lights = lights.first(mostLights);
    }
    statistics.lights = lights.size();

    LightingBlock block{
        .environmentIntensity = settings.environmentIntensity,
        .environmentRotation = settings.environmentRotation,
        .lightCount = static_cast<std::int32_t>(lights.size()),
    };
    std::ranges::transform(lights, block.lights.begin(), blockOf);
    if (!shadowPass_.draw(view, lights, meshPass, block, statistics)) {
        warnOnce(warnings, tooManyShadows);
    }
    buffer_.stream(std::as_bytes(std::span(&block, 1)));
    buffer_.bindBlock(binding::lighting, 0, sizeof(block));
    environments_.bind(settings.environment);
}

void Lighting::bindBackdrop(const gl::Texture& picture) const {
    picture.bind(unit::backdrop);
    backdropSampler_.bind(unit::backdrop);
}

} // namespace twofold::detail
