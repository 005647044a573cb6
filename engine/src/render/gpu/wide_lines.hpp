#pragma once

#include <twofold/gl/data_texture.hpp>
#include <twofold/gl/program.hpp>
#include <twofold/gl/vertex_array.hpp>
#include <twofold/scene/mesh.hpp>

#include <vector>

namespace twofold::detail {

/// A primitive's lines or points, to be drawn as triangles that are some pixels wide. A vertex shader needs both ends
/// of a line for that, so the vertices lie in a texture, from which wide_lines.glsl pulls them.
class WideLines {
public:
    /// Reuses the memory that it has. Triangles leave it empty.
    void upload(const Primitive& primitive);

    /// For a program that was compiled with TF_WIDE. `viewSize` and `width` are in pixels.
    void bind(gl::Program& program, const glm::ivec2& viewSize, float width) const;
    /// Its triangles are counter-clockwise.
    void draw(std::size_t instances) const;
    /// In one instance.
    [[nodiscard]] std::size_t triangles() const { return segments_ * (2 * cornersAtEnd() - 2); }

private:
    template <class Vector> void addAttribute(unsigned at, const std::vector<Vector>& values);
    void addSegments(const Primitive& primitive);
    [[nodiscard]] std::size_t cornersAtEnd() const { return arePoints_ ? 2 : 6; }

    /// The morph offsets, then the two vertex indices of each segment, and then each attribute's values.
    std::vector<glm::vec4> texels_;
    gl::DataTexture texture_;
    gl::VertexArray noAttributes_;
    /// For each of the 16 locations, how many attributes are stored before it, or -1 if it is absent.
    glm::mat4 attributeOrder_{0};
    int attributeCount_ = 0;
    std::size_t firstSegment_ = 0;
    /// A point is a segment from a vertex to itself.
    std::size_t segments_ = 0;
    std::size_t vertices_ = 0;
    glm::ivec2 morphShape_{0};
    bool arePoints_ = false;
};

/// In the order of the mesh's primitives.
using WideMesh = std::vector<WideLines>;

void uploadWideMesh(const Mesh& mesh, WideMesh& copy);

} // namespace twofold::detail
