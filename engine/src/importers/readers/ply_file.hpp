#pragma once

#include "importers/common/document.hpp"

// The syntax of PLY: tables of numbers, in text or binary.
namespace twofold::importers {

enum class PlyType : std::uint8_t { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float, Double };

/// One column of a table.
struct PlyProperty {
    /// In small letters.
    std::string name{};
    PlyType type = PlyType::Float;
    /// Only a list has one.
    std::optional<PlyType> lengthType{};
    std::vector<double> values{};
    /// Where each record's list ends in `values`.
    std::vector<std::size_t> ends{};

    [[nodiscard]] std::span<const double> list(std::size_t record) const {
        const std::size_t start = record > 0 ? ends[record - 1] : 0;
        return std::span(values).subspan(start, ends[record] - start);
    }
};

struct PlyElement {
    /// In small letters.
    std::string name{};
    /// 0 if it has no properties.
    std::size_t count = 0;
    std::vector<PlyProperty> properties{};

    /// The property with the first of `names` that there is, or null.
    [[nodiscard]] const PlyProperty* scalar(std::initializer_list<std::string_view> names) const;
    [[nodiscard]] const PlyProperty* list(std::initializer_list<std::string_view> names) const;
};

struct PlyFile {
    bool binary = false;
    /// From comments of the form `TextureFile NAME`.
    std::vector<std::string> textures{};
    std::vector<PlyElement> elements{};
};

/// Throws Error with the place and the cause.
[[nodiscard]] PlyFile parsePly(std::string content, Warnings& warnings);

} // namespace twofold::importers
