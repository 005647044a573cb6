#include "support/gl_test.hpp"

#include <twofold/gl/framebuffer.hpp>
#include <twofold/gl/program.hpp>
#include <twofold/gl/vertex_array.hpp>

#include <array>
#include <map>

namespace twofold::test {
namespace {

class Shaders : public GlTest {
protected:
    std::map<std::string, std::string, std::less<>> files{
        {"cover.vert",
         "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"},
    };

    gl::ShaderSource source(std::string_view name, const std::vector<std::string>& defines = {}) {
        const auto read = [&](std::string_view wanted) {
            const auto found = files.find(wanted);
            return found != files.end() ? std::optional(found->second) : std::nullopt;
        };
        return {name, read, defines};
    }

    gl::Program link(const std::string& fragment, const std::vector<std::string>& defines = {}) {
        files["main.frag"] = fragment;
        return {source("cover.vert"), source("main.frag", defines)};
    }

    static glm::u8vec4 pixelOf(const gl::Program& program) {
        const gl::Framebuffer framebuffer({.size = {1, 1}});
        program.use();
        gl::VertexArray().draw(gl::DrawMode::Triangles, 3);
        glm::u8vec4 pixel(0);
        gl::readPixels({0, 0}, {1, 1}, {&pixel, 1});
        return pixel;
    }
};

TEST_F(Shaders, AnErrorInANestedIncludeNamesItsFileAndLine) {
    files["outer.glsl"] = "// outer\n#include <lib/inner.glsl>\n";
    files["lib/inner.glsl"] = "/* two\nlines */\nfloat broken() { return missing; }\n";
    EXPECT_THAT([&] { link("#include \"outer.glsl\"\nvoid main() {}", {"A", "B 2"}); },
                failsWith("\nlib/inner.glsl:3: error"));
}

TEST_F(Shaders, AnErrorAfterAnIncludeNamesTheIncludingFile) {
    files["good.glsl"] = "float one() {\n    return 1.0;\n}";
    EXPECT_THAT([&] { link("#version 330 core\n#include \"good.glsl\"\n\nvoid main() { float = 1; }\n"); },
                failsWith("\nmain.frag:4: error"));
}

TEST_F(Shaders, ABadIncludeNamesWhereItStands) {
    EXPECT_THAT([&] { link("\n#include \"gone.glsl\"\n"); },
                failsWith("main.frag:2: there is no shader file named \"gone.glsl\""));
    EXPECT_THAT([&] { link("#include gone.glsl\n"); }, failsWith("main.frag:1: #include needs a file name"));
    EXPECT_THAT([&] { link("#include\n"); }, failsWith("main.frag:1: #include needs a file name"));
}

TEST_F(Shaders, ALinkErrorNamesBothFiles) {
    EXPECT_THAT([&] { link("void absent(); void main() { absent(); }"); },
                failsWith("cover.vert and main.frag do not link"));
}

TEST_F(Shaders, OtherVendorsLogsAreExplainedToo) {
    files["a.frag"] = "#include \"b.glsl\"\n";
    files["b.glsl"] = "\nfault\n";
    const gl::ShaderSource shader = source("a.frag");
    const std::string text = shader.text();
    const std::string line = std::to_string(std::ranges::count(text.substr(0, text.find("fault")), '\n') + 1);
    EXPECT_EQ(shader.explain("0(" + line + ") : error C0000: bad"), "b.glsl:2: error C0000: bad");
    EXPECT_EQ(shader.explain("ERROR: 0:" + line + ": bad\nno code made"), "b.glsl:2: error: bad\nno code made");
}

TEST_F(Shaders, AFileTakesEffectOnceEvenInACycleOrAfterASkippedInclude) {
    files["a.glsl"] = "#include \"b.glsl\"\nconst float a = b;";
    files["b.glsl"] = "#include \"a.glsl\"\nconst float b = 1.0;";
    const gl::Program program = link("#if 0\n#include \"a.glsl\"\n#endif\n#include \"a.glsl\"\n#include \"b.glsl\"\n"
                                     "out vec4 pixel; void main() { pixel = vec4(a, 0, b, GREEN); }",
                                     {"GREEN 0.2"});
    EXPECT_TRUE(isNear(pixelOf(program), {255, 0, 255, 51}));
}

TEST_F(Shaders, CommentsAByteOrderMarkAndWindowsLineEndsAreHarmless) {
    const gl::Program program = link("\xEF\xBB\xBF// #include \"gone\" /*\r\n#version 330 core\r\n/* ü\r\n"
                                     "#include \"gone\"\r\n*/ out/**/vec4 pixel; void main() { pixel = vec4(1); }\r\n");
    EXPECT_TRUE(isNear(pixelOf(program), glm::vec4(255)));
}

TEST_F(Shaders, UniformsAreSetByNameAndUnknownOnesIgnored) {
    gl::Program program = link("uniform mat4 matrix; uniform vec4 vector; uniform float alpha; out vec4 pixel;\n"
                               "void main() { pixel = vec4((matrix * vector).rgb, alpha); }");
    glm::mat4 matrix(1);
    matrix[3] = {0.2F, 0.4F, 0, 1};
    program.set("matrix", matrix).set("vector", glm::vec4(0, 0, 0.6F, 1)).set("alpha", 1.0F).set("absent", 3);
    EXPECT_TRUE(isNear(pixelOf(program), {51, 102, 153, 255}));
    program.set("alpha", 0.8F);
    EXPECT_TRUE(isNear(pixelOf(program), {51, 102, 153, 204}));
}

TEST_F(Shaders, AUniformBlockReadsItsRangeOfAMappedBuffer) {
    gl::Program program = link("layout(std140) uniform Block { vec4 color; }; out vec4 pixel;\n"
                               "void main() { pixel = color; }");
    const std::size_t offset = gl::queryLimits().uniformBlockAlignment;
    gl::Buffer buffer;
    {
        const gl::Buffer::Mapping mapping = buffer.map(offset + sizeof(glm::vec4));
        mapping.view<glm::vec4>(offset, 1)[0] = {0, 1, 0.2F, 1};
        EXPECT_THAT([&] { return mapping.view<glm::vec4>(offset, 2); }, failsWith("do not fit"));
    }
    program.setBlockBinding("Block", 3);
    buffer.bindBlock(3, offset, sizeof(glm::vec4));
    EXPECT_TRUE(isNear(pixelOf(program), {0, 255, 51, 255}));
}

} // namespace
} // namespace twofold::test
