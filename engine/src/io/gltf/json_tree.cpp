#include "io/gltf/json_tree.hpp"

#include "io/gltf/limits.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>
#include <optional>

namespace twofold::gltf {
namespace {

using Kind = JsonItem::Kind;
using Parsed = simdjson::dom::element;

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

/// The library's message, without its own name in front or the file's raw bytes behind.
std::string causeOf(const Json::exception& error) {
    std::string_view message = error.what();
    message.remove_prefix(message.find("] ") + 2);
    return io::printable(message.substr(0, message.find("; last read")));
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
        return Json::parse(text).dump();
    } catch (const Json::exception& error) {
        throw Error("is not valid JSON: " + causeOf(error));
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

/// Copies simdjson's tape, which must be walked to reach an element and reserves many times the text's size.
class TapeCopier {
public:
    TapeCopier(io::Arena<JsonItem>& items, io::Arena<char>& letters, const Payloads& payloads)
        : items_(items), letters_(letters), payloads_(payloads) {}

    /// Returns whether it met a null.
    bool copy(Parsed root, JsonItem& item) {
        start(root, item);
        while (!unfilled_.empty()) {
            const auto [container, first] = unfilled_.back();
            unfilled_.pop_back();
            const auto waiting = static_cast<std::ptrdiff_t>(unfilled_.size());
            fill(container, first);
            std::reverse(unfilled_.begin() + waiting, unfilled_.end()); // memory is best read forwards
        }
        return metNull_;
    }

private:
    void fill(Parsed container, JsonItem* next) {
        if (container.is_array()) {
            for (const Parsed element : simdjson::dom::array(container)) {
                start(element, *next++);
            }
            return;
        }
        const simdjson::dom::object object(container);
        if (2 * object.size() <= JsonItem::longestUnsorted) {
            fillMembers(object, next);
            return;
        }
        std::multimap<std::string_view, Parsed> sorted;
        for (const auto [key, value] : object) {
            sorted.emplace(key, value);
        }
        fillMembers(sorted, next);
    }

    template <class Members> void fillMembers(const Members& members, JsonItem* next) {
        for (const auto& [key, value] : members) {
            copyText(key, *next++);
            start(value, *next++);
        }
    }

    void start(Parsed source, JsonItem& item) {
        using Type = simdjson::dom::element_type;
        switch (source.type()) {
        case Type::BOOL:
            item.kind = Kind::Flag;
            item.flag = bool(source);
            break;
        case Type::INT64:
            item.kind = Kind::Signed;
            item.signedNumber = std::int64_t(source);
            break;
        case Type::UINT64:
            item.kind = Kind::Unsigned;
            item.unsignedNumber = std::uint64_t(source);
            break;
        case Type::DOUBLE:
            item.kind = Kind::Real;
            item.real = double(source);
            break;
        case Type::STRING:
            copyText(std::string_view(source), item);
            break;
        case Type::ARRAY:
            open(source, Kind::Array, lengthOf(simdjson::dom::array(source)), item);
            break;
        case Type::OBJECT:
            open(source, Kind::Object, 2 * lengthOf(simdjson::dom::object(source)), item);
            break;
        default:
            item.kind = Kind::Null;
            metNull_ = true;
        }
    }

    void copyText(std::string_view text, JsonItem& item) {
        const auto [start, payload] = payloads_.restore(text);
        char* letters = letters_.take(start.size() + payload.size());
        std::ranges::copy(payload, std::ranges::copy(start, letters).out);
        item.kind = Kind::Text;
        item.length = static_cast<std::uint32_t>(start.size() + payload.size());
        item.letters = letters;
    }

    void open(Parsed container, Kind kind, std::size_t length, JsonItem& item) {
        item.kind = kind;
        item.length = static_cast<std::uint32_t>(length);
        item.items = unfilled_.emplace_back(container, items_.take(length)).second;
    }

    io::Arena<JsonItem>& items_;
    io::Arena<char>& letters_;
    const Payloads& payloads_;
    bool metNull_ = false;
    std::vector<std::pair<Parsed, JsonItem*>> unfilled_;
};

/// An array or object comes back empty.
Json shallowCopy(const JsonItem& item) {
    switch (item.kind) {
    case Kind::Flag:
        return item.flag;
    case Kind::Signed:
        return item.signedNumber;
    case Kind::Unsigned:
        return item.unsignedNumber;
    case Kind::Real:
        return item.real;
    case Kind::Text:
        return item.text();
    case Kind::Array:
        return Json::array();
    case Kind::Object:
        return Json::object();
    default:
        return nullptr;
    }
}

const JsonItem* childAt(const JsonItem& parent, std::string_view step) {
    if (parent.kind != Kind::Array) {
        return parent.member(step);
    }
    std::size_t index = 0;
    std::from_chars(step.data(), step.data() + step.size(), index);
    return index < parent.length && std::to_string(index) == step ? &parent.items[index] : nullptr;
}

} // namespace

const JsonItem* JsonItem::sortedMember(std::string_view key) const {
    const auto keyAt = [&](std::size_t index) { return items[2 * index].text(); };
    std::size_t past = 0; // the members whose keys are at most `key`
    for (std::size_t step = std::bit_floor(length); step > 0; step /= 2) {
        past += past + step <= length / 2 && keyAt(past + step - 1) <= key ? step : 0;
    }
    return past > 0 && keyAt(past - 1) == key ? &items[(2 * past) - 1] : nullptr;
}

JsonTree::JsonTree(io::ByteView text, std::size_t slack) {
    const std::optional<std::string> converted = io::fromUtf16(io::asText(text));
    std::string_view utf8 = converted ? std::string_view(*converted) : io::asText(text);
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; utf8.starts_with(mark)) {
        utf8.remove_prefix(mark.size());
    }
    while (utf8.ends_with('\0')) { // some exporters pad with zeros
        utf8.remove_suffix(1);
    }
    // Its depth leaves out an empty list, so what comes near the limit is left to `checkNesting`.
    if (read(utf8, converted ? 0 : slack, maxJsonDepth - 1)) {
        return;
    }
    std::string valid = io::validUtf8(utf8);
    wasUnicode_ = valid.size() == utf8.size();
    if (!read(rewritten(std::move(valid)), 0, maxJsonDepth + 1)) {
        throw Error("has JSON that cannot be read");
    }
}

bool JsonTree::read(std::string_view text, std::size_t slack, std::size_t depth) {
    Payloads payloads;
    if (text.empty()) { // whose null pointer simdjson would copy from
        return false;
    }
    const std::optional<std::string> shortened = payloads.cutFrom(text);
    const std::string_view rest = shortened ? *shortened : text;
    const bool needsCopy = shortened || slack < simdjson::SIMDJSON_PADDING;

    simdjson::dom::parser parser;
    Parsed root;
    simdjson::error_code error = parser.allocate(rest.size(), depth);
    error = error != simdjson::SUCCESS ? error : parser.parse(rest.data(), rest.size(), needsCopy).get(root);
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    if (error == simdjson::CAPACITY || text.size() > UINT32_MAX) {
        throw Error("has JSON that is longer than the limit of 4 GiB");
    }
    if (error == simdjson::SUCCESS) {
        hasNull_ = TapeCopier(items_, letters_, payloads).copy(root, root_);
    }
    return error == simdjson::SUCCESS;
}

std::vector<std::string_view> JsonTree::dropNullMembers(bool (*isOpaque)(std::string_view, std::string_view)) {
    std::vector<std::string_view> dropped;
    for (std::vector waiting{std::pair(std::string_view(), &root_)}; hasNull_ && !waiting.empty();) {
        const auto [owner, container] = waiting.back();
        waiting.pop_back();
        const std::span children(const_cast<JsonItem*>(container->children().data()), container->children().size());
        if (container->kind != Kind::Object) {
            for (JsonItem& element : children) {
                waiting.emplace_back(std::string_view(), &element);
            }
            continue;
        }
        container->length = 0;
        for (std::size_t i = 0; i < children.size(); i += 2) {
            const std::string_view key = children[i].text();
            if (children[i + 1].kind == Kind::Null) {
                dropped.push_back(key);
                continue;
            }
            children[container->length++] = children[i];
            JsonItem& value = children[container->length++] = children[i + 1];
            if (!isOpaque(owner, key)) {
                waiting.emplace_back(key, &value);
            }
        }
    }
    return dropped;
}

Json editableCopy(const JsonItem& item) {
    Json copy;
    for (std::vector waiting{std::pair(&item, &copy)}; !waiting.empty();) {
        const auto [source, target] = waiting.back();
        waiting.pop_back();
        *target = shallowCopy(*source);
        const std::span<const JsonItem> children = source->children();
        if (source->kind == Kind::Array) {
            auto& elements = target->get_ref<Json::array_t&>();
            elements.reserve(children.size());
            for (const JsonItem& child : children) {
                waiting.emplace_back(&child, &elements.emplace_back());
            }
        } else {
            for (std::size_t end = children.size(); end > 0; end -= 2) {
                if (const auto [member, isNew] = target->emplace(children[end - 2].text(), nullptr); isNew) {
                    waiting.emplace_back(&children[end - 1], &*member);
                }
            }
        }
    }
    return copy;
}

std::string dumpAt(const JsonItem& root, std::string_view pointer) {
    std::vector<std::string> steps;
    try {
        for (Json::json_pointer rest{std::string(pointer)}; !rest.empty(); rest.pop_back()) {
            steps.push_back(rest.back());
        }
    } catch (const Json::exception& error) {
        throw Error(fmt::format("\"{}\" is not a JSON pointer: {}", io::printable(pointer), causeOf(error)));
    }
    const JsonItem* item = &root;
    for (; item != nullptr && !steps.empty(); steps.pop_back()) {
        item = childAt(*item, steps.back());
    }
    return item != nullptr ? editableCopy(*item).dump() : std::string();
}

} // namespace twofold::gltf
