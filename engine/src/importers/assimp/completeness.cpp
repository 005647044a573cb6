#include "importers/assimp/completeness.hpp"

#include "importers/format.hpp"
#include "io/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>
#include <sstream>

namespace twofold::importers {
namespace {

struct PlyProperty {
    /// Of a list's length; 0 for a single value.
    std::size_t lengthBytes = 0;
    std::size_t valueBytes = 0;
};

struct PlyElement {
    std::string name{};
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties{};
};

std::size_t plyTypeSize(const std::string& type) {
    const std::map<std::string_view, std::size_t> sizes{{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},
                                                        {"short", 2}, {"ushort", 2},  {"int16", 2},  {"uint16", 2},
                                                        {"int", 4},   {"uint", 4},    {"int32", 4},  {"uint32", 4},
                                                        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    if (!sizes.contains(type)) {
        throw Error(fmt::format(R"(its header has the unknown type "{}")", io::printable(type)));
    }
    return sizes.at(type);
}

/// Walks the values after a PLY's header.
struct PlyBody {
    bool skip(std::uint64_t count, std::size_t size) {
        if (encoding != "ascii") {
            const bool fits = count <= rest.size() / size;
            rest.remove_prefix(fits ? count * size : 0);
            return fits;
        }
        for (; count > 0; --count) {
            rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t\r\n")));
            last = rest.substr(0, rest.find_first_of(" \t\r\n"));
            rest.remove_prefix(last.size());
            if (last.empty()) {
                return false;
            }
        }
        return true;
    }

    bool skip(const PlyProperty& property) {
        std::uint64_t length = 1;
        if (property.lengthBytes > 0) {
            const std::string_view bytes = rest.substr(0, property.lengthBytes);
            if (!skip(1, property.lengthBytes)) {
                return false;
            }
            length = 0;
            if (encoding == "ascii") {
                return std::from_chars(last.data(), last.data() + last.size(), length).ec == std::errc() &&
                       skip(length, property.valueBytes);
            }
            for (std::size_t i = 0; i < bytes.size(); ++i) {
                const char byte = bytes[encoding == "binary_big_endian" ? i : bytes.size() - 1 - i];
                length = (length << 8U) | static_cast<unsigned char>(byte);
            }
        }
        return skip(length, property.valueBytes);
    }

    std::string encoding{};
    std::string_view rest{};
    std::string_view last{};
};

/// From the first word on, in small letters. The start of a binary file can pass for UTF-16, so only its words tell.
std::string openingWords(std::string_view content) {
    std::string head(content.substr(0, 4096));
    makePlainUtf8(head);
    return io::lowerCase(head.erase(0, head.find_first_not_of(" \t\r\n")));
}

bool opensAsTextStl(std::string_view content) {
    const std::string words = openingWords(content);
    return words.starts_with("solid") &&
           (words.find("vertex") != std::string::npos || words.find("endsolid") != std::string::npos);
}

} // namespace

void makePlainUtf8(std::string& content) {
    if (std::optional<std::string> converted = io::fromUtf16(content)) {
        content = std::move(*converted);
    }
    if (content.starts_with("\xEF\xBB\xBF")) {
        content.erase(0, 3); // Assimp would skip the line that a byte-order mark is on
    }
}

void preparePly(std::string& content) {
    if (openingWords(content).starts_with("ply")) {
        makePlainUtf8(content);
    }
    const std::size_t end = content.find('\n', content.find("\nend_header") + 1);
    if (content.find("\nend_header") == std::string::npos || end == std::string::npos) {
        throw Error("its header has no end_header");
    }
    PlyBody body{.rest = std::string_view(content).substr(end + 1)};
    std::vector<PlyElement> elements;
    // Assimp loses its place at a carriage return before binary data, and at a comment before the format.
    std::string header = "ply\n";
    std::istringstream lines(content.substr(0, end));
    for (std::string line; std::getline(lines, line);) {
        std::erase(line, '\r');
        std::istringstream words(line);
        const auto word = [&] { return *std::istream_iterator<std::string>(words); };
        const std::string keyword = word();
        if (keyword == "format") {
            body.encoding = word();
        } else if (keyword == "element") {
            if (!(words >> elements.emplace_back().name >> elements.back().count)) {
                throw Error(fmt::format(R"(its header has no count in "{}")", io::printable(line)));
            }
        } else if (keyword == "property" && !elements.empty()) {
            const std::string type = word();
            const std::size_t lengthBytes = type == "list" ? plyTypeSize(word()) : 0;
            elements.back().properties.push_back({lengthBytes, plyTypeSize(type == "list" ? word() : type)});
        } else if (keyword != "comment" || word() != "TextureFile" || body.encoding.empty()) {
            continue;
        }
        header += line + '\n';
    }
    for (const auto& [name, count, properties] : elements) {
        for (std::uint64_t i = 0; i < count && !properties.empty(); ++i) {
            if (!std::ranges::all_of(properties, [&](const PlyProperty& property) { return body.skip(property); })) {
                throw Error(fmt::format("it is cut short at {} {} of {}", io::printable(name), io::grouped(i + 1),
                                        io::grouped(count)));
            }
        }
    }
    // Assimp drops a line feed at the start of binary data, so it gets one to drop.
    const bool losesFirstByte = body.encoding != "ascii" && content[end + 1] == '\n';
    content.replace(0, end + 1, header + (losesFirstByte ? "end_header\n\n" : "end_header\n"));
    content += '\n';
}

void prepareStl(std::string& content) {
    if (opensAsTextStl(content) && (content.size() < stlHeaderSize || binaryStlSize(content) != content.size())) {
        makePlainUtf8(content);
    }
    const bool hasHeader = content.size() >= stlHeaderSize;
    if (!hasHeader || (binaryStlSize(content) != content.size() && content.find('\0') > stlHeaderSize)) {
        if (content.find("ENDSOLID") != std::string::npos) { // Assimp knows the keywords only in small letters.
            content = io::lowerCase(std::move(content));
        }
        if (const std::size_t spaced = content.rfind("end solid"); spaced != std::string::npos) {
            content.erase(spaced + 3, 1);
        }
        const std::size_t end = content.rfind("endsolid");
        if (end == std::string::npos || content.find("vertex ", end) != std::string::npos) {
            throw Error("it is cut short: there is no endsolid");
        }
        content.erase(0, content.find("solid"));
    } else if (binaryStlSize(content) > content.size()) {
        throw Error(fmt::format("its triangles need {} bytes but it is cut short at {}",
                                io::grouped(binaryStlSize(content)), io::grouped(content.size())));
    } else {
        content.resize(binaryStlSize(content));
    }
}

} // namespace twofold::importers
