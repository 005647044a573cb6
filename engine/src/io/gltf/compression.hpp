#pragma once

#include "io/gltf/accessors.hpp"

#include <map>
#include <optional>
#include <string_view>

// Call these only where the extension `isSupported()`.
namespace twofold::gltf {

/// The contents of a buffer view, from its EXT_meshopt_compression object and the bytes that this names.
[[nodiscard]] Bytes decodeMeshopt(Value compression, ByteView encoded, AccessorReader& accessors);

struct DracoPrimitive {
    std::map<std::string_view, Elements> attributes;
    /// Of triangles; nothing for a point cloud.
    std::optional<Elements> indices;
};

/// From a primitive's KHR_draco_mesh_compression object.
[[nodiscard]] DracoPrimitive decodeDraco(Value compression, AccessorReader& accessors);

} // namespace twofold::gltf
