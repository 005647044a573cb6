#include "render/picture_test.hpp"

#include <twofold/gl/buffer.hpp>
#include <twofold/gl/sampler.hpp>
#include <twofold/gl/vertex_array.hpp>
#include <twofold/render/render_target.hpp>

#include <glad/gl.h>

#include <array>
#include <map>

namespace twofold::test {
namespace {

constexpr auto hostSwitches = std::to_array<GLenum>({
    GL_BLEND,
    GL_SCISSOR_TEST,
    GL_STENCIL_TEST,
    GL_RASTERIZER_DISCARD,
    GL_COLOR_LOGIC_OP,
    GL_PRIMITIVE_RESTART,
    GL_FRAMEBUFFER_SRGB,
    GL_SAMPLE_COVERAGE,
    GL_CULL_FACE,
    GL_CLIP_DISTANCE0,
});

bool contextHas(GLenum name) {
    constexpr auto desktopOnly = std::to_array<GLenum>({GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART, GL_FRAMEBUFFER_SRGB,
                                                        GL_CLIP_DISTANCE0, GL_MULTISAMPLE, GL_POLYGON_MODE});
    return !gl::features().es || std::ranges::count(desktopOnly, name) == 0;
}

/// A program with its own objects bound, and every setting as unhelpful as it can be.
class AwkwardHost {
public:
    AwkwardHost() {
        target_.bind();
        for (const GLenum name : hostSwitches) {
            if (contextHas(name)) {
                glEnable(name);
            }
        }
        if (gl::features().es) {
            glDepthRangef(1, 0);
            glClearDepthf(0);
        } else {
            glDisable(GL_MULTISAMPLE);
            glLogicOp(GL_INVERT);
            glDepthRange(1, 0);
            glClearDepth(0);
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        }
        glScissor(0, 0, 1, 1);
        glViewport(1, 2, 3, 4);
        glSampleCoverage(0, GL_FALSE);
        glBlendFunc(GL_ZERO, GL_ONE);
        glBlendEquation(GL_MIN);
        glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
        glDepthMask(GL_FALSE);
        glDepthFunc(GL_NEVER);
        glCullFace(GL_FRONT);
        glFrontFace(GL_CW);
        glPixelStorei(GL_PACK_ROW_LENGTH, 1);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 1);
        glBindVertexArray(vertexArray_.name());
        for (const GLenum target : std::to_array<GLenum>(
                 {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})) {
            glBindBuffer(target, buffer_.name());
        }
        buffer_.bindBlock(1, 0, 16);
        for (const int unit : {0, 5}) {
            texture_.bind(unit);
            sampler_.bind(unit);
        }
    }

    static std::map<GLenum, std::array<GLint, 4>> state() {
        std::map<GLenum, std::array<GLint, 4>> values;
        for (const GLenum name : hostSwitches) {
            values[name][0] = contextHas(name) ? glIsEnabled(name) : 0;
        }
        for (const GLenum name : std::to_array<GLenum>({
                 GL_MULTISAMPLE,
                 GL_DEPTH_TEST,
                 GL_VIEWPORT,
                 GL_BLEND_SRC_RGB,
                 GL_BLEND_DST_ALPHA,
                 GL_BLEND_EQUATION_RGB,
                 GL_COLOR_WRITEMASK,
                 GL_DEPTH_WRITEMASK,
                 GL_DEPTH_FUNC,
                 GL_DEPTH_RANGE,
                 GL_CULL_FACE_MODE,
                 GL_FRONT_FACE,
                 GL_POLYGON_MODE,
                 GL_PACK_ROW_LENGTH,
                 GL_UNPACK_ROW_LENGTH,
                 GL_VERTEX_ARRAY_BINDING,
                 GL_ARRAY_BUFFER_BINDING,
                 GL_ELEMENT_ARRAY_BUFFER_BINDING,
                 GL_PIXEL_PACK_BUFFER_BINDING,
                 GL_PIXEL_UNPACK_BUFFER_BINDING,
                 GL_UNIFORM_BUFFER_BINDING,
                 GL_ACTIVE_TEXTURE,
                 GL_CURRENT_PROGRAM,
                 GL_DRAW_FRAMEBUFFER_BINDING,
                 GL_READ_FRAMEBUFFER_BINDING,
             })) {
            if (contextHas(name)) {
                glGetIntegerv(name, values[name].data());
            }
        }
        glGetIntegeri_v(GL_UNIFORM_BUFFER_SIZE, 1, values[GL_UNIFORM_BUFFER_SIZE].data());
        glActiveTexture(GL_TEXTURE0);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, values[GL_TEXTURE_BINDING_2D].data());
        glGetIntegerv(GL_SAMPLER_BINDING, values[GL_SAMPLER_BINDING].data());
        glActiveTexture(static_cast<GLenum>(values[GL_ACTIVE_TEXTURE][0]));
        return values;
    }

private:
    RenderTarget target_{{4, 4}};
    gl::Buffer buffer_{std::array<std::byte, 64>{}};
    gl::VertexArray vertexArray_;
    gl::Texture texture_{gl::TextureFormat::Rgba8, {1, 1}};
    gl::Sampler sampler_{{.mipmaps = gl::MipmapFilter::Linear}};
};

using HostState = PictureTest;

TEST_F(HostState, NeitherChangesThePictureNorIsChanged) {
    const auto texture = std::make_shared<Texture>(Image{{2, 2}, {red, green, blue, white}});
    scene.add({.mesh = shapes::torus(), .material = makeMaterial({.baseColorMap = {.texture = texture}})}).pitch(0.7F);
    scene.add({.mesh = shapes::cube(0.6F), .material = makeMaterial({.alphaMode = AlphaMode::Blend})})
        .setTint(glm::vec4(0.5F));
    const auto drawAfresh = [&] { return Renderer().renderToImage(scene, camera, {side, side}); };
    const Image expected = drawAfresh();
    EXPECT_NE(at(expected, 0.5F, 0), expected.at(0, 0));

    const AwkwardHost host;
    const auto before = AwkwardHost::state();
    EXPECT_TRUE(drawAfresh() == expected);
    renderer.render(scene, camera, {.size = {4, 4}});
    clearFramebuffer({1, 0, 0, 1});
    EXPECT_TRUE(readPixels({.size = {4, 4}}) == Image::filled({4, 4}, red));
    EXPECT_EQ(AwkwardHost::state(), before);
}

TEST_F(HostState, DoesNotChangeThePictureWhenItIsNotPreserved) {
    const auto texture = std::make_shared<Texture>(Image{{2, 2}, {red, green, blue, white}});
    scene.add({.mesh = shapes::torus(), .material = makeMaterial({.baseColorMap = {.texture = texture}})}).pitch(0.7F);
    scene.add({.mesh = shapes::cube(0.6F), .material = makeMaterial({.alphaMode = AlphaMode::Blend})})
        .setTint(glm::vec4(0.5F));
    scene.add({.position = {0, 0, 2}, .light = Light{.type = LightType::Point, .intensity = 5, .range = 4}});
    const Image expected = Renderer().renderToImage(scene, camera, {side, side});

    renderer.settings() = {.preserveGlState = false};
    const RenderTarget target({side, side});
    const gl::Sampler needsMipmaps({.mipmaps = gl::MipmapFilter::Linear});
    // The first frame uploads, and the second finds that what it left bound is gone.
    for (int frame = 0; frame < 2; ++frame) {
        const AwkwardHost host;
        for (int unit = 0; unit < 32; ++unit) {
            needsMipmaps.bind(unit);
        }
        target.bind();
        clearFramebuffer({0, 0, 0, 0});
        renderer.render(scene, camera, {.size = {side, side}});
        EXPECT_TRUE(readPixels({.size = {side, side}}) == expected);
    }
}

} // namespace
} // namespace twofold::test
