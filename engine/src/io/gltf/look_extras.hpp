#pragma once

#include "io/gltf/warnings.hpp"

#include <memory>

namespace twofold {
struct Look;
}

// A scene's look, as `extras.twofold`: {"version": 1, "look": {the settings that differ from their defaults}}.
namespace twofold::gltf {

/// Null if that scene has none, or has one of another version. A bad setting gets a warning and keeps its default.
[[nodiscard]] std::shared_ptr<const Look> readLook(Value scenes, std::size_t scene, bool decodeImage,
                                                   Warnings& warnings);
/// Keeps the scene's other extras, and any member of its look that the table lacks.
void writeLook(Json& scene, Look look, Warnings& warnings);

} // namespace twofold::gltf
