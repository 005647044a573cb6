#pragma once

#include <cstddef>
#include <cstdint>

namespace twofold::gltf {

inline constexpr std::size_t maxNodes = 16'000'000;

/// What a file of `fileBytes` may grow to as geometry and keys. Compression, sparse accessors and shared accessors
/// all let a small file claim much more than it holds.
constexpr std::uint64_t maxDecodedBytes(std::uint64_t fileBytes) {
    return (std::uint64_t{64} << 20U) + (256 * fileBytes);
}

/// How many vertices its instances may come to, as bounds and drift visit each.
constexpr std::uint64_t maxInstancedVertices(std::uint64_t fileBytes) {
    return 4'000'000 + (4096 * fileBytes);
}

/// What images of `encodedBytes` in all may grow to as pixels.
constexpr std::uint64_t maxPixelBytes(std::uint64_t encodedBytes) {
    return (std::uint64_t{512} << 20U) + (1024 * encodedBytes);
}

} // namespace twofold::gltf
