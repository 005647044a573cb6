#pragma once

#include "importers/common/gltf_builder.hpp"

#include <string>

namespace twofold::importers {

/// Gives each node a matrix in place of its position, rotation and scale, which Assimp multiplies in the wrong order,
/// and warns of what Assimp leaves out. Throws Error if the JSON is damaged.
void prepareGltf1(std::string& content, GltfBuilder& gltf);

} // namespace twofold::importers
