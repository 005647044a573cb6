#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace twofold {

/// A file of `shaders/`, such as "twofold/camera.glsl", as it was embedded in the library. It fits `gl::ShaderFiles`.
[[nodiscard]] std::optional<std::string> builtInShader(std::string_view name);

} // namespace twofold
