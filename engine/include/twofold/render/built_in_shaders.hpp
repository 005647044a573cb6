#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace twofold {

/// Returns the text of one of the shader files that are embedded in the library, such as "twofold/camera.glsl". This
/// function can be passed as a `gl::ShaderFiles`.
[[nodiscard]] std::optional<std::string> builtInShader(std::string_view name);

} // namespace twofold
