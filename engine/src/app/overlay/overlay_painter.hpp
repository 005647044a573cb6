#pragma once

#include "app/fonts/system_fonts.hpp"
#include "app/overlay/glyph_atlas.hpp"
#include "app/window/window.hpp"

#include <twofold/app/frame.hpp>
#include <twofold/app/overlay.hpp>
#include <twofold/scene/camera.hpp>

#include <map>
#include <memory>

namespace twofold {

/// Draws an `Overlay` through ImGui's background list, with textures of its own, which any ImGui draws alike.
class OverlayPainter {
public:
    explicit OverlayPainter(SystemFonts& fonts) : fonts_(&fonts) {}

    /// Call it during an ImGui frame. It clears `overlay`.
    void paint(Overlay& overlay, const Camera& camera, const Area& view, const Extent& extent);

private:
    struct Canvas;
    struct PlacedGlyph;
    struct UploadedImage {
        std::uint64_t revision;
        gl::Texture texture;
    };

    /// Places the glyphs, in ems from the point `pivot` of the text's box.
    std::vector<PlacedGlyph> layOut(std::string_view text, const Font& font, const glm::vec2& pivot);
    void paintItem(const Overlay::Text& text, const Canvas& canvas);
    void paintItem(const Overlay::Picture& picture, const Canvas& canvas);
    unsigned textureOf(const std::shared_ptr<const Texture>& texture);

    SystemFonts* fonts_;
    GlyphAtlas glyphs_;
    std::map<std::weak_ptr<const Texture>, UploadedImage, std::owner_less<>> images_;
    /// The last frame's items, whose textures must last until ImGui has drawn them.
    Overlay painted_;
};

} // namespace twofold
