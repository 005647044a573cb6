#pragma once

#include "base/files.hpp"
#include "io/json/json_printer.hpp"

#include <cstdint>
#include <optional>

// The two forms of a file: JSON text, and GLB chunks.
namespace twofold::gltf {

inline constexpr std::uint32_t glbMagic = 0x46546C67;
inline constexpr std::uint32_t jsonChunk = 0x4E4F534A;
inline constexpr std::uint32_t binaryChunk = 0x004E4942;
inline constexpr std::size_t glbHeaderSize = 12;
inline constexpr std::size_t chunkHeaderSize = 8;

/// Chunks, buffer views and the columns of a matrix each start on a multiple of four bytes.
[[nodiscard]] constexpr std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

enum class Form : std::uint8_t { Text, Binary };

/// Nothing unless it ends in `.gltf` or `.glb`, in any case.
[[nodiscard]] std::optional<Form> formOfName(const std::filesystem::path& path);

struct Chunks {
    ByteView json;
    std::optional<ByteView> binary{};
    /// Whether a chunk of some other type follows these.
    bool hasMore = false;
};

/// A file that is not a GLB is all JSON.
[[nodiscard]] Chunks splitChunks(ByteView file);

/// The text of a `.gltf`.
[[nodiscard]] fmt::memory_buffer printText(const io::Json& json);
/// All of a GLB but its buffer, whose size must be padded. Throws Error if they come to over 4 GiB.
[[nodiscard]] fmt::memory_buffer printGlb(const io::Json& json, std::size_t bufferSize);

/// The JSON of a file in either form, without reading a GLB's binary chunk.
[[nodiscard]] Bytes readJsonOf(const std::filesystem::path& path);

} // namespace twofold::gltf
