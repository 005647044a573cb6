#pragma once

// The earlier path of this header.

#include <twofold/base/error.hpp>
