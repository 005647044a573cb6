#pragma once

#include <twofold/app/app_options.hpp>

#include <filesystem>

namespace twofold::ui {

struct EditorOptions {
    /// A `.gltf` or `.glb`; with none, the scene of `buildDemoScene`.
    std::filesystem::path file{};
    /// The folder that the file's URIs must stay inside; by default the file's own.
    std::filesystem::path resourceRoot{};
    AppOptions app{};
};

/// Shows a scene among the panels until the window closes, and returns the exit status.
/// Throws Error if the file cannot be loaded or there is nowhere to draw.
int runEditor(const EditorOptions& options);

} // namespace twofold::ui
