#pragma once

#include "base/range_allocator.hpp"

#include <twofold/gl/vertex_array.hpp>
#include <twofold/scene/mesh.hpp>

#include <vector>

namespace twofold::detail {

/// One vertex buffer and one index buffer for many triangle lists that have the same attributes. Each vertex also
/// carries its mesh's row of the `MeshTable`, since OpenGL 3.3 does not tell a shader which range of a call it is in.
class SharedBuffers {
public:
    /// A bit for the location of each attribute.
    using Layout = std::uint32_t;

    struct Range {
        std::size_t firstVertex = 0;
        std::size_t vertexCount = 0;
        std::size_t firstIndex = 0;
        std::size_t indexCount = 0;
    };

    [[nodiscard]] static bool canHold(const Primitive& primitive);
    [[nodiscard]] static Layout layoutOf(const Primitive& primitive);

    [[nodiscard]] Range add(const Primitive& primitive, std::uint32_t row);
    void remove(const Range& range);
    /// Frees the buffers if nothing is in them.
    void trim();
    [[nodiscard]] std::size_t primitiveCount() const { return primitiveCount_; }

    /// Indices take four bytes each.
    void draw(std::span<const std::int32_t> counts, std::span<const std::uintptr_t> byteOffsets) const {
        vertexArray_.multiDraw(gl::DrawMode::Triangles, counts, byteOffsets);
    }

private:
    void makeRoom(const Primitive& primitive, std::size_t stride);

    gl::Buffer vertices_;
    gl::Buffer indices_ = gl::Buffer::forIndices();
    gl::VertexArray vertexArray_;
    RangeAllocator vertexRanges_;
    RangeAllocator indexRanges_;
    std::size_t primitiveCount_ = 0;
    std::size_t vertexCapacity_ = 0;
    std::size_t indexCapacity_ = 0;
    std::vector<float> vertexScratch_;
    std::vector<std::uint32_t> indexScratch_;
};

} // namespace twofold::detail
