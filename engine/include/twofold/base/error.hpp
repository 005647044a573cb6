#pragma once

#include <stdexcept>

namespace twofold {

/// The one exception type. Its message names the file, the place in it, the cause and, where there is one, the cure.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace twofold
