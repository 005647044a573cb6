#include "render/gpu/shared_buffers.hpp"

#include "render/materials/shader_interface.hpp"
#include "scene/assets/triangles.hpp"

#include <algorithm>
#include <cstring>

namespace twofold::detail {
namespace {

/// Calls `visit(location, values)` for each attribute that a rigid primitive has.
template <class Visit> void forEachAttribute(const Primitive& primitive, Visit visit) {
    const auto offer = [&](unsigned at, const auto& values) {
        if (!values.empty()) {
            visit(at, std::span(values));
        }
    };
    offer(location::position, primitive.positions);
    offer(location::normal, primitive.normals);
    offer(location::tangent, primitive.tangents);
    offer(location::color, primitive.colors);
    for (unsigned set = 0; set < primitive.texCoords.size(); ++set) {
        offer(location::firstTexCoord + set, primitive.texCoords[set]);
    }
}

constexpr unsigned rowLocation = location::firstTexCoord + mostTexCoordSets - 1;

} // namespace

bool SharedBuffers::canHold(const Primitive& primitive) {
    return primitive.topology >= Topology::Triangles && !primitive.positions.empty() &&
           primitive.texCoords.size() < mostTexCoordSets;
}

SharedBuffers::Layout SharedBuffers::layoutOf(const Primitive& primitive) {
    Layout layout = 0;
    forEachAttribute(primitive, [&](unsigned at, auto) { layout |= 1U << at; });
    return layout;
}

SharedBuffers::Range SharedBuffers::add(const Primitive& primitive, std::uint32_t row) {
    std::size_t floats = 1;
    forEachAttribute(primitive, [&](unsigned, auto values) { floats += sizeof(values[0]) / sizeof(float); });
    vertexScratch_.assign(floats * primitive.positions.size(), static_cast<float>(row));
    std::size_t column = 1;
    forEachAttribute(primitive, [&](unsigned, auto values) {
        for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
            std::memcpy(&vertexScratch_[vertex * floats + column], &values[vertex], sizeof(values[0]));
        }
        column += sizeof(values[0]) / sizeof(float);
    });

    Range range{vertexRanges_.allocate(primitive.positions.size()), primitive.positions.size()};
    indexScratch_.clear();
    forEachTriangle(primitive, [&](auto... corners) {
        (indexScratch_.push_back(static_cast<std::uint32_t>(range.firstVertex + corners)), ...);
    });
    range.indexCount = indexScratch_.size();
    range.firstIndex = indexRanges_.allocate(range.indexCount);
    ++primitiveCount_;
    try {
        makeRoom(primitive, floats * sizeof(float));
    } catch (...) {
        remove(range);
        throw;
    }
    vertices_.write(range.firstVertex * floats * sizeof(float), std::as_bytes(std::span(vertexScratch_)));
    indices_.write(range.firstIndex * sizeof(std::uint32_t), std::as_bytes(std::span(indexScratch_)));
    return range;
}

void SharedBuffers::makeRoom(const Primitive& primitive, std::size_t stride) {
    const auto grown = [](const RangeAllocator& ranges) { return ranges.end() + ranges.end() / 2 + 4096; };
    if (indexRanges_.end() >= indexCapacity_) {
        indices_.resize(grown(indexRanges_) * sizeof(std::uint32_t));
        indexCapacity_ = grown(indexRanges_);
        vertexArray_.setIndices(indices_, gl::IndexType::Uint32);
    }
    if (vertexRanges_.end() > vertexCapacity_) {
        vertices_.resize(grown(vertexRanges_) * stride);
        vertexCapacity_ = grown(vertexRanges_);
        vertexArray_.setAttribute(vertices_, {rowLocation, 1, 0, stride});
        std::size_t offset = sizeof(float);
        forEachAttribute(primitive, [&](unsigned at, auto values) {
            vertexArray_.setAttribute(vertices_,
                                      {at, static_cast<int>(sizeof(values[0]) / sizeof(float)), offset, stride});
            offset += sizeof(values[0]);
        });
    }
}

void SharedBuffers::remove(const Range& range) {
    --primitiveCount_;
    vertexRanges_.release(range.firstVertex, range.vertexCount);
    indexRanges_.release(range.firstIndex, range.indexCount);
}

void SharedBuffers::trim() {
    if (primitiveCount_ == 0 && vertexCapacity_ > 0) {
        *this = {};
    }
}

} // namespace twofold::detail
