#pragma once

#include <memory>

namespace twofold {

namespace detail {
class UnseenContext;
} // namespace detail

/// An OpenGL 3.3 core context with no visible window. It runs on a GPU if there is one, and otherwise in software. It
/// has no framebuffer of its own, so draw into a `RenderTarget` or use `Renderer::renderToImage()`.
///
/// With EGL it needs no display. Where EGL is not available, as on Windows and macOS, it uses a hidden window, and must
/// then be made and destroyed on the main thread.
class HeadlessContext {
public:
    /// Makes a context, makes it current on this thread and loads OpenGL's functions. Throws Error if no driver can.
    HeadlessContext();
    /// If this context is still current, the headless context that was current before it becomes current again.
    ~HeadlessContext();
    HeadlessContext(HeadlessContext&& other) noexcept;
    HeadlessContext& operator=(HeadlessContext&& other) noexcept;
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    /// You need this only after another context has been made current.
    void makeCurrent() const;

private:
    std::unique_ptr<detail::UnseenContext> context_;
};

} // namespace twofold
