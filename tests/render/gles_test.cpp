// OpenGL ES, and devices that lack its extensions, played by standing in for the functions that describe a context.

#include "render/gl_call_count.hpp"
#include "render/lit_test.hpp"

#include <twofold/gl/buffer_texture.hpp>
#include <twofold/gl/framebuffer.hpp>
#include <twofold/scene/shader.hpp>

#include <glad/gl.h>

#include <map>
#include <numbers>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct ImitatedDevice {
    std::vector<std::string_view> hiddenExtensions{};
    const char* version = nullptr;
    std::optional<int> floatSamples{};
};

ImitatedDevice imitated;
gl::Loader realLoader = nullptr;

template <class Function> Function realFunction(const char* name) {
    return reinterpret_cast<Function>(realLoader(name));
}

const GLubyte* GLAD_API_PTR imitatedString(GLenum name) {
    return name == GL_VERSION && imitated.version != nullptr ? reinterpret_cast<const GLubyte*>(imitated.version)
                                                             : realFunction<PFNGLGETSTRINGPROC>("glGetString")(name);
}

const GLubyte* GLAD_API_PTR imitatedExtension(GLenum name, GLuint index) {
    const auto* text = reinterpret_cast<const char*>(realFunction<PFNGLGETSTRINGIPROC>("glGetStringi")(name, index));
    return reinterpret_cast<const GLubyte*>(std::ranges::count(imitated.hiddenExtensions, text) > 0 ? "GL_none" : text);
}

void GLAD_API_PTR imitatedSamples(GLenum target, GLenum format, GLenum name, GLsizei count, GLint* values) {
    realFunction<PFNGLGETINTERNALFORMATIVPROC>("glGetInternalformativ")(target, format, name, count, values);
    *values = imitated.floatSamples.value_or(*values);
}

void imitate(ImitatedDevice device) {
    imitated = std::move(device);
    realLoader = gl::loader();
    gl::loadFunctions([](const char* name) {
        const std::map<std::string_view, GLADapiproc> standIns{
            {"glGetString", reinterpret_cast<GLADapiproc>(imitatedString)},
            {"glGetStringi", reinterpret_cast<GLADapiproc>(imitatedExtension)},
            {"glGetInternalformativ", reinterpret_cast<GLADapiproc>(imitatedSamples)},
        };
        return standIns.contains(name) ? standIns.at(name) : realLoader(name);
    });
}

/// Sets the variable for as long as it lives, so that the fixture's context is OpenGL ES.
class AskedForEs {
public:
    AskedForEs() { setenv("TWOFOLD_GLES", "1", 1); }
    ~AskedForEs() { setenv("TWOFOLD_GLES", before_.c_str(), 1); }
    AskedForEs(const AskedForEs&) = delete;
    AskedForEs& operator=(const AskedForEs&) = delete;

private:
    static std::string valueNow() {
        const char* value = std::getenv("TWOFOLD_GLES");
        return value != nullptr ? value : "";
    }

    std::string before_ = valueNow();
};

class Gles : private AskedForEs, public LitTest {
protected:
    Node wall = scene.add({.mesh = makeMesh(square()), .material = matte});

    /// Draws two frames, so that a warning that repeats would show.
    Image drawTwice() {
        draw();
        return draw();
    }

    /// Gives the left and the right half a mesh each, which one multi-draw takes.
    void addTwoMeshes() {
        settings.shading = Shading::BaseColor;
        wall.setPosition({-1, 0, 0}).setTint({1, 0, 0, 1});
        std::vector<Node> between(62);
        std::ranges::generate(between, [&] { return scene.add({.mesh = makeMesh(square()), .material = matte}); });
        scene.add({.mesh = makeMesh(square()), .material = matte, .position = {1, 0, 0}}).setTint({0, 0, 1, 1});
        // Once all are in the shared buffers, these leave a gap between the two.
        draw();
        for (const Node node : between) {
            node.setPosition({9, 0, 0});
        }
    }

    void expectTwoMeshes() {
        const Image image = drawTwice();
        EXPECT_TRUE(isNear(at(image, -0.5F, 0), red));
        EXPECT_TRUE(isNear(at(image, 0.5F, 0), blue));
    }
};

TEST_F(Gles, ContextsOfBothApisMayTakeTurns) {
    setenv("TWOFOLD_GLES", "", 1);
    {
        const HeadlessContext desktop;
        EXPECT_FALSE(gl::features().es);
        {
            const HeadlessContext es({.openGlEs = true});
            EXPECT_THAT(gl::driverDescription(), HasSubstr("OpenGL ES 3."));
            desktop.makeCurrent();
            EXPECT_FALSE(gl::features().es);
        }
    }
    surroundWith(0.5F);
    EXPECT_TRUE(isNear(centerPixel(), shown(0.5F)));
    EXPECT_THAT(renderer.warnings(), IsEmpty());
}

// In a process of its own, as Mesa reads the override only once.
TEST(GlesFallback, ADriverWithTooOldAnOpenGlGivesEs) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto makeContext = [] {
        unsetenv("TWOFOLD_GLES");
        setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
        const HeadlessContext context;
        std::_Exit(gl::features().es ? 0 : 1);
    };
    EXPECT_EXIT(makeContext(), testing::ExitedWithCode(0), "");
}

TEST_F(Gles, ACustomShaderMayNameVersion330AndExtensions) {
    settings.shading = Shading::BaseColor;
    matte->shader = makeShader({.fragmentText = "#version 330 core\n#ifdef GL_ES\n#extension GL_none : warn\n#endif\n"
                                                "#include <twofold/fragment.glsl>\n"
                                                "uniform vec4 paint; void main() { outputColor(paint); }"});
    matte->uniforms["paint"] = glm::vec4(0, 1, 0, 1);
    EXPECT_TRUE(isNear(centerPixel(), green));
    EXPECT_THAT(renderer.shaderErrors(), IsEmpty());

    matte->shader = makeShader({.fragmentText = "#include <twofold/fragment.glsl>\n\nuniform float a = 1.0;\n"});
    draw();
    EXPECT_THAT(renderer.shaderErrors(), ElementsAre(HasSubstr("fragmentText:3: error")));
}

TEST_F(Gles, AWireframeIsFilledAndABufferTextureRefused) {
    settings = {.shading = Shading::BaseColor, .wireframe = true};
    EXPECT_TRUE(drawTwice() == Image::filled({side, side}, white));
    EXPECT_THAT(renderer.warnings(), ElementsAre(HasSubstr("wireframes")));
    EXPECT_THAT([] { gl::BufferTexture(); }, failsWith("use a DataTexture"));
}

TEST_F(Gles, WithoutFloatTargetsTheEffectsAreOff) {
    imitate({{"GL_EXT_color_buffer_float", "GL_EXT_color_buffer_half_float"}});
    surroundWith(0.5F);
    settings.effects.toneMapping = ToneMapping::None;
    settings.effects.bloom.strength = 1;
    settings.effects.ambientOcclusion.strength = 1;
    EXPECT_TRUE(isNear(at(drawTwice(), 0, 0), shown(0.5F)));
    EXPECT_THAT(renderer.warnings(), ElementsAre(HasSubstr("the effects are off")));
    EXPECT_THAT([] { gl::Framebuffer({.size = {1, 1}, .color = gl::TextureFormat::Rgba16F}); },
                failsWith("floating-point"));
}

TEST_F(Gles, WithOnlyPlainHalfFloatTargetsOcclusionAndMultisamplingAreOff) {
    imitate({.hiddenExtensions = {"GL_EXT_color_buffer_float"}, .floatSamples = 1});
    surroundWith(0.5F);
    settings.samples = 4;
    settings.effects.toneMapping = ToneMapping::None;
    settings.effects.ambientOcclusion.strength = 1;
    wall.setPosition({1.0F / side, 0, 0});
    const Image image = drawTwice();
    EXPECT_TRUE(isNear(at(image, 0, 0), 255.0F * toSrgb({0.5F, 0.5F, 0.5F, 1})));
    // The wall covers half of this pixel.
    EXPECT_TRUE(image.at(0, 9) == at(image, 0, 0) || image.at(0, 9) == glm::u8vec4(black));
    EXPECT_THAT(renderer.warnings(), ElementsAre(HasSubstr("occlusion is off"), HasSubstr("fewer samples")));
}

TEST_F(Gles, WithoutDepthClampWhatIsFarOutsideTheViewStillCastsAShadow) {
    imitate({{"GL_EXT_depth_clamp"}});
    addLight({.intensity = 0.5F * pi * std::numbers::sqrt2_v<float>}, {}, {1, 0, -1});
    scene.add({.mesh = wall.mesh(), .position = {-80, 0, 80}, .scale = glm::vec3(0.5F)});
    const Image image = drawTwice();
    EXPECT_TRUE(isNear(at(image, 0, 0), black));
    EXPECT_TRUE(isNear(at(image, 0.8F, 0), shown(0.5F)));
    EXPECT_THAT(renderer.warnings(), ElementsAre(HasSubstr("cannot clamp depth")));
}

TEST_F(Gles, WithoutMultiDrawEachMeshIsACall) {
    imitate({{"GL_EXT_multi_draw_arrays"}});
    const GlCallCount count;
    addTwoMeshes();
    expectTwoMeshes();
    EXPECT_EQ(count.calls("glMultiDraw"), 0U);
    EXPECT_THAT(renderer.warnings(), ElementsAre(HasSubstr("no multi-draw")));
}

TEST_F(Gles, WithoutAnisotropyOnlyATextureWarns) {
    imitate({{"GL_EXT_texture_filter_anisotropic"}});
    settings.shading = Shading::BaseColor;
    draw();
    EXPECT_THAT(renderer.warnings(), IsEmpty());
    matte->baseColorMap.texture = plainTexture(green);
    EXPECT_TRUE(isNear(at(drawTwice(), 0, 0), green));
    EXPECT_THAT(renderer.warnings(), ElementsAre(HasSubstr("no anisotropic")));
}

TEST_F(Gles, OnWebGlNoBufferIsMappedAndIndicesStayApart) {
    imitate({.version = "OpenGL ES 3.0 (WebGL 2.0)"});
    // WebGL 2.0, section 5.1: a buffer's first binding decides whether it can ever hold indices.
    static std::map<GLuint, bool> holdsIndices;
    holdsIndices.clear();
    glad_glBindBuffer = [](GLenum target, GLuint buffer) {
        const bool asIndices = target == GL_ELEMENT_ARRAY_BUFFER;
        const bool isForIndices = holdsIndices.try_emplace(buffer, asIndices).first->second;
        if (buffer != 0 && target != GL_COPY_READ_BUFFER && target != GL_COPY_WRITE_BUFFER) {
            EXPECT_EQ(asIndices, isForIndices);
        }
        realFunction<PFNGLBINDBUFFERPROC>("glBindBuffer")(target, buffer);
    };
    const GlCallCount count;
    addTwoMeshes();
    scene.add({.mesh = shapes::cube(), .position = {0, 0, -3}}).setInstances(std::vector<Transform>(300));
    expectTwoMeshes();
    EXPECT_EQ(count.calls("glMapBuffer"), 0U);
    EXPECT_GT(count.calls("glMultiDraw"), 0U);
    EXPECT_GT(count.calls("glDrawElementsInstanced"), 0U);
}

} // namespace
} // namespace twofold::test
