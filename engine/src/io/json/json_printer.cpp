#include "io/json/json.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

// NOLINTBEGIN(misc-no-recursion): see maxJsonDepth
namespace twofold::io {
namespace {

constexpr std::size_t longestNumber = 32;

/// With the fewest digits that read back as the same number. Returns the end.
template <class Number> char* printNumber(char* out, Number number) {
    if constexpr (std::floating_point<Number>) {
        const double size = std::abs(number);
        const bool isModest = size == 0 || (size >= 1e-4 && size < 1e15);
        return std::to_chars(out, out + longestNumber, number,
                             isModest ? std::chars_format::fixed : std::chars_format::scientific)
            .ptr;
    } else {
        return std::to_chars(out, out + longestNumber, number).ptr;
    }
}

} // namespace

/// It fills a small buffer, which is several times as fast as appending each piece to the string.
class Json::Printer {
public:
    Printer(std::string& text, Style style) : text_(text), style_(style) {}

    void print(const Json& json, std::size_t depth) {
        switch (json.kind_) {
        case Kind::Null:
            return put("null");
        case Kind::Boolean:
            return put(json.flag() ? "true" : "false");
        case Kind::Signed:
            return putNumber(json.value_.signedNumber);
        case Kind::Unsigned:
            return putNumber(json.value_.unsignedNumber);
        case Kind::Float:
            return putNumber(static_cast<float>(json.value_.real) + 0.0F); // which turns -0 into 0
        case Kind::Double:
            putNumber(json.value_.real);
            // Some readers tell 1 from 1.0, as Blender does in `extras`. From 1e15 on there is an exponent.
            if (std::abs(json.value_.real) < 1e15 && json.value_.real == std::trunc(json.value_.real)) {
                put(".0");
            }
            return;
        case Kind::Raw:
            return put({json.value_.letters, json.length_});
        case Kind::String:
            return putString(json.text());
        default:
            return putContainer(json, depth);
        }
    }

    void flush() { text_.append(buffer_.data(), std::exchange(used_, 0)); }

private:
    void put(char letter) {
        if (used_ == buffer_.size()) {
            flush();
        }
        buffer_[used_++] = letter;
    }

    void put(std::string_view piece) {
        if (piece.size() > buffer_.size() - used_) {
            flush();
            text_ += piece;
        } else {
            used_ += piece.copy(buffer_.data() + used_, piece.size());
        }
    }

    template <class Number> void putNumber(Number number) {
        if (buffer_.size() - used_ < longestNumber) {
            flush();
        }
        used_ = static_cast<std::size_t>(printNumber(&buffer_[used_], number) - buffer_.data());
    }

    void putString(std::string_view string) {
        const auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
        put('"');
        const std::size_t room = std::min(string.size(), buffer_.size() - used_);
        char* out = buffer_.data() + used_;
        std::size_t plain = 0;
        for (; plain < room && isPlain(string[plain]); ++plain) {
            out[plain] = string[plain];
        }
        used_ += plain;
        if (const std::string_view rest = string.substr(plain); !rest.empty()) {
            std::ranges::all_of(rest, isPlain) ? put(rest) : putEscaped(rest);
        }
        put('"');
    }

    void putEscaped(std::string_view string) {
        constexpr std::string_view special = "\"\\\b\f\n\r\t";
        constexpr std::string_view escapes = R"("\bfnrt)";
        for (const char letter : validUtf8(string)) {
            if (const std::size_t escape = special.find(letter); escape != std::string_view::npos) {
                put('\\');
                put(escapes[escape]);
            } else if (static_cast<unsigned char>(letter) < ' ') {
                put(fmt::format("\\u{:04x}", int{letter}));
            } else {
                put(letter);
            }
        }
    }

    void putContainer(const Json& json, std::size_t depth) {
        const bool isObject = json.kind_ == Kind::Object;
        const bool breaksLines = style_ == Style::Indented && holdsObjects(json);
        const bool checksKeys = isObject && mayRepeatKeys(json);
        const std::vector<std::size_t> order =
            isObject && style_ == Style::Sorted ? json.sortedKeys() : std::vector<std::size_t>();
        put(isObject ? '{' : '[');
        for (std::size_t i = 0, count = json.size(), printed = 0; i < count; ++i) {
            const Json* child = &json.value_.children[!isObject ? i : (order.empty() ? 2 * i : order[i]) + 1];
            if (checksKeys && json.find(child[-1].text()) != child) {
                continue; // its key comes again
            }
            if (printed++ > 0) {
                put(',');
            }
            if (breaksLines) {
                breakLine(depth + 1);
            }
            if (isObject) {
                putString(child[-1].text());
                breaksLines ? put(": ") : put(':');
            }
            print(*child, depth + 1);
        }
        if (breaksLines) {
            breakLine(depth);
        }
        put(isObject ? '}' : ']');
    }

    void breakLine(std::size_t depth) {
        put('\n');
        for (; depth > 0; --depth) {
            put('\t');
        }
    }

    /// Whether indented text gives each child a line. A node, an accessor or a list of numbers fits on one.
    static bool holdsObjects(const Json& json) {
        return std::ranges::any_of(json.children(), [](const Json& child) {
            return child.kind_ == Kind::Object || (child.kind_ == Kind::Raw && *child.value_.letters == '{') ||
                   holdsObjects(child);
        });
    }

    /// A quick test that most objects fail.
    static bool mayRepeatKeys(const Json& object) {
        std::uint64_t seen = 0;
        for (std::size_t i = 0; i < object.length_; i += 2) {
            const std::string_view key = object.value_.children[i].text();
            const std::uint64_t bit = std::uint64_t{1}
                                      << (key.empty() ? 0 : (key.size() + static_cast<unsigned char>(key.back())) % 64);
            if ((std::exchange(seen, seen | bit) & bit) != 0) {
                return true;
            }
        }
        return false;
    }

    std::string& text_;
    Style style_;
    std::array<char, 1024> buffer_;
    std::size_t used_ = 0;
};

Json Json::rawVector(std::span<const double> numbers) {
    std::array<char, 5 * longestNumber> text{};
    char* end = text.data();
    for (const double number : numbers.first(std::min<std::size_t>(numbers.size(), 4))) {
        *end = ',';
        end = printNumber(end + 1, number + 0.0); // which turns -0 into 0
    }
    text.front() = '[';
    *end++ = ']';
    return {std::string_view(text.data(), end), Kind::Raw};
}

void Json::print(std::string& text, Style style) const {
    Printer printer(text, style);
    printer.print(*this, 0);
    printer.flush();
}

std::string Json::dump() const {
    std::string text;
    print(text, Style::Sorted);
    return text;
}

} // namespace twofold::io
// NOLINTEND(misc-no-recursion)
