#pragma once

#include <twofold/io/gltf_document.hpp>
#include <twofold/scene/model.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace twofold::gltf {

struct LoadOptions {
    /// The folder that the file's URIs must stay inside; by default the file's own.
    std::filesystem::path resourceRoot{};
    /// Without this, materials have no textures, which is much faster where nothing is drawn.
    bool decodeImages = true;
};

/// A loaded file.
struct Asset {
    /// All of the file, understood or not, so that saving loses nothing.
    Document document;
    /// Its nodes, skins and clips, in the file's order, ready for `Scene::place`.
    Model model;
    /// What was forgiven or left out, each naming the file and the place.
    std::vector<std::string> warnings;
};

/// Reads a `.gltf` or `.glb`. A bad file throws an Error that names the file, the place in it and the cause.
[[nodiscard]] Asset load(const std::filesystem::path& path, const LoadOptions& options = {});

} // namespace twofold::gltf
