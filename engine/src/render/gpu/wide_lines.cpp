#include "render/gpu/wide_lines.hpp"

#include "render/gpu/gpu_mesh.hpp"

#include <algorithm>

namespace twofold::detail {

template <class Vector> void WideLines::addAttribute(unsigned at, const std::vector<Vector>& values) {
    if (!values.empty()) {
        attributeOrder_[static_cast<int>(at / 4)][static_cast<int>(at % 4)] = static_cast<float>(attributeCount_++);
    }
    for (const Vector& value : values) {
        glm::vec4& texel = texels_.emplace_back(0, 0, 0, 1);
        for (int i = 0; i < Vector::length(); ++i) {
            texel[i] = static_cast<float>(value[i]);
        }
    }
}

void WideLines::upload(const Primitive& primitive) {
    segments_ = 0;
    if (primitive.topology >= Topology::Triangles) {
        return;
    }
    arePoints_ = primitive.topology == Topology::Points;
    vertices_ = primitive.positions.size();
    morphShape_ = writeMorphOffsets(primitive, texels_);
    addSegments(primitive);

    attributeOrder_ = glm::mat4(0) - 1.0F;
    attributeCount_ = 0;
    addAttribute(location::position, primitive.positions);
    addAttribute(location::normal, primitive.normals);
    addAttribute(location::tangent, primitive.tangents);
    addAttribute(location::color, primitive.colors);
    for (unsigned set = 0; set < std::min<std::size_t>(primitive.texCoords.size(), mostTexCoordSets); ++set) {
        addAttribute(location::firstTexCoord + set, primitive.texCoords[set]);
    }
    const std::array<Influences, mostInfluenceSets> sets = drawnInfluences(primitive);
    for (unsigned set = 0; set < sets.size(); ++set) {
        addAttribute(location::firstJoints + set, sets[set].joints);
        addAttribute(location::firstWeights + set, sets[set].weights);
    }
    texture_.replace(texels_);
}

void WideLines::addSegments(const Primitive& primitive) {
    const auto addAll = [&](std::size_t count, const auto& vertexAt) {
        // A float cannot hold every index, so each is stored in two halves.
        const auto halves = [&](std::size_t i) { return glm::vec2(vertexAt(i) / 65536, vertexAt(i) % 65536); };
        const std::size_t span = arePoints_ ? 0 : 1;
        const std::size_t step = primitive.topology == Topology::Lines ? 2 : 1;
        for (std::size_t i = 0; i + span < count; i += step) {
            texels_.emplace_back(halves(i), halves(i + span));
        }
        if (primitive.topology == Topology::LineLoop && count > 1) {
            texels_.emplace_back(halves(count - 1), halves(0));
        }
    };
    firstSegment_ = texels_.size();
    std::visit(
        [&]<class List>(const List& indices) {
            if constexpr (std::is_same_v<List, std::monostate>) {
                addAll(vertices_, [](std::size_t i) { return i; });
            } else {
                addAll(indices.size(), [&](std::size_t i) { return std::size_t{indices[i]}; });
            }
        },
        primitive.indices);
    segments_ = texels_.size() - firstSegment_;
}

void WideLines::bind(gl::Program& program, const glm::ivec2& viewSize, float width) const {
    texture_.bind(unit::morphOffsets);
    program.set("tfWideData", unit::morphOffsets)
        .set("morphOffsets", unit::morphOffsets)
        .set("morphShape", morphShape_)
        .set("tfWideStarts", glm::ivec2(firstSegment_, firstSegment_ + segments_))
        .set("tfWideVertices", static_cast<int>(vertices_))
        .set("tfWideOrder", attributeOrder_)
        .set("tfWideCorners", static_cast<int>(cornersAtEnd()))
        .set("tfWideView", glm::vec3(viewSize, width > 0 ? width : 0));
}

void WideLines::draw(std::size_t instances) const {
    noAttributes_.draw(gl::DrawMode::TriangleStrip, segments_ * (2 * cornersAtEnd() + 2), instances);
}

void uploadWideMesh(const Mesh& mesh, WideMesh& copy) {
    copy.resize(mesh.primitives().size());
    for (std::size_t i = 0; i < copy.size(); ++i) {
        copy[i].upload(mesh.primitives()[i]);
    }
}

} // namespace twofold::detail
