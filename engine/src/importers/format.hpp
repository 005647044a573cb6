#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace twofold::importers {

enum class Format : std::uint8_t { Obj, Fbx, Collada, Stl, Ply, Gltf1 };

struct FormatNames {
    std::string_view name;
    std::string_view ending;
    bool needsAssimp;
};
inline constexpr std::array<FormatNames, 6> formatNames{{{"OBJ", ".obj", false},
                                                         {"FBX", ".fbx", true},
                                                         {"COLLADA", ".dae", true},
                                                         {"STL", ".stl", false},
                                                         {"PLY", ".ply", false},
                                                         {"glTF 1.0", ".gltf", true}}};

constexpr const FormatNames& namesOf(Format format) {
    return formatNames[static_cast<std::size_t>(format)];
}

/// From the file's first bytes, or else its ending. Nothing for glTF of any version, and for what is unknown.
/// Throws Error with the cure for a well-known format that Twofold does not read.
/// With `content`, the file is not opened.
[[nodiscard]] std::optional<Format> foreignFormatOf(const std::filesystem::path& path,
                                                    std::optional<std::string_view> content = {});
/// Reads the whole file, so it is asked only of what the glTF 2.0 reader has refused.
[[nodiscard]] bool isGltf1(const std::filesystem::path& path, std::optional<std::string_view> content = {});

/// The ASCII at the start of UTF-8 or UTF-16 text, from the first word on, in small letters.
[[nodiscard]] std::string openingWords(std::string_view content);

inline constexpr std::size_t stlHeaderSize = 84;
/// The length of the binary STL that starts with `head`, which holds at least its header.
[[nodiscard]] std::uint64_t binaryStlSize(std::string_view head);

} // namespace twofold::importers
