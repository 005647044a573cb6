#include "importers/readers/ply_file.hpp"

#include "importers/common/slices.hpp"
#include "importers/common/words.hpp"
#include "importers/format.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <map>

namespace twofold::importers {
namespace {

PlyType plyTypeOf(const std::string& name) {
    using enum PlyType;
    static const std::map<std::string_view, PlyType> types{
        {"char", Int8},     {"int8", Int8},     {"uchar", Uint8},   {"uint8", Uint8},   {"short", Int16},
        {"int16", Int16},   {"ushort", Uint16}, {"uint16", Uint16}, {"int", Int32},     {"int32", Int32},
        {"uint", Uint32},   {"uint32", Uint32}, {"int64", Int64},   {"uint64", Uint64}, {"float", Float},
        {"float32", Float}, {"double", Double}, {"float64", Double}};
    if (!types.contains(name)) {
        throw Error("its header has the unknown type " + inQuotes(name));
    }
    return types.at(name);
}

const PlyProperty* findProperty(const PlyElement& element, std::initializer_list<std::string_view> names, bool isList) {
    for (const std::string_view name : names) {
        for (const PlyProperty& property : element.properties) {
            if (property.name == name && property.lengthType.has_value() == isList) {
                return &property;
            }
        }
    }
    return nullptr;
}

class PlyParser {
public:
    PlyParser(std::string_view content, Warnings& warnings) : content_(content), rest_(content), warnings_(warnings) {}

    PlyFile run() {
        readHeader();
        body_ = rest_;
        for (PlyElement& element : file_.elements) {
            element.count = element.properties.empty() ? 0 : element.count;
            // Each value takes at least a byte, which bounds what a false count can claim.
            const std::size_t most = element.count > 0 ? rest_.size() / element.properties.size() : 0;
            for (PlyProperty& property : element.properties) {
                property.values.reserve(std::min(element.count, most));
            }
            for (std::size_t record = 0; record < element.count; ++record) {
                yieldNowAndThen();
                if (!readRecord(element)) {
                    throw Error(fmt::format("it is cut short at {} {} of {}", printable(element.name),
                                            grouped(record + 1), grouped(element.count)));
                }
            }
        }
        if (trimmed(rest_).size() > 3) {
            warnings_.add("it holds more data than its header counts, and the rest is left out");
        }
        return std::move(file_);
    }

private:
    void readHeader() {
        bool hasFormat = false;
        // Where lines end in a bare CR, a line feed after the last one is already binary data.
        const std::size_t firstEnd = rest_.find_first_of("\r\n");
        const bool bareReturns = firstEnd < rest_.size() - 1 && rest_[firstEnd] == '\r' && rest_[firstEnd + 1] != '\n';
        while (!rest_.empty()) {
            const std::string_view whole = takeLine(rest_);
            std::string_view line = whole;
            const auto word = [&] { return lowerCase(takeWord(line)); };
            const std::string keyword = word();
            if (keyword == "format") {
                const std::string encoding = word();
                file_.binary = encoding.starts_with("binary");
                bigEndian_ = encoding == "binary_big_endian";
                hasFormat = file_.binary || encoding == "ascii";
            } else if (keyword == "element") {
                PlyElement& element = file_.elements.emplace_back(PlyElement{word()});
                const std::string count = word();
                if (std::from_chars(count.data(), count.data() + count.size(), element.count).ec != std::errc()) {
                    throw Error("its header has no count in " + inQuotes(whole));
                }
            } else if (keyword == "property" && !file_.elements.empty()) {
                PlyProperty& property = file_.elements.back().properties.emplace_back();
                const std::string type = word();
                property.lengthType = type == "list" ? std::optional(plyTypeOf(word())) : std::nullopt;
                property.type = plyTypeOf(type == "list" ? word() : type);
                property.name = word();
            } else if (keyword == "comment" && word() == "texturefile") {
                file_.textures.emplace_back(trimmed(line));
            } else if (keyword == "end_header") {
                if (!hasFormat) {
                    throw Error("its header names no format that PLY has");
                }
                if (const auto end = static_cast<std::size_t>(whole.data() + whole.size() - content_.data());
                    bareReturns && end < content_.size()) {
                    rest_ = content_.substr(end + 1);
                }
                return;
            }
        }
        throw Error("its header has no end_header");
    }

    bool readRecord(PlyElement& element) {
        for (PlyProperty& property : element.properties) {
            double length = 1;
            if (property.lengthType && (!read(*property.lengthType, length) || std::isnan(length) || length < 0 ||
                                        length > static_cast<double>(rest_.size()))) {
                return false;
            }
            for (auto left = static_cast<std::size_t>(length); left > 0; --left) {
                if (!read(property.type, property.values.emplace_back())) {
                    return false;
                }
            }
            if (property.lengthType) {
                property.ends.push_back(property.values.size());
            }
        }
        if (!file_.binary) {
            skipUndeclaredValues();
        }
        return true;
    }

    /// In a file with a line for each record, the rest of a line is not the next record.
    void skipUndeclaredValues() {
        if (hasLineEach_ == false) {
            return;
        }
        std::string_view after = rest_;
        const std::string_view surplus = trimmed(takeLine(after));
        if (!surplus.empty() && !hasLineEach_) {
            std::size_t lines = 0;
            for (std::string_view text = body_; !text.empty();) {
                lines += trimmed(takeLine(text)).empty() ? 0 : 1;
            }
            hasLineEach_ = std::ranges::all_of(file_.elements, [&](const PlyElement& element) {
                return element.count <= std::exchange(lines, lines - element.count);
            });
        }
        if (hasLineEach_ == true) {
            rest_ = after;
            if (!surplus.empty() && !surplus.starts_with('#')) {
                warnings_.add("its lines have more values than its header names, and those are left out");
            }
        }
    }

    bool read(PlyType type, double& value) {
        if (file_.binary) {
            return readBinary(type, value);
        }
        // Whatever the type, so that a "float" with many digits keeps them.
        const std::optional<double> number = takeNumberWord(rest_, content_);
        value = number.value_or(0);
        return number.has_value();
    }

    bool readBinary(PlyType type, double& value) {
        constexpr std::array<std::size_t, 10> sizes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
        const std::size_t size = sizes[static_cast<std::size_t>(type)];
        if (rest_.size() < size) {
            return false;
        }
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < size; ++i) {
            bits = (bits << 8U) | static_cast<unsigned char>(rest_[bigEndian_ ? i : size - 1 - i]);
        }
        rest_.remove_prefix(size);
        using enum PlyType;
        if (type == Float) {
            value = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        } else if (type == Double) {
            value = std::bit_cast<double>(bits);
        } else if (type == Int8 || type == Int16 || type == Int32 || type == Int64) {
            const std::size_t spare = 64 - (8 * size);
            value = static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
        } else {
            value = static_cast<double>(bits);
        }
        return true;
    }

    std::string_view content_;
    std::string_view body_;
    std::string_view rest_;
    Warnings& warnings_;
    PlyFile file_;
    bool bigEndian_ = false;
    /// Found out when it first matters.
    std::optional<bool> hasLineEach_;
};

} // namespace

const PlyProperty* PlyElement::scalar(std::initializer_list<std::string_view> names) const {
    return findProperty(*this, names, false);
}

const PlyProperty* PlyElement::list(std::initializer_list<std::string_view> names) const {
    return findProperty(*this, names, true);
}

PlyFile parsePly(std::string content, Warnings& warnings) {
    if (!openingWords(content).starts_with("ply")) {
        throw Error(R"(it does not start with "ply")");
    }
    makePlainUtf8(content);
    return PlyParser(content, warnings).run();
}

} // namespace twofold::importers
