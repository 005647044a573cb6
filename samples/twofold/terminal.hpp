#pragma once

#include <string>

namespace twofold::command {

/// A share as a percentage, without needless digits.
[[nodiscard]] std::string percent(double share);

/// Has a Windows console read what is printed as UTF-8, until the program exits.
void writeUtf8ToConsole();

/// Whether someone is watching standard error.
[[nodiscard]] bool isInteractive();

} // namespace twofold::command
