#pragma once

#include <twofold/render/settings.hpp>
#include <twofold/render/sky.hpp>
#include <twofold/scene/look.hpp>

namespace twofold {

/// Makes `settings` draw the scene as its look says: `applyLook(app.scene(), app.renderer().settings())`. It does
/// nothing if the scene has no look. A sky or an image is prefiltered by each call, so do not call it in every frame.
void applyLook(const Scene& scene, RenderSettings& settings);

/// The same for any look, in a scene with this `origin`. If `settings` already shows the look `shown`, pass that, and
/// an environment that has not changed is not made again.
void applyLook(const Look& look, RenderSettings& settings, const glm::dvec3& origin = glm::dvec3(0),
               const Look* shown = nullptr);

/// The look's sky, before `environmentRotation` turns it.
[[nodiscard]] Sky skyOf(const Look& look);

} // namespace twofold
