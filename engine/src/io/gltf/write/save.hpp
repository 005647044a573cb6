#pragma once

#include <twofold/io/gltf.hpp>

#include <span>

namespace twofold::gltf {

/// Throws now what a save would only after its work: that `out` has the wrong ending or cannot be made.
void requireWritable(const std::filesystem::path& out);

/// `save` of a model that is known to be valid. Its errors do not name `out`. For `preferred`, see `layOut`.
SaveResult saveValid(const Model& model, const Asset& base, const std::filesystem::path& out,
                     std::span<const NodeIndex> preferred = {});

} // namespace twofold::gltf
