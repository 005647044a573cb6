#pragma once

#include "base/progress.hpp"

namespace twofold::importers {

/// Call it in each turn of a long loop. In a browser, it now and then lets the page draw; elsewhere it is nothing.
inline void yieldNowAndThen() {
#ifdef TWOFOLD_WEB
    static unsigned turns = 0;
    if (++turns % 1024 == 0) {
        web::yieldIfDue();
    }
#endif
}

} // namespace twofold::importers
