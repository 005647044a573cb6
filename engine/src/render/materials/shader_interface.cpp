#include "render/materials/shader_interface.hpp"

#include "render/materials/hdr_source.hpp"
#include <twofold/gl/context.hpp>
#include <twofold/gl/data_texture.hpp>

#include <twofold/render/built_in_shaders.hpp>

#include <fmt/format.h>

#include <bit>

namespace twofold::detail {

void connectToRenderer(gl::Program& program) {
    program.setBlockBinding("Camera", binding::camera).setBlockBinding("Instances", binding::instances);
    program.setBlockBinding("TfEffects", binding::effects).set("tfOcclusionImage", unit::occlusion);
    program.setBlockBinding("Lighting", binding::lighting)
        .set("environmentLevels", unit::environment)
        .set("reflectanceTable", unit::reflectance)
        .set("shadowAtlas", unit::shadows)
        .set("tfLightData", unit::lights)
        .set("backdrop", unit::backdrop);
}

std::string dataWidthDefine() {
    const auto width = static_cast<unsigned>(gl::DataTexture::width(gl::queryLimits().textureSize));
    return fmt::format("TF_DATA_WIDTH_BITS {}", std::countr_zero(width));
}

gl::Program builtInProgram(std::string_view vertex, std::string_view fragment, std::span<const std::string> defines) {
    gl::Program program({vertex, builtInShader, defines}, fragmentSource(fragment, builtInShader, defines));
    connectToRenderer(program);
    return program;
}

} // namespace twofold::detail
