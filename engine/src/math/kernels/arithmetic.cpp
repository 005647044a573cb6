// Sums and products of arrays of vectors and matrices.

#include <twofold/math/simd.hpp>

#include "math/kernels/highway.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels/arithmetic.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void addFloats(const float* a, const float* b, float* sums, std::size_t count) {
    const hn::ScalableTag<float> d;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        hn::StoreU(hn::LoadU(d, a + i) + hn::LoadU(d, b + i), d, sums + i);
    }
    for (; i < count; ++i) {
        sums[i] = a[i] + b[i];
    }
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void multiplyRun(const glm::mat4 matrix, const glm::vec4* vectors, glm::vec4* products, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        products[i] = matrix * vectors[i];
    }
}

#else

/// Each 128-bit block of a register holds one vector. Returns how many were done: whole registers only.
template <class Tag>
HWY_INLINE std::size_t multiplyBlocks(Tag d, const glm::mat4& matrix, const glm::vec4* vectors, glm::vec4* products,
                                      std::size_t count) {
    const std::array<hn::Vec<Tag>, 4> columns{
        hn::LoadDup128(d, floats(&matrix[0])), hn::LoadDup128(d, floats(&matrix[1])),
        hn::LoadDup128(d, floats(&matrix[2])), hn::LoadDup128(d, floats(&matrix[3]))};
    const std::size_t step = hn::Lanes(d) / 4;
    std::size_t i = 0;
    for (; i + step <= count; i += step) {
        const auto v = hn::LoadU(d, floats(vectors + i));
        const auto xy = hn::MulAdd(columns[1], hn::Broadcast<1>(v), columns[0] * hn::Broadcast<0>(v));
        const auto zw = hn::MulAdd(columns[3], hn::Broadcast<3>(v), columns[2] * hn::Broadcast<2>(v));
        hn::StoreU(xy + zw, d, floats(products + i));
    }
    return i;
}

HWY_INLINE void multiplyRun(const glm::mat4& matrix, const glm::vec4* vectors, glm::vec4* products, std::size_t count) {
    const std::size_t done = multiplyBlocks(hn::ScalableTag<float>(), matrix, vectors, products, count);
    multiplyBlocks(hn::FixedTag<float, 4>(), matrix, vectors + done, products + done, count - done);
}

#endif

void multiplyVectors(const glm::mat4& matrix, std::span<const glm::vec4> vectors, glm::vec4* products) {
    multiplyRun(matrix, vectors.data(), products, vectors.size());
}

void multiplyMatrices(std::span<const glm::mat4> a, const glm::mat4* b, glm::mat4* products) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        multiplyRun(a[i], &b[i][0], &products[i][0], 4);
    }
}

} // namespace twofold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twofold::simd {
namespace {
HWY_EXPORT(addFloats);
HWY_EXPORT(multiplyVectors);
HWY_EXPORT(multiplyMatrices);
} // namespace

void add(std::span<const glm::vec4> a, std::span<const glm::vec4> b, std::span<glm::vec4> sums) {
    requireLength(b.size(), a.size(), "vectors to add");
    requireLength(sums.size(), a.size(), "sums");
    HWY_DYNAMIC_DISPATCH(addFloats)(floats(a.data()), floats(b.data()), floats(sums.data()), 4 * a.size());
}

void multiply(const glm::mat4& matrix, std::span<const glm::vec4> vectors, std::span<glm::vec4> products) {
    requireLength(products.size(), vectors.size(), "products");
    HWY_DYNAMIC_DISPATCH(multiplyVectors)(matrix, vectors, products.data());
}

void multiply(std::span<const glm::mat4> a, std::span<const glm::mat4> b, std::span<glm::mat4> products) {
    requireLength(b.size(), a.size(), "matrices to multiply");
    requireLength(products.size(), a.size(), "products");
    HWY_DYNAMIC_DISPATCH(multiplyMatrices)(a, b.data(), products.data());
}

} // namespace twofold::simd
#endif
