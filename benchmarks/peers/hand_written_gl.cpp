// The cubes as one draws them with no scene and no culling. The gl wrappers are one GL call each.

#include "cubes.hpp"
#include "hierarchy.hpp"

#include <twofold/gl/context.hpp>
#include <twofold/gl/program.hpp>
#include <twofold/gl/vertex_array.hpp>

#include <glad/gl.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace twofold::bench {
namespace {

/// 64 KiB, the block that Twofold uses on Mesa.
constexpr std::size_t cubesInBlock = 1024;

gl::ShaderSource sourceOf(const std::string& text) {
    return gl::ShaderSource("cubes", [&](std::string_view) { return std::optional(text); });
}

struct CubeDrawing {
    CubeDrawing(const Cubes& cubes, const std::string& declareModel)
        : program(sourceOf(declareModel + R"(
              layout(location = 0) in vec3 position;
              uniform mat4 worldToClip;
              void main() { gl_Position = worldToClip * (MODEL * vec4(position, 1)); })"),
                  sourceOf("out vec4 color;\nvoid main() { color = vec4(1); }")),
          vertices(std::as_bytes(std::span(cubes.corners))), indices(std::as_bytes(std::span(Cubes::indices))) {
        array.setAttribute(vertices, {});
        array.setIndices(indices, gl::IndexType::Uint16);
        program.set("worldToClip", cubes.camera.worldToClipMatrix()).setBlockBinding("Models", 0);
        glBindVertexArray(array.name());
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
    }

    gl::Program program;
    gl::Buffer vertices;
    gl::Buffer indices;
    gl::Buffer models;
    gl::VertexArray array;
};

} // namespace

DrawCubes cubesByUniformPerDraw(const Cubes& cubes) {
    const auto drawing = std::make_shared<CubeDrawing>(cubes, "uniform mat4 model;\n#define MODEL model\n");
    const GLint model = glGetUniformLocation(drawing->program.name(), "model");
    return [&cubes, drawing, model](std::span<const glm::quat> rotations) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (std::size_t i = 0; i < rotations.size(); ++i) {
            const glm::mat4 matrix = composed(cubes.places[i], rotations[i]);
            glUniformMatrix4fv(model, 1, GL_FALSE, glm::value_ptr(matrix));
            glDrawElements(GL_TRIANGLES, Cubes::indices.size(), GL_UNSIGNED_SHORT, nullptr);
        }
    };
}

DrawCubes cubesByHandInstancing(const Cubes& cubes) {
    const auto drawing = std::make_shared<CubeDrawing>(
        cubes, "layout(std140) uniform Models { mat4 models[1024]; };\n#define MODEL models[gl_InstanceID]\n");
    return [&cubes, drawing](std::span<const glm::quat> rotations) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        {
            const gl::Buffer::Mapping mapping = drawing->models.map(rotations.size() * sizeof(glm::mat4));
            std::ranges::transform(
                cubes.places, rotations, mapping.view<glm::mat4>(0, rotations.size()).begin(),
                [](const Transform& place, const glm::quat& rotation) { return composed(place, rotation); });
        }
        for (std::size_t first = 0; first < rotations.size(); first += cubesInBlock) {
            drawing->models.bindBlock(0, first * sizeof(glm::mat4), cubesInBlock * sizeof(glm::mat4));
            glDrawElementsInstanced(GL_TRIANGLES, Cubes::indices.size(), GL_UNSIGNED_SHORT, nullptr, cubesInBlock);
        }
    };
}

} // namespace twofold::bench
