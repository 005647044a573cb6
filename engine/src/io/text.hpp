#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace twofold::io {

/// `text` fit for a one-line message: control characters are spelt out, and a long one is cut short.
[[nodiscard]] std::string printable(std::string_view text);
/// With commas between the thousands, whatever the locale.
[[nodiscard]] std::string grouped(std::uint64_t number);
/// Changes only the letters of ASCII, whatever the locale.
[[nodiscard]] std::string lowerCase(std::string text);

[[nodiscard]] std::string toUtf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path pathFromUtf8(std::string_view text);

/// A message that starts with the file that it is about.
[[nodiscard]] std::string aboutFile(const std::filesystem::path& path, std::string_view message);

} // namespace twofold::io
