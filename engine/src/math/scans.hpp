#pragma once

// Kernels that only the scene's storage uses.

#include <twofold/math/simd.hpp>

namespace twofold::simd {

/// One word of a set of slots, a bit each.
using Marks = std::uint32_t;
inline constexpr Slot slotsInWord = 32;

[[nodiscard]] inline Marks bitOf(Slot slot) {
    return Marks{1} << slot % slotsInWord;
}

[[nodiscard]] inline bool isMarked(const Marks* marks, Slot slot) {
    return (marks[slot / slotsInWord] & bitOf(slot)) != 0;
}

/// Marks each slot that has a marked ancestor. No slot below `first` is marked.
void markDescendants(std::span<const Slot> parents, Slot first, std::span<Marks> marks);

[[nodiscard]] bool areFinite(std::span<const glm::vec3> vectors);
/// Whether each is finite and not zero.
[[nodiscard]] bool areRotations(std::span<const glm::quat> rotations);

} // namespace twofold::simd
