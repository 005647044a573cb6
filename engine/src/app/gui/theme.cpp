#include "app/gui/theme.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <initializer_list>
#include <span>

namespace twofold {
namespace {

constexpr std::array systemFonts{
#ifdef TWOFOLD_WEB
    "/twofold/font.ttf", // cmake/WebFont.cmake embeds it.
#endif
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",   // Debian, Ubuntu
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", // Fedora
    "/usr/share/fonts/TTF/DejaVuSans.ttf",               // Arch
    "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
    "/System/Library/Fonts/Supplemental/Arial.ttf",
    "C:/Windows/Fonts/segoeui.ttf",
};

/// First and last of each: Latin with its accents, Greek and Cyrillic; the T of Vᵀ; more Latin; punctuation; arrows
/// and mathematics; the replacement character.
constexpr std::array<ImWchar, 13> glyphRanges{0x0020, 0x052F, 0x1D40, 0x1D40, 0x1E00, 0x1EFF, 0x2010,
                                              0x20BF, 0x2190, 0x22FF, 0xFFFD, 0xFFFD, 0};

void loadFont() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.OversampleH = 2;
    for (const char* path : systemFonts) {
        if (atlas.Fonts.empty() && std::ifstream(path).good()) {
            atlas.AddFontFromFileTTF(path, 15, &config, glyphRanges.data());
        }
    }
    if (atlas.Fonts.empty()) {
        atlas.AddFontDefault();
    }
}

void setColors(ImGuiStyle& style) {
    const auto paint = [&](ImU32 rgb, float alpha, std::initializer_list<ImGuiCol> parts) {
        const auto channel = [&](unsigned shift) { return static_cast<float>((rgb >> shift) & 0xFFU) / 255; };
        for (const ImGuiCol part : parts) {
            style.Colors[part] = {channel(16), channel(8), channel(0), alpha};
        }
    };
    ImGui::StyleColorsDark(&style);
    paint(0xE3E6EC, 1, {ImGuiCol_Text});
    paint(0x8B93A3, 1, {ImGuiCol_TextDisabled});
    paint(0x181A20, 0.96F, {ImGuiCol_WindowBg});
    paint(0x1D2027, 1, {ImGuiCol_PopupBg});
    paint(0x000000, 0.5F, {ImGuiCol_ModalWindowDimBg});
    paint(0x000000, 0, {ImGuiCol_ScrollbarBg, ImGuiCol_ResizeGrip});
    paint(0x23262F, 1, {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_MenuBarBg});
    paint(0x2A2E39, 1, {ImGuiCol_FrameBg, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableHeaderBg});
    paint(0x39404F, 1, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered});
    paint(0x2F5597, 1, {ImGuiCol_Button, ImGuiCol_Header});
    paint(0x3D6CC0, 1, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab});
    paint(0x6EA0F5, 1, {ImGuiCol_ButtonActive, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark, ImGuiCol_PlotLines});
}

bool isSameStyle(const ImGuiStyle& a, const ImGuiStyle& b) {
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

} // namespace

void Theme::apply() {
    ImGuiStyle& style = ImGui::GetStyle();
    setColors(style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, 4};
    style.ItemSpacing = {8, 5};
    style.CellPadding = {3, 2};
    style.ScrollbarSize = 12;
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    loadFont();
}

void Theme::followScale(float scale, float pixelsPerUnit) {
    if (scale != applied_.scale) {
        scaleStyle(scale);
    }
    fonts_.prepare(scale, pixelsPerUnit);
}

void Theme::scaleStyle(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    if (!isSameStyle(style, applied_.style)) {
        edited_ = {style, applied_.scale};
    }
    style = edited_.style;
    style.ScaleAllSizes(scale / edited_.scale);
    FontScale::setInStyle(style, scale);
    applied_ = {style, scale};
}

} // namespace twofold
