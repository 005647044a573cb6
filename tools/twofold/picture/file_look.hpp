#pragma once

#include "verb.hpp"

#include <twofold/render/settings.hpp>
#include <twofold/scene/scene.hpp>

namespace twofold::command {

/// Applies the scene's look to `settings`, which are those of the flags. A flag that `verb` was given keeps its value.
void applyLookUnderFlags(const Scene& scene, const cli::App& verb, RenderSettings& settings);

} // namespace twofold::command
