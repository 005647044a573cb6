#pragma once

#include <twofold/scene/effect_settings.hpp>
#include <twofold/scene/image.hpp>

#include <cstdint>
#include <limits>
#include <memory>

namespace twofold {

/// What surrounds a scene and lights it: the built-in studio, a computed `Sky`, or an image.
enum class EnvironmentKind : std::uint8_t { Studio, Sky, Panorama };

/// An equirectangular image, with the bytes that a saved scene embeds. `loadEnvironmentImage` makes one.
struct EnvironmentImage {
    EncodedImage encoded{};
    /// Empty if the image was not decoded.
    HdrImage pixels{};
};

/// How a scene is lit and shown, as plain data that is saved with it. `applyLook` gives it to a renderer. The members
/// that `RenderSettings`, `Effects` or `Sky` also has are documented there.
struct Look {
    EnvironmentKind environment = EnvironmentKind::Studio;
    /// For `EnvironmentKind::Panorama`. Without one, the studio is used.
    std::shared_ptr<const EnvironmentImage> environmentImage{};
    /// The angle of the sky's sun above the horizon. It stands towards +Z until `environmentRotation` turns the sky.
    float sunElevation = 0.75F;
    float haze = 1;
    float environmentIntensity = 1;
    float environmentRotation = 0;
    bool showEnvironment = false;
    glm::vec3 background{0.02F, 0.023F, 0.03F};

    float exposure = 1;
    ToneMapping toneMapping = ToneMapping::Neutral;
    bool hdr = false;
    bool orderIndependentTransparency = false;

    bool shadows = true;
    bool pointLightShadows = false;
    float shadowDistance = std::numeric_limits<float>::infinity();

    Bloom bloom{};
    AmbientOcclusion ambientOcclusion{};
    /// Its height is in the file's coordinates, whatever the scene's origin is.
    Fog fog{};
};

/// Makes a look for `Scene::setLook`: `makeLook({.environment = EnvironmentKind::Sky, .exposure = 2})`.
[[nodiscard]] inline std::shared_ptr<const Look> makeLook(Look look = {}) {
    return std::make_shared<const Look>(std::move(look));
}

} // namespace twofold
