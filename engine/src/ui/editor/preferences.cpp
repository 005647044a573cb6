#include "ui/editor/preferences.hpp"

#include "base/staged_file.hpp"
#include "ui/web/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace twofold::ui {
namespace {

constexpr std::size_t recentFileCount = 10;
/// The first version had no such line. Each skips the keys that it does not know.
constexpr const char* preferencesVersion = "version 2\n";

constexpr std::array<std::pair<std::string_view, float PanelSizes::*>, 5> sizeKeys{{
    {"left-width", &PanelSizes::leftWidth},
    {"right-width", &PanelSizes::rightWidth},
    {"collapse-height", &PanelSizes::collapseHeight},
    {"transform-height", &PanelSizes::transformHeight},
    {"timeline-height", &PanelSizes::timelineHeight},
}};

/// 0, the default, unless `text` is a size.
float readSize(const std::string& text) {
    std::istringstream in(text);
    in.imbue(std::locale::classic());
    float size = 0;
    return in >> size && size > 0 ? size : 0;
}

/// Empty unless it is absolute, as nothing may land in the working directory.
std::filesystem::path folderNamedBy(const char* variable, const char* below) {
    const char* value = std::getenv(variable);
    const std::filesystem::path folder = pathFromUtf8(value != nullptr ? value : "");
    return folder.is_absolute() ? folder / below : std::filesystem::path();
}

} // namespace

std::filesystem::path Preferences::usualFile() {
#if defined(_WIN32)
    const std::filesystem::path usual = folderNamedBy("APPDATA", "");
#elif defined(__APPLE__)
    const std::filesystem::path usual = folderNamedBy("HOME", "Library/Application Support");
#else
    const std::filesystem::path usual = folderNamedBy("HOME", ".config");
#endif
    const std::filesystem::path chosen = folderNamedBy("XDG_CONFIG_HOME", "");
    const std::filesystem::path& folder = chosen.empty() ? usual : chosen;
    return folder.empty() ? folder : folder / "twofold" / "editor.txt";
}

Preferences Preferences::read(const std::filesystem::path& file) {
    Preferences preferences;
    std::ifstream in(file);
    for (std::string key, value; in >> key >> std::quoted(value);) {
        if (key == "recent" && preferences.recentFiles.size() < recentFileCount) {
            preferences.recentFiles.push_back(pathFromUtf8(value));
        } else if (key == "camera") {
            preferences.showCamera = value == "shown";
        } else if (key == "rendering") {
            preferences.showRendering = value == "shown";
        } else if (key == "statistics") {
            preferences.showStatistics = value == "shown";
        } else if (key == "timeline") {
            preferences.showTimeline = value == "shown";
        }
        for (const auto& [name, size] : sizeKeys) {
            if (key == name) {
                preferences.sizes.*size = readSize(value);
            }
        }
    }
    return preferences;
}

bool Preferences::write(const std::filesystem::path& file) const {
    std::ostringstream out;
    out << preferencesVersion;
    out << "camera " << (showCamera ? "shown" : "hidden") << "\nstatistics " << (showStatistics ? "shown" : "hidden");
    out << "\nrendering " << (showRendering ? "shown" : "hidden");
    out << "\ntimeline " << (showTimeline ? "shown" : "hidden");
    for (const auto& [name, size] : sizeKeys) {
        out << fmt::format("\n{} {}", name, sizes.*size);
    }
    for (const std::filesystem::path& recent : recentFiles) {
        out << "\nrecent " << std::quoted(toUtf8(recent));
    }
    const std::string text = out.str() + '\n';
    try {
        std::filesystem::create_directories(file.parent_path());
        StagedFile(file, std::array{std::as_bytes(std::span(text))}).commit();
        if constexpr (isPage) {
            page::storeFolder(file.parent_path());
        }
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

void Preferences::remember(const std::filesystem::path& file) {
    if (isPage) {
        return; // A page cannot open a file again by itself.
    }
    std::erase(recentFiles, file);
    recentFiles.insert(recentFiles.begin(), file);
    recentFiles.resize(std::min(recentFiles.size(), recentFileCount));
}

} // namespace twofold::ui
