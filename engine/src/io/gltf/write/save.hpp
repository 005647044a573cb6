#pragma once

#include "io/gltf/write/lineage.hpp"

namespace twofold::gltf {

/// Throws now what a save would only after its work: that `out` has the wrong ending or cannot be made.
void requireWritable(const std::filesystem::path& out);

/// `save` of a model that is known to be valid. Its errors do not name `out`.
SaveResult saveValid(const Model& model, const Lineage& lineage, const Asset& base, const std::filesystem::path& out);

} // namespace twofold::gltf
