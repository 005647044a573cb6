#pragma once

#include "base/files.hpp"

#include <twofold/scene/image.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace twofold {

/// How much of each pixel a glyph covers.
struct GlyphBitmap {
    BasicImage<std::uint8_t> coverage{};
    /// From the pen on the baseline to the top left, with +y down.
    glm::ivec2 offset{0};
};

/// One font of a file, read by FreeType or, in a build without that, by stb_truetype. Measures are in ems.
class FontFace {
public:
    /// The glyph that a font draws for a character that it lacks.
    static constexpr unsigned missingGlyph = 0;

    /// Throws Error unless `file` holds a font of outlines. `index` picks from a collection.
    explicit FontFace(Bytes file, int index = 0);
    ~FontFace();
    FontFace(const FontFace&) = delete;
    FontFace& operator=(const FontFace&) = delete;

    [[nodiscard]] ByteView file() const { return file_; }
    [[nodiscard]] int index() const { return index_; }
    /// From the top of a line to its baseline, and to its bottom.
    [[nodiscard]] float ascent() const { return ascent_; }
    [[nodiscard]] float lineHeight() const { return lineHeight_; }

    [[nodiscard]] unsigned glyphOf(char32_t character) const;
    [[nodiscard]] float advance(unsigned glyph) const;
    [[nodiscard]] float kerning(unsigned left, unsigned right) const;
    /// A glyph that is damaged comes out empty.
    [[nodiscard]] GlyphBitmap rasterize(unsigned glyph, int pixelsPerEm) const;

private:
    struct Reader;

    /// Whether a bitmap of this size could be a letter.
    static bool isPlausible(const glm::ivec2& size, int pixelsPerEm) {
        return size.x > 0 && size.y > 0 && size.x <= 4 * pixelsPerEm + 2 && size.y <= 4 * pixelsPerEm + 2;
    }

    Bytes file_;
    int index_;
    std::unique_ptr<Reader> reader_;
    float emsPerUnit_ = 0;
    float ascent_ = 0;
    float lineHeight_ = 0;
};

/// The tags of a font's tables. Throws Error unless `file` is TrueType or OpenType, and holds the whole of each.
std::vector<std::string_view> checkedFontTables(ByteView file, int index);

} // namespace twofold
