#include "render/gpu/gpu_mesh.hpp"

#include "scene/assets/vertex_weights.hpp"

#include <algorithm>
#include <type_traits>

namespace twofold::detail {
namespace {

constexpr std::array morphedAttributes{&MorphTarget::positions, &MorphTarget::normals, &MorphTarget::tangents};

/// How many of `morphedAttributes` it takes to hold all that the targets change.
std::size_t offsetsPerVertex(std::span<const MorphTarget> targets) {
    std::size_t count = 1;
    for (const MorphTarget& target : targets) {
        for (std::size_t i = count; i < morphedAttributes.size(); ++i) {
            count = (target.*morphedAttributes[i]).empty() ? count : i + 1;
        }
    }
    return count;
}

} // namespace

std::array<Influences, mostInfluenceSets> drawnInfluences(const Primitive& primitive) {
    std::array<Influences, mostInfluenceSets> sets;
    const std::size_t used = std::min(primitive.influences.size(), sets.size());
    for (std::size_t vertex = 0; used > 0 && vertex < primitive.positions.size(); ++vertex) {
        const VertexWeights largest = largestWeights(primitive, vertex);
        for (std::size_t set = 0; set < used; ++set) {
            const JointWeight* four = &largest[4 * set];
            sets[set].joints.emplace_back(four[0].joint, four[1].joint, four[2].joint, four[3].joint);
            sets[set].weights.emplace_back(four[0].weight, four[1].weight, four[2].weight, four[3].weight);
        }
    }
    return sets;
}

glm::ivec2 writeMorphOffsets(const Primitive& primitive, std::vector<glm::vec4>& texels) {
    const std::span<const MorphTarget> targets = primitive.morphTargets;
    const std::size_t perVertex = offsetsPerVertex(targets);
    // An empty target takes no memory until now, so the product may be more than a size of 32 bits holds.
    const std::uint64_t count = std::uint64_t{primitive.positions.size()} * targets.size() * perVertex;
    if (count > texels.max_size()) {
        throw std::bad_alloc();
    }
    texels.assign(static_cast<std::size_t>(count), glm::vec4(0));
    for (std::size_t target = 0; target < targets.size(); ++target) {
        for (std::size_t attribute = 0; attribute < perVertex; ++attribute) {
            const std::vector<glm::vec3>& offsets = targets[target].*morphedAttributes[attribute];
            for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex) {
                texels[(vertex * targets.size() + target) * perVertex + attribute] = {offsets[vertex], 0};
            }
        }
    }
    return {targets.size(), perVertex};
}

template <class Vector> void GpuPrimitive::setAttribute(unsigned at, const std::vector<Vector>& values) {
    std::optional<gl::Buffer>& buffer = attributes_[at];
    if (values.empty()) {
        vertexArray_.removeAttribute(at);
        buffer.reset();
    } else if (buffer) {
        buffer->replace(std::as_bytes(std::span(values)));
    } else {
        constexpr bool whole = std::is_same_v<typename Vector::value_type, std::uint16_t>;
        vertexArray_.setAttribute(buffer.emplace(std::as_bytes(std::span(values))),
                                  {.location = at,
                                   .components = Vector::length(),
                                   .type = whole ? gl::ComponentType::Uint16 : gl::ComponentType::Float});
    }
}

template <class Index> void GpuPrimitive::setIndices(const std::vector<Index>& indices, gl::IndexType type) {
    indices_.replace(std::as_bytes(std::span(indices)));
    vertexArray_.setIndices(indices_, type);
    count_ = indices.size();
}

void GpuPrimitive::upload(const Primitive& primitive) {
    mode_ = static_cast<gl::DrawMode>(primitive.topology);
    setAttribute(location::position, primitive.positions);
    setAttribute(location::normal, primitive.normals);
    setAttribute(location::tangent, primitive.tangents);
    setAttribute(location::color, primitive.colors);
    const std::vector<glm::vec2> none;
    for (unsigned set = 0; set < mostTexCoordSets; ++set) {
        setAttribute(location::firstTexCoord + set, set < primitive.texCoords.size() ? primitive.texCoords[set] : none);
    }
    setInfluences(primitive);
    setMorphTargets(primitive);
    if (const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive.indices)) {
        setIndices(*narrow, gl::IndexType::Uint16);
    } else if (const auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive.indices)) {
        setIndices(*wide, gl::IndexType::Uint32);
    } else {
        vertexArray_.setIndices(indices_, gl::IndexType::None);
        count_ = primitive.positions.size();
    }
}

void GpuPrimitive::setInfluences(const Primitive& primitive) {
    const std::array<Influences, mostInfluenceSets> sets = drawnInfluences(primitive);
    for (unsigned set = 0; set < sets.size(); ++set) {
        setAttribute(location::firstJoints + set, sets[set].joints);
        setAttribute(location::firstWeights + set, sets[set].weights);
    }
}

void GpuPrimitive::setMorphTargets(const Primitive& primitive) {
    if (primitive.morphTargets.empty()) {
        morphOffsets_.reset();
        return;
    }
    std::vector<glm::vec4> texels;
    morphShape_ = writeMorphOffsets(primitive, texels);
    (morphOffsets_ ? *morphOffsets_ : morphOffsets_.emplace()).replace(texels);
}

void GpuPrimitive::bindMorphTargets(gl::Program& program) const {
    if (morphOffsets_) {
        morphOffsets_->bind(unit::morphOffsets);
        program.set("morphOffsets", unit::morphOffsets).set("morphShape", morphShape_);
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

void uploadMesh(const Mesh& mesh, GpuMesh& copy) {
    copy.resize(mesh.primitives().size());
    for (std::size_t i = 0; i < copy.size(); ++i) {
        copy[i].upload(mesh.primitives()[i]);
    }
}

} // namespace twofold::detail
