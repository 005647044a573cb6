#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twofold::importers {

struct FbxRecord {
    std::string_view name{};
    /// As the file has them, in text or binary.
    std::vector<std::string_view> values{};
    std::vector<FbxRecord*> children{};
    /// Whether it has a block of children, even an empty one.
    bool hasBlock = false;
    bool isBinary = false;
    /// In a text file.
    std::size_t line = 0;

    /// The first child of that name, or null.
    [[nodiscard]] FbxRecord* child(std::string_view wanted) const;
    /// The same, or else an empty record.
    [[nodiscard]] const FbxRecord& operator[](std::string_view wanted) const;
    /// In place of any of its name.
    void setChild(FbxRecord* record);

    // A value that is missing or of another type gives an empty result.
    /// An object's name comes as "Class::Name" from either form.
    [[nodiscard]] std::string text(std::size_t value = 0) const;
    [[nodiscard]] double number(std::size_t value = 0) const;
    [[nodiscard]] std::int64_t integer(std::size_t value = 0) const;
    [[nodiscard]] std::vector<double> array() const;
};

/// The syntax of FBX, text or binary: a tree of records, which can be edited and written again in the same form.
class FbxRecords {
public:
    /// `content` must outlive this. Throws Error if it is cut short.
    explicit FbxRecords(std::string_view content);

    [[nodiscard]] FbxRecord& root() { return records_.front(); }
    [[nodiscard]] std::string write() const;

    // Values and records to put in the tree. Names must be literals.
    [[nodiscard]] std::string_view makeText(std::string_view text);
    [[nodiscard]] std::string_view makeObjectName(std::string_view kind, std::string_view name);
    [[nodiscard]] std::string_view makeInteger(std::int32_t number);
    [[nodiscard]] std::string_view makeId(std::int64_t id);
    [[nodiscard]] FbxRecord* make(FbxRecord record);
    /// Of `std::int32_t` or `double`.
    template <class T> [[nodiscard]] FbxRecord* makeArray(std::string_view name, const std::vector<T>& numbers);

private:
    void parseText(std::string_view text);
    void parseBinary(std::string_view bytes);
    std::string_view keep(std::string value) { return madeValues_.emplace_back(std::move(value)); }

    /// A binary file's first bytes; empty for text.
    std::string_view header_;
    /// The size of a binary record's offsets.
    std::size_t wordSize_ = 4;
    std::deque<FbxRecord> records_;
    std::deque<std::string> madeValues_;
};

} // namespace twofold::importers
