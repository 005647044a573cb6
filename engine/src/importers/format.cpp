#include "importers/format.hpp"

#include "base/text.hpp"
#include "importers/common/words.hpp"

#include <fmt/format.h>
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

/// Whether a line starts with one of `keywords` and then a blank.
bool hasStatement(std::string_view text, std::initializer_list<std::string_view> keywords) {
    while (!text.empty()) {
        std::string_view line = takeLine(text);
        if (std::ranges::count(keywords, takeWord(line)) > 0 && !line.empty()) {
            return true;
        }
    }
    return false;
}

std::optional<Format> formatOfText(std::string_view text) {
    const auto has = [&](std::string_view words) { return text.find(words) != std::string::npos; };
    if (std::string_view rest = text; takeWord(rest) == "ply") {
        return Format::Ply;
    }
    if (text.starts_with('<') && has("<collada")) {
        return Format::Collada;
    }
    if (text.starts_with("kaydara fbx binary") || text.starts_with("; fbx") ||
        hasStatement(text, {"fbxheaderextension:"})) {
        return Format::Fbx;
    }
    if (text.starts_with("solid") && has("facet")) {
        return Format::Stl;
    }
    return hasStatement(text, {"v", "mtllib"}) ? std::optional(Format::Obj) : std::nullopt;
}

struct UnsupportedFormat {
    std::string_view name;
    /// With a space after each.
    std::string_view endings;
    /// How it starts, where that tells it from all others.
    std::string_view signature{};
    std::string_view cure = "export it as glTF 2.0 (.glb)";
};

constexpr std::array<UnsupportedFormat, 23> unsupportedFormats{{
    {"a Blender file", ".blend .blend1 ", "BLENDER", "in Blender, export it as glTF 2.0 (.glb)"},
    {"a 3D Studio (3DS) file", ".3ds "},
    {"a 3ds Max file", ".max "},
    {"a Maya file", ".ma .mb ", "//Maya ASCII"},
    {"a Cinema 4D file", ".c4d "},
    {"a SketchUp file", ".skp "},
    {"a Rhino file", ".3dm ", "3D Geometry File Format"},
    {"a ZBrush file", ".ztl .zpr "},
    {"a LightWave or Modo file", ".lwo .lws .lxo "},
    {"a USD file", ".usd .usda .usdc .usdz ", "PXR-USDC"},
    {"an Alembic file", ".abc ", "Ogawa"},
    {"a 3MF or AMF file", ".3mf .amf "},
    {"a VRML or X3D file", ".wrl .x3d ", "#VRML"},
    {"a DirectX file", ".x ", "xof 03"},
    {"an OFF file", ".off "},
    {"a STEP or IFC file", ".step .stp .ifc ", "ISO-10303-21"},
    {"an IGES file", ".iges .igs "},
    {"an AutoCAD file", ".dwg .dxf "},
    {"a SolidWorks file", ".sldprt .sldasm "},
    {"a Revit file", ".rvt .rfa "},
    {"a laser scan", ".las .laz .e57 ", "LASF", "export it as PLY or glTF 2.0"},
    {"an archive", ".zip .zae .kmz .7z .rar .gz ", "", "unpack it, and open the model inside"},
    {"the material library of an OBJ", ".mtl ", "", "open the .obj that names it"},
}};

const UnsupportedFormat* unsupportedByContent(std::string_view head, std::uintmax_t size) {
    // A 3DS file is one chunk: two letters, and then its length.
    std::uint32_t length = 0;
    head.copy(reinterpret_cast<char*>(&length), sizeof length, std::min<std::size_t>(head.size(), 2));
    if (head.starts_with("MM") && length == size) {
        return &unsupportedFormats[1];
    }
    const auto found = std::ranges::find_if(unsupportedFormats, [&](const UnsupportedFormat& format) {
        return !format.signature.empty() && head.starts_with(format.signature);
    });
    return found != unsupportedFormats.end() ? &*found : nullptr;
}

} // namespace

std::string openingWords(std::string_view content) {
    std::string head(content.substr(0, 4096));
    std::erase_if(head, [](char letter) { return letter == 0 || static_cast<unsigned char>(letter) > 127; });
    return lowerCase(head.erase(0, head.find_first_not_of(" \t\r\n")));
}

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
    const std::string text = openingWords(head);
    if (text.starts_with('{')) {
        return std::nullopt;
    }
    const std::string ending = lowerCase(toUtf8(path.extension()));
    // A binary STL's header is free text, which may start like any signature.
    if (ending != ".stl" && unsupportedByContent(head, std::filesystem::file_size(path, ignored)) != nullptr) {
        return std::nullopt;
    }
    // Two letters in a binary file can pass for a vertex.
    const bool isText = head.find('\0') == std::string::npos || fromUtf16(head);
    if (const std::optional<Format> format = formatOfText(text); format && (format != Format::Obj || isText)) {
        return format;
    }
    for (const Format format : {Format::Obj, Format::Fbx, Format::Collada, Format::Stl, Format::Ply}) {
        if (namesOf(format).ending == ending) {
            return format;
        }
    }
    return std::nullopt;
}

std::optional<std::string> whyUnsupported(const std::filesystem::path& path) {
    const std::string head = headOf(path);
    if (head.empty() || head.starts_with("glTF") || openingWords(head).starts_with('{')) {
        return std::nullopt;
    }
    std::error_code ignored;
    const UnsupportedFormat* found = unsupportedByContent(head, std::filesystem::file_size(path, ignored));
    const std::string ending = lowerCase(toUtf8(path.extension())) + ' ';
    for (const UnsupportedFormat& format : unsupportedFormats) {
        if (found == nullptr && ending.size() > 1 && format.endings.find(ending) != std::string_view::npos) {
            found = &format;
        }
    }
    if (found == nullptr) {
        return std::nullopt;
    }
    return fmt::format("is {}, which Twofold does not read; {}", found->name, found->cure);
}

bool isGltf1(const std::filesystem::path& path) {
    const std::string head = headOf(path);
    if (!openingWords(head).starts_with('{')) {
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
