#pragma once

// What a material has that glTF has no word for is kept in its `extras`, as `"twofold": {"version": 1, ...}`.

#include "io/gltf/value.hpp"
#include "io/gltf/warnings.hpp"

#include <twofold/scene/material.hpp>

namespace twofold::gltf {

/// `material` already has its alpha mode. Anyone may write `extras`, so what makes no sense is only warned of.
void readMaterialExtras(Value source, Material& material, Warnings& warnings);
/// Leaves `json` as it is unless one of these members differs between `before` and `after`.
void patchMaterialExtras(Json& json, const Material& before, const Material& after, Warnings& warnings);

} // namespace twofold::gltf
