#include "app/overlay/glyph_atlas.hpp"

#include <algorithm>
#include <cmath>

namespace twofold {
namespace {

/// `bitmap`, grown by `radius` pixels in every direction.
GlyphBitmap dilated(const GlyphBitmap& bitmap, float radius) {
    const BasicImage<std::uint8_t>& source = bitmap.coverage;
    const int reach = static_cast<int>(std::ceil(radius));
    GlyphBitmap grown{BasicImage<std::uint8_t>::filled(source.size + 2 * reach, 0), bitmap.offset - reach};
    const auto isSolid = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < source.size.x && y < source.size.y && source.at(x, y) == 255;
    };
    for (int y = 0; y < source.size.y; ++y) {
        for (int x = 0; x < source.size.x; ++x) {
            if (source.at(x, y) == 0) {
                continue;
            }
            // Only pixels at the edge have to spread. Their coverage tells where in them the edge lies.
            const bool isInner = isSolid(x - 1, y) && isSolid(x + 1, y) && isSolid(x, y - 1) && isSolid(x, y + 1);
            const int spread = isInner ? 0 : reach;
            const float extent = radius + static_cast<float>(source.at(x, y)) / 255;
            for (int dy = -spread; dy <= spread; ++dy) {
                for (int dx = -spread; dx <= spread; ++dx) {
                    const float covered = extent - std::sqrt(static_cast<float>(dx * dx + dy * dy));
                    std::uint8_t& pixel = grown.coverage.at(x + dx + reach, y + dy + reach);
                    pixel =
                        std::max(pixel, static_cast<std::uint8_t>(std::lround(255 * std::clamp(covered, 0.0F, 1.0F))));
                }
            }
        }
    }
    return grown;
}

} // namespace

void GlyphAtlas::beginFrame() {
    constexpr std::size_t allowance = std::size_t{4} << 20U;
    if (pixelsOfOneFrame_ == 0) {
        pixelsOfOneFrame_ = pixels_;
    }
    if (pixels_ > pixelsOfOneFrame_ + allowance) {
        *this = {};
    }
}

const GlyphAtlas::Entry& GlyphAtlas::get(const Request& request) {
    auto found = entries_.find(request);
    if (found == entries_.end()) {
        const GlyphBitmap bitmap = request.face->rasterize(request.glyph, request.pixelsPerEm);
        const float radius = static_cast<float>(request.outlineQuarters) / 4;
        const Entry entry =
            bitmap.coverage.pixels.empty() ? Entry{} : add(radius > 0 ? dilated(bitmap, radius) : bitmap);
        found = entries_.emplace(request, entry).first;
    }
    return found->second;
}

GlyphAtlas::Entry GlyphAtlas::add(const GlyphBitmap& bitmap) {
    constexpr int pageSide = 512;
    const glm::ivec2 size = bitmap.coverage.size;
    const glm::ivec2 padded = size + 2;
    const auto findRoom = [&](Page& page) {
        if (page.pen.x + padded.x > page.image.size.x) {
            page.pen = {0, page.rowEnd};
        }
        return glm::all(glm::lessThanEqual(page.pen + padded, page.image.size));
    };
    if (pages_.empty() || !findRoom(pages_.back())) {
        const glm::ivec2 sides = glm::max(padded, pageSide);
        pages_.push_back({Image::filled(sides, {255, 255, 255, 0}), gl::Texture(gl::TextureFormat::Rgba8, sides)});
        pixels_ += pages_.back().image.pixels.size();
    }
    Page& page = pages_.back();
    const glm::ivec2 first = page.pen + 1;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            page.image.at(first.x + x, first.y + y).a = bitmap.coverage.at(x, y);
        }
    }
    page.pen.x += padded.x;
    page.rowEnd = std::max(page.rowEnd, page.pen.y + padded.y);
    page.changed = true;
    const glm::vec2 sides(page.image.size);
    return {page.texture.name(), bitmap.offset, size, glm::vec2(first) / sides, glm::vec2(first + size) / sides};
}

void GlyphAtlas::upload() {
    for (Page& page : pages_) {
        if (std::exchange(page.changed, false)) {
            page.texture.setPixels(page.image.pixels);
        }
    }
}

} // namespace twofold
