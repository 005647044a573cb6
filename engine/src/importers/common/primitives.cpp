#include "importers/common/primitives.hpp"

#include <twofold/math/color.hpp>

#include <bit>

namespace twofold::importers {
namespace {

template <class Visit> void forEachAttribute(Primitive& primitive, const Visit& visit) {
    const auto visitAll = [&](auto&... attributes) { ((attributes.empty() ? void() : visit(attributes)), ...); };
    visitAll(primitive.positions, primitive.normals, primitive.colors);
    std::ranges::for_each(primitive.texCoords, visit);
    for (Influences& set : primitive.influences) {
        visitAll(set.joints, set.weights);
    }
    for (MorphTarget& target : primitive.morphTargets) {
        visitAll(target.positions, target.normals);
    }
}

void fillMissingNormals(Primitive& primitive, std::span<const std::uint32_t> triangles) {
    for (std::size_t i = 0; !primitive.normals.empty() && i < triangles.size(); ++i) {
        if (glm::vec3& normal = primitive.normals[triangles[i]]; normal == glm::vec3(0)) {
            const auto at = [&](std::size_t n) { return glm::dvec3(primitive.positions[triangles[i - (i % 3) + n]]); };
            normal = unitOrZero(glm::cross(at(1) - at(0), at(2) - at(0)));
        }
    }
    std::ranges::replace(primitive.normals, glm::vec3(0), glm::vec3(0, 1, 0));
}

/// Returns the distinct vertices that `corners` use, and makes each corner an index into those.
std::vector<std::uint32_t> weld(Primitive& primitive, std::span<std::uint32_t> corners) {
    const std::size_t count = primitive.positions.size();
    std::vector<std::uint64_t> hashes(count);
    forEachAttribute(primitive, [&]<class Vector>(const std::vector<Vector>& values) {
        for (std::size_t i = 0; i < count; ++i) {
            for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, sizeof(Vector) / 4>>(values[i])) {
                hashes[i] = (std::rotl(hashes[i], 29) ^ word) * 0x9E3779B97F4A7C15U;
            }
        }
    });
    const auto areEqual = [&](std::uint32_t a, std::uint32_t b) {
        bool equal = hashes[a] == hashes[b];
        forEachAttribute(primitive, [&](const auto& values) { equal = equal && values[a] == values[b]; });
        return equal;
    };
    // A hash table with open addressing, which is several times as fast as the standard one.
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<std::uint32_t> slots(std::bit_ceil(count + (count / 2) + 1), none);
    std::vector<std::uint32_t> indices(count, none);
    std::vector<std::uint32_t> distinct;
    for (std::uint32_t& corner : corners) {
        for (auto place = static_cast<std::size_t>(hashes[corner] >> 32U); indices[corner] == none; ++place) {
            std::uint32_t& slot = slots[place & (slots.size() - 1)];
            if (slot == none) {
                slot = corner;
                indices[corner] = static_cast<std::uint32_t>(distinct.size());
                distinct.push_back(corner);
            } else if (areEqual(slot, corner)) {
                indices[corner] = indices[slot];
            }
        }
        corner = indices[corner];
    }
    return distinct;
}

} // namespace

Primitive indexed(Primitive primitive, std::vector<std::uint32_t> corners, std::size_t cornersPerShape) {
    primitive.topology = std::array{Topology::Points, Topology::Lines, Topology::Triangles}.at(cornersPerShape - 1);
    fillMissingNormals(primitive, std::span(corners).first(cornersPerShape == 3 ? corners.size() : 0));
    const std::vector<std::uint32_t> kept = cornersPerShape > 1 ? weld(primitive, corners) : corners;
    forEachAttribute(primitive, [&]<class Vector>(std::vector<Vector>& values) {
        std::vector<Vector> gathered(kept.size());
        std::ranges::transform(kept, gathered.begin(), [&](std::uint32_t vertex) { return values[vertex]; });
        values = std::move(gathered);
    });
    if (cornersPerShape > 1) {
        primitive.indices = std::move(corners);
    }
    return primitive;
}

std::uint32_t vertexIndexOf(double index, std::size_t count) {
    if (std::isnan(index) || index < 0 || index >= static_cast<double>(count)) {
        throw Error(fmt::format("a face uses vertex {}, but there are only {}", index, count));
    }
    return static_cast<std::uint32_t>(index);
}

void ignoreAlphaThatHidesAll(std::span<glm::vec4> colors, Warnings& warnings) {
    if (!colors.empty() && std::ranges::all_of(colors, [](const glm::vec4& color) { return color.a == 0; })) {
        warnings.add("its colours all have an alpha of 0, which would make it invisible; it is drawn opaque");
        std::ranges::for_each(colors, [](glm::vec4& color) { color.a = 1; });
    }
}

glm::vec3 unitOrZero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : glm::dvec3(0);
}

glm::vec4 linearVertexColor(const glm::dvec4& color) {
    const auto unit = [](double number) { return number > 0 ? static_cast<float>(std::min(number, 1.0)) : 0; };
    return glm::min(srgb(unit(color.r), unit(color.g), unit(color.b), unit(color.a)), 1.0F);
}

glm::vec2 gltfTexCoord(double u, double v) {
    const auto finite = [](double number) { return std::abs(number) < 1e38 ? static_cast<float>(number) : 0; };
    return {finite(u), 1 - finite(v)};
}

} // namespace twofold::importers
