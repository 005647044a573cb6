#pragma once

#include <twofold/app/app_options.hpp>
#include <twofold/io/gltf.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace twofold::ui {

/// How the editor reads files. For more than glTF 2.0, give it `{importers::load, importers::fileEndings()}`.
struct FileLoader {
    /// Called on another thread.
    std::function<gltf::Asset(const std::filesystem::path&, const gltf::LoadOptions&)> load =
        [](const std::filesystem::path& path, const gltf::LoadOptions& options) { return gltf::load(path, options); };
    /// What the Open dialog lists.
    std::vector<std::string> endings{".glb", ".gltf"};
};

/// What `runEditor` opens, and in what window.
struct EditorOptions {
    /// With none, the scene of `buildDemoScene`.
    std::filesystem::path file{};
    /// The folder that the file's URIs must stay inside; by default the file's own.
    std::filesystem::path resourceRoot{};
    AppOptions app{};
    FileLoader loader{};
};

/// Edits a scene until the window closes, and returns the exit status.
/// Throws Error if there is nowhere to draw or the file cannot be loaded; a slow file fails in the window instead.
int runEditor(const EditorOptions& options);

} // namespace twofold::ui
