#include "importers/assimp/fbx/records.hpp"

#include "importers/common/codecs.hpp"
#include "importers/common/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace twofold::importers {
namespace {

/// What parts a binary name from its class.
constexpr std::string_view nameSeparator("\0\1", 2);

std::string_view takeBytes(std::string_view& bytes, std::uint64_t count) {
    if (count > bytes.size()) {
        throw Error("it is cut short or damaged");
    }
    const std::string_view taken = bytes.substr(0, static_cast<std::size_t>(count));
    bytes.remove_prefix(taken.size());
    return taken;
}

template <class T> std::string toBytes(T value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// The size of a binary number, by the letter for its type, which is small for an array of them. 0 for any other.
std::size_t sizeOfType(char type) {
    const std::size_t place = std::string_view("CcBbYyIiFfDdLl").find(type);
    return place == std::string_view::npos ? 0 : std::array<std::size_t, 7>{1, 1, 2, 4, 4, 8, 8}[place / 2];
}

double binaryNumber(char type, std::string_view bytes) {
    switch (type | 0x20) {
    case 'f':
        return fromBytes<float>(bytes);
    case 'd':
        return fromBytes<double>(bytes);
    case 'l':
        return static_cast<double>(fromBytes<std::int64_t>(bytes));
    default:
        return fromBytes<std::int32_t>(bytes.substr(0, sizeOfType(type)));
    }
}

std::string_view takeBinaryValue(std::string_view& bytes) {
    std::string_view rest = bytes;
    const char type = takeBytes(rest, 1)[0];
    if (type >= 'a' || type == 'S' || type == 'R') {
        takeBytes(rest, type >= 'a' ? 8 : 0); // an array's count and compression
        takeBytes(rest, fromBytes<std::uint32_t>(takeBytes(rest, 4)));
    } else {
        takeBytes(rest, sizeOfType(type));
    }
    return takeBytes(bytes, bytes.size() - rest.size());
}

} // namespace

FbxRecord* FbxRecord::child(std::string_view wanted) const {
    const auto found = std::ranges::find(children, wanted, &FbxRecord::name);
    return found != children.end() ? *found : nullptr;
}

const FbxRecord& FbxRecord::operator[](std::string_view wanted) const {
    static const FbxRecord none;
    const FbxRecord* found = child(wanted);
    return found != nullptr ? *found : none;
}

void FbxRecord::setChild(FbxRecord* record) {
    std::erase_if(children, [&](const FbxRecord* old) { return old->name == record->name; });
    children.push_back(record);
}

FbxRecords::FbxRecords(std::string_view content) : records_(1) {
    if (content.starts_with("Kaydara FBX Binary")) {
        parseBinary(content);
    } else {
        parseText(content);
    }
}

void FbxRecords::parseText(std::string_view text) {
    std::vector<FbxRecord*> open{&root()};
    FbxRecord* last = nullptr;
    std::size_t line = 1;
    const auto take = [&](std::size_t length) {
        const std::string_view taken = takeBytes(text, std::min(length, text.size()));
        line += static_cast<std::size_t>(std::ranges::count(taken, '\n'));
        return taken;
    };
    while (!text.empty()) {
        const char first = text[0];
        if (first == ';') {
            take(text.find_first_of("\r\n"));
        } else if (first == '{' && last != nullptr) {
            last->hasBlock = true;
            open.push_back(std::exchange(last, nullptr));
            take(1);
        } else if (first == '}' && open.size() > 1) {
            open.pop_back();
            last = nullptr;
            take(1);
        } else if (isBlank(first) || first == ',') {
            take(1);
        } else {
            const std::string_view word = take(first == '"' ? std::min(text.find('"', 1), text.size()) + 1
                                                            : text.find_first_of(" \t\r\n,:;{}", 1));
            if (const std::size_t next = text.find_first_not_of(" \t"); next < text.size() && text[next] == ':') {
                last = open.back()->children.emplace_back(make({.name = word, .line = line}));
                take(next + 1);
                if (word == "a") { // an array's numbers stay in one piece
                    last->values.push_back(take(text.find('}')));
                }
            } else if (last != nullptr) {
                last->values.push_back(word);
            } else {
                throw Error(fmt::format("line {}: \"{}\" is out of place", grouped(line), printable(word)));
            }
        }
    }
    if (open.size() > 1) {
        throw Error("it is cut short inside " + printable(open.back()->name));
    }
}

void FbxRecords::parseBinary(std::string_view bytes) {
    const std::size_t size = bytes.size();
    header_ = takeBytes(bytes, 27);
    wordSize_ = fromBytes<std::uint32_t>(header_.substr(23)) >= 7500 ? 8 : 4;
    const auto takeWhole = [&] { return fromBytes<std::uint64_t>(takeBytes(bytes, wordSize_)); };
    // Each open record, and where it ends.
    std::vector<std::pair<FbxRecord*, std::uint64_t>> open{{&root(), size}};
    while (!open.empty()) {
        if (size - bytes.size() >= open.back().second) {
            open.pop_back();
            continue;
        }
        const std::uint64_t end = takeWhole();
        if (end == 0 && open.size() == 1) { // a footer follows
            return;
        }
        const std::uint64_t count = takeWhole();
        takeWhole();
        const std::string_view name = takeBytes(bytes, fromBytes<std::uint8_t>(takeBytes(bytes, 1)));
        if (end != 0) { // otherwise it only closes a block
            FbxRecord* record = open.back().first->children.emplace_back(make({.name = name}));
            while (record->values.size() < count) {
                record->values.push_back(takeBinaryValue(bytes));
            }
            record->hasBlock = size - bytes.size() < end;
            open.emplace_back(record, end);
        }
    }
}

std::string FbxRecords::write() const {
    struct Open {
        const FbxRecord* record;
        std::size_t start = 0;
        std::size_t nextChild = 0;
    };
    const bool binary = !header_.empty();
    const auto whole = [&](std::uint64_t number) { return toBytes(number).substr(0, wordSize_); };
    std::string out(header_);
    std::size_t line = 1;
    for (std::vector<Open> open{{&records_.front()}}; !open.empty();) {
        if (Open& top = open.back(); top.nextChild == top.record->children.size()) {
            if (top.record->hasBlock || (binary && open.size() == 1)) {
                out += binary ? std::string((3 * wordSize_) + 1, '\0') : " } ";
            }
            if (binary && open.size() > 1) {
                out.replace(top.start, wordSize_, whole(out.size()));
            }
            open.pop_back();
            continue;
        }
        const FbxRecord& record = *open.back().record->children[open.back().nextChild++];
        open.push_back({&record, out.size()});
        const std::string values = fmt::format("{}", fmt::join(record.values, binary ? "" : ","));
        if (binary) {
            out +=
                whole(0) + whole(record.values.size()) + whole(values.size()) + static_cast<char>(record.name.size());
            (out += record.name) += values;
        } else { // on the line where it was, for Assimp's messages
            out.append(record.line - std::min(line, record.line), '\n');
            line = std::max(line, record.line) + static_cast<std::size_t>(std::ranges::count(values, '\n'));
            ((out += record.name) += ": ") += values;
            out += record.hasBlock ? " { " : " ";
        }
    }
    return out;
}

std::string FbxRecord::text(std::size_t value) const {
    const std::string_view raw = value < values.size() ? values[value] : "";
    if (!isBinary || !raw.starts_with('S')) {
        return std::string(raw.size() > 1 && raw.starts_with('"') ? raw.substr(1, raw.size() - 2) : "");
    }
    const std::size_t split = raw.find(nameSeparator, 5);
    return split == std::string_view::npos ? std::string(raw.substr(5))
                                           : fmt::format("{}::{}", raw.substr(split + 2), raw.substr(5, split - 5));
}

double FbxRecord::number(std::size_t value) const {
    const std::string_view raw = value < values.size() ? values[value] : " ";
    return isBinary ? binaryNumber(raw[0], raw.substr(1)) : numberOf(raw).value_or(0);
}

std::int64_t FbxRecord::integer(std::size_t value) const {
    const std::string_view raw = value < values.size() ? values[value] : " ";
    std::int64_t whole = 0;
    if (!isBinary) {
        std::from_chars(raw.data(), raw.data() + raw.size(), whole);
    } else if (raw[0] == 'L' || raw[0] == 'I') {
        whole = raw[0] == 'L' ? fromBytes<std::int64_t>(raw.substr(1)) : fromBytes<std::int32_t>(raw.substr(1));
    }
    return whole;
}

std::vector<double> FbxRecord::array() const {
    std::vector<double> numbers;
    if (const FbxRecord* list = child("a"); !isBinary && list != nullptr) {
        std::string spaced(list->values.at(0));
        std::ranges::replace(spaced, ',', ' ');
        std::string_view rest = spaced;
        for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
            numbers.push_back(numberOf(word).value_or(0));
        }
    } else if (const std::string_view raw = values.empty() ? " " : values[0]; isBinary && raw[0] >= 'a') {
        const std::size_t size = sizeOfType(raw[0]);
        const std::uint64_t length = std::uint64_t{fromBytes<std::uint32_t>(raw.substr(1))} * size;
        const bool packed = fromBytes<std::uint32_t>(raw.substr(5)) != 0;
        const std::string bytes = packed ? inflate(raw.substr(13), length).value_or("") : std::string(raw.substr(13));
        for (std::size_t at = 0; size > 0 && at + size <= bytes.size(); at += size) {
            numbers.push_back(binaryNumber(raw[0], std::string_view(bytes).substr(at, size)));
        }
    }
    return numbers;
}

std::string_view FbxRecords::makeText(std::string_view text) {
    return keep(header_.empty() ? fmt::format("\"{}\"", text)
                                : fmt::format("S{}{}", toBytes(static_cast<std::uint32_t>(text.size())), text));
}

std::string_view FbxRecords::makeObjectName(std::string_view kind, std::string_view name) {
    return makeText(header_.empty() ? fmt::format("{}::{}", kind, name)
                                    : fmt::format("{}{}{}", name, nameSeparator, kind));
}

std::string_view FbxRecords::makeInteger(std::int32_t number) {
    return keep(header_.empty() ? std::to_string(number) : 'I' + toBytes(number));
}

std::string_view FbxRecords::makeId(std::int64_t id) {
    return keep(header_.empty() ? std::to_string(id) : 'L' + toBytes(id));
}

FbxRecord* FbxRecords::make(FbxRecord record) {
    record.hasBlock = record.hasBlock || !record.children.empty();
    record.isBinary = !header_.empty();
    return &records_.emplace_back(std::move(record));
}

template <class T> FbxRecord* FbxRecords::makeArray(std::string_view name, const std::vector<T>& numbers) {
    if (header_.empty()) {
        FbxRecord* list = make({"a", {keep(fmt::format("{}", fmt::join(numbers, ",")))}});
        return make({name, {keep(fmt::format("*{}", numbers.size()))}, {list}});
    }
    const std::string_view bytes = asText(std::as_bytes(std::span(numbers)));
    const std::array head{static_cast<std::uint32_t>(numbers.size()), 0U, static_cast<std::uint32_t>(bytes.size())};
    return make({name, {keep(fmt::format("{}{}{}", std::is_integral_v<T> ? 'i' : 'd', toBytes(head), bytes))}});
}
template FbxRecord* FbxRecords::makeArray(std::string_view, const std::vector<std::int32_t>&);
template FbxRecord* FbxRecords::makeArray(std::string_view, const std::vector<double>&);

} // namespace twofold::importers
