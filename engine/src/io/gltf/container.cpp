#include "io/gltf/container.hpp"

#include "io/gltf/limits.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <cstring>

namespace twofold::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie in the file");

std::uint32_t wordAt(io::ByteView bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], sizeof word);
    return word;
}

void appendUtf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
    for (unsigned i = trailing; i-- > 0;) {
        text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
    }
}

/// Nothing if `text` is not UTF-16, which shows by its byte-order mark or by the zero beside its first character.
std::optional<std::string> fromUtf16(std::string_view text) {
    if (text.size() < 2) {
        return std::nullopt;
    }
    const bool bigEndian = text.starts_with("\xFE\xFF") || text[0] == 0;
    if (!bigEndian && !text.starts_with("\xFF\xFE") && text[1] != 0) {
        return std::nullopt;
    }
    const auto unitAt = [&](std::size_t i) {
        const std::uint32_t first = static_cast<unsigned char>(text[i]);
        const std::uint32_t second = static_cast<unsigned char>(text[i + 1]);
        return bigEndian ? (first << 8U) | second : (second << 8U) | first;
    };
    std::string result;
    for (std::size_t i = 0; i + 1 < text.size(); i += 2) {
        std::uint32_t code = unitAt(i);
        if ((code & 0xFC00U) == 0xD800 && i + 3 < text.size() && (unitAt(i + 2) & 0xFC00U) == 0xDC00) {
            i += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unitAt(i) & 0x3FFU);
        }
        appendUtf8(result, code);
    }
    return result;
}

void checkNesting(std::string_view text) {
    std::size_t depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '"') {
            inString = !inString;
        } else if (inString) {
            i += letter == '\\' ? 1 : 0;
        } else if ((letter == '{' || letter == '[') && ++depth > maxJsonDepth) {
            throw Error(fmt::format("the JSON at byte {} nests deeper than the limit of {}", i, maxJsonDepth));
        } else if ((letter == '}' || letter == ']') && depth > 0) {
            --depth;
        }
    }
}

/// The library's message, without its own name in front or the file's raw bytes behind.
std::string causeOf(const Json::exception& error) {
    std::string_view message = error.what();
    message.remove_prefix(message.find("] ") + 2);
    return io::printable(message.substr(0, message.find("; last read")));
}

} // namespace

Chunks splitChunks(io::ByteView file) {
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
        const io::ByteView rest = file.subspan(offset + chunkHeaderSize);
        const std::size_t length = wordAt(file, offset);
        if (length > rest.size()) {
            throw Error(fmt::format("the {} chunk needs {} bytes but the file is cut short after {} of them", name,
                                    io::grouped(length), io::grouped(rest.size())));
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
    return chunks;
}

std::shared_ptr<const Json> parseJson(io::ByteView text) {
    const std::optional<std::string> converted = fromUtf16(io::asText(text));
    const std::string_view utf8 = converted ? std::string_view(*converted) : io::asText(text);
    checkNesting(utf8);
    try {
        return std::make_shared<const Json>(Json::parse(utf8.data(), utf8.data() + utf8.size()));
    } catch (const Json::exception& error) {
        throw Error("is not valid JSON: " + causeOf(error));
    }
}

std::string dumpAt(const Json& root, std::string_view pointer) {
    try {
        const Json::json_pointer parsed{std::string(pointer)};
        return root.contains(parsed) ? root.at(parsed).dump() : std::string();
    } catch (const Json::exception& error) {
        throw Error(fmt::format("\"{}\" is not a JSON pointer: {}", io::printable(pointer), causeOf(error)));
    }
}

} // namespace twofold::gltf
