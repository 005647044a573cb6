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
    /// Loads a file. The editor calls it on another thread.
    std::function<gltf::Asset(const std::filesystem::path&, const gltf::LoadOptions&)> load =
        [](const std::filesystem::path& path, const gltf::LoadOptions& options) { return gltf::load(path, options); };
    /// The file endings that the Open dialog lists.
    std::vector<std::string> endings{".glb", ".gltf"};
};

/// What `runEditor` opens, and in what window.
struct EditorOptions {
    /// The file to open. If it is empty, the editor shows the scene of `buildDemoScene`.
    std::filesystem::path file{};
    /// The folder that the file's URIs must stay inside. By default it is the file's own folder.
    std::filesystem::path resourceRoot{};
    AppOptions app{};
    FileLoader loader{};
};

/// Runs the editor until its window closes, and returns the exit status. Throws Error if there is nowhere to draw or
/// the file cannot be loaded. If a file fails only after a slow load, the error is shown in the window instead.
int runEditor(const EditorOptions& options);

} // namespace twofold::ui
