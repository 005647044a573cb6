#include "importers/format.hpp"

#include "base/files.hpp"
#include "importers/common/words.hpp"
#include "io/json/json.hpp"

#include <fmt/format.h>

#include <fstream>

namespace twofold::importers {
namespace {

using namespace std::string_view_literals;

/// Empty unless it is a regular file: opening a pipe would wait.
std::string headOf(const std::filesystem::path& path, std::optional<std::string_view> content) {
    constexpr std::size_t length = 4096;
    if (content) {
        return std::string(content->substr(0, length));
    }
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) {
        return {};
    }
    std::string head(length, '\0');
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

/// Throws Error with what the file is and what to do, if it `matches` one of those formats.
template <class Matches> void refuseIf(const Matches& matches) {
    if (const auto found = std::ranges::find_if(unsupportedFormats, matches); found != unsupportedFormats.end()) {
        throw Error(fmt::format("is {}, which Twofold does not read; {}", found->name, found->cure));
    }
}

} // namespace

std::string openingWords(std::string_view content) {
    std::string head(content.substr(0, 4096));
    std::erase_if(head, [](char letter) { return letter == 0 || static_cast<unsigned char>(letter) > 127; });
    return lowerCase(head.erase(0, head.find_first_not_of(" \t\r\n")));
}

std::uint64_t binaryStlSize(std::string_view head) {
    return stlHeaderSize + (std::uint64_t{50} * fromBytes<std::uint32_t>(head.substr(stlHeaderSize - 4)));
}

std::optional<Format> foreignFormatOf(const std::filesystem::path& path, std::optional<std::string_view> content) {
    const std::string head = headOf(path, content);
    if (head.empty() || head.starts_with("glTF")) {
        return std::nullopt;
    }
    const std::uintmax_t size = content ? content->size() : std::filesystem::file_size(path);
    if (head.size() >= stlHeaderSize && binaryStlSize(head) == size) {
        return Format::Stl;
    }
    const std::string text = openingWords(head);
    if (text.starts_with('{')) {
        return std::nullopt;
    }
    const std::string ending = lowerCase(toUtf8(path.extension()));
    if (ending != ".stl") { // A binary STL's header is free text, which may start like any signature.
        // A 3DS file is one chunk: two letters, and then its length.
        const bool is3ds = head.starts_with("MM") && fromBytes<std::uint32_t>(head.substr(2)) == size;
        refuseIf([&](const UnsupportedFormat& format) {
            return format.endings == ".3ds " ? is3ds : !format.signature.empty() && head.starts_with(format.signature);
        });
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
    refuseIf([&](const UnsupportedFormat& format) {
        return !ending.empty() && format.endings.find(ending + ' ') != std::string_view::npos;
    });
    return std::nullopt;
}

bool isGltf1(const std::filesystem::path& path, std::optional<std::string_view> content) {
    const std::string head = headOf(path, content);
    if (!openingWords(head).starts_with('{')) {
        return head.starts_with("glTF\1\0\0\0"sv);
    }
    try {
        const Bytes file = content ? Bytes() : readFile(path);
        std::pmr::monotonic_buffer_resource memory;
        const io::Json version = io::parseJson(content.value_or(asText(file)), memory).root.get("asset").get("version");
        return version.number() == 1 || version.text().starts_with('1');
    } catch (const Error&) {
        return false;
    }
}

} // namespace twofold::importers
