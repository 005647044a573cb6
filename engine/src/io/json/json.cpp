#include "io/json/json.hpp"

#include "base/text.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <memory>

// NOLINTBEGIN(misc-no-recursion): see maxJsonDepth
namespace twofold::io {
namespace {

const Json nullJson;

} // namespace

Json::Json(std::string_view text) : Json(view(text)) {
    auto letters = std::make_unique_for_overwrite<char[]>(text.size()); // NOLINT(modernize-avoid-c-arrays)
    text.copy(letters.get(), text.size());
    value_.letters = letters.release();
    owns_ = true;
}

Json::Json(const Json& other) : kind_(other.kind_), length_(other.length_), value_(other.value_) {
    if (other.owns_ && kind_ == Kind::String) {
        *this = Json(text());
    } else if (other.owns_) {
        Json copy = view(kind_, {});
        copy.reserve(length_);
        for (const Json& child : other.children()) {
            copy.push(child);
        }
        takeFrom(copy);
    }
}

void Json::release() { // NOLINT(misc-no-recursion): see maxJsonDepth
    if (kind_ == Kind::String) {
        delete[] value_.letters;
    } else {
        for (Json& child : std::span(value_.children, length_)) {
            child.~Json();
        }
        ::operator delete(value_.children);
    }
}

Json Json::object(std::initializer_list<Member> members) {
    Json result = object();
    result.reserve(2 * members.size());
    for (const auto& [key, value] : members) {
        result[key] = value;
    }
    return result;
}

Json Json::view(std::string_view text, Kind kind) {
    if (text.size() > UINT32_MAX) {
        throw Error("has a text that is longer than the limit of 4 GiB");
    }
    Json result;
    result.kind_ = kind;
    result.length_ = static_cast<std::uint32_t>(text.size());
    result.value_.letters = text.data();
    return result;
}

Json Json::view(Kind kind, std::span<Json> children) {
    Json result;
    result.kind_ = kind;
    result.length_ = static_cast<std::uint32_t>(children.size());
    result.value_.children = children.data();
    result.sortIfLong();
    return result;
}

double Json::number() const {
    if (kind_ == Kind::Signed) {
        return static_cast<double>(value_.signedNumber);
    }
    if (kind_ == Kind::Unsigned) {
        return static_cast<double>(value_.unsignedNumber);
    }
    return isNumber() ? value_.real : 0;
}

const Json* Json::findSorted(std::string_view key) const {
    std::size_t past = 0; // the members whose keys are at most `key`
    for (std::size_t step = std::bit_floor(size()); step > 0; step /= 2) {
        past += past + step <= size() && get(2 * (past + step - 1)).text() <= key ? step : 0;
    }
    return past > 0 && get(2 * (past - 1)).text() == key ? &get((2 * past) - 1) : nullptr;
}

const Json& Json::get(std::string_view key) const {
    const Json* member = find(key);
    return member != nullptr ? *member : nullJson;
}

const Json& Json::get(std::size_t index) const {
    return index < children().size() ? children()[index] : nullJson;
}

const Json* Json::findByPointer(std::string_view pointer) const {
    const Json* json = this;
    while (json != nullptr && pointer.starts_with('/')) {
        std::string step(pointer.substr(1, pointer.find('/', 1) - 1));
        pointer.remove_prefix(1 + step.size());
        for (std::size_t at = step.find('~'); at != std::string::npos; at = step.find('~', at + 1)) {
            step.replace(at, 2, step[at + 1] == '1' ? "/" : "~");
        }
        std::size_t index = 0;
        std::from_chars(step.data(), step.data() + step.size(), index);
        const bool isElement = json->kind_ == Kind::Array && index < json->size() && std::to_string(index) == step;
        json = isElement ? &json->get(index) : json->find(step);
    }
    return pointer.empty() ? json : nullptr;
}

void Json::become(Kind kind) {
    if (isNull()) {
        *this = view(kind, {});
    } else if (kind_ != kind) {
        throw Error(fmt::format("cannot be written, as the loaded file has {} where glTF has {}", printable(dump()),
                                kind == Kind::Array ? "an array" : "an object"));
    }
}

void Json::reserve(std::size_t length) {
    if (owns_ && length <= std::size_t{1} << capacityLog2_) {
        return;
    }
    const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(length, 4));
    auto* children = static_cast<Json*>(::operator new(capacity * sizeof(Json)));
    // The children of a view are views, so copying them cannot throw.
    if (owns_) {
        std::uninitialized_move_n(value_.children, length_, children);
        release();
    } else {
        std::uninitialized_copy_n(value_.children, length_, children);
    }
    value_.children = children;
    capacityLog2_ = static_cast<std::uint8_t>(std::countr_zero(capacity));
    owns_ = true;
}

void Json::push(Json child) {
    reserve(length_ + 1);
    std::construct_at(&value_.children[length_++], std::move(child));
}

std::vector<std::size_t> Json::sortedKeys() const {
    std::vector<std::size_t> keys;
    for (std::size_t i = 0; i < length_; i += 2) {
        keys.push_back(i);
    }
    std::ranges::sort(keys, {}, [&](std::size_t key) { return std::pair(get(key).text(), key); });
    return keys;
}

void Json::sortIfLong() {
    if (kind_ == Kind::Object && length_ > longestUnsorted) {
        std::vector<Json> sorted;
        sorted.reserve(length_);
        for (const std::size_t key : sortedKeys()) {
            sorted.push_back(std::move(value_.children[key]));
            sorted.push_back(std::move(value_.children[key + 1]));
        }
        std::ranges::move(sorted, value_.children);
    }
}

Json& Json::operator[](Key key) {
    become(Kind::Object);
    if (!contains(key.text)) {
        push(key.isLiteral ? view(key.text) : Json(key.text));
        push({});
        if (length_ <= longestUnsorted) {
            return value_.children[length_ - 1];
        }
        sortIfLong();
    }
    const Json* member = find(key.text);
    const auto place = static_cast<std::size_t>(member - value_.children);
    return editChildren()[place];
}

Json& Json::operator[](std::size_t index) {
    become(Kind::Array);
    if (index >= length_) {
        throw Error(fmt::format("cannot be written, as a list of the loaded file has no element {}", index));
    }
    return editChildren()[index];
}

void Json::append(Json element) {
    become(Kind::Array);
    push(std::move(element));
}

std::span<Json> Json::editChildren() {
    if (empty()) {
        return {};
    }
    reserve(length_);
    return {value_.children, length_};
}

} // namespace twofold::io
// NOLINTEND(misc-no-recursion)
