#include <twofold/render/settings.hpp>

#include "math/finite.hpp"

#include <twofold/base/error.hpp>

namespace twofold {

void RenderSettings::validate() const {
    requireFinite(background, "the background colour");
    requireFinite(environmentIntensity, "the environment's intensity");
    requireFinite(environmentRotation, "the environment's rotation");
    effects.validate();
    requireFinite(exposure, "the exposure");
    requireFinite(lodPixelError, "the level of detail's error in pixels");
    if (lodPixelError < 0) {
        throw Error("the level of detail's error in pixels cannot be negative: use 0 to draw every mesh in full");
    }
}

} // namespace twofold
