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

/// Edits a scene until the window closes, and returns the exit status.
/// Throws Error if there is nowhere to draw or the file cannot be loaded; a slow file fails in the window instead.
int runEditor(const EditorOptions& options);

} // namespace twofold::ui
