#pragma once

#include "app/events.hpp"
#include "app/fonts/system_fonts.hpp"
#include "app/gui/font_fallback.hpp"
#include "app/gui/theme.hpp"
#include "app/window/window.hpp"

#include <span>

namespace twofold {

/// Dear ImGui's context and backends, for as long as it lives. It needs a current OpenGL context.
class Gui {
public:
    /// `window` is null when drawing off screen. It must outlive this.
    explicit Gui(const Window* window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// Shows ImGui the events and opens its frame. Returns the devices that its widgets are using.
    [[nodiscard]] InputCapture beginFrame(std::span<const Event> events, const Extent& extent, float delta);
    /// Keeps a frame that took `seconds` from parting the two clicks of a double click. Call it before `beginFrame`.
    void allowForSlowFrame(float seconds);
    /// Whether a field takes the keyboard in the next frame, in which it would miss what is typed.
    [[nodiscard]] bool isMovingFocus() const;
    /// Whether a text field has the keyboard.
    [[nodiscard]] bool isTyping() const;
    /// Whether the next frame may look different even without new events.
    [[nodiscard]] bool isAnimating() const;
    /// Whether the last frame lacked glyphs that are now being added.
    [[nodiscard]] bool isAddingGlyphs() const { return fallback_.isPending(); }
    /// Ends the frame without drawing it.
    void endFrame();
    /// Ends the frame and draws it into the framebuffer that is bound.
    void draw();
    [[nodiscard]] SystemFonts& systemFonts() { return systemFonts_; }

private:
    void forwardTyping(std::span<const Event> events) const;

    const Window* window_;
    /// All of the input, whoever it is for.
    Input input_;
    Theme theme_;
    SystemFonts systemFonts_;
    FontFallback fallback_;
    bool frameOpen_ = false;
};

} // namespace twofold
