#pragma once

// The GLSL that declares and reads the rows of `materialParameters`.

#include "scene/assets/material_parameters.hpp"

#include <string>

namespace twofold::detail {

/// What a row is called in GLSL. Names from before the prefix `tf` keep their spelling, as users' shaders read them.
struct GlslNames {
    /// The uniform of its factor.
    std::string factor;
    /// The macro that is defined where the row is enabled; empty if it always is.
    std::string enabled;
    /// Of its map: the macro that stands for its texture coordinates, its sampler, and the matrix for those.
    std::string mapMacro;
    std::string sampler;
    std::string transform;
    std::string varying;
    /// The function that reads its map, or white.
    std::string texel;
};

[[nodiscard]] const GlslNames& glslNames(const MaterialParameter& row);

/// The text of "values.glsl", "vertex.glsl" or "fragment.glsl" in the folder "twofold/generated".
[[nodiscard]] std::optional<std::string> generatedShader(std::string_view name);

} // namespace twofold::detail
