#include "terminal.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <iostream>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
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

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void makeBinary([[maybe_unused]] std::FILE* stream) {
#ifdef _WIN32
    _setmode(_fileno(stream), _O_BINARY);
#endif
}

void ProgressLine::show(const std::string& text) {
    if (isWatched_ && text != shown_) {
        std::fprintf(stderr, "\r%-*s", static_cast<int>(shown_.size()), text.c_str());
        shown_ = text;
    }
}

void ProgressLine::clear() {
    if (!shown_.empty()) {
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(shown_.size()), "");
        shown_.clear();
    }
}

bool confirm(const std::string& question) {
    if (!isTerminal(stderr) || !isTerminal(stdin)) {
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
