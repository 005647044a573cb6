#include "terminal.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <iostream>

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

bool confirm(const std::string& question) {
    if (!isInteractive() || isatty(0) == 0) {
        return true;
    }
    fmt::print(stderr, "twofold: {} [y/N] ", question);
    std::string answer;
    if (!std::getline(std::cin, answer)) {
        std::fputc('\n', stderr);
    }
    std::erase(answer, ' ');
    answer = lowerCase(answer);
    return answer == "y" || answer == "yes";
}

} // namespace twofold::command
