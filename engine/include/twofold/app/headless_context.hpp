#pragma once

#include <memory>

namespace twofold {

namespace detail {
class UnseenContext;
} // namespace detail

/// What a `HeadlessContext` is made from.
struct HeadlessOptions {
    /// Uses OpenGL ES 3.0 even where there is OpenGL 3.3. The environment variable TWOFOLD_GLES=1 does the same.
    bool openGlEs = false;
};

/// A context with no visible window: OpenGL 3.3 core, or OpenGL ES 3.0 where the driver has only that. It runs on a GPU
/// if there is one, and otherwise in software. It has no framebuffer of its own, so draw into a `RenderTarget` or use
/// `Renderer::renderToImage()`.
///
/// With EGL it needs no display. Where EGL is not available, as on Windows and macOS, it uses a hidden window, and must
/// then be made and destroyed on the main thread.
class HeadlessContext {
public:
    /// Makes a context, makes it current on this thread and loads OpenGL's functions. Throws Error if no driver can.
    HeadlessContext();
    /// The same, with options.
    explicit HeadlessContext(const HeadlessOptions& options);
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
