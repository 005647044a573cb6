#include <twofold/math/svd.hpp>

#include "math/finite.hpp"
#include "math/norms.hpp"
#include "math/svd_tolerances.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace twofold {
namespace {

/// Each pair of axes, followed by the third.
constexpr std::array<std::array<int, 3>, 3> axisPairs{{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}}};

/// The unit vector, or zero for zero. No square overflows or vanishes on the way.
glm::dvec3 unitOrZero(const glm::dvec3& vector) {
    const double largest = largestEntry(vector);
    return largest == 0 ? vector : glm::normalize(vector / largest);
}

glm::dvec3 columnLengths(const glm::dmat3& matrix) {
    return {glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])};
}

/// A hint that came through floats is a rotation only to their precision.
glm::dmat3 orthonormalised(const glm::dmat3& rotation) {
    const glm::dvec3 x = glm::normalize(rotation[0]);
    const glm::dvec3 y = glm::normalize(rotation[1] - x * glm::dot(x, rotation[1]));
    const glm::dmat3 result(x, y, glm::cross(x, y));
    requireFinite(result, "the hint for an SVD, which must be a rotation,");
    return result;
}

/// One-sided Jacobi: turns `v`, a plane at a time, until the columns of matrix·v are perpendicular.
glm::dmat3 jacobi(const glm::dmat3& matrix, glm::dmat3 v) {
    constexpr int mostSweeps = 16;
    glm::dmat3 columns = matrix * v;
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        bool turned = false;
        for (const auto& [i, j, third] : axisPairs) {
            const double alpha = glm::dot(columns[i], columns[i]);
            const double beta = glm::dot(columns[j], columns[j]);
            const double gamma = glm::dot(columns[i], columns[j]);
            // The second term stops the chase after a column that is only rounding.
            if (gamma * gamma <= 1e-31 * alpha * beta + 1e-80) {
                continue;
            }
            const double gap = beta - alpha;
            const double tangent = 2 * gamma / (gap + std::copysign(std::sqrt(gap * gap + 4 * gamma * gamma), gap));
            const double cosine = 1 / std::sqrt(1 + tangent * tangent);
            for (glm::dmat3* turning : {&columns, &v}) {
                const glm::dvec3 first = (*turning)[i];
                (*turning)[i] = cosine * (first - tangent * (*turning)[j]);
                (*turning)[j] = cosine * (tangent * first + (*turning)[j]);
            }
            turned = true;
        }
        if (!turned) {
            break;
        }
    }
    return v;
}

/// Of the 24 rotations that have `v`'s axes in some order and direction, the one nearest `hint`.
glm::dmat3 reorderedTowards(const glm::dmat3& hint, const glm::dmat3& v) {
    const glm::dmat3 cosines = glm::transpose(hint) * v;
    std::array order{0, 1, 2};
    std::array best = order;
    double bestTrace = 0;
    do {
        const double trace =
            std::abs(cosines[order[0]].x) + std::abs(cosines[order[1]].y) + std::abs(cosines[order[2]].z);
        if (trace > bestTrace) {
            bestTrace = trace;
            best = order;
        }
    } while (std::ranges::next_permutation(order).found);
    // The best trace is over 1.9 and a reflection's at most 1, so this is a rotation.
    const auto facing = [&](int axis, int from) { return cosines[from][axis] < 0 ? -v[from] : v[from]; };
    return {facing(0, best[0]), facing(1, best[1]), facing(2, best[2])};
}

/// `hint`, swung by the least angle that puts one of its axes along `direction`.
glm::dmat3 swungTowards(const glm::dmat3& hint, const glm::dvec3& direction) {
    const glm::dvec3 cosines = direction * hint;
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int i) { return std::abs(cosines[i]); });
    const glm::dvec3 target = cosines[axis] < 0 ? -direction : direction;
    const glm::dquat swing(1 + std::abs(cosines[axis]), glm::cross(hint[axis], target));
    return glm::mat3_cast(glm::normalize(swing)) * hint;
}

glm::dmat3 nearestV(const glm::dmat3& matrix, const glm::dmat3& hint, double noise) {
    const glm::dmat3 v = jacobi(matrix, hint);
    const glm::dvec3 scales = columnLengths(matrix * v);
    for (const auto& [i, j, third] : axisPairs) {
        // Two equal scales leave V free to turn about the third axis.
        if (std::abs(scales[i] - scales[j]) <= noise * largestEntry(scales)) {
            return swungTowards(hint, v[third]);
        }
    }
    return reorderedTowards(hint, v);
}

/// The axes from the longest column to the shortest.
std::array<int, 3> longestFirst(const glm::dmat3& columns) {
    const glm::dvec3 lengths = columnLengths(columns);
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int i) { return std::pair(-lengths[i], i); });
    return order;
}

/// The rotation along perpendicular `columns`, trusting the longer ones first. `spare` fills in for zero ones.
glm::dmat3 axesAlong(const glm::dmat3& columns, const std::array<int, 3>& order, const glm::dmat3& spare) {
    const auto [first, second, third] = order;
    glm::dmat3 u(1);
    u[first] = unitOrZero(columns[first]);
    for (const glm::dvec3& candidate : {unitOrZero(columns[second]), spare[second], spare[third]}) {
        const glm::dvec3 across = candidate - u[first] * glm::dot(u[first], candidate);
        if (glm::length(across) > 0.1) {
            u[second] = glm::normalize(across);
            break;
        }
    }
    u[third] = glm::cross(u[(third + 1) % 3], u[(third + 2) % 3]);
    return u;
}

void negateAxis(DSvd& parts, int axis) {
    parts.u[axis] = -parts.u[axis];
    parts.s[axis] = 0 - parts.s[axis];
}

/// Negates the pair of axes, if any, that brings U nearest `goal`.
void alignU(DSvd& parts, const glm::dmat3& goal) {
    const auto agreement = [&](int i) { return glm::dot(parts.u[i], goal[i]); };
    const auto pairAgreement = [&](const auto& pair) { return agreement(pair[0]) + agreement(pair[1]); };
    const auto worst = std::ranges::min(axisPairs, {}, pairAgreement);
    if (pairAgreement(worst) < 0) {
        negateAxis(parts, worst[0]);
        negateAxis(parts, worst[1]);
    }
}

/// Moves a mirror from the axis `negative` to the one that leaves U·Vᵀ the smallest turn.
void placeMirror(DSvd& parts, int negative) {
    negateAxis(parts, negative);
    negateAxis(parts, std::ranges::min({0, 1, 2}, {}, [&](int i) { return glm::dot(parts.u[i], parts.v[i]); }));
}

DSvd decompose(const glm::dmat3& matrix, const glm::dmat3& hintV, const std::optional<glm::dmat3>& hintU,
               double ignoredShear) {
    requireFinite(matrix, "the matrix for an SVD");
    DSvd parts{.s = glm::dvec3(0), .v = orthonormalised(hintV)};
    const double largest = largestEntry({largestEntry(matrix[0]), largestEntry(matrix[1]), largestEntry(matrix[2])});
    if (largest == 0) {
        parts.u = hintU.value_or(parts.v);
        return parts;
    }
    // Dividing by a power of two is exact, and keeps the squares in range.
    const double unit = std::ldexp(1.0, std::ilogb(largest));
    const glm::dmat3 scaled = matrix / unit;
    ignoredShear = std::max(ignoredShear, roundingShear<double>);
    const double noise = std::min(ignoredShear, negligibleShear) / 2;
    if (shear(scaled * parts.v) > ignoredShear) {
        parts.v = nearestV(scaled, parts.v, noise);
    }

    const glm::dmat3 columns = scaled * parts.v;
    const std::array order = longestFirst(columns);
    parts.u = axesAlong(columns, order, hintU.value_or(parts.v));
    for (int i = 0; i < 3; ++i) {
        parts.s[i] = glm::dot(parts.u[i], columns[i]) * unit;
    }
    if (hintU) {
        alignU(parts, *hintU);
    } else if (parts.s[order[2]] < -noise * parts.s[order[0]]) {
        placeMirror(parts, order[2]);
    }
    return parts;
}

Svd rounded(const DSvd& parts) {
    return {glm::mat3(parts.u), glm::vec3(parts.s), glm::mat3(parts.v)};
}

} // namespace

double shear(const glm::dmat3& matrix) {
    const glm::dvec3 x = unitOrZero(matrix[0]);
    const glm::dvec3 y = unitOrZero(matrix[1]);
    const glm::dvec3 z = unitOrZero(matrix[2]);
    return std::min(1.0, largestEntry({glm::dot(x, y), glm::dot(x, z), glm::dot(y, z)}));
}

float shear(const glm::mat3& matrix) {
    return static_cast<float>(shear(glm::dmat3(matrix)));
}

bool isMirrored(const glm::dmat3& matrix) {
    return glm::determinant(glm::dmat3(unitOrZero(matrix[0]), unitOrZero(matrix[1]), unitOrZero(matrix[2]))) < -1e-6;
}

DSvd svd(const glm::dmat3& matrix, const glm::dmat3& hint, double ignoredShear) {
    return decompose(matrix, hint, {}, ignoredShear);
}

DSvd svd(const glm::dmat3& matrix, const DSvd& previous, double ignoredShear) {
    return decompose(matrix, previous.v, orthonormalised(previous.u), ignoredShear);
}

Svd svd(const glm::mat3& matrix, const glm::mat3& hint) {
    return rounded(svd(glm::dmat3(matrix), glm::dmat3(hint), roundingShear<float>));
}

Svd svd(const glm::mat3& matrix, const Svd& previous) {
    const DSvd widened{glm::dmat3(previous.u), glm::dvec3(previous.s), glm::dmat3(previous.v)};
    return rounded(svd(glm::dmat3(matrix), widened, roundingShear<float>));
}

DSvd withSigns(DSvd parts, const glm::dvec3& signs) {
    const auto differs = [&](int i) { return (parts.s[i] < 0) != (signs[i] < 0); };
    for (const auto& [i, j, third] : axisPairs) {
        if (differs(i) && differs(j) && !differs(third)) {
            negateAxis(parts, i);
            negateAxis(parts, j);
            break;
        }
    }
    return parts;
}

} // namespace twofold
