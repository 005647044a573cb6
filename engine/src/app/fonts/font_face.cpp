#include "app/fonts/font_face.hpp"

#include <twofold/app/overlay.hpp>

namespace twofold {

std::vector<std::string_view> checkedFontTables(ByteView file, int index) {
    const auto require = [&](std::uint64_t end) {
        if (end > file.size()) {
            throw Error("the font is cut short or damaged");
        }
    };
    const auto bigEndian = [&](std::uint64_t start, std::size_t bytes) {
        require(start + bytes);
        std::uint64_t value = 0;
        for (const std::byte byte : file.subspan(static_cast<std::size_t>(start), bytes)) {
            value = value << 8U | std::to_integer<std::uint64_t>(byte);
        }
        return value;
    };
    const std::uint64_t start = asText(file).starts_with("ttcf") ? bigEndian(12 + 4 * std::uint64_t(index), 4) : 0;
    require(start);
    const std::string_view tag = asText(file).substr(static_cast<std::size_t>(start), 4);
    if (tag != std::string_view("\0\1\0\0", 4) && tag != "OTTO" && tag != "true") {
        throw Error("this is not a TrueType or OpenType font; use a .ttf, .otf or .ttc file");
    }
    std::vector<std::string_view> tags;
    for (std::uint64_t table = 0; table < bigEndian(start + 4, 2); ++table) {
        const std::uint64_t record = start + 12 + 16 * table;
        require(bigEndian(record + 8, 4) + bigEndian(record + 12, 4));
        tags.push_back(asText(file).substr(static_cast<std::size_t>(record), 4));
    }
    return tags;
}

Font::Font(const std::filesystem::path& file)
    : face_(namingFile(file, [&] { return std::make_shared<FontFace>(readFile(file)); })) {}

} // namespace twofold
