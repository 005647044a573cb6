#pragma once

#include <twofold/gl/state_scope.hpp>

#include <optional>

namespace twofold::gl {

/// A stretch in which this thread calls OpenGL only through the wrappers, and in one context, so that they may skip
/// redundant calls. It assumes nothing about the state that it finds, and ends with the same framebuffer bound for
/// drawing. Scopes may nest, and the outermost decides what else is preserved.
class FrameScope {
public:
    /// With `preserveState`, it saves and restores all that a `StateScope` does.
    explicit FrameScope(bool preserveState);
    ~FrameScope();
    FrameScope(const FrameScope&) = delete;
    FrameScope& operator=(const FrameScope&) = delete;

    /// Binds the framebuffer that was bound for drawing when the scope began.
    void bindOuterFramebuffers() const;

private:
    bool isOutermost_;
    std::optional<StateScope> saved_;
    unsigned framebuffer_ = 0;
};

} // namespace twofold::gl
