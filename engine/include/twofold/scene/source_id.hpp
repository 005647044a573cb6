#pragma once

#include <cstdint>

namespace twofold {

/// Identifies the file, and the object in it, that something was loaded from. Loading sets it and copies inherit it, so
/// that saving can give each of them that object's `extras` and extensions. Assign `{}` to make a copy count as new.
struct SourceId {
    static constexpr std::uint32_t none = UINT32_MAX;

    /// The object's index in the file's list of nodes, materials or whichever kind it is.
    std::uint32_t index = none;
    /// A hash of the file's JSON. 0 stands for whichever file is being saved.
    std::uint32_t file = 0;

    /// Whether it was loaded from a file at all.
    explicit operator bool() const { return index != none; }
    /// Always true, so that two clips, skins or materials compare equal wherever they came from.
    bool operator==(const SourceId& /*other*/) const { return true; }
};

} // namespace twofold
