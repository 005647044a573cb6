#include "app/gui/font_scale.hpp"

#include "app/imgui_version.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace twofold {

#if IMGUI_VERSION_NUM >= 19200

void FontScale::setInStyle(ImGuiStyle& style, float scale) {
    style.FontScaleDpi = scale;
    // ImGui would set this in its first frame, which `Theme` would take for an edit by the program.
    const ImGuiIO& io = ImGui::GetIO();
    if (style.FontSizeBase == 0 && !io.Fonts->Fonts.empty()) {
        style.FontSizeBase = (io.FontDefault != nullptr ? io.FontDefault : io.Fonts->Fonts.front())->LegacySize;
    }
}

void FontScale::prepare(float /*scale*/, float /*pixelsPerUnit*/) {}

#else

namespace {

using imgui::fontSources;

float pixelHeight(const ImFontConfig& source, float density) {
    return density == 1 ? source.SizePixels : std::max(std::round(source.SizePixels * density), 1.0F);
}

bool isBuiltAt(ImFontAtlas& atlas, float density) {
    return atlas.IsBuilt() && std::ranges::all_of(fontSources(atlas), [&](const ImFontConfig& source) {
               return source.MergeMode || source.DstFont->FontSize == pixelHeight(source, density);
           });
}

/// Rasterises each font at `density` times its size. The sources keep the sizes that they were added with.
void buildAt(ImFontAtlas& atlas, float density) {
    const ImVector<ImFontConfig> unscaled = fontSources(atlas);
    for (ImFontConfig& source : fontSources(atlas)) {
        source.SizePixels = pixelHeight(source, density);
        source.GlyphOffset = {source.GlyphOffset.x * density, source.GlyphOffset.y * density};
        source.GlyphMinAdvanceX *= density;
        source.GlyphMaxAdvanceX *= density;
    }
    atlas.Build();
    std::ranges::copy(unscaled, fontSources(atlas).begin());
}

} // namespace

void FontScale::setInStyle(ImGuiStyle& /*style*/, float /*scale*/) {}

void FontScale::prepare(float scale, float pixelsPerUnit) {
    ImGuiIO& io = ImGui::GetIO();
    ImFontAtlas& atlas = *io.Fonts;
    const float density = imgui::hasCustomRectangles(atlas) ? 1 : scale * pixelsPerUnit;
    if (!isBuiltAt(atlas, density)) {
        buildAt(atlas, density);
    }
    const float magnification = scale / density;
    io.FontGlobalScale *= magnification / std::exchange(magnification_, magnification);

    ImGui_ImplOpenGL3_NewFrame(); // The first call makes the backend's objects, this texture among them.
    // Only the texture is replaced. After `DestroyDeviceObjects`, the backend of 1.86 takes its new vertex buffers to
    // be as large as the old ones, never allocates them, and draws nothing.
    if (atlas.TexID == ImTextureID{}) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
}

#endif

} // namespace twofold
