#include <twofold/math/glm.hpp>

#include <cstdio>
#include <cstdlib>

namespace twofold::detail {
namespace {

void stopUnless(bool isSame, const char* setting) {
    if (!isSame) {
        std::fprintf(
            stderr,
            "GLM is configured in two ways: one part of this program has %s, and another does not. Put that on "
            "your own `glm` target, and define it before adding Twofold with add_subdirectory or FetchContent, "
            "so that both are compiled alike.\n",
            setting);
        std::abort();
    }
}

} // namespace

bool requireSameGlm(std::size_t offsetOfW, bool hasSwizzleOperators) noexcept {
    stopUnless(offsetOfW == offsetof(glm::quat, w), "GLM_FORCE_QUAT_DATA_WXYZ");
    stopUnless(hasSwizzleOperators == (GLM_CONFIG_SWIZZLE == GLM_SWIZZLE_OPERATOR),
               "GLM_FORCE_SWIZZLE with GLM_FORCE_INTRINSICS");
    return true;
}

} // namespace twofold::detail
