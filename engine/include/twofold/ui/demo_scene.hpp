#pragma once

#include <twofold/scene/scene.hpp>

namespace twofold::ui {

/// Adds a coral whose arms are long chains of turned and stretched nodes: deep, and sheared nearly everywhere.
void buildDemoScene(Scene& scene);

} // namespace twofold::ui
