#include "scene/assets/look_settings.hpp"

#include <glm/gtc/constants.hpp>

namespace twofold::detail {

std::vector<LookSection> sectionsOf(Look& look) {
    using enum LookSetting::Scale;
    const LookSetting::Range share{0, 1, Linear};
    const auto pi = glm::pi<float>();
    const bool isSky = look.environment == EnvironmentKind::Sky;
    // clang-format off
    return {
        {"Environment", {
            {"environment", "Source", &look.environment, "What surrounds the scene and lights it"},
            {"environmentImage", "Image", &look.environmentImage, "An equirectangular image, which is saved in the scene",
             {}, look.environment == EnvironmentKind::Panorama},
            {"sunElevation", "Sun height", &look.sunElevation, "The sun's angle above the horizon",
             {-pi / 2, pi / 2, Angle}, isSky},
            {"haze", "Haze", &look.haze, "1 is a clear day, and 10 a hazy one", {0, 20, Linear}, isSky},
            {"environmentIntensity", "Intensity", &look.environmentIntensity, "Lower it to let the scene's lights show"},
            {"environmentRotation", "Rotation", &look.environmentRotation, "About the vertical axis", {-pi, pi, Angle}},
            {"showEnvironment", "Visible", &look.showEnvironment, "Show the environment behind the scene"},
            {"background", "Background", &look.background, "The colour behind the scene", {}, !look.showEnvironment}}},
        {"Exposure", {
            {"exposure", "Exposure", &look.exposure, "Scales all light", {1e-9F, 1e9F}},
            {"toneMapping", "Tone map", &look.toneMapping, "How light becomes a colour on the screen"},
            {"hdr", "HDR", &look.hdr, "Blend in linear light, as every effect also does"},
            {"orderIndependentTransparency", "OIT", &look.orderIndependentTransparency,
             "Order-independent transparency"}}},
        {"Shadows", {
            {"shadows", "Shadows", &look.shadows, "Let suns and spot lights cast shadows"},
            {"pointLightShadows", "Point lights", &look.pointLightShadows, "Let point lights cast shadows too", {},
             look.shadows},
            {"shadowDistance", "Distance", &look.shadowDistance, "How far from the camera suns cast shadows; 0 for no limit",
             {1e-18F, 1e18F, Limit}, look.shadows}}},
        {"Bloom", {
            {"bloomStrength", "Share", &look.bloom.strength, "The share of light that glows", {0, 1}},
            {"bloomRadius", "Spread", &look.bloom.radius, "As a share of the picture's height", share},
            {"bloomThreshold", "Threshold", &look.bloom.threshold, "Only light above this level glows"},
            {"bloomLimit", "Limit", &look.bloom.limit, "The most light that one pixel scatters"}}, 0.05F},
        {"Ambient occlusion", {
            {"ambientOcclusionStrength", "Strength", &look.ambientOcclusion.strength, "1 is physically right"},
            {"ambientOcclusionRadius", "Radius", &look.ambientOcclusion.radius, "How far away a surface still occludes"},
            {"ambientOcclusionResolution", "Resolution", &look.ambientOcclusion.resolution, "As a share of the picture's",
             {0.1F, 1, Linear}}}, 1},
        {"Fog", {
            {"fogDensity", "Density", &look.fog.density, "It hides 63% of what is 1 / density away"},
            {"fogColor", "Colour", &look.fog.color, "The light of the fog itself"},
            {"fogStart", "Start", &look.fog.start, "The distance from the camera at which it begins"},
            {"fogHeightFalloff", "Falloff", &look.fog.heightFalloff, "How fast it thins out with height"},
            {"fogHeight", "Height", &look.fog.height, "Where it has its stated density", {-1e18F, 1e18F},
             look.fog.heightFalloff > 0},
            {"fogBackground", "On sky", &look.fog.background, "How much it covers the background", share}}, 0.02F},
    };
    // clang-format on
}

} // namespace twofold::detail
