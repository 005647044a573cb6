#include <twofold/math/glm.hpp>

#include <cstdio>
#include <cstdlib>

namespace twofold::detail {

bool requireSameQuaternions(std::size_t offsetOfW) noexcept {
    if (offsetOfW != offsetof(glm::quat, w)) {
        std::fputs(
            "GLM is configured in two ways: a quaternion starts with w in one part of this program and with x in "
            "another. Put GLM_FORCE_QUAT_DATA_WXYZ on your own `glm` target, and define that before adding "
            "Twofold with add_subdirectory or FetchContent, so that both are compiled alike.\n",
            stderr);
        std::abort();
    }
    return true;
}

} // namespace twofold::detail
