#pragma once

// Reports are printed piece by piece, so that a million nodes need no second copy in memory.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <span>

namespace twofold::command {

[[nodiscard]] inline std::string jsonString(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

/// JSON has no infinity, which a size or a distance is when vertices lie beyond a float's range.
[[nodiscard]] inline std::string jsonNumber(double number) {
    return std::isfinite(number) ? fmt::format("{}", number) : "null";
}

[[nodiscard]] inline std::string jsonList(std::span<const std::string> texts) {
    std::string list;
    for (const std::string& text : texts) {
        list += (list.empty() ? "" : ", ") + jsonString(text);
    }
    return '[' + list + ']';
}

} // namespace twofold::command
