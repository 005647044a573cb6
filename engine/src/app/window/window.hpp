#pragma once

// `Window` is one of two classes with the same calls.

#ifdef TWOFOLD_WEB
#include "app/web/window.hpp"
#else
#include "app/desktop/window.hpp"
#endif
