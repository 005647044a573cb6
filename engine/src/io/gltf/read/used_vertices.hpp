#pragma once

#include <twofold/scene/mesh.hpp>

namespace twofold::gltf {

/// Drops the vertices that no index names, keeping the order of the rest. The indices must be in range.
void keepUsedVertices(Primitive& primitive);

} // namespace twofold::gltf
