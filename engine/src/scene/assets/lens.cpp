#include <twofold/scene/lens.hpp>

#include "math/finite.hpp"

#include <fmt/format.h>

namespace twofold {

void Lens::validate() const {
    const auto require = [](bool holds, std::string_view what, float value, std::string_view rule) {
        if (!holds) {
            throw Error(fmt::format("the camera's {} is {}, but must be {}", what, value, rule));
        }
    };
    if (aspectRatio) {
        require(isFinite(*aspectRatio) && *aspectRatio > 0, "aspect ratio", *aspectRatio, "above zero");
    }
    if (projection == Projection::Perspective) {
        require(viewAngle > 0 && viewAngle < glm::pi<float>(), "view angle", viewAngle, "between 0 and pi radians");
        require(nearPlane > 0, "near plane", nearPlane, "above zero");
    } else {
        require(isFinite(viewHeight) && viewHeight > 0, "view height", viewHeight, "above zero");
        require(isFinite(nearPlane), "near plane", nearPlane, "finite");
        require(isFinite(farPlane), "far plane", farPlane, "finite in an orthographic view");
    }
    require(farPlane > nearPlane, "far plane", farPlane, "beyond its near plane");
}

} // namespace twofold
