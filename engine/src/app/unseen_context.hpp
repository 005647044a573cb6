#pragma once

#include <twofold/gl/context.hpp>

#include <memory>

namespace twofold::detail {

/// A context with nothing on the screen: one way to have a `HeadlessContext`.
class UnseenContext {
public:
    UnseenContext() = default;
    virtual ~UnseenContext() = default;
    UnseenContext(const UnseenContext&) = delete;
    UnseenContext& operator=(const UnseenContext&) = delete;

    virtual void makeCurrent() const = 0;
    [[nodiscard]] virtual gl::Loader loader() const = 0;
};

/// Needs no display. Null if no driver offers one, or in a build without EGL.
[[nodiscard]] std::unique_ptr<UnseenContext> makeEglContext(bool openGlEs);
/// Null if there is no display. Throws Error if its driver offers no such context.
[[nodiscard]] std::unique_ptr<UnseenContext> makeHiddenWindow(bool openGlEs = false);

} // namespace twofold::detail
