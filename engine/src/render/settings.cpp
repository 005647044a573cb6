#include <twofold/render/settings.hpp>

#include "math/finite.hpp"

namespace twofold {

void RenderSettings::validate() const {
    requireFinite(background, "the background colour");
    requireFinite(environmentIntensity, "the environment's intensity");
    requireFinite(environmentRotation, "the environment's rotation");
    requireFinite(exposure, "the exposure");
}

} // namespace twofold
