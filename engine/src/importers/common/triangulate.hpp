#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace twofold::importers {

/// Appends the triangles that fill `polygon`, as three places in it each, wound as it is. It has at least three
/// corners, and may be concave, somewhat bent, or touch itself. Returns false if the triangles may overlap, as they do
/// for a polygon that crosses itself.
bool triangulate(std::span<const glm::dvec3> polygon, std::vector<std::uint32_t>& triangles);

/// Joins each hole to the outline by a cut of no width, and returns the one polygon that results, as places in
/// `points`. That holds the outline and then each hole, wound either way; `ringSizes` has their lengths.
[[nodiscard]] std::vector<std::uint32_t> bridgeHoles(std::span<const glm::dvec3> points,
                                                     std::span<const std::uint32_t> ringSizes);

/// Along a polygon's normal, and twice as long as its area.
[[nodiscard]] glm::dvec3 areaVector(std::span<const glm::dvec3> polygon);

} // namespace twofold::importers
