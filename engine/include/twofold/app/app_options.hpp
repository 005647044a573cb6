#pragma once

#include <glm/glm.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace twofold {

/// An app's window, and how long it runs.
struct AppOptions {
    std::string title = "Twofold";
    /// The window's size, before the monitor's scale is applied. With no window, it is the picture's size in pixels.
    glm::ivec2 size{1280, 720};
    bool fullScreen = false;
    bool vsync = true;
    /// Runs this many frames of exactly 1/60 s each, then ends. Such a run needs no display.
    std::optional<int> frames{};
    /// Where to save the last frame as a PNG, panels included. If `frames` is not set, the app runs three frames.
    std::filesystem::path screenshot{};
    /// Opens no window even where there is a display.
    bool headless = false;
};

} // namespace twofold
