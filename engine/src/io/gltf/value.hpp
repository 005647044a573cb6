#pragma once

#include "io/json/json.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace twofold::gltf {

using io::Json;

/// A place in a file's JSON, which may hold nothing. Reading it as what it is not throws an Error that names the
/// place. That name is found only then, by searching the tree, so a good file never pays for it.
class Value {
public:
    /// Nothing, at no place.
    Value() = default;
    explicit Value(const Json& root) : root_(&root), json_(&root) {}

    explicit operator bool() const { return json_ != nullptr; }
    /// The whole file.
    [[nodiscard]] Value root() const { return Value(*root_); }

    /// A member of an object. Every member of nothing is nothing. `key` must outlive the result.
    [[nodiscard]] Value operator[](std::string_view key) const {
        if (json_ == nullptr) {
            return *this;
        }
        if (json_->kind() != Json::Kind::Object) {
            failType("an object");
        }
        Value value = within(json_->find(key));
        value.owner_ = json_;
        value.key_ = key;
        return value;
    }
    [[nodiscard]] Value extension(std::string_view name) const { return (*this)["extensions"][name]; }
    /// In the order of their keys.
    [[nodiscard]] std::vector<std::pair<std::string_view, Value>> members() const;

    /// The length of an array; 0 for nothing.
    [[nodiscard]] std::size_t size() const;
    /// `index` must be less than `size()`.
    [[nodiscard]] Value at(std::size_t index) const { return within(&json_->children()[index]); }
    [[nodiscard]] std::vector<Value> elements() const;

    /// Within the range of a float.
    [[nodiscard]] double number() const;
    [[nodiscard]] float floatOr(float fallback) const { return *this ? static_cast<float>(number()) : fallback; }
    /// A distance that may be endless, as it is if it is missing or more than a float holds.
    [[nodiscard]] float distanceOrInfinity() const;
    /// From 0 to 2^48, if a size holds that, so that sums and small multiples cannot overflow a `std::uint64_t`. It may
    /// be written as `1.0`.
    [[nodiscard]] std::size_t whole() const;
    [[nodiscard]] std::size_t wholeOr(std::size_t fallback) const { return *this ? whole() : fallback; }
    [[nodiscard]] bool flagOr(bool fallback) const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view textOr(std::string_view fallback) const { return *this ? text() : fallback; }
    /// Null for nothing.
    [[nodiscard]] const Json* item() const { return json_; }
    /// As JSON text; empty for nothing.
    [[nodiscard]] std::string dump() const;

    /// An array as long as the GLM vector `fallback`.
    template <class Vector> [[nodiscard]] Vector vectorOr(Vector fallback) const {
        if (*this) {
            std::array<double, sizeof(Vector) / sizeof(typename Vector::value_type)> numbers{};
            readNumbers(numbers);
            for (int i = 0; i < Vector::length(); ++i) {
                fallback[i] = static_cast<typename Vector::value_type>(numbers[static_cast<std::size_t>(i)]);
            }
        }
        return fallback;
    }
    /// An array exactly as long as `numbers`.
    void readNumbers(std::span<double> numbers) const;
    [[nodiscard]] std::vector<float> floats() const;

    /// Which of `names` this text is.
    [[nodiscard]] std::size_t oneOf(std::span<const std::string_view> names) const;
    /// This number, as an index into the array `list`.
    [[nodiscard]] std::size_t indexInto(Value list) const;
    /// The element of the top-level `list` that this number points at.
    [[nodiscard]] Value follow(std::string_view list) const;

    /// Such as `meshes[2].primitives[0]`. Costs up to the file's size.
    [[nodiscard]] std::string place() const;
    /// Throws an Error of the place followed by `cause`.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    [[nodiscard]] Value within(const Json* child) const {
        Value value = root();
        value.json_ = child;
        return value;
    }
    /// Fails as not being `wanted` unless it is a number.
    [[nodiscard]] double anyNumber(std::string_view wanted) const;
    [[noreturn]] void failType(std::string_view wanted) const;

    const Json* root_ = nullptr;
    const Json* json_ = nullptr;
    // Where nothing was found: the object that lacks the key.
    const Json* owner_ = nullptr;
    std::string_view key_;
};

} // namespace twofold::gltf
