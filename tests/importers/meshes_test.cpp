// What the formats share.

#include "importers/imported_file.hpp"

#include <locale>

namespace twofold::test {
namespace {

using namespace std::string_literals;

const std::string objTriangle = "v 0 0 0\nv 1.5 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 0.75\nf 1/1 2/2 3/3";
const std::string paintedObj = "mtllib look.mtl\nusemtl paint\n" + objTriangle;
const Points corners{{0, 0, 0}, {1.5, 0, 0}, {0, 2, 0}};
const std::string textStl = "solid part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 2 0\n"
                            "endloop\nendfacet\nendsolid part\n";
const std::string binaryStl = "solid, as some binary files start" + std::string(47, ' ') + "\1\0\0\0"s +
                              bytesOf<float>({0, 0, 1, 0, 0, 0, 1.5F, 0, 0, 0, 2, 0}) + "\0\0"s;
const std::string plyVertices = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
const std::string plyFaces = "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
const std::string textPly = "ply\nformat ascii 1.0\n" + plyVertices + plyFaces + "0 0 0\n1.5 0 0\n0 2 0\n3 0 1 2\n";
const std::string binaryPly = "ply\nformat binary_little_endian 1.0\n" + plyVertices + plyFaces +
                              bytesOf<float>({0, 0, 0, 1.5F, 0, 0, 0, 2, 0}) + "\3" + bytesOf<int>({0, 1, 2});

TEST_F(Import, ATextStlMayShoutOrSpaceItsLastWord) {
    std::string capitals = textStl;
    std::ranges::transform(capitals, capitals.begin(),
                           [](char letter) { return static_cast<char>(std::toupper(letter)); });
    for (const std::string& content : {capitals, textStl.substr(0, textStl.rfind("endsolid")) + "end solid\n"}) {
        EXPECT_TRUE(arePoints(worldVertices(importers::load(write("in.stl", content)).model), corners));
    }
}

TEST_F(Import, ContentDecidesTheFormat) {
    for (const std::string& content :
         {objTriangle, "\xEF\xBB\xBF" + objTriangle, textStl, binaryStl, textPly, binaryPly}) {
        const gltf::Asset asset = open("misnamed.glb", content);
        EXPECT_TRUE(arePoints(worldVertices(asset.model), corners)) << content;
        EXPECT_TRUE(asset.converted);
        EXPECT_THAT(asset.warnings, IsEmpty());
    }
    EXPECT_FALSE(open("misnamed.obj", TestFile::triangle().glb()).converted);
}

TEST_F(Import, TextFormatsMayBeUtf16) {
    for (const bool bigEndian : {false, true}) {
        write("look.mtl", inUtf16("newmtl paint\r\nKd 0.5 0.25 1\r\n", bigEndian));
        const gltf::Asset asset = open("in.obj", inUtf16(paintedObj, bigEndian));
        EXPECT_TRUE(arePoints(worldVertices(asset.model), corners));
        EXPECT_EQ(firstPrimitive(asset.model).material->baseColor, glm::vec4(0.5, 0.25, 1, 1));
        for (const std::string& text : {textStl, textPly}) {
            EXPECT_TRUE(arePoints(worldVertices(open("in.txt", inUtf16(text, bigEndian)).model), corners));
            EXPECT_TRUE(arePoints(worldVertices(open("in.txt", "\xEF\xBB\xBF" + text).model), corners));
        }
    }
}

TEST_F(Import, AnStlInUtf16IsToldFromABinaryOneByItsWords) {
    const std::string header = inUtf16("solid facets" + std::string(27, ' '), false);
    for (const std::string& content : {inUtf16("\r\n " + textStl, false), header + binaryStl.substr(80) + "tail"}) {
        EXPECT_TRUE(arePoints(worldVertices(open("in.stl", content).model), corners));
    }
}

TEST_F(Import, APlyInUtf16MayStartWithALongComment) {
    const std::string text = replaced(textPly, "format", "comment " + std::string(5000, 'a') + "\nformat");
    EXPECT_TRUE(arePoints(worldVertices(open("in.ply", inUtf16(text, false)).model), corners));
}

TEST_F(Import, AnMtlBecomesMetallicRoughness) {
    write("look.mtl",
          "newmtl paint\nKd 0.5 0.25 1\nKs 1 1 1\nNs 30\nd 0.25\nKe 0 0.5 0\nmap_Kd Maps\\WOOD.png\nmap_Bump n.tga");
    write("maps/wood.png", pngOf({10, 20, 30, 255}));
    write("n.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\xFF\x80\x81"s);
    const gltf::Asset asset = open("in.obj", paintedObj);
    EXPECT_THAT(asset.warnings, IsEmpty());
    const Primitive& primitive = firstPrimitive(asset.model);
    EXPECT_THAT(primitive.texCoords.at(0), ElementsAre(glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(0, 0.25)));
    const Material& material = *primitive.material;
    EXPECT_EQ(material.baseColor, glm::vec4(0.5, 0.25, 1, 0.25));
    EXPECT_EQ(material.alphaMode, AlphaMode::Blend);
    EXPECT_EQ(material.emissive, glm::vec3(0, 0.5, 0));
    EXPECT_EQ(material.metallic, 0);
    EXPECT_FLOAT_EQ(material.roughness, 0.5);
    ASSERT_TRUE(material.baseColorMap.texture && material.normalMap.texture);
    EXPECT_EQ(material.baseColorMap.texture->image().at(0, 0), glm::u8vec4(10, 20, 30, 255));
    EXPECT_EQ(material.normalMap.texture->image().at(0, 0), glm::u8vec4(129, 128, 255, 255));
}

TEST_F(Import, AnOpacityMapJoinsTheColourAndAHeightMapIsLeftOut) {
    write("look.mtl", "newmtl paint\nmap_Kd C:\\Users\\me\\red.png\nmap_d grey.png\nbump grey.png\n");
    write("red.png", pngOf({255, 0, 0, 255}));
    write("grey.png", pngOf({70, 70, 70, 255}));
    const gltf::Asset asset = open("in.obj", paintedObj);
    const Material& material = *firstPrimitive(asset.model).material;
    ASSERT_TRUE(material.baseColorMap.texture);
    EXPECT_EQ(material.baseColorMap.texture->image().at(0, 0), glm::u8vec4(255, 0, 0, 70));
    EXPECT_EQ(material.baseColor, glm::vec4(1));
    EXPECT_FALSE(material.normalMap.texture);
    EXPECT_THAT(asset.warnings, ElementsAre(HasSubstr("heights")));
}

TEST_F(Import, MissingSideFilesWarn) {
    EXPECT_THAT(open("in.obj", paintedObj).warnings, ElementsAre(HasSubstr("look.mtl\" was not found")));
    write("look.mtl", "newmtl paint\nmap_Kd gone.png\n");
    EXPECT_THAT(open("in.obj", paintedObj).warnings, ElementsAre(HasSubstr("gone.png\" was not found")));
}

TEST_F(Import, SideFilesStayInsideTheResourceRoot) {
    const std::string outside = write("red.png", pngOf({255, 0, 0, 255})).string();
    write("look.mtl", "newmtl paint\nKd 0 1 0\n");
    const std::string reaching = replaced(paintedObj, "look", "../look");
    EXPECT_THAT(refusalOf("model/in.obj", reaching), HasSubstr("--resource-root"));
    EXPECT_EQ(firstPrimitive(open("model/in.obj", reaching, {.resourceRoot = folder}).model).material->baseColor,
              glm::vec4(0, 1, 0, 1));

    std::filesystem::create_symlink(outside, folder / "model/link.png");
    for (const std::string& name : {"../red.png"s, "link.png"s, outside}) {
        write("model/look.mtl", "newmtl paint\nmap_Kd " + name);
        EXPECT_THAT(refusalOf("model/in.obj", paintedObj), HasSubstr("--resource-root")) << name;
    }
    write("model/red.png", pngOf({9, 9, 9, 255}));
    EXPECT_EQ(firstPrimitive(open("model/in.obj", paintedObj).model).material->baseColorMap.texture->image().at(0, 0).r,
              9);
}

TEST_F(Import, APointCloudKeepsItsColours) {
    const Model model = open("in.ply", "ply\r\ncomment first\r\nformat ascii 1.0\r\n" + plyVertices +
                                           "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
                                           "0 0 0 255 0 0\n1.5 0 0 0 188 0\n0 2 0 0 0 255")
                            .model;
    const Primitive& cloud = firstPrimitive(model);
    EXPECT_EQ(cloud.topology, Topology::Points);
    EXPECT_TRUE(arePoints(worldVertices(model), corners));
    EXPECT_TRUE(arePoints({cloud.colors.begin(), cloud.colors.end()}, {{1, 0, 0}, {0, 0.502886, 0}, {0, 0, 1}}));
    EXPECT_EQ(cloud.material->baseColor, glm::vec4(1));
}

TEST_F(Import, BinaryPlyMayBeBigEndianOrStartWithALineFeed) {
    const std::string header = "element vertex 1\r\nproperty uchar tag\r\nproperty float x\r\nproperty float y\r\n"
                               "property float z\r\nend_header\r\n\n";
    const std::string little = "ply\r\nformat binary_little_endian 1.0\r\n" + header + bytesOf<float>({1, 2, -2});
    const std::string big = "ply\nformat binary_big_endian 1.0\n" + header + "\x3F\x80\0\0\x40\0\0\0\xC0\0\0\0"s;
    for (const std::string& content : {little, big}) {
        EXPECT_TRUE(arePoints(worldVertices(open("in.ply", content).model), {{1, 2, -2}}));
    }
}

TEST_F(Import, EveryTruncatedStlOrPlyIsRefused) {
    for (const auto& [name, content, spare] :
         {std::tuple("in.stl", textStl, 6U), std::tuple("in.stl", binaryStl, 0U), std::tuple("in.ply", textPly, 1U),
          std::tuple("in.ply", binaryPly, 0U)}) {
        for (std::size_t length = 1; length + spare < content.size(); length += 5) {
            EXPECT_THAT(refusalOf(name, content.substr(0, length)), HasSubstr(name + ": cannot be read as"s)) << length;
        }
    }
}

TEST_F(Import, ImpossibleNumbersAreRefused) {
    EXPECT_EQ(refusalOf("in.ply", replaced(textPly, "vertex 3", "vertex 2000000000")),
              "in.ply: cannot be read as PLY: it is cut short at vertex 5 of 2,000,000,000");
    EXPECT_THAT(refusalOf("in.ply", replaced(textPly, "3 0 1 2", "3 0 1 9")), HasSubstr("uses vertex 9"));
    EXPECT_THAT(refusalOf("in.stl", replaced(binaryStl, "\1\0\0\0"s, "\1\0\0\x80"s)), HasSubstr("cut short at 134"));
    EXPECT_THAT(refusalOf("in.obj", replaced(objTriangle, "3/3", "99/3")), HasSubstr("out of range"));
    EXPECT_THAT(refusalOf("in.obj", replaced(objTriangle, "1.5", "1e99")), HasSubstr("not finite"));
    EXPECT_THAT(refusalOf("in.obj", "These are words and no model at all.\n"), HasSubstr("cannot be read as OBJ"));
}

TEST_F(Import, AFormatThatIsNotReadIsNamedWithTheCure) {
    const std::string blend = "BLENDER-v304REND\0\0\nv 1"s;
    const std::string studio = "MM\x10\0\0\0\2\0\n\0\0\0\3\0\0\0"s;
    for (const auto& [name, content, kind] : {std::tuple("in.blend", blend, "Blender"),
                                              {"in.glb", blend, "Blender"},
                                              {"in.blend", "\x28\xB5\x2F\xFD", "Blender"},
                                              {"in.3DS", studio, "3DS"},
                                              {"in.obj", studio, "3DS"},
                                              {"in.usdz", "PK\3\4", "USD"},
                                              {"in.stp", "ISO-10303-21;", "STEP"}}) {
        EXPECT_THAT(refusalOf(name, content), AllOf(HasSubstr(kind), HasSubstr("export it as glTF"))) << name;
    }
    EXPECT_THAT(refusalOf("in.mtl", "newmtl paint"), HasSubstr("open the .obj"));
    EXPECT_FALSE(open("misnamed.blend", TestFile::triangle().glb()).converted);
}

TEST_F(Import, LinesMayEndInAnyWay) {
    for (const char* ending : {"\r", "\r\n", " \t\n\n  "}) {
        for (const std::string& text : {objTriangle, textStl, textPly}) {
            std::string changed;
            for (const char letter : text) {
                changed += letter == '\n' ? std::string(ending) : std::string(1, letter);
            }
            const gltf::Asset asset = open("in.txt", changed);
            EXPECT_TRUE(arePoints(worldVertices(asset.model), corners)) << changed;
            EXPECT_THAT(asset.warnings, IsEmpty());
        }
    }
}

TEST_F(Import, ALatin1NameIsSavedAsUtf8) {
    write("in.obj", "o caf\xE9\n" + objTriangle);
    EXPECT_TRUE(nodeNamed(collapsed("in.obj"), "caf\xC3\xA9").mesh);
}

TEST_F(Import, ADecimalCommaChangesNothing) {
    struct Comma : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; } // NOLINT(readability-identifier-naming)
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Comma));
    EXPECT_TRUE(arePoints(worldVertices(open("in.obj", objTriangle).model), corners));
    std::locale::global(before);
}

TEST_F(AssimpImport, Gltf1OpensOrIsRefusedByName) {
    write("data.bin", bytesOf<float>({0, 0, 0, 1.5F, 0, 0, 0, 2, 0}) + bytesOf<std::uint16_t>({0, 1, 2}));
    const std::string file = R"({"asset": {"version": "1.0"}, "scene": "s", "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"meshes": ["m"], "translation": [0, 0, 1], "rotation": [0, 1, 0, 0]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "p"}, "indices": "i", "mode": 4}]}},
        "accessors": {"p": {"bufferView": "v", "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      "i": {"bufferView": "v", "byteOffset": 36, "componentType": 5123, "count": 3, "type": "SCALAR"}},
        "bufferViews": {"v": {"buffer": "b", "byteOffset": 0, "byteLength": 42}},
        "buffers": {"b": {"uri": "data.bin", "byteLength": 42}}})";
    EXPECT_TRUE(arePoints(worldVertices(open("in.gltf", file).model), {{0, 0, 1}, {-1.5, 0, 1}, {0, 2, 1}}));
    std::string text = replaced(replaced(file, R"("buffer": "b")", R"("buffer": "binary_glTF")"),
                                R"({"b": {"uri": "data.bin")", R"({"binary_glTF": {"uri": "data:,")");
    text = replaced(text, "{", R"({"extensionsUsed": ["KHR_binary_glTF"], "animations": {"a": {}}, )");
    text.resize(1000, ' ');
    const gltf::Asset binary = open("in.glb", "glTF" + bytesOf<int>({1, 1062, 1000, 0}) + text + read("data.bin"));
    EXPECT_TRUE(arePoints(worldVertices(binary.model), {{0, 0, 1}, {-1.5, 0, 1}, {0, 2, 1}}));
    EXPECT_THAT(binary.warnings, ElementsAre(HasSubstr("animations are left out")));
    EXPECT_THAT(refusalOf("in.gltf", replaced(file, "data.bin", "gone.bin")), HasSubstr("glTF 1.0"));
    EXPECT_THAT(refusalOf("in.gltf", R"({"asset": {"version": "1.0"}})"), HasSubstr("glTF 1.0"));
}

#ifndef TWOFOLD_HAS_ASSIMP
using WithoutAssimp = FolderTest;
TEST_F(WithoutAssimp, TheFormatAndTheCureAreNamed) {
    EXPECT_THAT(failureOf([&] { return importers::load(write("in.fbx", "; FBX 7.4.0")); }),
                testing::AllOf(HasSubstr("is FBX"), HasSubstr("libassimp-dev")));
}
#endif

} // namespace
} // namespace twofold::test
