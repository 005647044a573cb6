#include "gl/query.hpp"
#include "support/gl_test.hpp"

#include <twofold/gl/data_texture.hpp>
#include <twofold/gl/framebuffer.hpp>
#include <twofold/gl/program.hpp>
#include <twofold/gl/vertex_array.hpp>

#include <glad/gl.h>

#include <array>

namespace twofold::test {
namespace {

using PartialUploads = GlTest;
using MultiDraw = GlTest;

std::string contentsOf(const gl::Buffer& buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    GLint size = 0;
    glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
    const void* mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, size, GL_MAP_READ_BIT);
    std::string contents(static_cast<const char*>(mapped), static_cast<std::size_t>(size));
    glUnmapBuffer(GL_ARRAY_BUFFER);
    return contents;
}

TEST_F(PartialUploads, AResizedBufferKeepsWhatFits) {
    gl::Buffer buffer;
    const auto write = [&](std::size_t offset, std::string_view text) {
        buffer.write(offset, std::as_bytes(std::span(text)));
    };
    buffer.resize(4);
    write(0, "abcd");
    buffer.resize(6);
    write(3, "xyz");
    EXPECT_EQ(contentsOf(buffer), "abcxyz");
    buffer.resize(2);
    EXPECT_EQ(contentsOf(buffer), "ab");
    EXPECT_THAT([&] { write(1, "xy"); }, failsWith("do not fit"));
}

TEST_F(PartialUploads, ADataTextureTakesOnlyTheRange) {
    const auto width = static_cast<std::size_t>(gl::DataTexture::width(gl::queryLimits().textureSize));
    std::vector<glm::vec4> expected(4 * width, glm::vec4(-1));
    gl::DataTexture texture;
    texture.replace(expected);
    std::vector<glm::vec4> all(expected.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = glm::vec4(static_cast<float>(i));
    }
    for (const auto& [first, count] : std::to_array<std::array<std::size_t, 2>>({{3, 2}, {width - 5, 2 * width + 9}})) {
        texture.update(all, first, count);
        std::ranges::copy(std::span(all).subspan(first, count), &expected[first]);
    }
    std::vector<glm::vec4> found(all.size());
    texture.bind(0);
    const gl::Object reader(gl::ObjectKind::Framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, reader.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           gl::queryUnsigned(GL_TEXTURE_BINDING_2D), 0);
    glReadPixels(0, 0, static_cast<GLsizei>(width), 4, GL_RGBA, GL_FLOAT, found.data());
    EXPECT_TRUE(found == expected);
    EXPECT_THAT([&] { texture.update(all, all.size(), 1); }, failsWith("do not fit"));
}

TEST_F(MultiDraw, DrawsOnlyTheRanges) {
    const gl::ShaderFiles files = [](std::string_view name) {
        return name == "vertex" ? "void main() { gl_Position = vec4(float(gl_VertexID) / 2.0 - 0.75, 0, 0, 1);"
                                  " gl_PointSize = 1.0; }"
                                : "out vec4 color; void main() { color = vec4(1); }";
    };
    const gl::Program program({"vertex", files}, {"fragment", files});
    const std::array<std::uint16_t, 4> order{3, 2, 1, 0};
    const gl::Buffer indices(std::as_bytes(std::span(order)));
    const std::array<std::int32_t, 2> counts{1, 2};
    const std::array<std::uintptr_t, 2> offsets{0, 4};
    gl::VertexArray points;
    EXPECT_THAT([&] { points.multiDraw(gl::DrawMode::Points, counts, offsets); }, failsWith("needs indices"));
    points.setIndices(indices, gl::IndexType::Uint16);

    const gl::Framebuffer target({.size = {4, 1}});
    gl::clearColor(glm::vec4(0));
    program.use();
    points.multiDraw(gl::DrawMode::Points, counts, offsets);
    std::array<glm::u8vec4, 4> pixels{};
    gl::readPixels({0, 0}, {4, 1}, pixels);
    const glm::u8vec4 drawn(255);
    EXPECT_TRUE(pixels == (std::array{drawn, drawn, glm::u8vec4(0), drawn}));
}

} // namespace
} // namespace twofold::test
