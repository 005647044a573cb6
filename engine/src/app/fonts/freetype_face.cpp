#ifdef TWOFOLD_HAS_FREETYPE

#include "app/fonts/font_face.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include <algorithm>

namespace twofold {

/// Each face has a library of its own, which frees it.
struct FontFace::Reader {
    std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library{nullptr, FT_Done_FreeType};
    FT_Face face = nullptr;
};

FontFace::FontFace(Bytes file, int index) : file_(std::move(file)), index_(index), reader_(std::make_unique<Reader>()) {
    checkedFontTables(file_, index);
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw Error("FreeType cannot start");
    }
    reader_->library.reset(library);
    FT_Face& face = reader_->face;
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file_.data()), static_cast<FT_Long>(file_.size()),
                           index, &face) != 0 ||
        !FT_IS_SCALABLE(face) || face->units_per_EM == 0 || face->ascender <= face->descender) {
        throw Error("the font is damaged, or has no outlines");
    }
    emsPerUnit_ = 1.0F / static_cast<float>(face->units_per_EM);
    ascent_ = static_cast<float>(face->ascender) * emsPerUnit_;
    lineHeight_ = static_cast<float>(face->ascender - face->descender) * emsPerUnit_;
}

FontFace::~FontFace() = default;

unsigned FontFace::glyphOf(char32_t character) const {
    return FT_Get_Char_Index(reader_->face, character);
}

float FontFace::advance(unsigned glyph) const {
    FT_Fixed units = 0;
    FT_Get_Advance(reader_->face, glyph, FT_LOAD_NO_SCALE, &units);
    return static_cast<float>(units) * emsPerUnit_;
}

float FontFace::kerning(unsigned left, unsigned right) const {
    FT_Vector units{};
    FT_Get_Kerning(reader_->face, left, right, FT_KERNING_UNSCALED, &units);
    return static_cast<float>(units.x) * emsPerUnit_;
}

GlyphBitmap FontFace::rasterize(unsigned glyph, int pixelsPerEm) const {
    FT_Face face = reader_->face;
    FT_GlyphSlot slot = face->glyph;
    const FT_Bitmap& bitmap = slot->bitmap;
    // Loading measures the bitmap, so one that is absurd is never made.
    if (FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(pixelsPerEm)) != 0 ||
        FT_Load_Glyph(face, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING) != 0 ||
        !isPlausible(glm::ivec2(bitmap.width, bitmap.rows), pixelsPerEm) ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
        return {};
    }
    GlyphBitmap result{BasicImage<std::uint8_t>::filled(glm::ivec2(bitmap.width, bitmap.rows), 0),
                       {slot->bitmap_left, -slot->bitmap_top}};
    for (int y = 0; y < result.coverage.size.y; ++y) {
        std::copy_n(bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch, bitmap.width, &result.coverage.at(0, y));
    }
    return result;
}

} // namespace twofold

#endif
