#pragma once

#include <twofold/gl/vertex_array.hpp>
#include <twofold/scene/mesh.hpp>

#include <vector>

namespace twofold::detail {

/// A primitive's vertices and indices on the GPU.
class GpuPrimitive {
public:
    explicit GpuPrimitive(const Primitive& primitive);

    void draw(std::size_t instances) const { vertexArray_.draw(mode_, count_, instances); }
    /// In one instance.
    [[nodiscard]] std::size_t triangles() const;

private:
    template <class Vector> void addAttribute(unsigned at, const std::vector<Vector>& values);
    template <class Index> void addIndices(const std::vector<Index>& indices, gl::IndexType type);

    std::vector<gl::Buffer> buffers_;
    gl::VertexArray vertexArray_;
    gl::DrawMode mode_;
    std::size_t count_;
};

/// In the order of the mesh's primitives.
using GpuMesh = std::vector<GpuPrimitive>;

[[nodiscard]] GpuMesh uploadMesh(const Mesh& mesh);

} // namespace twofold::detail
