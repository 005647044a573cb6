#pragma once

#include "app/fonts/font_face.hpp"

#include <twofold/gl/texture.hpp>

#include <compare>
#include <map>
#include <memory>
#include <vector>

namespace twofold {

/// Textures of the glyphs that have been drawn, each rasterised at the size at which it is shown.
class GlyphAtlas {
public:
    struct Request {
        std::shared_ptr<FontFace> face;
        unsigned glyph = 0;
        int pixelsPerEm = 0;
        /// How far the glyph is thickened, in quarters of a pixel.
        int outlineQuarters = 0;

        auto operator<=>(const Request&) const = default;
    };

    struct Entry {
        /// 0 for a glyph that shows nothing.
        unsigned texture = 0;
        /// In pixels, from the pen.
        glm::vec2 offset{0};
        glm::vec2 size{0};
        glm::vec2 firstUv{0};
        glm::vec2 endUv{0};
    };

    /// Starts afresh if too much has gathered, as from text whose size is animated.
    void beginFrame();
    [[nodiscard]] const Entry& get(const Request& request);
    /// Call it before drawing with the entries.
    void upload();

private:
    /// It is filled in rows from the top.
    struct Page {
        Image image;
        gl::Texture texture;
        glm::ivec2 pen{0};
        int rowEnd = 0;
        bool changed = false;
    };

    Entry add(const GlyphBitmap& bitmap);

    std::map<Request, Entry> entries_;
    std::vector<Page> pages_;
    /// The pixels of all pages, now and after the first frame since they were last cleared.
    std::size_t pixels_ = 0;
    std::size_t pixelsOfOneFrame_ = 0;
};

} // namespace twofold
