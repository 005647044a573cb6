#pragma once

#include <string_view>

namespace twofold::gl {

/// After a call that allocates: throws Error if the driver ran out of memory for `what`. Any other error that OpenGL
/// has recorded is kept for `checkErrors`.
void requireMemory(std::string_view what);

} // namespace twofold::gl
