#pragma once

#include <twofold/scene/scene.hpp>

namespace twofold::ui {

/// Adds the editor's built-in scene, a coral. Its arms are long chains of rotated and stretched nodes, so the hierarchy
/// is deep and nearly every node has shear.
void buildDemoScene(Scene& scene);

} // namespace twofold::ui
