#include <twofold/render/settings.hpp>

#include "math/finite.hpp"

#include <twofold/base/error.hpp>

#include <cmath>

namespace twofold {

void RenderSettings::validate() const {
    requireFinite(background, "the background colour");
    requireFinite(environmentIntensity, "the environment's intensity");
    requireFinite(environmentRotation, "the environment's rotation");
    effects.validate();
    requireFinite(exposure, "the exposure");
    requireFinite(lodPixelError, "the level of detail's error in pixels");
    if (std::isnan(shadowDistance) || shadowDistance <= 0) {
        throw Error("the shadow distance must be above 0: to draw no shadows, turn off the setting `shadows`");
    }
    if (lodPixelError < 0) {
        throw Error("the level of detail's error in pixels cannot be negative: use 0 to draw every mesh in full");
    }
}

} // namespace twofold
