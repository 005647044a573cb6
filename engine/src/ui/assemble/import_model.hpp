#pragma once

#include <twofold/io/gltf.hpp>

namespace twofold::ui {

/// Places the model under a new node, which is named after `path` and has the `extras` of the file and of its scene.
/// That node and the clips get names that the scene does not have yet.
Placement placeImported(Scene& scene, const gltf::Asset& asset, const std::filesystem::path& path);

} // namespace twofold::ui
