#include "app/fonts/system_fonts.hpp"

#include "app/imgui_version.hpp"

#ifdef TWOFOLD_HAS_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

#include <algorithm>

namespace twofold {
namespace {

/// Null if the file cannot be read, in which case the next font may serve.
std::shared_ptr<FontFace> tryFontFile(const char* path, int index, char32_t character) {
    try {
        auto face = std::make_shared<FontFace>(readFile(pathFromUtf8(path)), index);
        // ImGui reads only these two kinds of outline.
        const bool suitsImGui = std::ranges::any_of(checkedFontTables(face->file(), index), [](std::string_view tag) {
            return tag == "glyf" || tag == "CFF ";
        });
        return suitsImGui && face->glyphOf(character) != FontFace::missingGlyph ? face : nullptr;
    } catch (const std::runtime_error&) {
        return nullptr;
    }
}

} // namespace

#ifdef TWOFOLD_HAS_FONTCONFIG

/// The system's fonts, with the best sans-serif for the user's language first.
struct SystemFonts::Catalog {
    Catalog() {
        const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
            FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
        if (config && wanted) {
            FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
            FcDefaultSubstitute(wanted.get());
            FcResult result{};
            fonts.reset(FcFontSort(config.get(), wanted.get(), FcFalse, nullptr, &result));
        }
    }

    [[nodiscard]] std::shared_ptr<FontFace> load(char32_t character) const {
        for (int i = 0; fonts && i < fonts->nfont; ++i) {
            const FcPattern* font = fonts->fonts[i];
            FcCharSet* characters = nullptr;
            FcChar8* path = nullptr;
            FcBool color = FcFalse;
            int index = 0;
            FcPatternGetBool(font, FC_COLOR, 0, &color);
            FcPatternGetInteger(font, FC_INDEX, 0, &index);
            if (color == FcFalse && FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
                FcCharSetHasChar(characters, character) == FcTrue &&
                FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch) {
                // The upper bits choose an instance of a variable font.
                if (auto face = tryFontFile(reinterpret_cast<const char*>(path), index & 0xFFFF, character)) {
                    return face;
                }
            }
        }
        return nullptr;
    }

    std::unique_ptr<FcConfig, void (*)(FcConfig*)> config{FcInitLoadConfigAndFonts(), FcConfigDestroy};
    std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts{nullptr, FcFontSetDestroy};
};

#else

/// The fonts for Chinese, Japanese and Korean that come with Windows and macOS.
struct SystemFonts::Catalog {
    [[nodiscard]] std::shared_ptr<FontFace> load(char32_t character) {
        for (auto path = untried.begin(); path != untried.end(); ++path) {
            if (auto face = tryFontFile(*path, 0, character)) {
                untried.erase(path);
                return face;
            }
        }
        return nullptr;
    }

    std::vector<const char*> untried{"C:/Windows/Fonts/msyh.ttc", "C:/Windows/Fonts/malgun.ttf",
                                     "/System/Library/Fonts/Supplemental/Arial Unicode.ttf"};
};

#endif

std::shared_ptr<FontFace> SystemFonts::find(char32_t character) {
    for (const std::shared_ptr<FontFace>& face : loaded_) {
        if (face->glyphOf(character) != FontFace::missingGlyph) {
            return face;
        }
    }
    if (missing_.contains(character)) {
        return nullptr;
    }
    if (!catalog_) {
        catalog_ = std::make_shared<Catalog>();
    }
    if (std::shared_ptr<FontFace> face = catalog_->load(character)) {
        return loaded_.emplace_back(std::move(face));
    }
    missing_.insert(character);
    return nullptr;
}

const std::shared_ptr<FontFace>& SystemFonts::panelFont() {
    if (!panelFont_) {
        const ImVector<ImFontConfig>& sources = imgui::fontSources(*ImGui::GetIO().Fonts);
        if (sources.empty()) {
            throw Error("ImGui's font atlas has lost its input data; give the text a font of its own");
        }
        const auto* data = static_cast<const std::byte*>(sources[0].FontData);
        panelFont_ = std::make_shared<FontFace>(Bytes(data, data + sources[0].FontDataSize), sources[0].FontNo);
    }
    return panelFont_;
}

} // namespace twofold
