#pragma once

#include <twofold/gl/context.hpp>

#include <cstdint>
#include <type_traits>

namespace twofold::gl {

/// A WebGL 2 context, which is current and has its functions loaded once it is made.
class WebGlContext {
public:
    enum class Canvas : std::uint8_t { Page, Hidden };

    /// Throws Error if the browser gives none.
    explicit WebGlContext(Canvas canvas);
    ~WebGlContext();
    WebGlContext(const WebGlContext&) = delete;
    WebGlContext& operator=(const WebGlContext&) = delete;

    void makeCurrent() const;
    /// A `Loader`.
    [[nodiscard]] static std::invoke_result_t<Loader, const char*> load(const char* name);

private:
    int handle_;
};

/// Loads WEBGL_multi_draw in the place of EXT_multi_draw_arrays, and returns whether the current context has it.
[[nodiscard]] bool loadWebGlMultiDraw();

} // namespace twofold::gl
