#include "terminal.hpp"

#include <fmt/core.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace twofold::command {

std::string shown(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        // The second range of control characters is 0xC2, then 0x80 to 0x9F, in UTF-8.
        if (byte == 0xC2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0) {
            result += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[++i]));
        } else if (byte < 0x20 || byte == 0x7F) {
            result += fmt::format("\\u{:04x}", byte);
        } else {
            result += text[i];
        }
    }
    return result;
}

std::string percent(double share) {
    return share >= 0.1 ? fmt::format("{:.0f}%", 100 * share) : fmt::format("{:.2g}%", 100 * share);
}

void printWarnings(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
}

bool isInteractive() {
    return isatty(2) != 0;
}

} // namespace twofold::command
