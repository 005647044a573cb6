#pragma once

#include <memory>

namespace twofold {

namespace detail {
class UnseenContext;
} // namespace detail

/// An OpenGL 3.3 core context that shows no window: on a GPU if there is one, else in software. Through EGL it needs no
/// display. Where EGL gives none, as on Windows and macOS, it is a hidden window's: make and destroy that on the main
/// thread. It has no framebuffer of its own: draw into a `RenderTarget`, or use `Renderer::renderToImage()`.
class HeadlessContext {
public:
    /// Makes it current on this thread and loads OpenGL's functions. Throws Error if no driver gives one.
    HeadlessContext();
    /// If it is still current, the headless context that was current before it becomes so again.
    ~HeadlessContext();
    HeadlessContext(HeadlessContext&& other) noexcept;
    HeadlessContext& operator=(HeadlessContext&& other) noexcept;
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    /// Needed only after another context has been made current.
    void makeCurrent() const;

private:
    std::unique_ptr<detail::UnseenContext> context_;
};

} // namespace twofold
