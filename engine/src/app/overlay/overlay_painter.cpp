#include "app/overlay/overlay_painter.hpp"

#include "app/fonts/code_points.hpp"
#include "app/imgui_version.hpp"

#include <twofold/gl/state_scope.hpp>
#include <twofold/math/color.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <cmath>

namespace twofold {
namespace {

/// Where the anchor lies in a rectangle, from (0, 0) at the top left to (1, 1).
glm::vec2 shareOf(Anchor anchor) {
    return glm::vec2(static_cast<int>(anchor) % 3, static_cast<int>(anchor) / 3) / 2.0F;
}

ImU32 packedSrgb(const glm::vec4& linear, float brightness = 1) {
    const glm::vec4 color = toSrgb(glm::clamp(linear, 0.0F, 1.0F)) * glm::vec4(glm::vec3(brightness), 1);
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a});
}

/// Images are filtered in this form, so that the colour of their clear pixels does not show as a fringe.
glm::u8vec4 premultiplied(const glm::u8vec4& color) {
    return {(glm::ivec3(color) * int{color.a} + 127) / 255, color.a};
}

template <GLenum sourceFactor> void setBlending(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {
    glBlendFuncSeparate(sourceFactor, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

ImVec2 toImVec(const glm::vec2& vector) {
    return {vector.x, vector.y};
}

} // namespace

/// Where a frame's items go. All is measured in the framebuffer's pixels, so that it can be aligned with them.
struct OverlayPainter::Canvas {
    ImDrawList& list;
    const Camera& camera;
    Area view;
    glm::vec2 pixelsPerUnit;
    /// The pixels for one of the overlay's.
    float scale;

    [[nodiscard]] glm::vec2 locate(Anchor anchor, const glm::vec2& position) const {
        return view.origin + shareOf(anchor) * view.size + position * scale;
    }

    [[nodiscard]] ImVec2 toUnits(const glm::vec2& pixel) const { return toImVec(pixel / pixelsPerUnit); }

    [[nodiscard]] bool isNear(const glm::vec2& pixel, float margin) const {
        return glm::clamp(pixel, view.origin - margin, view.origin + view.size + margin) == pixel;
    }
};

struct OverlayPainter::PlacedGlyph {
    std::shared_ptr<FontFace> face;
    unsigned glyph;
    glm::vec2 pen;
};

void OverlayPainter::paint(Overlay& overlay, const Camera& camera, const Area& view, const Extent& extent) {
    painted_.clear();
    std::swap(painted_, overlay);
    std::erase_if(images_, [](const auto& image) { return image.first.expired(); });
    if (painted_.items_.empty()) {
        return;
    }
    const glm::vec2 density = extent.pixelsPerUnit();
    const Canvas canvas{*ImGui::GetBackgroundDrawList(),
                        camera,
                        {view.origin * density, view.size * density},
                        density,
                        extent.contentScale};
    glyphs_.beginFrame();
    canvas.list.PushClipRect(toImVec(view.origin), toImVec(view.origin + view.size));
    for (const auto& item : painted_.items_) {
        std::visit([&](const auto& which) { paintItem(which, canvas); }, item);
    }
    canvas.list.PopClipRect();
    glyphs_.upload();
}

std::vector<OverlayPainter::PlacedGlyph> OverlayPainter::layOut(std::string_view text, const Font& font,
                                                                const glm::vec2& pivot) {
    const std::shared_ptr<FontFace>& own = font.face_ ? font.face_ : fonts_->panelFont();
    std::vector<PlacedGlyph> placed;
    std::size_t lineStart = 0;
    glm::vec2 pen(0, own->ascent());
    for (const char32_t character : codePoints(text) + U'\n') {
        if (character == '\n') {
            for (; lineStart < placed.size(); ++lineStart) {
                placed[lineStart].pen.x -= pivot.x * pen.x;
            }
            pen = {0, pen.y + own->lineHeight()};
        } else if (character == '\t') {
            pen.x = 2 * std::floor(pen.x / 2 + 1);
        } else if (character >= ' ') {
            const auto other = own->glyphOf(character) == FontFace::missingGlyph ? fonts_->find(character) : nullptr;
            const std::shared_ptr<FontFace>& face = other ? other : own;
            const unsigned glyph = face->glyphOf(character);
            if (lineStart < placed.size() && placed.back().face == face) {
                pen.x += face->kerning(placed.back().glyph, glyph);
            }
            placed.push_back({face, glyph, pen});
            pen.x += face->advance(glyph);
        }
    }
    for (PlacedGlyph& glyph : placed) {
        glyph.pen.y -= pivot.y * (pen.y - own->ascent());
    }
    return placed;
}

void OverlayPainter::paintItem(const Overlay::Text& text, const Canvas& canvas) {
    const TextStyle& style = text.style;
    const auto* point = std::get_if<glm::vec3>(&text.place);
    const std::optional<glm::vec2> projected =
        point != nullptr ? canvas.camera.worldToScreen(*point, canvas.view.size) : std::nullopt;
    const float size = std::min(style.size * canvas.scale, 1e5F);
    if ((point != nullptr && !projected) || size < 0.5F) {
        return;
    }
    const glm::vec2 origin = glm::round(projected ? canvas.view.origin + *projected
                                                  : canvas.locate(style.anchor, std::get<glm::vec2>(text.place)));
    const Anchor pivot = style.pivot.value_or(projected ? Anchor::Bottom : style.anchor);
    const std::vector<PlacedGlyph> placed = layOut(text.text, style.font, shareOf(pivot));

    // Beyond this, glyphs are magnified.
    constexpr float largestRaster = 512;
    const auto pixelsPerEm = static_cast<int>(std::lround(std::min(size, largestRaster)));
    const float zoom = std::max(size / largestRaster, 1.0F);
    const auto drawGlyphs = [&](const glm::vec2& shift, float outline, const glm::vec4& color) {
        const auto quarters = static_cast<int>(std::lround(4 * std::clamp(outline, 0.0F, 32.0F) * canvas.scale / zoom));
        const ImU32 packed = packedSrgb(color);
        for (const PlacedGlyph& glyph : placed) {
            const glm::vec2 pen = origin + glm::round(shift * canvas.scale) + glm::round(glyph.pen * size);
            if (!canvas.isNear(pen, 2 * size + outline * canvas.scale)) {
                continue;
            }
            if (const auto& entry = glyphs_.get({glyph.face, glyph.glyph, pixelsPerEm, quarters}); entry.texture != 0) {
                canvas.list.AddImage(imgui::textureId(entry.texture), canvas.toUnits(pen + entry.offset * zoom),
                                     canvas.toUnits(pen + (entry.offset + entry.size) * zoom), toImVec(entry.firstUv),
                                     toImVec(entry.endUv), packed);
            }
        }
    };
    const glm::vec4 behind = style.outlineColor * glm::vec4(1, 1, 1, style.color.a);
    if (style.shadow != glm::vec2(0)) {
        drawGlyphs(style.shadow, style.outline, behind);
    }
    if (style.outline > 0) {
        drawGlyphs(glm::vec2(0), style.outline, behind);
    }
    drawGlyphs(glm::vec2(0), 0, style.color);
}

void OverlayPainter::paintItem(const Overlay::Picture& picture, const Canvas& canvas) {
    const ImageStyle& style = picture.style;
    const glm::vec2 ownSize = picture.texture ? glm::vec2(picture.texture->image().size) : glm::vec2(0);
    const glm::vec2 size = style.size.value_or(ownSize) * canvas.scale;
    const glm::vec2 first =
        glm::round(canvas.locate(style.anchor, picture.position) - shareOf(style.pivot.value_or(style.anchor)) * size);
    if (picture.texture) {
        const ImU32 tint = packedSrgb(style.color, std::clamp(style.color.a, 0.0F, 1.0F));
        canvas.list.AddCallback(setBlending<GL_ONE>, nullptr);
        canvas.list.AddImage(imgui::textureId(textureOf(picture.texture)), canvas.toUnits(first),
                             canvas.toUnits(first + size), {0, 0}, {1, 1}, tint);
        canvas.list.AddCallback(setBlending<GL_SRC_ALPHA>, nullptr);
    } else {
        canvas.list.AddRectFilled(canvas.toUnits(first), canvas.toUnits(first + size), packedSrgb(style.color));
    }
}

unsigned OverlayPainter::textureOf(const std::shared_ptr<const Texture>& texture) {
    auto found = images_.find(texture);
    if (found == images_.end() || found->second.revision != texture->revision()) {
        const gl::StateScope scope;
        gl::Texture copy(gl::TextureFormat::Rgba8, texture->image().size);
        Image image = texture->image();
        std::ranges::transform(image.pixels, image.pixels.begin(), premultiplied);
        copy.setPixels(image.pixels);
        copy.generateMipmaps();
        // ImGui draws with the texture's own settings, and not through one of our samplers.
        glBindTexture(GL_TEXTURE_2D, copy.name());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        found = images_.insert_or_assign(texture, UploadedImage{texture->revision(), std::move(copy)}).first;
    }
    return found->second.texture.name();
}

} // namespace twofold
