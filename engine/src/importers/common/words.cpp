#include "importers/common/words.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <limits>
#include <string>

namespace twofold::importers {
namespace {

/// Returns how many letters the number takes, or 0.
std::size_t parseDouble(std::string_view text, double& value) {
#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
    // It has no from_chars for doubles. The copy leaves out the spaces, plus sign and hexadecimal that strtod also
    // takes.
    const std::string number(
        text.substr(0, text.starts_with('+') ? 0 : text.find_first_not_of("0123456789+-.eEinfatyINFATY")));
    char* end = nullptr;
    value = std::strtod(number.c_str(), &end);
    return static_cast<std::size_t>(end - number.c_str());
#else
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    const std::string_view number = text.substr(0, static_cast<std::size_t>(end - text.data()));
    if (failure == std::errc::result_out_of_range) {
        const bool tiny = number.find('-', 1) != std::string_view::npos;
        value = tiny ? 0 : std::numeric_limits<double>::infinity();
    }
    return number.size();
#endif
}

} // namespace

std::string_view takeLine(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n' && text[end] != '\r') {
        ++end;
    }
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : (text.empty() ? 0 : 1));
    return line;
}

std::optional<double> takeNumberWord(std::string_view& rest, std::string_view text) {
    const std::string_view word = takeWord(rest);
    const std::optional<double> number = numberOf(word);
    if (!number && !word.empty()) {
        std::size_t line = 1;
        for (takeLine(text); !text.empty() && text.data() <= word.data(); takeLine(text)) {
            ++line;
        }
        throw Error(fmt::format("line {}: \"{}\" is not a number", grouped(line), printable(word)));
    }
    return number;
}

std::optional<double> takeNumber(std::string_view& word) {
    std::string_view text = word.substr(word.starts_with('+') ? 1 : 0);
    double value = 0;
    std::size_t length = parseDouble(text, value);
    if (length < text.size() && text[length] == ',') {
        std::string withPoint(text.substr(0, length + 64));
        withPoint[length] = '.';
        length = parseDouble(withPoint, value);
    }
    if (length == 0) {
        return std::nullopt;
    }
    if (length < text.size() && text.substr(length - 1).starts_with(".#")) { // 1.#QNAN and 1.#INF, from old Windows
        word = {};
        return std::numeric_limits<double>::quiet_NaN();
    }
    word = text.substr(length);
    return value;
}

std::optional<double> numberOf(std::string_view word) {
    const std::optional<double> number = takeNumber(word);
    return word.empty() || word == "," ? number : std::nullopt;
}

void makePlainUtf8(std::string& content) {
    if (std::optional<std::string> converted = fromUtf16(content)) {
        content = std::move(*converted);
    }
    content.erase(0, content.size() - withoutByteOrderMark(content).size());
}

} // namespace twofold::importers
