#include "importers/format.hpp"

#include "io/text.hpp"

#include <nlohmann/json.hpp>

#include <cstring>
#include <fstream>

namespace twofold::importers {
namespace {

using namespace std::string_view_literals;

/// Empty unless it is a regular file: opening a pipe would wait.
std::string headOf(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) {
        return {};
    }
    std::string head(4096, '\0');
    std::ifstream stream(path, std::ios::binary);
    head.resize(static_cast<std::size_t>(stream.read(head.data(), std::ssize(head)).gcount()));
    return head;
}

/// Its ASCII, whether it is UTF-8 or UTF-16, from the first word on.
std::string plainText(std::string head) {
    std::erase_if(head, [](char letter) { return letter == 0 || static_cast<unsigned char>(letter) > 127; });
    return head.erase(0, head.find_first_not_of(" \t\r\n"));
}

std::optional<Format> formatOfText(const std::string& text) {
    const auto has = [&](std::string_view words) { return text.find(words) != std::string::npos; };
    const auto hasLine = [&](const std::string& start) { return text.starts_with(start) || has("\n" + start); };
    if (text.starts_with("ply\n") || text.starts_with("ply\r")) {
        return Format::Ply;
    }
    if (text.starts_with('<') && has("<collada")) {
        return Format::Collada;
    }
    if (text.starts_with("kaydara fbx binary") || text.starts_with("; fbx") || hasLine("fbxheaderextension:")) {
        return Format::Fbx;
    }
    if (text.starts_with("solid") && has("facet")) {
        return Format::Stl;
    }
    return hasLine("v ") || hasLine("mtllib ") ? std::optional(Format::Obj) : std::nullopt;
}

} // namespace

std::uint64_t binaryStlSize(std::string_view head) {
    std::uint32_t triangles = 0;
    std::memcpy(&triangles, &head[stlHeaderSize - sizeof triangles], sizeof triangles);
    return stlHeaderSize + (std::uint64_t{50} * triangles);
}

std::optional<Format> foreignFormatOf(const std::filesystem::path& path) {
    const std::string head = headOf(path);
    if (head.empty() || head.starts_with("glTF")) {
        return std::nullopt;
    }
    std::error_code ignored;
    if (head.size() >= stlHeaderSize && binaryStlSize(head) == std::filesystem::file_size(path, ignored)) {
        return Format::Stl;
    }
    const std::string text = io::lowerCase(plainText(head));
    if (text.starts_with('{')) {
        return std::nullopt;
    }
    if (const std::optional<Format> format = formatOfText(text)) {
        return format;
    }
    const std::string ending = io::lowerCase(io::toUtf8(path.extension()));
    for (const Format format : {Format::Obj, Format::Fbx, Format::Collada, Format::Stl, Format::Ply}) {
        if (namesOf(format).ending == ending) {
            return format;
        }
    }
    return std::nullopt;
}

bool isGltf1(const std::filesystem::path& path) {
    const std::string head = headOf(path);
    if (!plainText(head).starts_with('{')) {
        return head.starts_with("glTF\1\0\0\0"sv);
    }
    using nlohmann::json;
    const auto onlyVersion = [](int depth, json::parse_event_t event, const json& parsed) {
        return depth <= 2 && (event != json::parse_event_t::key || parsed == (depth == 1 ? "asset" : "version"));
    };
    const json file = json::parse(std::ifstream(path, std::ios::binary), onlyVersion, false);
    const json::json_pointer version("/asset/version");
    return file.contains(version) && (file[version] == 1 || file[version].dump().starts_with("\"1"));
}

} // namespace twofold::importers
