#pragma once

#include <functional>
#include <string_view>

namespace twofold::gl {

/// After a call that allocates: throws Error if the driver ran out of memory for `what`. Any other error that OpenGL
/// has recorded is kept for `checkErrors`.
void requireMemory(std::string_view what);

/// Makes the calls, and drops the errors that they raise. Earlier errors are kept for `checkErrors`.
void ignoreErrorsOf(const std::function<void()>& calls);

} // namespace twofold::gl
