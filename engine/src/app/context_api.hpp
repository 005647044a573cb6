#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace twofold::detail {

/// OpenGL 3.3 core, or OpenGL ES 3.0.
enum class ContextApi : std::uint8_t { Desktop, Es };

/// Whether the program, by the option `openGlEs`, or its user has asked for OpenGL ES.
[[nodiscard]] inline bool wantsEs(bool openGlEs) {
    const char* variable = std::getenv("TWOFOLD_GLES");
    return openGlEs || (variable != nullptr && std::string_view(variable) == "1");
}

/// The APIs to ask a driver for, in order.
[[nodiscard]] inline std::vector<ContextApi> apisToTry(bool openGlEs) {
    return wantsEs(openGlEs) ? std::vector{ContextApi::Es} : std::vector{ContextApi::Desktop, ContextApi::Es};
}

} // namespace twofold::detail
