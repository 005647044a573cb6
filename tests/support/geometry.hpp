#pragma once

// Seeded random geometry, and answers worked out with GLM alone to hold the engine against.

#include <twofold/math/error.hpp>
#include <twofold/math/transform.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <random>

namespace twofold::test {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
    std::size_t below(std::size_t count) { return engine_() % count; }
    bool chance(double share) { return between(0, 1) < share; }

    glm::dvec3 vector(double low = -1, double high = 1) {
        return {between(low, high), between(low, high), between(low, high)};
    }
    glm::dquat rotation() { return glm::normalize(glm::dquat{between(-1, 1), vector()}); }
    glm::dmat3 turn() { return glm::mat3_cast(rotation()); }
    glm::dmat3 matrix() { return {vector(), vector(), vector()}; }

    /// Turned, stretched by up to e^`spread` either way, and sometimes mirrored.
    DTransform transform(double spread = 0.5) {
        DTransform result{vector(-2, 2), rotation(), glm::exp(vector(-spread, spread))};
        result.scale.y *= chance(0.15) ? -1 : 1;
        return result;
    }

private:
    std::mt19937_64 engine_;
};

inline glm::dmat3 diagonal(const glm::dvec3& scales) {
    return glm::scale(glm::dmat4(1), scales);
}

/// P·R·V·S·Vᵀ, by GLM's own functions.
template <class T> glm::dmat4 expectedMatrix(const BasicTransform<T>& transform) {
    const glm::dmat4 v = glm::mat4_cast(glm::normalize(glm::dquat(transform.scaleOrientation)));
    return glm::translate(glm::dmat4(1), glm::dvec3(transform.position)) *
           glm::mat4_cast(glm::normalize(glm::dquat(transform.rotation))) * v *
           glm::scale(glm::dmat4(1), glm::dvec3(transform.scale)) * glm::transpose(v);
}

/// Frobenius.
template <glm::length_t N, class T> double norm(const glm::mat<N, N, T>& matrix) {
    double total = 0;
    for (glm::length_t i = 0; i < N; ++i) {
        total = std::hypot(total, glm::length(glm::vec<N, double>(matrix[i])));
    }
    return total;
}

/// The distance between two matrices over the norm of the second.
template <glm::length_t N, class A, class B>
double gap(const glm::mat<N, N, A>& actual, const glm::mat<N, N, B>& expected) {
    const double distance = norm(glm::mat<N, N, double>(actual) - glm::mat<N, N, double>(expected));
    return distance == 0 ? 0 : distance / norm(expected);
}

inline testing::AssertionResult isNear(const glm::dvec3& actual, const glm::dvec3& expected, double bound = 1e-5) {
    if (glm::distance(actual, expected) <= bound) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is not ("
                                       << expected.x << ", " << expected.y << ", " << expected.z << ")";
}

/// The message of the Error that `work` throws.
template <class Work> std::string errorOf(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace twofold::test
