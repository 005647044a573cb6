#pragma once

#include <span>
#include <string>
#include <string_view>

namespace twofold::command {

/// A name from a file, with the characters that would steer a terminal spelt out.
[[nodiscard]] std::string shown(std::string_view text);

/// A share as a percentage, without needless digits.
[[nodiscard]] std::string percent(double share);

void printWarnings(std::span<const std::string> warnings);

/// Whether someone is watching standard error.
[[nodiscard]] bool isInteractive();

} // namespace twofold::command
