#include "app/gui/font_fallback.hpp"

#include "app/imgui_version.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

namespace twofold {
namespace {

/// Those below are control characters or in every font, and the next one up stands for bad text.
constexpr int firstFallback = 0x100;
constexpr int lastFallback = 0xFFFC;

/// Null if the program has cleared the atlas.
ImFont* defaultImGuiFont() {
    const ImGuiIO& io = ImGui::GetIO();
    return io.Fonts->Fonts.empty() ? nullptr : io.FontDefault != nullptr ? io.FontDefault : io.Fonts->Fonts[0];
}

/// ImGui sizes a font by its line height, which for Chinese is far more than its em. This evens that out.
float mergedScale(const FontFace& face) {
    constexpr float usualLineHeight = 1.17F;
    return face.lineHeight() / usualLineHeight;
}

/// The atlas's source that reads `face` into `font`. It is added if there is none.
ImFontConfig& mergedSource(ImFont* font, const FontFace& face) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.FontData = const_cast<std::byte*>(face.file().data());
    config.FontDataSize = static_cast<int>(face.file().size());
    config.FontNo = static_cast<decltype(config.FontNo)>(face.index());
    config.MergeMode = true;
    config.DstFont = font;
    for (ImFontConfig& source : imgui::fontSources(atlas)) {
        if (source.DstFont == font && source.FontData == config.FontData) {
            return source;
        }
#if IMGUI_VERSION_NUM < 19200
        if (source.DstFont == font && !source.MergeMode) {
            config.SizePixels = source.SizePixels * mergedScale(face);
            config.OversampleH = 2;
        }
#endif
    }
#if IMGUI_VERSION_NUM >= 19200
    config.FontDataOwnedByAtlas = false;
    ImFontAtlasFontDiscardBakes(&atlas, font, 0);
#endif
#if IMGUI_VERSION_NUM >= 19260
    config.ExtraSizeScale = mergedScale(face);
#endif
    atlas.AddFont(&config);
    // An older ImGui would have copied data that it did not own, which for these fonts is tens of megabytes.
    imgui::fontSources(atlas).back().FontDataOwnedByAtlas = false;
    return imgui::fontSources(atlas).back();
}

} // namespace

void FontFallback::addGlyphs(SystemFonts& fonts) {
    if (ImFont* font = defaultImGuiFont(); std::exchange(font_, font) != font) {
        tried_.clear();
        wanted_.clear();
    }
    for (const ImWchar character : std::exchange(wanted_, {})) {
        tried_.insert(character);
        if (const std::shared_ptr<FontFace> face = fonts.find(character)) {
            merge(*face, character);
        }
    }
}

#if IMGUI_VERSION_NUM >= 19200

// This ImGui rasterises glyphs as it needs them, and marks those that no source has.

void FontFallback::merge(const FontFace& face, ImWchar /*character*/) {
    mergedSource(font_, face);
}

void FontFallback::prepare() {}

void FontFallback::findMissing() {
    constexpr ImU16 notFound = 0xFFFE;
    auto& sizes = ImGui::GetIO().Fonts->Builder->BakedPool;
    for (int i = 0; font_ != nullptr && i < sizes.Size; ++i) {
        const ImVector<ImU16>& lookup = sizes[i].IndexLookup;
        for (int code = firstFallback; code < std::min(lookup.Size, lastFallback + 1); ++code) {
            const auto character = static_cast<ImWchar>(code);
            if (lookup[code] == notFound && !tried_.contains(character) && !font_->IsGlyphInFont(character)) {
                wanted_.insert(character);
            }
        }
    }
    pending_ = !wanted_.empty();
}

#else

// This ImGui does not say which characters it lacks. So once its placeholder has been drawn, each of them gets a
// *probe*: a glyph whose texture coordinates hold its code, which then shows in the vertices.

namespace {

constexpr float probeMark = -77777;

} // namespace

void FontFallback::merge(const FontFace& face, ImWchar character) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    std::vector<ImWchar>& ranges = ranges_.try_emplace(&face, 1, ImWchar{0}).first->second;
    ranges.insert(ranges.end() - 1, 2, character);
    mergedSource(font_, face);
    for (ImFontConfig& source : imgui::fontSources(atlas)) {
        if (source.FontData == face.file().data()) {
            source.GlyphRanges = ranges.data();
        }
    }
    atlas.TexReady = false;
}

void FontFallback::prepare() {
    // Building the atlas removes the probes.
    if (!probing_ || font_ == nullptr || font_->FallbackGlyph == nullptr || font_->Glyphs.back().V0 == probeMark) {
        return;
    }
    const auto placeholder = font_->FallbackGlyph - font_->Glyphs.Data;
    ImFontGlyph probe = *font_->FallbackGlyph;
    probe.V0 = probe.V1 = probeMark;
    font_->GrowIndex(lastFallback + 1);
    for (int code = 0; code <= lastFallback; ++code) {
        const auto character = static_cast<ImWchar>(code);
        const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
        if (font_->FindGlyphNoFallback(character) != nullptr) {
            continue;
        }
        font_->IndexAdvanceX[code] = font_->FallbackAdvanceX;
        if (code >= firstFallback && !isSurrogate && !tried_.contains(character)) {
            probe.U0 = probe.U1 = static_cast<float>(code);
            font_->IndexLookup[code] = static_cast<ImWchar>(font_->Glyphs.Size);
            font_->Glyphs.push_back(probe);
        }
    }
    font_->FallbackGlyph = font_->Glyphs.Data + placeholder;
}

void FontFallback::findMissing() {
    pending_ = false;
    if (font_ == nullptr || font_->FallbackGlyph == nullptr) {
        return;
    }
    const ImVec2 placeholder(font_->FallbackGlyph->U0, font_->FallbackGlyph->V0);
    const bool mayRebuild = !imgui::hasCustomRectangles(*ImGui::GetIO().Fonts);
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int list = 0; list < data.CmdListsCount; ++list) {
        for (ImDrawVert& vertex : data.CmdLists[list]->VtxBuffer) {
            if (vertex.uv.y == probeMark) {
                vertex.col = 0;
                if (mayRebuild) {
                    wanted_.insert(static_cast<ImWchar>(vertex.uv.x));
                    pending_ = true;
                }
            } else if (vertex.uv.x == placeholder.x && vertex.uv.y == placeholder.y && !probing_ && mayRebuild) {
                probing_ = pending_ = true;
            }
        }
    }
}

#endif

} // namespace twofold
