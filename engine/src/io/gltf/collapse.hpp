#pragma once

#include <twofold/io/gltf_collapse.hpp>

namespace twofold::gltf {

/// `collapse` of an asset whose model is known to be valid, as one that has just been loaded is.
CollapseReport collapseValid(const Asset& asset, const std::filesystem::path& out, const CollapseOptions& options);

} // namespace twofold::gltf
