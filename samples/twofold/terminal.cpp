#include "terminal.hpp"

#include <fmt/core.h>

#include <cstdlib>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace twofold::command {

std::string percent(double share) {
    return share >= 0.1 ? fmt::format("{:.0f}%", 100 * share) : fmt::format("{:.2g}%", 100 * share);
}

void writeUtf8ToConsole() {
#ifdef _WIN32
    // The setting is the console's, and would outlast the program.
    static const UINT before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(before); });
#endif
}

bool isInteractive() {
    return isatty(2) != 0;
}

} // namespace twofold::command
