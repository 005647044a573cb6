#include "io/gltf/value.hpp"

#include "base/text.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace twofold::gltf {
namespace {

/// Such as `.meshes[2]`, from `json` down; nothing if `wanted` is not there.
std::optional<std::string> pathTo(const Json& json, const Json* wanted) { // NOLINT(misc-no-recursion): see maxJsonDepth
    const std::span<const Json> children = json.children();
    for (std::size_t i = 0; i < children.size(); ++i) {
        if (const std::optional<std::string> rest = pathTo(children[i], wanted)) {
            return json.kind() == Json::Kind::Array ? fmt::format("[{}]{}", i, *rest)
                                                    : fmt::format(".{}{}", printable(children[i - 1].text()), *rest);
        }
    }
    return &json == wanted ? std::optional("") : std::nullopt;
}

} // namespace

std::vector<std::pair<std::string_view, Value>> Value::members() const {
    std::map<std::string_view, Value> byKey;
    if (json_ != nullptr) {
        if (json_->kind() != Json::Kind::Object) {
            failType("an object");
        }
        for (std::size_t i = 0; i < json_->children().size(); i += 2) {
            byKey[json_->children()[i].text()] = at(i + 1);
        }
    }
    return {byKey.begin(), byKey.end()};
}

std::size_t Value::size() const {
    if (json_ == nullptr) {
        return 0;
    }
    if (json_->kind() != Json::Kind::Array) {
        failType("an array");
    }
    return json_->size();
}

std::vector<Value> Value::elements() const {
    std::vector<Value> result(size());
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = at(i);
    }
    return result;
}

double Value::anyNumber(std::string_view wanted) const {
    if (json_ == nullptr || !json_->isNumber()) {
        failType(wanted);
    }
    return json_->number();
}

double Value::number() const {
    const double result = anyNumber("a number");
    // Half a step past the largest float still rounds to it, and that is how exporters print it.
    constexpr double largest = std::numeric_limits<float>::max();
    if (std::abs(result) > largest * (1 + 0x1p-25)) {
        fail(fmt::format("is {}, which is too large for a float", result));
    }
    return result;
}

float Value::distanceOrInfinity() const {
    const bool isEndless = json_ == nullptr || anyNumber("a number") > std::numeric_limits<float>::max();
    return isEndless ? std::numeric_limits<float>::infinity() : static_cast<float>(number());
}

std::size_t Value::whole() const {
    const double result = anyNumber("a whole number");
    constexpr bool hasWideSizes = std::numeric_limits<std::size_t>::digits > 48;
    if (result < 0 || result > (hasWideSizes ? 0x1p48 : 0x1p32 - 1) || result != std::floor(result)) {
        fail(fmt::format("is {}, but must be a whole number from 0 to {}", result, hasWideSizes ? "2^48" : "2^32 - 1"));
    }
    return static_cast<std::size_t>(result);
}

bool Value::flagOr(bool fallback) const {
    if (json_ != nullptr && json_->kind() != Json::Kind::Boolean) {
        failType("true or false");
    }
    return json_ != nullptr ? json_->flag() : fallback;
}

std::string_view Value::text() const {
    if (json_ == nullptr || json_->kind() != Json::Kind::String) {
        failType("a string");
    }
    return json_->text();
}

std::string Value::dump() const {
    return json_ != nullptr ? json_->dump() : std::string();
}

void Value::readNumbers(std::span<double> numbers) const {
    if (size() != numbers.size()) {
        fail(fmt::format("has {} numbers but needs {}", size(), numbers.size()));
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = at(i).number();
    }
}

std::vector<float> Value::floats() const {
    std::vector<float> result(size());
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = static_cast<float>(at(i).number());
    }
    return result;
}

std::size_t Value::oneOf(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) {
        fail(fmt::format("is \"{}\", but must be one of {}", printable(text()), fmt::join(names, ", ")));
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::size_t Value::indexInto(Value list) const {
    const std::size_t index = whole();
    if (index >= list.size()) {
        fail(fmt::format("is {}, but {} has only {}", index, list.place(), list.size()));
    }
    return index;
}

Value Value::follow(std::string_view list) const {
    const Value elements = root()[list];
    return elements.at(indexInto(elements));
}

std::string Value::place() const {
    std::string path = pathTo(*root_, json_ != nullptr ? json_ : owner_).value_or("");
    if (json_ == nullptr) {
        path += fmt::format(".{}", key_);
    }
    return path.empty() ? "the JSON" : path.substr(path.starts_with('.') ? 1 : 0);
}

void Value::fail(std::string_view cause) const {
    throw Error(fmt::format("{} {}", place(), cause));
}

void Value::failType(std::string_view wanted) const {
    if (json_ == nullptr) {
        fail("is missing");
    }
    const Json::Kind kind = json_->kind();
    fail(fmt::format("must be {}, not {}", wanted,
                     json_->isNumber()             ? "a number"
                     : kind == Json::Kind::Boolean ? "a boolean"
                     : kind == Json::Kind::String  ? "a string"
                     : kind == Json::Kind::Array   ? "an array"
                     : kind == Json::Kind::Object  ? "an object"
                                                   : "null"));
}

} // namespace twofold::gltf
