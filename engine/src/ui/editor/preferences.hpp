#pragma once

#include "ui/editor/layout.hpp"

#include <filesystem>
#include <vector>

namespace twofold::ui {

/// What the editor remembers from one run to the next. Nothing depends on it, so failing to read or write is no error.
struct Preferences {
    /// The latest first.
    std::vector<std::filesystem::path> recentFiles{};
    bool showCamera = false;
    bool showRendering = false;
    bool showStatistics = false;
    /// Even if the scene has no clips.
    bool showTimeline = false;
    PanelSizes sizes{};

    /// In the user's configuration folder; empty if there is none.
    [[nodiscard]] static std::filesystem::path usualFile();
    [[nodiscard]] static Preferences read(const std::filesystem::path& file);
    /// Returns whether it could.
    bool write(const std::filesystem::path& file) const; // NOLINT(modernize-use-nodiscard): it may be ignored

    void remember(const std::filesystem::path& file);

    bool operator==(const Preferences&) const = default;
};

} // namespace twofold::ui
