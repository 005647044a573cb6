#include "io/gltf/container.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstring>

namespace twofold::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie in the file");

std::uint32_t wordAt(ByteView bytes, std::size_t offset) {
    return fromBytes<std::uint32_t>(asText(bytes.subspan(offset)));
}

/// Ample for most files. Pages that stay unused cost nothing, where growing would hold two copies.
std::size_t estimatedTextSize(const io::Json& json) {
    constexpr std::size_t bytesPerElement = 250;
    std::size_t elements = 0;
    for (const io::Json& list : json.children()) {
        elements += list.size();
    }
    return elements * bytesPerElement;
}

} // namespace

std::optional<Form> formOfName(const std::filesystem::path& path) {
    const std::string ending = lowerCase(toUtf8(path.extension()));
    if (ending == ".gltf") {
        return Form::Text;
    }
    return ending == ".glb" ? std::optional(Form::Binary) : std::nullopt;
}

Chunks splitChunks(ByteView file) {
    if (file.size() < 4 || wordAt(file, 0) != glbMagic) {
        return {file};
    }
    if (file.size() < glbHeaderSize + chunkHeaderSize) {
        throw Error(fmt::format("the GLB header is cut short at {} bytes", file.size()));
    }
    if (const std::uint32_t version = wordAt(file, 4); version != 2) {
        throw Error(fmt::format("the GLB header says glTF {}.0, but only glTF 2.0 can be read", version));
    }
    if (wordAt(file, glbHeaderSize + 4) != jsonChunk) {
        throw Error("the first GLB chunk is not JSON");
    }
    // The header's own length is not needed, and is the part that exporters get wrong.
    const auto chunkAt = [&](std::size_t offset, std::string_view name) {
        const ByteView rest = file.subspan(offset + chunkHeaderSize);
        const std::size_t length = wordAt(file, offset);
        if (length > rest.size()) {
            throw Error(fmt::format("the {} chunk needs {} bytes but the file is cut short after {} of them", name,
                                    grouped(length), grouped(rest.size())));
        }
        return rest.first(length);
    };
    Chunks chunks{chunkAt(glbHeaderSize, "JSON")};
    const std::size_t end = glbHeaderSize + chunkHeaderSize + chunks.json.size();
    for (std::size_t next = end; next < end + 4 && next + chunkHeaderSize <= file.size(); ++next) {
        if (wordAt(file, next + 4) == binaryChunk) { // past any padding that the length left out
            chunks.binary = chunkAt(next, "binary");
            break;
        }
    }
    const ByteView last = chunks.binary.value_or(chunks.json);
    const std::size_t after = padded(static_cast<std::size_t>(last.data() - file.data()) + last.size());
    chunks.hasMore = after + chunkHeaderSize <= file.size() && wordAt(file, after + 4) != 0 &&
                     wordAt(file, after) <= file.size() - after - chunkHeaderSize;
    return chunks;
}

fmt::memory_buffer printText(const io::Json& json) {
    io::JsonPrinter printer(io::JsonPrinter::Style::Indented);
    printer.text.reserve(estimatedTextSize(json));
    printer.print(json);
    printer.put("\n");
    return std::move(printer.text);
}

fmt::memory_buffer printGlb(const io::Json& json, std::size_t bufferSize) {
    const auto words = [](auto... numbers) { return std::array{static_cast<std::uint32_t>(numbers)...}; };
    constexpr std::size_t jsonStart = glbHeaderSize + chunkHeaderSize;
    io::JsonPrinter printer;
    printer.text.reserve(estimatedTextSize(json));
    printer.text.resize(jsonStart);
    printer.print(json);
    printer.put(std::string(padded(printer.text.size()) - printer.text.size(), ' '));
    const std::size_t jsonSize = printer.text.size() - jsonStart;
    if (const std::array chunkHeader = words(bufferSize, binaryChunk); bufferSize > 0) {
        printer.put(asText(std::as_bytes(std::span(chunkHeader))));
    }
    const std::uint64_t total = std::uint64_t{printer.text.size()} + bufferSize;
    if (total > UINT32_MAX) {
        throw Error(fmt::format("would be {} bytes, but a .glb holds at most 4 GiB; save it as .gltf", grouped(total)));
    }
    std::memcpy(printer.text.data(), words(glbMagic, 2, total, jsonSize, jsonChunk).data(), jsonStart);
    return std::move(printer.text);
}

Bytes readJsonOf(const std::filesystem::path& path) {
    constexpr std::size_t start = glbHeaderSize + chunkHeaderSize;
    const Bytes header = readFile(path, start);
    if (header.size() < start || wordAt(header, 0) != glbMagic) {
        return readFile(path);
    }
    const Bytes front = readFile(path, start + std::uintmax_t{wordAt(header, glbHeaderSize)});
    const ByteView json = splitChunks(front).json;
    return {json.begin(), json.end()};
}

} // namespace twofold::gltf
