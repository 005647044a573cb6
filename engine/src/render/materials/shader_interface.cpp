#include "render/materials/shader_interface.hpp"

#include <twofold/render/built_in_shaders.hpp>

namespace twofold::detail {

void connectToRenderer(gl::Program& program) {
    program.setBlockBinding("Camera", binding::camera).setBlockBinding("Instances", binding::instances);
    program.setBlockBinding("Lighting", binding::lighting)
        .set("environmentLevels", unit::environment)
        .set("reflectanceTable", unit::reflectance)
        .set("shadowAtlas", unit::shadows)
        .set("tfLightData", unit::lights)
        .set("backdrop", unit::backdrop);
}

gl::Program builtInProgram(std::string_view vertex, std::string_view fragment, std::span<const std::string> defines) {
    gl::Program program({vertex, builtInShader, defines}, {fragment, builtInShader, defines});
    connectToRenderer(program);
    return program;
}

} // namespace twofold::detail
