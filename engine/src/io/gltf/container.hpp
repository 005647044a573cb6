#pragma once

#include "io/files.hpp"
#include "io/gltf/value.hpp"

#include <cstdint>
#include <memory>
#include <optional>

// The two forms of a file: JSON text, and GLB chunks.
namespace twofold::gltf {

inline constexpr std::uint32_t glbMagic = 0x46546C67;
inline constexpr std::uint32_t jsonChunk = 0x4E4F534A;
inline constexpr std::uint32_t binaryChunk = 0x004E4942;
inline constexpr std::size_t glbHeaderSize = 12;
inline constexpr std::size_t chunkHeaderSize = 8;

struct Chunks {
    io::ByteView json;
    std::optional<io::ByteView> binary{};
};

/// A file that is not a GLB is all JSON.
[[nodiscard]] Chunks splitChunks(io::ByteView file);

/// Takes UTF-8 or UTF-16, with or without a byte-order mark. Throws Error with the line and the cause.
[[nodiscard]] std::shared_ptr<const Json> parseJson(io::ByteView text);

/// The JSON text at a JSON pointer; empty if there is nothing there.
[[nodiscard]] std::string dumpAt(const Json& root, std::string_view pointer);

} // namespace twofold::gltf
