#pragma once

#include <cstdio>
#include <string>

namespace twofold::command {

/// Has a Windows console read what is printed as UTF-8, until the program exits.
void writeUtf8ToConsole();

[[nodiscard]] bool isTerminal(std::FILE* stream);

/// Stops Windows from changing the line ends in a stream.
void makeBinary(std::FILE* stream);

/// One line of ASCII on standard error that is written over as work goes on. It shows only on a terminal.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void show(const std::string& text);
    /// Call it before anything else is printed.
    void clear();

private:
    bool isWatched_ = isTerminal(stderr);
    std::string shown_;
};

/// Asks a question of yes or no, if both standard input and standard error are a terminal. Otherwise it says yes.
[[nodiscard]] bool confirm(const std::string& question);

} // namespace twofold::command
