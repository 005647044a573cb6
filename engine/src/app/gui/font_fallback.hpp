#pragma once

#include "app/fonts/system_fonts.hpp"

#include <imgui.h>

#include <map>
#include <set>
#include <vector>

namespace twofold {

/// Finds the characters that ImGui has drawn without a glyph, and merges them from the system's fonts into its default
/// font. Until there is such a character, it loads nothing.
class FontFallback {
public:
    /// Call it between frames, before the atlas is built.
    void addGlyphs(SystemFonts& fonts);
    /// Call it between frames, after the atlas is built.
    void prepare();
    /// Call it after `ImGui::Render`, and before drawing.
    void findMissing();
    /// Whether the last frame lacked glyphs that a later one may have.
    [[nodiscard]] bool isPending() const { return pending_; }

private:
    void merge(const FontFace& face, ImWchar character);

    /// The font that the members below are about.
    ImFont* font_ = nullptr;
    std::set<ImWchar> wanted_;
    std::set<ImWchar> tried_;
    /// For each merged font, the first and last of each range of characters, and then 0.
    std::map<const FontFace*, std::vector<ImWchar>> ranges_;
    [[maybe_unused]] bool probing_ = false;
    bool pending_ = false;
};

} // namespace twofold
