#pragma once

#include <cstdint>

namespace twofold {

/// Which object of which file something was loaded from. Loading sets it and copies inherit it, so that saving can give
/// each of them that object's `extras` and extensions. Assign `{}` to make a copy count as new.
struct SourceId {
    static constexpr std::uint32_t none = UINT32_MAX;

    /// The object's index in the file's list of its kind.
    std::uint32_t index = none;
    /// A hash of the file's JSON. 0 stands for whichever file is being saved.
    std::uint32_t file = 0;

    /// Whether it was loaded from a file at all.
    explicit operator bool() const { return index != none; }
    /// Always true: where a clip, skin or material came from is no part of its value.
    bool operator==(const SourceId& /*other*/) const { return true; }
};

} // namespace twofold
