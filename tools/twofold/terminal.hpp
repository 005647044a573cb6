#pragma once

#include <string>

namespace twofold::command {

/// Has a Windows console read what is printed as UTF-8, until the program exits.
void writeUtf8ToConsole();

/// Whether someone is watching standard error.
[[nodiscard]] bool isInteractive();

/// Asks a question of yes or no, if both standard input and standard error are a terminal. Otherwise it says yes.
[[nodiscard]] bool confirm(const std::string& question);

} // namespace twofold::command
