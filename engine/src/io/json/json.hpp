#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace twofold::io {

/// Copying and printing JSON recurse, so its depth must fit the stack.
inline constexpr std::size_t maxJsonDepth = 256;

/// A JSON value in 16 bytes, for both reading and editing.
///
/// A parsed value is a view of the memory that `parseJson` was given. Copying it is free, and an edit copies only the
/// containers on the way to the change. Adding to a container invalidates references into it, as in a `std::vector`.
class Json {
public:
    /// Parsing makes neither a `Float`, which is printed with the fewest digits that read back as the same float, nor
    /// `Raw` text, which is JSON that has been printed already, and is only ever a view.
    enum class Kind : std::uint8_t { Null, Boolean, Signed, Unsigned, Double, Float, Raw, String, Array, Object };

    /// The name of a member. An object keeps a view of a literal, and a copy of any other text.
    struct Key {
        template <std::size_t Size> // NOLINTNEXTLINE(modernize-avoid-c-arrays): the type of a literal
        consteval Key(const char (&literal)[Size]) : text(literal, Size - 1), isLiteral(true) {}
        template <std::convertible_to<std::string_view> Text>
            requires(!std::is_array_v<Text>)
        Key(const Text& any) : text(any) {}

        std::string_view text;
        bool isLiteral = false;
    };

    Json() = default;
    template <std::integral Integer> Json(Integer number) {
        if constexpr (std::same_as<Integer, bool>) {
            kind_ = Kind::Boolean;
            value_.flag = number;
        } else if constexpr (std::is_signed_v<Integer>) {
            kind_ = Kind::Signed;
            value_.signedNumber = number;
        } else {
            kind_ = Kind::Unsigned;
            value_.unsignedNumber = number;
        }
    }
    Json(double number) : kind_(Kind::Double), value_{.real = number} {}
    Json(float number) : kind_(Kind::Float), value_{.real = number} {}
    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const char* text) : Json(std::string_view(text)) {}

    struct Member;
    [[nodiscard]] static Json object() { return view(Kind::Object, {}); }
    [[nodiscard]] static Json object(std::initializer_list<Member> members);
    [[nodiscard]] static Json array() { return view(Kind::Array, {}); }
    template <class Range> [[nodiscard]] static Json array(const Range& elements) {
        Json result = array();
        result.reserve(std::size(elements));
        for (const auto& element : elements) {
            result.append(element);
        }
        return result;
    }
    /// Neither copies what it is given, which must outlive the result and its copies. `children` may be reordered.
    [[nodiscard]] static Json view(std::string_view text, Kind kind = Kind::String);
    [[nodiscard]] static Json view(Kind kind, std::span<Json> children);

    Json(const Json& other);
    Json(Json&& other) noexcept { takeFrom(other); }
    Json& operator=(Json other) noexcept {
        if (owns_) {
            release();
        }
        takeFrom(other);
        return *this;
    }
    ~Json() { // NOLINT(misc-no-recursion): see maxJsonDepth
        if (owns_) {
            release();
        }
    }

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool isNull() const { return kind_ == Kind::Null; }
    [[nodiscard]] bool isNumber() const { return kind_ >= Kind::Signed && kind_ <= Kind::Float; }
    [[nodiscard]] bool flag() const { return kind_ == Kind::Boolean && value_.flag; }
    /// 0 for any other kind.
    [[nodiscard]] double number() const;
    /// Empty for any other kind.
    [[nodiscard]] std::string_view text() const {
        return kind_ == Kind::String ? std::string_view(value_.letters, length_) : std::string_view();
    }
    /// An array's elements, or an object's keys and values in turn. Empty for any other kind.
    [[nodiscard]] std::span<const Json> children() const {
        return kind_ >= Kind::Array ? std::span<const Json>(value_.children, length_) : std::span<const Json>();
    }
    [[nodiscard]] std::size_t size() const { return children().size() / (kind_ == Kind::Object ? 2 : 1); }
    [[nodiscard]] bool empty() const { return children().empty(); }

    /// Null unless this is an object with that key. Of keys that repeat the last counts, as in JavaScript.
    [[nodiscard]] const Json* find(std::string_view key) const {
        if (kind_ != Kind::Object) {
            return nullptr;
        }
        if (length_ > longestUnsorted) {
            return findSorted(key);
        }
        for (std::size_t end = length_; end > 0; end -= 2) {
            if (const Json& each = value_.children[end - 2]; each.length_ == key.size() && each.text() == key) {
                return &value_.children[end - 1];
            }
        }
        return nullptr;
    }
    [[nodiscard]] bool contains(std::string_view key) const { return find(key) != nullptr; }
    /// A member or an element; a null value if there is none.
    [[nodiscard]] const Json& get(std::string_view key) const;
    [[nodiscard]] const Json& get(std::size_t index) const;
    /// What lies at a JSON pointer, such as "/asset/extras"; null if nothing does.
    [[nodiscard]] const Json* findByPointer(std::string_view pointer) const;

    // An edit turns a null value into the container that it needs, and throws Error for a value of any other kind.

    /// A member to edit, added as null if there is none.
    Json& operator[](Key key);
    /// An element to edit.
    Json& operator[](std::size_t index);
    void append(Json element);
    void erase(std::string_view key) {
        if (contains(key)) {
            eraseIf([key](std::string_view each, const Json& /*value*/) { return each == key; });
        }
    }
    /// Removes each member for which `isUnwanted(key, value)`.
    template <class Test> void eraseIf(const Test& isUnwanted) {
        if (kind_ == Kind::Object) {
            const std::span<Json> members = editChildren();
            std::size_t kept = 0;
            for (std::size_t i = 0; i < members.size(); i += 2) {
                if (!isUnwanted(members[i].text(), members[i + 1])) {
                    members[kept++] = std::move(members[i]);
                    members[kept++] = std::move(members[i + 1]);
                }
            }
            std::ranges::fill(members.subspan(kept), Json());
            length_ = static_cast<std::uint32_t>(kept);
        }
    }
    /// `children()`, to edit.
    [[nodiscard]] std::span<Json> editChildren();

    /// Compact text with the keys sorted, which is the same for equal values.
    [[nodiscard]] std::string dump() const;

private:
    /// An object with more children is kept sorted by key, so that no file can make finding a member slow.
    static constexpr std::uint32_t longestUnsorted = 64;

    friend class JsonPrinter;

    void takeFrom(Json& other) noexcept {
        kind_ = std::exchange(other.kind_, Kind::Null);
        owns_ = std::exchange(other.owns_, false);
        capacityLog2_ = other.capacityLog2_;
        length_ = other.length_;
        value_ = other.value_;
    }
    void release();
    void become(Kind kind);
    /// Makes the children its own, with room for `length` of them.
    void reserve(std::size_t length);
    void push(Json child);
    /// The places of an object's keys among its children, in the order of the keys.
    [[nodiscard]] std::vector<std::size_t> sortedKeys() const;
    void sortIfLong();
    [[nodiscard]] const Json* findSorted(std::string_view key) const;

    Kind kind_ = Kind::Null;
    /// Whether it allocated its `letters` or `children`. A smart pointer would make a parsed file half as large again.
    bool owns_ = false;
    /// It has room for 2 to this power children, if it owns them.
    std::uint8_t capacityLog2_ = 0;
    std::uint32_t length_ = 0;
    union {
        std::uint64_t unsignedNumber;
        std::int64_t signedNumber;
        double real;
        bool flag;
        const char* letters;
        Json* children;
    } value_{};
};

struct Json::Member {
    Key key;
    Json value;
};

struct ParsedJson {
    Json root;
    /// False if some bytes were neither UTF-8 nor UTF-16, and were read as Windows-1252.
    bool isUnicode = true;
    bool hasNull = false;
};

/// Takes UTF-8 or UTF-16, with or without a byte-order mark. Throws Error with the line and the cause. The result is a
/// view of `memory`. `slack` is how many bytes may be read past the end of `text`; a hundred save a copy.
[[nodiscard]] ParsedJson parseJson(std::string_view text, std::pmr::monotonic_buffer_resource& memory,
                                   std::size_t slack = 0);

} // namespace twofold::io
