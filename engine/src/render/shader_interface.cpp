#include "render/shader_interface.hpp"

#include <twofold/render/built_in_shaders.hpp>

namespace twofold::detail {

gl::Program builtInProgram(std::string_view vertex, std::string_view fragment, std::span<const std::string> defines) {
    gl::Program program({vertex, builtInShader, defines}, {fragment, builtInShader, defines});
    program.setBlockBinding("Camera", binding::camera).setBlockBinding("Instances", binding::instances);
    return program;
}

} // namespace twofold::detail
