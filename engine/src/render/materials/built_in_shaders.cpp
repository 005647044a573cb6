#include <twofold/render/built_in_shaders.hpp>

#include "render/materials/material_glsl.hpp"

#include <algorithm>
#include <array>

namespace twofold {
namespace {

struct EmbeddedShader {
    std::string_view name;
    std::string_view text;
};

constexpr auto embeddedShaders = std::to_array<EmbeddedShader>({
#include "embedded_shaders.inc"
});

} // namespace

std::optional<std::string> builtInShader(std::string_view name) {
    const auto found = std::ranges::find(embeddedShaders, name, &EmbeddedShader::name);
    return found != embeddedShaders.end() ? std::optional<std::string>(found->text) : detail::generatedShader(name);
}

} // namespace twofold
