#pragma once

#include "app/command_line.hpp"
#include "app/gui.hpp"
#include "app/gui/shader_error_overlay.hpp"
#include "app/loop/background_loads.hpp"
#include "app/loop/callback.hpp"
#include "app/loop/fixed_steps.hpp"
#include "app/loop/frame_requests.hpp"
#include "app/loop/input_script.hpp"
#include "app/overlay/overlay_painter.hpp"
#include "app/stopwatch.hpp"
#include "app/window/gamepads.hpp"
#include "app/window/window.hpp"

#include <twofold/app/app.hpp>
#include <twofold/app/headless_context.hpp>
#include <twofold/render/render_target.hpp>

namespace twofold {

/// The parts of an app, and the steps of its loop.
struct App::State {
    /// ImGui needs two frames to size a window, and a third for what depends on that.
    static constexpr int framesToSettle = 3;

    /// What stands in for a window.
    struct OffScreen {
        explicit OffScreen(const AppOptions& options)
            : context({.openGlEs = options.openGlEs}), target(options.size), extent{options.size, options.size} {}

        HeadlessContext context;
        RenderTarget target;
        Extent extent;
    };

    /// One call of `App::run`.
    struct Run {
        const std::function<void(const Frame&)>& update;
        Stopwatch clock{};
        std::int64_t frames = 0;
        /// Whether events were left over from the frame before.
        bool hasBacklog = false;
        bool finished = false;
        /// The seconds of rest before this frame.
        double rested = 0;
        /// There while the app rests.
        std::optional<Stopwatch> resting{};
        Stopwatch sinceDrawn{};
        /// How many frames it has, if that is set.
        std::optional<std::int64_t> length{};
    };

    explicit State(CommandLine line);

    [[nodiscard]] const Extent& extent() const { return window ? window->extent() : offScreen->extent; }

    /// One sleep or one frame, so that a browser can call it.
    void runTurn(Run& run);
    void runFrame(Run& run);
    /// Returns the frame's `delta`, before it is rounded.
    double advanceTime(double elapsed);
    void readInput(bool hasBacklog, float rested);
    /// The program's part of a frame.
    void update(const Run& run, double delta);
    /// Keeps the view inside the window and gives the camera its shape. Returns it in pixels.
    Viewport fitView();
    [[nodiscard]] bool shouldDraw(const Run& run) const;
    void bindFramebuffer() const;
    void drawScene();
    void drawOverScene();
    /// Forgets what was to be shown in this frame only.
    void skipFrame();
    /// New glyphs show a frame later, and may change the size of a panel.
    void settleGlyphs(Run& run);
    [[nodiscard]] bool isLastFrame(const Run& run) const;
    void finishRun() const;
    [[nodiscard]] bool isIdle() const;
    /// Sleeps once, unless something calls for a frame. Returns whether it slept.
    bool rest(Run& run);
    void requestFrame(double seconds);

    /// Whether a screenshot may take more frames, until its panels have all their glyphs.
    bool awaitsGlyphs;
    AppOptions options;
    std::vector<std::string> arguments;
    InputScript script;
    EventQueue events;
    std::vector<Event> frameEvents;
    Gamepads gamepads{options.deadZone};
    // One of these two holds the context, which must outlive the members below.
    std::unique_ptr<Window> window;
    std::unique_ptr<OffScreen> offScreen;
    Gui gui;
    Renderer renderer;
    std::size_t warningsPrinted = 0;
    ShaderErrorOverlay shaderErrors;
    Overlay overlay;
    OverlayPainter overlayPainter{gui.systemFonts()};

    Scene scene;
    Camera camera;
    CameraControls controls;
    Frame frame;
    FrameTimes times;
    std::optional<Area> view;
    bool cursorCaptured = false;
    std::optional<int> exitStatus;

    Callback<const Frame&> fixedStep;
    Callback<const Frame&> afterScene;
    Callback<Input&> editInput;
    FixedSteps steps{options.stepsPerSecond};
    FrameRequests requests{framesToSettle};
    /// Last, since its threads use the members above until they end.
    BackgroundLoads loads{[this] { requestFrame(0); }};
};

} // namespace twofold
