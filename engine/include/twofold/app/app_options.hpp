#pragma once

#include <glm/glm.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace twofold {

/// A command-line flag of the program's own, which `--help` lists beside `App`'s.
struct ProgramFlag {
    /// Two dashes and a word, such as `--level`.
    std::string name;
    /// The variable that `App`'s constructor sets if the flag is given. A `bool` becomes true, or false by `=false`.
    std::variant<bool*, int*, float*, double*, std::string*, std::filesystem::path*> variable;
    std::string help{};
};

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
    std::vector<ProgramFlag> flags{};
    /// How often the function given to `App::onFixedStep` is called.
    int stepsPerSecond = 60;
    /// The most that `Frame::delta` can be, in seconds, so that nothing jumps after a stall.
    std::optional<double> maxDelta{};
    /// Opens no window and draws nothing, except the last frame if there is a `screenshot`. It needs `frames`.
    bool skipDrawing = false;
    /// A file of input to play: see `App::playInput`.
    std::filesystem::path inputScript{};
    /// The share of a gamepad stick's or trigger's travel that counts as being at rest.
    float deadZone = 0.2F;
    /// Sleeps until there is input or a call of `App::requestFrame`. That time is left out of `Frame::delta`.
    bool restWhenIdle = false;
    /// Uses OpenGL ES 3.0 even where there is OpenGL 3.3. The environment variable TWOFOLD_GLES=1 does the same.
    bool openGlEs = false;
};

} // namespace twofold
