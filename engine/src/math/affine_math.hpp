#pragma once

#include <twofold/math/affine.hpp>
#include <twofold/math/bounds.hpp>

#include <cmath>

namespace twofold {

/// A box as its centre and half its size, which is the form that transforms quickly.
struct CenteredBox {
    glm::vec3 center{0};
    glm::vec3 half{0};

    /// Of a box that is not empty.
    [[nodiscard]] static CenteredBox of(const Bounds& box) { return {box.center(), box.max * 0.5F - box.min * 0.5F}; }

    /// The axis-aligned box around this one under `matrix`.
    [[nodiscard]] Bounds transformed(const Affine& matrix) const {
        const auto& [x, y, z] = matrix.rows;
        const auto place = [&](const glm::vec4& row) { return glm::dot(glm::vec3(row), center) + row.w; };
        const auto spread = [&](const glm::vec4& row) {
            return std::fabs(row.x) * half.x + std::fabs(row.y) * half.y + std::fabs(row.z) * half.z;
        };
        const glm::vec3 middle(place(x), place(y), place(z));
        const glm::vec3 reach(spread(x), spread(y), spread(z));
        return {middle - reach, middle + reach};
    }
};

/// As `box.transformed(matrix)`, and widened by more than rounding can have taken from it.
[[nodiscard]] inline Bounds enclosingBox(const Bounds& box, const Affine& matrix) {
    if (box.empty()) {
        return {};
    }
    constexpr float rounding = 1e-6F;
    CenteredBox padded = CenteredBox::of(box);
    padded.half += rounding * (glm::abs(padded.center) + padded.half);
    const Bounds placed = padded.transformed(matrix);
    const glm::vec3 margin = rounding * glm::max(glm::abs(placed.min), glm::abs(placed.max));
    return {placed.min - margin, placed.max + margin};
}

[[nodiscard]] inline Affine operator*(const Affine& left, const Affine& right) {
    const auto& [x, y, z] = right.rows;
    const auto row = [&](const glm::vec4& by) { return by.x * x + by.y * y + by.z * z + glm::vec4(0, 0, 0, by.w); };
    return {{row(left.rows[0]), row(left.rows[1]), row(left.rows[2])}};
}

/// Negative if the matrix mirrors.
[[nodiscard]] inline float determinant(const Affine& matrix) {
    const auto& [a, b, c] = matrix.rows;
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
}

} // namespace twofold
