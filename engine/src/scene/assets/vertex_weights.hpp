#pragma once

#include <twofold/scene/mesh.hpp>

#include <array>

namespace twofold::detail {

struct JointWeight {
    std::uint16_t joint = 0;
    float weight = 0;
};

/// Two sets of four, as in attributes.glsl.
using VertexWeights = std::array<JointWeight, 8>;

/// The largest weights above zero of one vertex, largest first; the rest are zero.
[[nodiscard]] VertexWeights largestWeights(const Primitive& primitive, std::size_t vertex);

} // namespace twofold::detail
