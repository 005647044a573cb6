#pragma once

#include <twofold/base/error.hpp>
#include <twofold/math/transform.hpp>

#include <cmath>
#include <string>
#include <string_view>

namespace twofold {

template <std::floating_point T> bool isFinite(T value) {
    return std::isfinite(value);
}

template <glm::length_t Length, class T> bool isFinite(const glm::vec<Length, T>& vector) {
    // Zero times anything finite is zero, and NaN otherwise.
    return glm::dot(vector, glm::vec<Length, T>(0)) == 0;
}

template <glm::length_t Columns, glm::length_t Rows, class T> bool isFinite(const glm::mat<Columns, Rows, T>& matrix) {
    return isFinite(matrix * glm::vec<Columns, T>(0));
}

inline constexpr float largestSquare = 1e30F;

/// Whether a quaternion has a direction that its own precision can normalise.
template <class T> bool isRotation(const glm::qua<T>& rotation) {
    const T squaredLength = glm::dot(rotation, rotation);
    return squaredLength > 1 / largestSquare && squaredLength < largestSquare;
}

template <class Value> void requireFinite(const Value& value, std::string_view what) {
    if (!isFinite(value)) {
        throw Error(std::string(what) + " is not finite");
    }
}

template <class T> void requireRotation(const glm::qua<T>& rotation, std::string_view what) {
    if (!isRotation(rotation)) {
        throw Error(std::string(what) + " is zero or not finite; it must be a unit quaternion");
    }
}

template <class T> void requireValid(const BasicTransform<T>& transform) {
    requireFinite(transform.position, "the position");
    requireRotation(transform.rotation, "the rotation");
    requireFinite(transform.scale, "the scale");
    requireRotation(transform.scaleOrientation, "the scale orientation");
}

template <class T> void requireAffine(const glm::mat<4, 4, T>& matrix) {
    requireFinite(matrix, "the matrix");
    // Inverting an affine matrix can leave rounding in its bottom row.
    const glm::vec<4, T> excess(matrix[0][3], matrix[1][3], matrix[2][3], matrix[3][3] - 1);
    if (glm::length(excess) > T(1e-5)) {
        throw Error("the matrix is not affine: its bottom row must be 0, 0, 0, 1");
    }
}

} // namespace twofold
