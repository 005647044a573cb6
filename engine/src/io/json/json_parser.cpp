#include "io/json/json.hpp"

#include "base/text.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <optional>

namespace twofold::io {
namespace {

void checkNesting(std::string_view text) {
    std::size_t depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '"') {
            inString = !inString;
        } else if (inString) {
            i += letter == '\\' ? 1 : 0;
        } else if ((letter == '{' || letter == '[') && ++depth > maxJsonDepth) {
            throw Error(fmt::format("the JSON at byte {} nests deeper than the limit of {}", i, maxJsonDepth));
        } else if ((letter == '}' || letter == ']') && depth > 0) {
            --depth;
        }
    }
}

/// JavaScript reads and writes an escape for half of a UTF-16 pair, as in a name that was cut short. UTF-8 has none.
void replaceLoneSurrogates(std::string& text) {
    const auto halfAt = [&](std::size_t at) {
        unsigned code = 0;
        if (at + 6 <= text.size() && text.compare(at, 2, "\\u") == 0) {
            std::from_chars(&text[at + 2], &text[at + 6], code, 16);
        }
        return code & 0xFC00U;
    };
    for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        if (halfAt(at) == 0xD800 && halfAt(at + 6) == 0xDC00) {
            at += 6;
        } else if (halfAt(at) == 0xD800 || halfAt(at) == 0xDC00) {
            text.replace(at + 2, 4, "FFFD");
        }
    }
}

/// simdjson cannot say where a text goes wrong, and refuses some that exporters write, such as 1e20 spelt out in
/// digits. The slower parser names the fault, or else writes the text again in a form that simdjson takes.
std::string rewritten(std::string text) {
    checkNesting(text);
    replaceLoneSurrogates(text);
    try {
        return nlohmann::json::parse(text).dump();
    } catch (const nlohmann::json::exception& error) {
        std::string_view cause = error.what(); // with the library's name in front, and the file's raw bytes behind
        cause.remove_prefix(cause.find("] ") + 2);
        throw Error("is not valid JSON: " + printable(cause.substr(0, cause.find("; last read"))));
    }
}

/// simdjson reserves 14 times the size of a text, so the long data URIs that may be nearly all of it bypass it.
class Payloads {
public:
    /// `text` with each long payload replaced by a zero and its number; nothing if it has none.
    std::optional<std::string> cutFrom(std::string_view text) {
        constexpr std::string_view mark = ";base64,";
        constexpr std::string_view zero = "\\u0000";
        constexpr std::size_t shortest = 65536;
        const auto isPlain = [](char letter) { return letter > '"' && letter <= 'z' && letter != '\\'; };
        std::string rest;
        std::size_t copied = 0;
        for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at)) {
            const std::size_t start = at + mark.size();
            const std::string_view tail = text.substr(start);
            const std::string_view payload(tail.begin(), std::ranges::find_if_not(tail, isPlain));
            at = start + payload.size();
            if (payload.size() >= shortest && text.substr(at).starts_with('"')) {
                rest.append(text, copied, start - copied).append(zero).append(std::to_string(cut_.size()));
                cut_.push_back(payload);
                copied = at;
            }
        }
        if (cut_.empty() || text.find(zero) != std::string_view::npos) {
            cut_.clear();
            return std::nullopt;
        }
        return rest.append(text, copied);
    }

    /// A parsed string as it was, in two parts.
    [[nodiscard]] std::pair<std::string_view, std::string_view> restore(std::string_view text) const {
        const std::size_t zero = cut_.empty() ? std::string_view::npos : text.find('\0');
        if (zero == std::string_view::npos) {
            return {text, {}};
        }
        std::size_t number = 0;
        std::from_chars(text.data() + zero + 1, text.data() + text.size(), number);
        return {text.substr(0, zero), cut_[number]};
    }

private:
    std::vector<std::string_view> cut_;
};

/// simdjson's own count stops at 24 bits.
template <class Container> std::size_t lengthOf(Container container) {
    std::size_t length = container.size();
    if (length >= 0xFFFFFF) {
        length = 0;
        for ([[maybe_unused]] const auto child : container) {
            ++length;
        }
    }
    return length;
}

/// Copies simdjson's tape, which must be walked to reach an element and reserves many times the text's size. Its
/// On-Demand parser needs no tape, but is slower, and version 3.0 of it misreads numbers of more than 19 digits.
class TapeCopier {
public:
    TapeCopier(std::pmr::monotonic_buffer_resource& memory, const Payloads& payloads)
        : memory_(memory), payloads_(payloads) {}

    // NOLINTBEGIN(misc-no-recursion): see maxJsonDepth
    Json read(simdjson::dom::element source) {
        using Type = simdjson::dom::element_type;
        switch (source.type()) {
        case Type::BOOL:
            return bool(source);
        case Type::INT64:
            return std::int64_t(source);
        case Type::UINT64:
            return std::uint64_t(source);
        case Type::DOUBLE:
            return double(source);
        case Type::STRING:
            return readText(source);
        case Type::ARRAY:
            return readArray(source);
        case Type::OBJECT:
            return readObject(source);
        default:
            metNull = true;
            return {};
        }
    }

    bool metNull = false;

private:
    template <class T> std::span<T> allocate(std::size_t count) {
        return {static_cast<T*>(memory_.allocate(count * sizeof(T), alignof(T))), count};
    }

    Json readArray(simdjson::dom::array source) {
        const std::span<Json> children = allocate<Json>(lengthOf(source));
        Json* next = children.data();
        for (const simdjson::dom::element element : source) {
            std::construct_at(next++, read(element));
        }
        return Json::view(Json::Kind::Array, children);
    }

    Json readObject(simdjson::dom::object source) {
        const std::span<Json> children = allocate<Json>(2 * lengthOf(source));
        Json* next = children.data();
        for (const auto [key, value] : source) {
            std::construct_at(next++, readKey(key));
            std::construct_at(next++, read(value));
        }
        return Json::view(Json::Kind::Object, children);
    }
    // NOLINTEND(misc-no-recursion)

    Json readText(std::string_view text) {
        const auto [start, payload] = payloads_.restore(text);
        const std::span<char> letters = allocate<char>(start.size() + payload.size());
        start.copy(letters.data(), start.size());
        payload.copy(letters.data() + start.size(), payload.size());
        return Json::view({letters.data(), letters.size()});
    }

    /// A file repeats a few keys over and over, and they share their letters.
    Json readKey(std::string_view key) {
        const std::size_t hash = key.empty() ? 0 : (31 * key.size()) + static_cast<unsigned char>(key.front());
        std::string_view& recent = recentKeys_[hash % recentKeys_.size()];
        if (recent != key) {
            recent = readText(key).text();
        }
        return Json::view(recent);
    }

    std::pmr::monotonic_buffer_resource& memory_;
    const Payloads& payloads_;
    std::array<std::string_view, 256> recentKeys_;
};

/// Nothing if the text is not strict JSON in UTF-8, or nests deeper than `depth`.
std::optional<ParsedJson> parseStrictly(std::string_view text, std::pmr::monotonic_buffer_resource& memory,
                                        std::size_t slack, std::size_t depth) {
    if (text.empty()) { // whose null pointer simdjson would copy from
        return std::nullopt;
    }
    Payloads payloads;
    const std::optional<std::string> shortened = payloads.cutFrom(text);
    const std::string_view rest = shortened ? *shortened : text;
    const bool needsCopy = shortened || slack < simdjson::SIMDJSON_PADDING;

    simdjson::dom::document tape;
    simdjson::dom::element root;
    simdjson::error_code error = simdjson::SUCCESS;
    { // The parser's own memory goes before the copy takes more.
        simdjson::dom::parser parser;
        error = parser.allocate(rest.size(), depth);
        if (error == simdjson::SUCCESS) {
            error = parser.parse_into_document(tape, rest.data(), rest.size(), needsCopy).get(root);
        }
    }
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    if (error == simdjson::CAPACITY || text.size() > UINT32_MAX) {
        throw Error("has JSON that is longer than the limit of 4 GiB");
    }
    if (error != simdjson::SUCCESS) {
        return std::nullopt;
    }
    TapeCopier copier(memory, payloads);
    return ParsedJson{.root = copier.read(root), .hasNull = copier.metNull};
}

} // namespace

ParsedJson parseJson(std::string_view text, std::pmr::monotonic_buffer_resource& memory, std::size_t slack) {
    const std::optional<std::string> converted = fromUtf16(text);
    text = withoutByteOrderMark(converted ? *converted : text);
    while (text.ends_with('\0')) { // some exporters pad with zeros
        text.remove_suffix(1);
    }
    // simdjson's depth leaves out an empty list, so what comes near the limit is left to `checkNesting`.
    std::optional<ParsedJson> result = parseStrictly(text, memory, converted ? 0 : slack, maxJsonDepth - 1);
    if (!result) {
        std::string valid = validUtf8(text);
        const bool isUnicode = valid.size() == text.size();
        result = parseStrictly(rewritten(std::move(valid)), memory, 0, maxJsonDepth + 1);
        if (!result) {
            throw Error("has JSON that cannot be read");
        }
        result->isUnicode = isUnicode;
    }
    return *result;
}

} // namespace twofold::io
