#include <twofold/render/apply_look.hpp>

#include <cmath>
#include <tuple>

namespace twofold {
namespace {

std::shared_ptr<const Environment> environmentOf(const Look& look) {
    if (look.environment == EnvironmentKind::Sky) {
        return makeEnvironment(skyOf(look).image());
    }
    const bool hasImage = look.environment == EnvironmentKind::Panorama && look.environmentImage &&
                          !look.environmentImage->pixels.pixels.empty();
    return hasImage ? makeEnvironment(look.environmentImage->pixels) : nullptr;
}

} // namespace

Sky skyOf(const Look& look) {
    return {.towardsSun = {0, std::sin(look.sunElevation), std::cos(look.sunElevation)}, .haze = look.haze};
}

void applyLook(const Scene& scene, RenderSettings& settings) {
    if (const std::shared_ptr<const Look> look = scene.look()) {
        applyLook(*look, settings, scene.origin());
    }
}

void applyLook(const Look& look, RenderSettings& settings, const glm::dvec3& origin, const Look* shown) {
    const auto sources = [](const Look& of) {
        return std::tie(of.environment, of.environmentImage, of.sunElevation, of.haze);
    };
    if (shown == nullptr || sources(*shown) != sources(look)) {
        settings.environment = environmentOf(look);
    }
    settings.environmentIntensity = look.environmentIntensity;
    settings.environmentRotation = look.environmentRotation;
    settings.showEnvironment = look.showEnvironment;
    settings.background = {look.background, settings.background.a};
    settings.exposure = look.exposure;
    settings.shadows = look.shadows;
    settings.pointLightShadows = look.pointLightShadows;
    settings.shadowDistance = look.shadowDistance;

    Effects& effects = settings.effects;
    effects.toneMapping = look.toneMapping;
    effects.hdr = look.hdr;
    effects.orderIndependentTransparency = look.orderIndependentTransparency;
    effects.bloom = look.bloom;
    effects.ambientOcclusion = look.ambientOcclusion;
    effects.fog = look.fog;
    effects.fog.height = static_cast<float>(static_cast<double>(look.fog.height) - origin.y);
}

} // namespace twofold
