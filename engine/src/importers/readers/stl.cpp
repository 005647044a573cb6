#include "importers/common/primitives.hpp"
#include "importers/common/slices.hpp"
#include "importers/common/words.hpp"
#include "importers/format.hpp"
#include "importers/readers/polygon_model.hpp"

#include <fmt/format.h>

// A facet's normal says only what its winding does, when it is right, so it is not read.
namespace twofold::importers {
namespace {

constexpr std::size_t facetSize = 50;

/// The two bytes after each facet of a binary STL may hold five bits of red, green and blue.
void readFacetColors(std::string_view header, std::span<const std::uint16_t> facets, PolygonModel& model) {
    constexpr unsigned flag = 0x8000;
    // Materialise Magics puts the object's colour in the header, has red first, and flags the facets that have no
    // colour of their own. VisCAM and SolidView have blue first, and flag those that do. So does MeshLab, under either
    // header.
    const std::size_t mark = header.substr(0, header.size() - 4).find("COLOR=");
    const bool magics = mark != std::string_view::npos;
    const bool allAlike = std::ranges::count(facets, facets[0]) == std::ssize(facets);
    const bool meshLab = header.starts_with("COLOR=\x7F\x7F\x7F MATERIAL=") ||
                         (!allAlike && std::ranges::all_of(facets, [](unsigned bits) { return bits >= flag; }));
    glm::vec4 object(glm::vec3(defaultGrey), 1);
    if (const std::string_view bytes = magics ? header.substr(mark + 6, 4) : ""; magics && bytes != "    ") {
        const auto at = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]) / 255.0; };
        object = linearVertexColor({at(0), at(1), at(2), meshLab || at(3) == 0 ? 1 : at(3)});
    }
    const auto hasOwn = [&](unsigned bits) {
        return magics && !meshLab ? bits < flag && (!allAlike || bits != 0) : bits >= flag;
    };
    model.materials[0].opacity = object.a;
    if (std::ranges::none_of(facets, hasOwn)) {
        model.materials[0].color = glm::vec3(object);
        return;
    }
    for (const unsigned bits : facets) {
        const glm::dvec3 color = glm::dvec3(bits & 31U, (bits >> 5U) & 31U, (bits >> 10U) & 31U) / 31.0;
        const glm::dvec4 ordered = magics ? glm::dvec4(color, 1) : glm::dvec4(color.z, color.y, color.x, 1);
        model.colors.push_back(hasOwn(bits) ? linearVertexColor(ordered) : glm::vec4(glm::vec3(object), 1));
    }
    for (std::uint32_t i = 0; Corner & corner : model.objects[0].corners) {
        corner.color = i++ / 3;
    }
}

void readBinaryStl(std::string_view content, PolygonModel& model, Warnings& warnings) {
    std::uint64_t size = binaryStlSize(content);
    if (size > content.size()) {
        throw Error(fmt::format("its triangles need {} bytes but it is cut short at {}", grouped(size),
                                grouped(content.size())));
    }
    if (size == stlHeaderSize && (content.size() - size) % facetSize == 0) { // a writer that never went back to count
        size = content.size();
    } else if (const std::string_view rest = content.substr(static_cast<std::size_t>(size));
               rest.size() >= facetSize && !trimmed(rest).empty()) {
        warnings.add(fmt::format("{} bytes after the triangles that it counts are left out", grouped(rest.size())));
    }
    model.singlePrecision = true;
    PolygonObject& object = model.objects.emplace_back();
    std::vector<std::uint16_t> attributes;
    // Neighbouring facets repeat their vertices, so remembering the latest ones spares most of the memory and welding.
    std::vector<std::uint32_t> recent(8192, noIndex);
    for (std::size_t at = stlHeaderSize; at < size; at += facetSize) {
        yieldNowAndThen();
        std::array<Corner, 3> facet;
        for (std::size_t i = 0; i < facet.size(); ++i) {
            const std::string_view bytes = content.substr(at + (12 * (i + 1)), 12);
            const glm::dvec3 position = fromBytes<glm::vec3>(bytes);
            if (!isFinite(position)) {
                throw Error(fmt::format("a vertex of triangle {} is not finite", grouped(attributes.size() + 1)));
            }
            std::uint32_t& vertex = recent[std::hash<std::string_view>()(bytes) % 8192];
            if (vertex == noIndex || model.positions[vertex] != position) {
                vertex = static_cast<std::uint32_t>(model.positions.size());
                model.positions.push_back(position);
            }
            facet[i].position = vertex;
        }
        object.add(facet);
        attributes.push_back(fromBytes<std::uint16_t>(content.substr(at + 48)));
    }
    if (!attributes.empty()) {
        readFacetColors(content.substr(0, stlHeaderSize - 4), attributes, model);
    }
}

/// Removes a name from `rest`: the rest of the line or, in a file that is all on one, up to the next statement, which
/// starts with `keyword`.
std::string_view takeName(std::string_view& rest, std::string_view keyword, bool& onOneLine) {
    const std::string_view start = rest;
    for (std::string_view ahead = rest;; rest = ahead) {
        const std::string_view word = takeWord(ahead);
        const bool onNextLine =
            rest.substr(0, static_cast<std::size_t>(word.data() - rest.data())).find_first_of("\r\n") !=
            std::string_view::npos;
        std::string_view further = ahead;
        const bool startsStatement =
            lowerCase(word) == keyword && (keyword == "facet" ? lowerCase(takeWord(further)) == "normal" : onOneLine);
        onOneLine = onOneLine || (startsStatement && !onNextLine);
        if (word.empty() || onNextLine || startsStatement) {
            return trimmed(start.substr(0, start.size() - rest.size()));
        }
    }
}

void readTextStl(std::string_view text, PolygonModel& model, Warnings& warnings) {
    std::vector<Corner> facet;
    const auto endFacet = [&] {
        if (facet.size() >= 3) {
            model.objects.back().add(facet);
        } else if (!facet.empty()) {
            warnings.add("its facets with fewer than three vertices are left out");
        }
        facet.clear();
    };
    bool inSolid = false;
    bool afterEnd = false;
    bool onOneLine = false;
    std::string_view rest = text;
    for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
        yieldNowAndThen();
        const std::string keyword = lowerCase(word);
        if (keyword == "vertex") {
            if (!std::exchange(inSolid, true)) {
                model.objects.emplace_back();
            }
            facet.push_back({static_cast<std::uint32_t>(model.positions.size())});
            // A number can be missing only at the end of the text, which then lacks its endsolid.
            const auto next = [&] { return takeNumberWord(rest, text).value_or(0); };
            model.positions.push_back(glm::make_vec3(std::array{next(), next(), next()}.data()));
        } else if (keyword == "normal") {
            // Whatever an exporter prints for the normal of a facet without area, none of it starts like a keyword.
            std::string_view ahead = rest;
            for (int i = 0; i < 3 && takeWord(ahead).find_first_of("ovOV") != 0; ++i) {
                rest = ahead;
            }
        } else if (keyword == "facet" || keyword == "endfacet" || keyword == "endloop") {
            endFacet();
        } else if (keyword.starts_with("endsolid") || (keyword == "solid" && afterEnd)) {
            endFacet();
            inSolid = false;
            takeName(rest, "solid", onOneLine);
        } else if (keyword.starts_with("solid")) {
            endFacet();
            inSolid = true;
            rest = {word.data() + 5, rest.data() + rest.size()};
            model.objects.push_back({std::string(takeName(rest, "facet", onOneLine))});
        } else if (keyword != "outer" && keyword != "loop" && keyword != "end") {
            warnings.addOfKind("word", fmt::format("the unknown word {} is skipped", inQuotes(word)));
        }
        afterEnd = keyword == "end";
    }
    if (inSolid || model.objects.empty()) {
        throw Error("it is cut short: there is no endsolid");
    }
}

/// A binary file may start with "solid" too, and its start can pass for UTF-16, so only its size and its words tell.
bool isTextStl(std::string_view content) {
    if (content.size() < stlHeaderSize) {
        return true;
    }
    const std::string words = openingWords(content);
    const bool hasKeywords = words.starts_with("solid") &&
                             (words.find("vertex") != std::string::npos || words.find("endsolid") != std::string::npos);
    return binaryStlSize(content) != content.size() && (hasKeywords || content.find('\0') > stlHeaderSize);
}

} // namespace

PolygonModel readStl(std::string content, Warnings& warnings) {
    PolygonModel model{.materials = {{.name = "DefaultMaterial"}}};
    if (isTextStl(content)) {
        makePlainUtf8(content);
        readTextStl(content, model, warnings);
    } else {
        readBinaryStl(content, model, warnings);
    }
    return model;
}

} // namespace twofold::importers
