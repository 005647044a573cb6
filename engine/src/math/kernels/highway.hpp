#pragma once

// Include this before any header of Highway's, so that every kernel is compiled for the same instruction sets.

#include <twofold/base/error.hpp>

#include <cstddef>
#include <string>

// The kernels keep vectors in arrays, which the sizeless types of SVE and RVV forbid; Arm uses NEON.
// The bits below AVX3's are its later variants, which add nothing that the kernels use.
#define HWY_DISABLED_TARGETS ((HWY_AVX3 - 1) | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

// GCC's -O2 leaves loops over three columns rolled, which keeps the matrices in memory instead of registers.
#ifdef __GNUC__
#define TWOFOLD_UNROLLED _Pragma("GCC unroll 24")
#else
#define TWOFOLD_UNROLLED
#endif

namespace twofold::simd {

/// How many items a kernel stages at a time: a whole number of vectors on every target, and well within the L1 cache.
inline constexpr std::size_t chunk = 64;

/// The floats of a GLM value or an array of them.
template <class Value> const float* floats(const Value* values) {
    return reinterpret_cast<const float*>(values);
}
template <class Value> float* floats(Value* values) {
    return reinterpret_cast<float*>(values);
}

inline void requireLength(std::size_t length, std::size_t needed, const char* what) {
    if (length != needed) {
        throw Error(std::string(what) + ": " + std::to_string(length) + " given, but " + std::to_string(needed) +
                    " needed");
    }
}

} // namespace twofold::simd
