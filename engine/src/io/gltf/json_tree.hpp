#pragma once

#include "io/arena.hpp"
#include "io/files.hpp"

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twofold::gltf {

/// JSON that can be edited, which only saving needs: it costs an allocation or two a value.
using Json = nlohmann::json;

/// One value of a `JsonTree`.
struct JsonItem {
    enum class Kind : std::uint8_t { Null, Flag, Signed, Unsigned, Real, Text, Array, Object };
    /// An object of more items has its members sorted by key, so that no file can make finding one slow.
    static constexpr std::uint32_t longestUnsorted = 64;

    Kind kind;
    /// How many `letters` or `items` there are.
    std::uint32_t length;
    union {
        bool flag;
        std::int64_t signedNumber;
        std::uint64_t unsignedNumber;
        double real;
        const char* letters;
        const JsonItem* items;
    };

    [[nodiscard]] std::string_view text() const { return {letters, length}; }
    /// An array's elements, or an object's keys and values in turn. Empty for any other kind.
    [[nodiscard]] std::span<const JsonItem> children() const {
        return kind >= Kind::Array ? std::span(items, length) : std::span<const JsonItem>();
    }
    /// Null unless this is an object with that key. Of keys that repeat the last counts, as in JavaScript.
    [[nodiscard]] const JsonItem* member(std::string_view key) const {
        if (kind != Kind::Object) {
            return nullptr;
        }
        if (length > longestUnsorted) {
            return sortedMember(key);
        }
        for (std::size_t end = length; end > 0; end -= 2) {
            if (items[end - 2].text() == key) {
                return &items[end - 1];
            }
        }
        return nullptr;
    }

private:
    [[nodiscard]] const JsonItem* sortedMember(std::string_view key) const;
};

/// Parsed JSON, in a few large blocks.
class JsonTree {
public:
    /// Takes UTF-8 or UTF-16, with or without a byte-order mark. Throws Error with the line and the cause.
    /// `slack` is how many bytes may be read past the end; a hundred save a copy.
    explicit JsonTree(io::ByteView text, std::size_t slack = 0);
    JsonTree(const JsonTree&) = delete;
    JsonTree& operator=(const JsonTree&) = delete;

    [[nodiscard]] const JsonItem& root() const { return root_; }
    /// False if some bytes were neither, and were read as Windows-1252.
    [[nodiscard]] bool wasUnicode() const { return wasUnicode_; }

    /// Returns their keys. It leaves the inside of a member that `isOpaque(key of its object, its own key)`.
    std::vector<std::string_view> dropNullMembers(bool (*isOpaque)(std::string_view, std::string_view));

private:
    /// False if the text is not strict JSON in UTF-8, or nests deeper than `depth`.
    bool read(std::string_view text, std::size_t slack, std::size_t depth);

    bool wasUnicode_ = true;
    bool hasNull_ = false;
    JsonItem root_{};
    io::Arena<JsonItem> items_;
    io::Arena<char> letters_;
};

[[nodiscard]] Json editableCopy(const JsonItem& item);

/// The JSON text at a JSON pointer; empty if there is nothing there.
[[nodiscard]] std::string dumpAt(const JsonItem& root, std::string_view pointer);

} // namespace twofold::gltf
