#include "support/gl_test.hpp"

#include "gl/frame_scope.hpp"
#include "gl/query.hpp"

#include <twofold/gl/framebuffer.hpp>
#include <twofold/gl/program.hpp>
#include <twofold/gl/sampler.hpp>
#include <twofold/gl/vertex_array.hpp>

#include <array>

namespace twofold::test {
namespace {

/// Has Mesa give a deleted object's name to the next one, as other drivers do.
struct ReusedNames {
    ReusedNames() { setenv("force_gl_names_reuse", "true", 1); }
    ~ReusedNames() { unsetenv("force_gl_names_reuse"); }
};

class FrameScopes : private ReusedNames, public GlTest {
protected:
    gl::Framebuffer target{{.size = {1, 1}}};

    static gl::Program makeProgram() {
        const gl::ShaderFiles files = [](std::string_view name) {
            return name == "vertex" ? "void main() { gl_Position = vec4(0, 0, 0, 1); }"
                                    : "uniform float shade[2]; out vec4 color; void main() { color = vec4(shade[0]); }";
        };
        return {{"vertex", files}, {"fragment", files}};
    }
};

TEST_F(FrameScopes, NewObjectsAreBoundThoughTheyHaveTheNamesOfDeletedOnes) {
    const gl::Program program = makeProgram();
    const gl::FrameScope scope(false);
    for (int round = 0; round < 3; ++round) {
        const gl::Texture texture(gl::TextureFormat::Rgba8, {1, 1});
        const gl::Sampler sampler;
        const gl::Buffer buffer(std::array<std::byte, 16>{});
        const gl::VertexArray array;
        texture.bind(0);
        sampler.bind(0);
        buffer.bindBlock(1, 0, 16);
        // It borrows the unit.
        const gl::Texture edited(gl::TextureFormat::Rgba8, {1, 1});
        program.use();
        array.draw(gl::DrawMode::Points, 1);

        EXPECT_EQ(gl::queryUnsigned(GL_TEXTURE_BINDING_2D), texture.name());
        EXPECT_EQ(gl::queryUnsigned(GL_SAMPLER_BINDING), sampler.name());
        EXPECT_EQ(gl::queryUnsigned(GL_UNIFORM_BUFFER_BINDING), buffer.name());
        EXPECT_EQ(gl::queryUnsigned(GL_VERTEX_ARRAY_BINDING), array.name());
    }
}

TEST_F(FrameScopes, OutsideOneRawCallsMayComeBetweenTheWrappers) {
    gl::Program program = makeProgram();
    {
        const gl::FrameScope scope(false);
        program.set("shade", 1.0F);
    }
    program.use();
    glUniform1f(glGetUniformLocation(program.name(), "shade"), 2);
    glUseProgram(0);
    program.set("shade", 1.0F);
    EXPECT_EQ(gl::queryUnsigned(GL_CURRENT_PROGRAM), program.name());
    EXPECT_TRUE(program.read("shade[0]").value_or(gl::UniformState{}).value == gl::UniformValue(1.0F));
}

TEST_F(FrameScopes, AUniformWithTwoNamesHasOneValue) {
    gl::Program program = makeProgram();
    const gl::FrameScope scope(false);
    program.set("shade", 1.0F).set("shade[0]", 2.0F).set("shade", 1.0F);
    EXPECT_TRUE(program.read("shade[0]").value_or(gl::UniformState{}).value == gl::UniformValue(1.0F));
}

} // namespace
} // namespace twofold::test
