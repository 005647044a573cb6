#pragma once

#include "render/materials/shader_interface.hpp"

#include <twofold/gl/buffer.hpp>
#include <twofold/gl/data_texture.hpp>
#include <twofold/gl/vertex_array.hpp>
#include <twofold/scene/mesh.hpp>

#include <array>
#include <optional>
#include <vector>

namespace twofold::detail {

/// The largest weights of each vertex, which are those that a shader reads. A set that the primitive lacks is empty.
[[nodiscard]] std::array<Influences, mostInfluenceSets> drawnInfluences(const Primitive& primitive);
/// Replaces `texels` with the offsets that pose.glsl reads. Returns the number of targets, and of offsets in each for
/// one vertex.
glm::ivec2 writeMorphOffsets(const Primitive& primitive, std::vector<glm::vec4>& texels);

/// A primitive's vertices, indices and morph targets on the GPU.
class GpuPrimitive {
public:
    /// Reuses the buffers that it has.
    void upload(const Primitive& primitive);

    /// Shows `program` the offsets that pose.glsl reads, if there are any.
    void bindMorphTargets(gl::Program& program) const;
    void draw(std::size_t instances) const { vertexArray_.draw(mode_, count_, instances); }
    /// In one instance.
    [[nodiscard]] std::size_t triangles() const;

private:
    template <class Vector> void setAttribute(unsigned at, const std::vector<Vector>& values);
    template <class Index> void setIndices(const std::vector<Index>& indices, gl::IndexType type);
    void setInfluences(const Primitive& primitive);
    void setMorphTargets(const Primitive& primitive);

    std::array<std::optional<gl::Buffer>, location::firstTexCoord + mostTexCoordSets> attributes_;
    gl::Buffer indices_ = gl::Buffer::forIndices();
    gl::VertexArray vertexArray_;
    gl::DrawMode mode_ = gl::DrawMode::Triangles;
    std::size_t count_ = 0;
    std::optional<gl::DataTexture> morphOffsets_;
    /// The number of targets, and of offsets in each for one vertex.
    glm::ivec2 morphShape_{0};
};

/// In the order of the mesh's primitives.
using GpuMesh = std::vector<GpuPrimitive>;

void uploadMesh(const Mesh& mesh, GpuMesh& copy);

} // namespace twofold::detail
