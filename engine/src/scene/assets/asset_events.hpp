#pragma once

#include <atomic>
#include <cstdint>

namespace twofold::detail {

// Meshes, tracks and shaders do not know who uses them. These count what has happened to any in the process, so that a
// cache looks through its entries only when one of them may be out of date.

inline std::atomic<std::uint64_t> meshEdits{0};
inline std::atomic<std::uint64_t> meshesDestroyed{0};
inline std::atomic<std::uint64_t> trackEdits{0};
/// Whether there has ever been a shader that moves vertices.
inline std::atomic<bool> anyShaderDisplaces{false};

/// A number above 0 that no call has given before. Unlike an address, it cannot come back for something else.
[[nodiscard]] inline std::uint64_t newStamp() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

} // namespace twofold::detail
