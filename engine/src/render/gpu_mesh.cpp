#include "render/gpu_mesh.hpp"

#include "render/shader_interface.hpp"

#include <algorithm>

namespace twofold::detail {

template <class Vector> void GpuPrimitive::addAttribute(unsigned at, const std::vector<Vector>& values) {
    if (!values.empty()) {
        const gl::Buffer& buffer = buffers_.emplace_back(std::as_bytes(std::span(values)));
        vertexArray_.setAttribute(buffer, {.location = at, .components = Vector::length()});
    }
}

template <class Index> void GpuPrimitive::addIndices(const std::vector<Index>& indices, gl::IndexType type) {
    vertexArray_.setIndices(buffers_.emplace_back(std::as_bytes(std::span(indices))), type);
    count_ = indices.size();
}

GpuPrimitive::GpuPrimitive(const Primitive& primitive)
    : mode_(static_cast<gl::DrawMode>(primitive.topology)), count_(primitive.positions.size()) {
    addAttribute(location::position, primitive.positions);
    addAttribute(location::normal, primitive.normals);
    addAttribute(location::tangent, primitive.tangents);
    addAttribute(location::color, primitive.colors);
    for (unsigned set = 0; set < std::min<std::size_t>(primitive.texCoords.size(), mostTexCoordSets); ++set) {
        addAttribute(location::firstTexCoord + set, primitive.texCoords[set]);
    }
    if (const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive.indices)) {
        addIndices(*narrow, gl::IndexType::Uint16);
    } else if (const auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive.indices)) {
        addIndices(*wide, gl::IndexType::Uint32);
    }
}

std::size_t GpuPrimitive::triangles() const {
    switch (mode_) {
    case gl::DrawMode::Triangles:
        return count_ / 3;
    case gl::DrawMode::TriangleStrip:
    case gl::DrawMode::TriangleFan:
        return std::max<std::size_t>(count_, 2) - 2;
    default:
        return 0;
    }
}

GpuMesh uploadMesh(const Mesh& mesh) {
    return GpuMesh(mesh.primitives().begin(), mesh.primitives().end());
}

} // namespace twofold::detail
