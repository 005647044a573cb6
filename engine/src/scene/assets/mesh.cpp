#include <twofold/scene/mesh.hpp>

#include "math/finite.hpp"
#include "scene/assets/asset_events.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold {
namespace {

void checkLengths(const Primitive& primitive) {
    const std::size_t vertices = primitive.positions.size();
    const auto check = [&](std::size_t length, std::string_view what, bool mayBeEmpty = true) {
        if (length != vertices && (length != 0 || !mayBeEmpty)) {
            throw Error(fmt::format("a primitive has {} positions but {} {}", vertices, length, what));
        }
    };
    check(primitive.normals.size(), "normals");
    check(primitive.tangents.size(), "tangents");
    check(primitive.colors.size(), "colours");
    for (const auto& set : primitive.texCoords) {
        check(set.size(), "texture coordinates");
    }
    for (const Influences& set : primitive.influences) {
        check(set.joints.size(), "sets of joints", false);
        check(set.weights.size(), "sets of weights", false);
    }
    for (const MorphTarget& target : primitive.morphTargets) {
        check(target.positions.size(), "positions in a morph target");
        check(target.normals.size(), "normals in a morph target");
        check(target.tangents.size(), "tangents in a morph target");
    }
}

template <class Index> void checkIndices(const Primitive& primitive) {
    const auto* indices = std::get_if<std::vector<Index>>(&primitive.indices);
    if (indices != nullptr && !indices->empty() && std::ranges::max(*indices) >= primitive.positions.size()) {
        throw Error(fmt::format("a primitive has the index {} but only {} vertices", std::ranges::max(*indices),
                                primitive.positions.size()));
    }
}

Bounds checkedBounds(std::span<const Primitive> primitives) {
    Bounds bounds;
    for (const Primitive& primitive : primitives) {
        checkLengths(primitive);
        checkIndices<std::uint16_t>(primitive);
        checkIndices<std::uint32_t>(primitive);
        for (const glm::vec3& position : primitive.positions) {
            requireFinite(position, "a vertex position");
            bounds.include(position);
        }
    }
    return bounds;
}

} // namespace

Mesh::Mesh(std::vector<Primitive> primitives, std::string name, SourceId source)
    : primitives_(std::move(primitives)), name_(std::move(name)), source_(source), bounds_(checkedBounds(primitives_)) {
}

Mesh::~Mesh() {
    detail::destroyedMeshes.add(this);
}

void Mesh::setPrimitives(std::vector<Primitive> primitives) {
    bounds_ = checkedBounds(primitives);
    primitives_ = std::move(primitives);
    rayIndex_.discard();
    ++revision_;
    ++detail::meshEdits;
}

void Mesh::setPrimitive(std::size_t index, const Primitive& primitive) {
    if (index >= primitives_.size()) {
        throw Error(fmt::format("a mesh with {} primitives has none at {}", primitives_.size(), index));
    }
    Bounds bounds = checkedBounds({&primitive, 1});
    bounds.include(checkedBounds(primitives().first(index)));
    bounds.include(checkedBounds(primitives().subspan(index + 1)));
    primitives_[index] = primitive;
    bounds_ = bounds;
    rayIndex_.discard();
    ++revision_;
    ++detail::meshEdits;
}

void Mesh::RayIndex::discard() {
    published = nullptr;
    bvh.reset();
    castsWithout = 0;
}

std::shared_ptr<Mesh> makeMesh(Primitive primitive, std::string name) {
    std::vector<Primitive> primitives;
    primitives.push_back(std::move(primitive));
    return std::make_shared<Mesh>(std::move(primitives), std::move(name));
}

} // namespace twofold
