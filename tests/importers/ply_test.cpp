#include "importers/imported_file.hpp"

namespace twofold::test {
namespace {

using namespace std::string_literals;

const std::string plyColor = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
const std::string plyIndices = "property list uchar int vertex_indices\n";

/// The four corners of a square, and then `elements` with `values`.
std::string plySquare(const std::string& elements, const std::string& values, const std::string& comments = "") {
    return "ply\nformat ascii 1.0\n" + comments +
           "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n" + elements +
           "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n" + values;
}

std::string plyPoint(const std::string& properties, const std::string& values) {
    return "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\n" +
           properties + "end_header\n1 2 3 " + values;
}

TEST_F(Import, APlysFacesHaveTheirOwnTextureCoordinatesAndTextures) {
    write("my red.png", pngOf({255, 0, 0, 255}));
    write("blue.png", pngOf({0, 0, 255, 255}));
    const std::string faces = "element face 2\n" + plyIndices + "property list uchar float texcoord\n";
    const std::string comments = "comment TextureFile my red.png\ncomment TextureFile blue.png\n";
    const Model seam =
        open("in.ply", plySquare(faces, "3 0 1 2 6 0 0 0 0 0 0\n3 0 2 3 6 1 1 1 1 1 .25", comments)).model;
    EXPECT_THAT(byCorner(firstPrimitive(seam), firstPrimitive(seam).texCoords.at(0)),
                ElementsAre(glm::vec2(0, 1), glm::vec2(0, 1), glm::vec2(0, 1), glm::vec2(1, 0), glm::vec2(1, 0),
                            glm::vec2(1, 0.75)));

    const Model two = open("in.ply", plySquare(faces + "property int texnumber\n",
                                               "3 0 1 2 6 0 0 0 0 0 0 1\n3 0 2 3 6 1 1 1 1 1 1 0", comments))
                          .model;
    ASSERT_EQ(two.nodes.at(0).mesh->primitives().size(), 2U);
    EXPECT_EQ(two.nodes[0].mesh->primitives()[0].material->baseColorMap.texture->image().at(0, 0).b, 255);
    EXPECT_EQ(two.nodes[0].mesh->primitives()[1].material->baseColorMap.texture->image().at(0, 0).r, 255);
}

TEST_F(Import, APlysFacesEdgesAndMaterialsHaveColours) {
    const Model faces =
        open("in.ply", plySquare("element face 2\n" + plyIndices + plyColor, "3 0 1 2 255 0 0\n3 0 2 3 0 0 255")).model;
    EXPECT_THAT(byCorner(firstPrimitive(faces), firstPrimitive(faces).colors),
                ElementsAre(red, red, red, blue, blue, blue));

    const Model edges =
        open("in.ply",
             plySquare("element edge 1\nproperty int vertex1\nproperty int vertex2\n" + plyColor, "1 3 0 255 0"))
            .model;
    EXPECT_EQ(firstPrimitive(edges).topology, Topology::Lines);
    EXPECT_THAT(firstPrimitive(edges).colors, ElementsAre(green, green));

    const Model painted = open("in.ply", plySquare("element face 1\n" + plyIndices +
                                                       "property int material_index\nelement material 2\n" + plyColor,
                                                   "4 0 1 2 3 1\n255 0 0\n0 0 255"))
                              .model;
    EXPECT_EQ(firstPrimitive(painted).material->baseColor, blue);
}

TEST_F(Import, APlysColoursComeInSeveralForms) {
    const auto typed = [](const std::string& type) {
        return "property " + type + " red\nproperty " + type + " green\nproperty " + type + " blue\n";
    };
    for (const auto& [properties, values] : {std::pair(typed("float"), "1 0.7372549 0"),
                                             {typed("float"), "255 188 0"},
                                             {typed("int"), "255 188 0"},
                                             {typed("ushort"), "65535 48316 0"},
                                             {"property uint rgb\n", "16759808"}}) {
        const Model model = open("in.ply", plyPoint(properties, values)).model;
        EXPECT_TRUE(arePoints({firstPrimitive(model).colors.at(0)}, {{1, 0.502886, 0}})) << properties;
    }
    const std::string withAlpha = plyColor + "property uchar alpha\n";
    EXPECT_EQ(firstPrimitive(open("in.ply", plyPoint(withAlpha, "9 9 9 51")).model).material->alphaMode,
              AlphaMode::Blend);
    const gltf::Asset clear = open("in.ply", plyPoint(withAlpha, "255 0 0 0"));
    EXPECT_THAT(firstPrimitive(clear.model).colors, ElementsAre(red));
    EXPECT_THAT(clear.warnings, ElementsAre(HasSubstr("drawn opaque")));
    EXPECT_THAT(open("in.ply", plyPoint("property float scalar_Intensity\n", "7")).warnings,
                ElementsAre(HasSubstr("scalar_intensity")));
}

TEST_F(Import, APlysStripsKeepTheirWinding) {
    const Model model =
        open("in.ply", plySquare("element tristrips 1\nproperty list int int vertex_indices\n", "9 0 1 3 2 -1 0 1 3 2"))
            .model;
    EXPECT_EQ(frontAndBackArea(firstPrimitive(model)), glm::dvec2(2, 0));
}

TEST_F(Import, APlysOtherElementsAreSteppedOver) {
    const std::string file = "ply\rformat binary_big_endian 1.0\relement camera 1\rproperty list uchar short view\r"
                             "element vertex 1\rproperty double x\rproperty short y\rproperty char z\r"
                             "element grid 1\rproperty uchar cell\rend_header\r\n"s +
                             std::string(20, '\7') + "\x3F\xF8\0\0\0\0\0\0\xFF\xFE\xFD\1"s;
    const gltf::Asset asset = open("in.ply", file);
    EXPECT_TRUE(arePoints(worldVertices(asset.model), {{1.5, -2, -3}}));
    EXPECT_THAT(asset.warnings, ElementsAre(HasSubstr(R"(element "grid" is left out)")));
}

TEST_F(Import, APlysUndeclaredValuesAndMissedSamplesAreLeftOut) {
    const std::string two = replaced(plyPoint("", ""), "vertex 1", "vertex 2");
    EXPECT_TRUE(arePoints(worldVertices(open("in.ply", two + "4 5 6").model), {{1, 2, 3}, {4, 5, 6}}));
    const gltf::Asset wide = open("in.ply", two + "9\n4 5 6 9");
    EXPECT_TRUE(arePoints(worldVertices(wide.model), {{1, 2, 3}, {4, 5, 6}}));
    EXPECT_THAT(wide.warnings, ElementsAre(HasSubstr("more values")));
    const gltf::Asset missed = open("in.ply", two + "\nnan nan nan");
    EXPECT_TRUE(arePoints(worldVertices(missed.model), {{1, 2, 3}}));
    EXPECT_THAT(missed.warnings, ElementsAre(HasSubstr("not finite")));
}

} // namespace
} // namespace twofold::test
