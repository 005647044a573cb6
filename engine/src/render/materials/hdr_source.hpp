#pragma once

#include <twofold/gl/shader_source.hpp>

namespace twofold::detail {

/// Reads a fragment shader as `gl::ShaderSource` does. If `defines` has TF_HDR, it then renames the shader's `main` and
/// ends it with effects/store.glsl, so that any shader with one `out vec4` can draw into an HDR frame. `files` must
/// find the built-in shaders too.
[[nodiscard]] gl::ShaderSource fragmentSource(std::string_view name, const gl::ShaderFiles& files,
                                              std::span<const std::string> defines);

} // namespace twofold::detail
