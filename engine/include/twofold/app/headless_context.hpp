#pragma once

#include <memory>

namespace twofold {

/// An OpenGL 3.3 core context that needs no window and no display: on a GPU if there is one, else in software.
/// It has no framebuffer of its own: draw into a `RenderTarget`, or use `Renderer::renderToImage()`.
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
    class Egl;
    std::unique_ptr<Egl> egl_;
};

} // namespace twofold
