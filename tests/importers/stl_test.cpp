#include "importers/imported_file.hpp"

namespace twofold::test {
namespace {

using namespace std::string_literals;

/// A triangle for each of `attributes`.
std::string stlWith(std::string header, const std::vector<std::uint16_t>& attributes) {
    header.resize(80, ' ');
    header += bytesOf(std::vector{static_cast<std::uint32_t>(attributes.size())});
    for (const std::uint16_t attribute : attributes) {
        header += bytesOf<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + bytesOf(std::vector{attribute});
    }
    return header;
}

TEST_F(Import, AnStlsSolidsKeepTheirWholeNames) {
    const std::string facet =
        " facet normal -nan 0 0 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet ";
    const auto twoSolids = [&](const std::string& end) {
        return "SOLID Left bracket" + end + facet + "ENDSOLID Left bracket " + end + "solid vertex facet 2" + end +
               facet + "endsolid vertex facet 2";
    };
    for (const char* end : {"\n", "\r", ""}) {
        const gltf::Asset asset = open("in.stl", twoSolids(end));
        EXPECT_THAT(namesOf(asset.model), ElementsAre("Left bracket", "vertex facet 2"));
        EXPECT_EQ(worldVertices(asset.model).size(), 6U);
        EXPECT_THAT(asset.warnings, IsEmpty());
    }
    EXPECT_THAT(refusalOf("in.stl", "solid\nfacet\nvertex 0 zero 0"), HasSubstr(R"(line 3: "zero" is not a number)"));
}

TEST_F(Import, AnStlsColoursFollowItsExportersConvention) {
    const auto facetColors = [&](const std::string& header, const std::vector<std::uint16_t>& attributes) {
        const Model model = open("in.stl", stlWith(header, attributes)).model;
        const std::vector<glm::vec4> colors = byCorner(firstPrimitive(model), firstPrimitive(model).colors);
        return std::vector{colors.at(0), colors.at(3)};
    };
    const std::string magics = "COLOR=\0\xFF\0\xFF"s;
    EXPECT_THAT(facetColors("VisCAM", {0xFC00, 0x801F}), ElementsAre(red, blue));
    EXPECT_THAT(facetColors(magics, {0x001F, 0x8000}), ElementsAre(red, green));
    EXPECT_THAT(facetColors("COLOR=\x7F\x7F\x7F MATERIAL=", {0x801F, 0xFC00}), ElementsAre(red, blue));
    for (const std::uint16_t plain : std::array<std::uint16_t, 2>{0, 0x8000}) {
        const Model model = open("in.stl", stlWith(magics, {plain, plain})).model;
        EXPECT_EQ(firstPrimitive(model).material->baseColor, green);
        EXPECT_THAT(firstPrimitive(model).colors, IsEmpty());
    }
}

TEST_F(Import, ABinaryStlsCountMayBeWrong) {
    const std::string two = stlWith("solid part", {0, 0});
    EXPECT_EQ(cornersOf(firstPrimitive(open("in.stl", replaced(two, "\2\0\0\0"s, "\0\0\0\0"s)).model)).size(), 6U);
    EXPECT_THAT(open("in.stl", replaced(two, "\2\0\0\0"s, "\1\0\0\0"s)).warnings, ElementsAre(HasSubstr("50 bytes")));
}

} // namespace
} // namespace twofold::test
