#include "io/json/json_printer.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

// NOLINTBEGIN(misc-no-recursion): see maxJsonDepth
namespace twofold::io {
namespace {

/// Whether indented text gives each child a line. A node, an accessor or a list of numbers fits on one.
bool holdsObjects(const Json& json) {
    return std::ranges::any_of(json.children(), [](const Json& child) {
        return child.kind() == Json::Kind::Object || child.kind() == Json::Kind::Raw || holdsObjects(child);
    });
}

/// A quick test that most objects fail.
bool mayRepeatKeys(const Json& object) {
    std::uint64_t seen = 0;
    for (std::size_t i = 0; i < object.children().size(); i += 2) {
        const std::string_view key = object.children()[i].text();
        const std::size_t hash = key.empty() ? 0 : key.size() + static_cast<unsigned char>(key.back());
        const std::uint64_t bit = std::uint64_t{1} << (hash % 64);
        if ((std::exchange(seen, seen | bit) & bit) != 0) {
            return true;
        }
    }
    return false;
}

} // namespace

template <class Number> inline void JsonPrinter::printNumber(Number number) {
    constexpr std::size_t longest = 32;
    text.reserve(text.size() + longest);
    char* end = text.end();
    if constexpr (std::floating_point<Number>) {
        const double size = std::abs(number);
        const bool isModest = size == 0 || (size >= 1e-4 && size < 1e15);
        end = std::to_chars(end, end + longest, number,
                            isModest ? std::chars_format::fixed : std::chars_format::scientific)
                  .ptr;
    } else {
        end = std::to_chars(end, end + longest, number).ptr;
    }
    text.resize(static_cast<std::size_t>(end - text.data()));
}

void JsonPrinter::print(const Json& json, std::size_t depth) {
    switch (json.kind_) {
    case Json::Kind::Null:
        return put("null");
    case Json::Kind::Boolean:
        return put(json.flag() ? "true" : "false");
    case Json::Kind::Signed:
        return printNumber(json.value_.signedNumber);
    case Json::Kind::Unsigned:
        return printNumber(json.value_.unsignedNumber);
    case Json::Kind::Float:
        return printNumber(static_cast<float>(json.value_.real) + 0.0F); // which turns -0 into 0
    case Json::Kind::Double:
        printNumber(json.value_.real);
        // Some readers tell 1 from 1.0, as Blender does in `extras`. From 1e15 on there is an exponent.
        if (std::abs(json.value_.real) < 1e15 && json.value_.real == std::trunc(json.value_.real)) {
            put(".0");
        }
        return;
    case Json::Kind::Raw:
        return put({json.value_.letters, json.length_});
    case Json::Kind::String:
        return printString(json.text());
    default:
        return printContainer(json, depth);
    }
}

void JsonPrinter::print(std::span<const double> numbers) {
    for (const double& number : numbers) {
        text.push_back(&number == numbers.data() ? '[' : ',');
        printNumber(number + 0.0); // which turns -0 into 0
    }
    text.push_back(']');
}

void JsonPrinter::printKey(Json::Key key) {
    text.push_back(text.size() == 0 ? '{' : ',');
    printString(key.text, key.isLiteral);
    text.push_back(':');
}

void JsonPrinter::printString(std::string_view string, bool isPlain) {
    if (isPlain || std::ranges::all_of(string, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        char* out = extend(string.size() + 2);
        out[0] = out[string.size() + 1] = '"';
        string.copy(out + 1, string.size());
        return;
    }
    constexpr std::string_view special = "\"\\\b\f\n\r\t";
    constexpr std::string_view escapes = R"("\bfnrt)";
    text.push_back('"');
    for (const char letter : validUtf8(string)) {
        if (const std::size_t escape = special.find(letter); escape != std::string_view::npos) {
            put(std::string{'\\', escapes[escape]});
        } else if (static_cast<unsigned char>(letter) < ' ') {
            put(fmt::format("\\u{:04x}", int{letter}));
        } else {
            text.push_back(letter);
        }
    }
    text.push_back('"');
}

void JsonPrinter::printContainer(const Json& json, std::size_t depth) {
    const bool isObject = json.kind_ == Json::Kind::Object;
    const bool checksKeys = isObject && mayRepeatKeys(json);
    const bool breaksLines = style_ == Style::Indented && holdsObjects(json);
    const auto breakLine = [&](std::size_t tabs) {
        if (breaksLines) {
            put('\n' + std::string(tabs, '\t'));
        }
    };
    const std::vector<std::size_t> order =
        isObject && style_ == Style::Sorted ? json.sortedKeys() : std::vector<std::size_t>();
    text.push_back(isObject ? '{' : '[');
    for (std::size_t i = 0, count = json.size(), printed = 0; i < count; ++i) {
        const Json* child = &json.value_.children[!isObject ? i : (order.empty() ? 2 * i : order[i]) + 1];
        if (checksKeys && json.find(child[-1].text()) != child) {
            continue; // its key comes again
        }
        if (printed++ > 0) {
            text.push_back(',');
        }
        breakLine(depth + 1);
        if (isObject) {
            printString(child[-1].text());
            breaksLines ? put(": ") : put(":");
        }
        print(*child, depth + 1);
    }
    breakLine(depth);
    text.push_back(isObject ? '}' : ']');
}

std::string Json::dump() const {
    JsonPrinter printer(JsonPrinter::Style::Sorted);
    printer.print(*this);
    return std::string(printer.view());
}

} // namespace twofold::io
// NOLINTEND(misc-no-recursion)
