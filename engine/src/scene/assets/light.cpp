#include <twofold/scene/light.hpp>

#include "math/finite.hpp"

namespace twofold {

void Light::validate() const {
    requireFinite(color, "the light's colour");
    requireFinite(glm::vec2(innerConeAngle, outerConeAngle), "the light's cone angle");
    if (!isFinite(intensity) || intensity < 0) {
        throw Error("the light's intensity must be a finite number, zero or more");
    }
    if (range && (!isFinite(*range) || *range <= 0)) {
        throw Error("the light's range must be finite and above zero; leave it out for no limit");
    }
}

} // namespace twofold
