#include <twofold/math/two_level.hpp>

#include "math/finite.hpp"
#include "math/norms.hpp"
#include "math/svd_tolerances.hpp"
#include "math/two_level_parts.hpp"

#include <cmath>

namespace twofold {
namespace {

/// The SVD in which V is the identity unless the shear is more than negligible.
DSvd collapseParts(const glm::dmat4& matrix, double noise) {
    requireAffine(matrix);
    const glm::dmat3 linear(matrix);
    return svd(linear, glm::dmat3(1), shear(linear) < negligibleShear ? anyShear : noise);
}

TwoLevel inFloats(const DTwoLevel& nodes) {
    return {nodes.outer.as<float>(), nodes.inner.as<float>()};
}

/// The rotation or reflection nearest `matrix`.
glm::dmat3 nearestOrthogonal(const glm::dmat3& matrix) {
    DSvd parts = svd(matrix);
    parts.s = glm::step(0.0, parts.s) * 2.0 - 1.0;
    return parts.matrix();
}

glm::dmat3 withColumnsScaled(const glm::dmat3& matrix, const glm::dvec3& factors) {
    return {matrix[0] * factors.x, matrix[1] * factors.y, matrix[2] * factors.z};
}

glm::dvec3 scalesAlong(const glm::dmat3& axes, const glm::dmat3& matrix) {
    return {glm::dot(axes[0], matrix[0]), glm::dot(axes[1], matrix[1]), glm::dot(axes[2], matrix[2])};
}

/// The plain transform nearest `matrix` among those with these axes.
DTransform flattenedAlong(const glm::dmat3& axes, const glm::dmat4& matrix) {
    glm::dmat4 flat(withColumnsScaled(axes, scalesAlong(axes, matrix)));
    flat[3] = matrix[3];
    return DTransform::fromMatrix(flat);
}

} // namespace

DTwoLevel twoLevel(const glm::dmat4& matrix) {
    return toTwoLevel(matrix[3], collapseParts(matrix, 0));
}

TwoLevel twoLevel(const glm::mat4& matrix) {
    return inFloats(toTwoLevel(glm::dvec3(matrix[3]), collapseParts(glm::dmat4(matrix), roundingShear<float>)));
}

TwoLevel twoLevel(const glm::mat4& matrix, const TwoLevel& previous) {
    requireAffine(matrix);
    const DTwoLevel before{previous.outer.as<double>(), previous.inner.as<double>()};
    const DSvd parts = svd(glm::dmat3(glm::mat3(matrix)), toSvd(before), roundingShear<float>);
    return inFloats(toTwoLevel(glm::dvec3(matrix[3]), parts, before));
}

DTransform lossyTrs(const glm::dmat4& matrix) {
    requireAffine(matrix);
    return flattenedAlong(nearestOrthogonal(matrix), matrix);
}

NearestTrs nearestTrs(const glm::mat4& matrix) {
    requireAffine(matrix);
    const glm::dmat3 linear{glm::mat3(matrix)};
    const double size = frobeniusNorm(linear);
    // The best scales for given axes, and the best axes for given scales, in turn: each step lowers the error.
    constexpr int mostSteps = 500;
    glm::dmat3 axes = nearestOrthogonal(linear);
    glm::dvec3 scales(0);
    for (int step = 0; step < mostSteps; ++step) {
        const glm::dvec3 before = scales;
        scales = scalesAlong(axes, linear);
        if (glm::distance(scales, before) <= 1e-9 * size) {
            break;
        }
        axes = nearestOrthogonal(withColumnsScaled(linear, scales));
    }
    const DTransform nearest = flattenedAlong(axes, glm::dmat4(matrix));
    const double error = size == 0 ? 0 : frobeniusNorm(glm::dmat3(nearest.matrix()) - linear) / size;
    return {nearest.as<float>(), static_cast<float>(error)};
}

PhysicsPose physicsPose(const glm::mat4& matrix) {
    const TwoLevel nodes = twoLevel(matrix);
    return {.position = nodes.outer.position,
            .rotation = glm::normalize(nodes.outer.rotation * nodes.inner.rotation),
            .scale = nodes.outer.scale,
            .scaleRotation = nodes.inner.rotation};
}

} // namespace twofold
