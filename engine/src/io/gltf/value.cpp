#include "io/gltf/value.hpp"

#include "io/text.hpp"

#include <twofold/math/error.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace twofold::gltf {
namespace {

/// Empty for the root.
std::string pathTo(const Json& root, const Json* wanted) {
    struct Level {
        const Json* container;
        Json::const_iterator child;
    };
    if (wanted == &root || !root.is_structured()) {
        return {};
    }
    std::vector<Level> levels{{&root, root.begin()}};
    while (!levels.empty()) {
        const auto [container, child] = levels.back();
        if (child == container->end()) {
            levels.pop_back();
            if (!levels.empty()) {
                ++levels.back().child;
            }
        } else if (&*child == wanted) {
            break;
        } else if (child->is_structured()) {
            levels.push_back({&*child, child->begin()});
        } else {
            ++levels.back().child;
        }
    }
    std::string path;
    for (const auto& [container, child] : levels) {
        path += container->is_array() ? fmt::format("[{}]", child - container->begin())
                                      : (path.empty() ? "" : ".") + io::printable(child.key());
    }
    return path;
}

} // namespace

Value Value::within(const Json& child) const {
    Value value = root();
    value.json_ = &child;
    return value;
}

Value Value::operator[](std::string_view key) const {
    if (json_ == nullptr) {
        return *this;
    }
    if (!json_->is_object()) {
        failType("an object");
    }
    const auto& object = json_->get_ref<const Json::object_t&>();
    if (const auto found = object.find(key); found != object.end()) {
        return within(found->second);
    }
    Value nothing;
    nothing.root_ = root_;
    nothing.owner_ = json_;
    nothing.key_ = key;
    return nothing;
}

std::vector<std::pair<std::string_view, Value>> Value::members() const {
    std::vector<std::pair<std::string_view, Value>> result;
    if (json_ != nullptr) {
        if (!json_->is_object()) {
            failType("an object");
        }
        for (const auto& [key, member] : json_->get_ref<const Json::object_t&>()) {
            result.emplace_back(key, within(member));
        }
    }
    return result;
}

std::size_t Value::size() const {
    if (json_ == nullptr) {
        return 0;
    }
    if (!json_->is_array()) {
        failType("an array");
    }
    return json_->size();
}

Value Value::at(std::size_t index) const {
    return within((*json_)[index]);
}

std::vector<Value> Value::elements() const {
    std::vector<Value> result(size());
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = at(i);
    }
    return result;
}

double Value::number() const {
    if (json_ == nullptr || !json_->is_number()) {
        failType("a number");
    }
    const auto result = json_->get<double>();
    // Half a step past the largest float still rounds to it, and that is how exporters print it.
    constexpr double largest = std::numeric_limits<float>::max();
    if (std::abs(result) > largest * (1 + 0x1p-25)) {
        fail(fmt::format("is {}, which is too large for a float", result));
    }
    return result;
}

std::size_t Value::whole() const {
    if (json_ == nullptr || !json_->is_number()) {
        failType("a whole number");
    }
    const auto result = json_->get<double>();
    if (result < 0 || result > 0x1p48 || result != std::floor(result)) {
        fail(fmt::format("is {}, but must be a whole number from 0 to 2^48", result));
    }
    return static_cast<std::size_t>(result);
}

bool Value::flagOr(bool fallback) const {
    if (json_ != nullptr && !json_->is_boolean()) {
        failType("true or false");
    }
    return json_ != nullptr ? json_->get<bool>() : fallback;
}

std::string_view Value::text() const {
    if (json_ == nullptr || !json_->is_string()) {
        failType("a string");
    }
    return json_->get_ref<const std::string&>();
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
        fail(fmt::format("is \"{}\", but must be one of {}", io::printable(text()), fmt::join(names, ", ")));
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
    const std::string path = pathTo(*root_, json_ != nullptr ? json_ : owner_);
    if (json_ == nullptr) {
        return fmt::format("{}{}{}", path, path.empty() ? "" : ".", key_);
    }
    return path.empty() ? "the JSON" : path;
}

void Value::fail(std::string_view cause) const {
    throw Error(fmt::format("{} {}", place(), cause));
}

void Value::failType(std::string_view wanted) const {
    if (json_ == nullptr) {
        fail("is missing");
    }
    const char* article = json_->is_structured() ? "an " : json_->is_null() ? "" : "a ";
    fail(fmt::format("must be {}, not {}{}", wanted, article, json_->type_name()));
}

} // namespace twofold::gltf
