#pragma once

#include "io/json/json.hpp"

#include <fmt/format.h>

namespace twofold::io {

/// Appends JSON to its text, as whole values or a member at a time.
class JsonPrinter {
public:
    /// `Compact` and `Indented` keep the order of keys. `Sorted` is compact, and the same for equal values.
    enum class Style : std::uint8_t { Compact, Indented, Sorted };

    explicit JsonPrinter(Style style = Style::Compact) : style_(style) {}

    void print(const Json& json, std::size_t depth = 0);
    /// An array, with the fewest digits that read back as the same numbers.
    void print(std::span<const double> numbers);
    /// Starts a member of an object, which is opened if the text is empty.
    void printKey(Json::Key key);
    void put(std::string_view piece) { piece.copy(extend(piece.size()), piece.size()); }
    [[nodiscard]] std::string_view view() const { return {text.data(), text.size()}; }

    fmt::memory_buffer text;

private:
    /// Returns where the new characters start.
    char* extend(std::size_t count) {
        text.resize(text.size() + count);
        return text.end() - count;
    }
    template <class Number> void printNumber(Number number);
    /// `isPlain` promises that it needs no escapes.
    void printString(std::string_view string, bool isPlain = false);
    void printContainer(const Json& json, std::size_t depth);

    Style style_;
};

} // namespace twofold::io
