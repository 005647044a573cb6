#include "importers/imported_file.hpp"

namespace twofold::test {
namespace {

const std::string squareVertices = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
const std::string mappedTriangle = squareVertices + "vt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3\n";

class Obj : public Import {
protected:
    Obj() {
        write("red.png", pngOf({255, 0, 0, 255}));
        write("my map #2.png", pngOf({10, 20, 30, 40}));
    }

    /// A triangle with a material of these statements.
    gltf::Asset painted(const std::string& statements) const {
        write("look.mtl", "newmtl paint\n" + statements);
        return open("in.obj", "mtllib look.mtl\nusemtl paint\n" + mappedTriangle);
    }

    Material materialOf(const std::string& statements) const {
        const gltf::Asset asset = painted(statements);
        EXPECT_THAT(asset.warnings, IsEmpty()) << statements;
        return *firstPrimitive(asset.model).material;
    }
};

TEST_F(Obj, StatementsMayBeWrittenInManyWays) {
    for (const char* text : {"v .5 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3", "  v 0.5 0 0\n\tv\t1 0 0\nv 1 1 0\n  f 1 2 3",
                             "v .5 0 0 # first\nv 1 0 0#second\nv 1 1 0\nf 1 2 3 # the only face",
                             "v 5e-1 -0 +0\nv 1. 0 0\nv 2 2 0 2\nf -3 -2 -1",
                             "# C:\\models\\\nv 0,5 0 \\\r\n 0\nv 1 0 0\nv 1 1 0\nf 1 \\\n2 \\ \n3",
                             "f 1// 2// 3//\nv .5 0 1e-999\nv 1 0 0\nv 1 1 0",
                             "v .5 0 0\nv 1 0 0\nv 1 1 0\nvt 0\nvn -1.#IND00 nan 1.#QNAN\nf 1/1/1 2/1/1 3/1/1\n\x1A"}) {
        const gltf::Asset asset = open("in.obj", text);
        EXPECT_TRUE(arePoints(cornersOf(firstPrimitive(asset.model)), {{0.5, 0, 0}, {1, 0, 0}, {1, 1, 0}})) << text;
        EXPECT_THAT(asset.warnings, IsEmpty()) << text;
    }
}

TEST_F(Obj, WhatIsNotUnderstoodIsNamedWithItsLine) {
    EXPECT_THAT(refusalOf("in.obj", "v 0 0 0\r\nv 1 O 0\r\n"), HasSubstr(R"(line 2: "O" is not a number)"));
    EXPECT_THAT(refusalOf("in.obj", squareVertices + "\nf 1 2 -5"), HasSubstr("line 6"));
    EXPECT_THAT(refusalOf("in.obj", squareVertices + "f 1 2 5\nf 1 2 3"),
                HasSubstr("line 5: vertex 5 is out of range"));
    for (const auto& [extra, warning] : {std::pair("cstype bspline\ncurv 0 1 1 2\nend", "line 9: free-form"),
                                         {"call other.obj\ncall again.obj", R"(line 9: the unknown statement "call")"},
                                         {"v 1.2.3 0 0", R"("1.2.3" is read as 1.2)"},
                                         {"f 1/9 2/1 3/1", "out of range"},
                                         {"usemtl steel\nf 1 3 4", R"("steel" is not defined)"}}) {
        EXPECT_THAT(open("in.obj", mappedTriangle + extra).warnings, ElementsAre(HasSubstr(warning)));
    }
}

TEST_F(Obj, ObjectsAndGroupsKeepTheirWholeNames) {
    const Model model =
        open("in.obj", squareVertices + "f 1 2 3\no Wall north # a remark\nf 1 2 3\no Wall south\nf 1 3 4\n"
                                        "g Box #2\nf 1 2 4\ng empty\no Wall north\nf 1 3 4")
            .model;
    EXPECT_THAT(namesOf(model), ElementsAre("defaultobject", "Wall north", "Wall south", "Box #2", "empty"));
    EXPECT_EQ(cornersOf(nodeNamed(model, "Wall north").mesh->primitives()[0]).size(), 6U);
    EXPECT_FALSE(nodeNamed(model, "empty").mesh);
}

TEST_F(Obj, LinesPointsAndCloudsAreKept) {
    const Model model =
        open("in.obj", "o wire\n" + squareVertices + "l 1 2 3\np 4 1\no cloud\nv 7 0 0\nv 8 0 0\n").model;
    const std::span<const Primitive> wire = nodeNamed(model, "wire").mesh->primitives();
    ASSERT_EQ(wire.size(), 2U);
    EXPECT_TRUE(arePoints(cornersOf(wire[0]), {{0, 1, 0}, {0, 0, 0}}));
    EXPECT_EQ(wire[1].topology, Topology::Lines);
    EXPECT_TRUE(arePoints(cornersOf(wire[1]), {{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 1, 0}}));
    ASSERT_TRUE(nodeNamed(model, "cloud").mesh);
    EXPECT_TRUE(arePoints(cornersOf(nodeNamed(model, "cloud").mesh->primitives()[0]), {{7, 0, 0}, {8, 0, 0}}));
}

TEST_F(Obj, SmoothingGroupsMakeNormals) {
    // A roof whose ridge runs along Z.
    const std::string roof = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns 1\nf 1 2 3\n";
    const auto ridgeNormal = [&](const std::string& group) {
        return Points{firstPrimitive(open("in.obj", roof + group + "f 2 1 4").model).normals.at(0)};
    };
    EXPECT_TRUE(arePoints(ridgeNormal(""), {{0, 1, 0}}));
    for (const char* other : {"s 2\n", "s off\n"}) {
        EXPECT_TRUE(arePoints(ridgeNormal(other), {glm::normalize(glm::dvec3(1, 1, 0))}));
    }
}

TEST_F(Obj, VertexColoursComeInSeveralForms) {
    for (const char* vertices : {"v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 1 1 0 0 0 1\n",
                                 "v 0 0 0 255 0 0 255\nv 1 0 0 0 255 0 255\nv 1 1 0 0 0 255 255\n",
                                 "v 0 0 0\nv 1 0 0\nv 1 1 0\n#MRGB ffff0000ff00ff00\n#MRGB ff0000ff\n"}) {
        EXPECT_THAT(firstPrimitive(open("in.obj", std::string(vertices) + "f 1 2 3").model).colors,
                    ElementsAre(red, green, blue));
    }
    EXPECT_NEAR(firstPrimitive(open("in.obj", "v 0 0 0 188 255 0").model).colors.at(0).r, 0.502886, 1e-5);
}

TEST_F(Obj, LibrariesMayBeSeveralSpacedLateOrElsewhere) {
    write("a.mtl", "newmtl other\nKd 0 0 1\n");
    write("b.mtl", "newmtl Material #25\nKd 1 0 0 # red\n");
    write("my look.mtl", "  newmtl Material #25\r  Kd 1 0 0");
    write("blue.mtl", "newmtl Material #25\nKd 0 0 1\n");
    const std::string faces = "usemtl Material #25\n" + mappedTriangle;
    for (const std::string& text :
         {"mtllib a.mtl b.mtl\n" + faces, "mtllib my look.mtl\n" + faces,
          "mtllib a.mtl my look.mtl blue.mtl # three\n" + faces, "mtllib \"my look.mtl\" a.mtl\n" + faces,
          faces + "mtllib b.mtl", "mtllib b.mtl\n" + mappedTriangle}) {
        const gltf::Asset asset = open("in.obj", text);
        EXPECT_EQ(firstPrimitive(asset.model).material->baseColor, red) << text;
        EXPECT_THAT(asset.warnings, IsEmpty());
    }
    write("looks/c.mtl", "newmtl Material #25\nmap_Kd maps/green.png");
    write("looks/maps/green.png", pngOf({0, 255, 0, 255}));
    EXPECT_TRUE(firstPrimitive(open("in.obj", "mtllib looks/c.mtl\n" + faces).model).material->baseColorMap.texture);
}

TEST_F(Obj, AMaterialLastsIntoTheNextObjectExceptFromBlender) {
    write("look.mtl", "newmtl paint\nKd 1 0 0");
    const std::string text = "mtllib look.mtl\no a\nusemtl paint\n" + mappedTriangle + "o b\nf 1 3 4";
    const auto second = [&](const std::string& header) {
        return nodeNamed(open("in.obj", header + text).model, "b").mesh->primitives()[0].material->baseColor;
    };
    EXPECT_EQ(second(""), red);
    EXPECT_EQ(second("# Blender 3.4.1\n"), glm::vec4(0.6, 0.6, 0.6, 1));
}

TEST_F(Obj, MapOptionsAreHonoured) {
    const TextureSlot slot = materialOf("map_Kd -o 0.5 0.25 0 -s 2 3 1 -clamp on my map #2.png").baseColorMap;
    ASSERT_TRUE(slot.texture);
    // The corner at (1, 1) reads the image at (2.5, 3.25) from its bottom left, which is (2.5, -2.25) from its top.
    EXPECT_EQ(slot.offset + slot.scale * glm::vec2(1, 0), glm::vec2(2.5, -2.25));
    EXPECT_EQ(slot.scale, glm::vec2(2, 3));
    EXPECT_EQ(slot.sampler.wrapV, Wrap::Clamp);
    EXPECT_EQ(materialOf("map_Kd -s 4 -blendu off -mm 0 1 red.png # remark").baseColorMap.scale, glm::vec2(4, 1));
    EXPECT_EQ(materialOf("norm red.png -bm 0.5").normalScale, 0.5F);
    EXPECT_EQ(materialOf("map_d -imfchan b my map #2.png").baseColorMap.texture->image().at(0, 0).a, 30);
    EXPECT_EQ(materialOf("map_Ns my map #2.png").metallicRoughnessMap.texture->image().at(0, 0).g, 255 - 20);
    EXPECT_THAT(painted("map_Ks red.png").document.json("/materials/0/extensions"), HasSubstr("specularColorTexture"));
}

TEST_F(Obj, OpacityIsReadAsEachExporterMeansIt) {
    for (const auto& [statements, opacity] : {std::pair("Tr 0.25", 0.75F),
                                              {"d 0.5\nTr 1", 0.5F},
                                              {"d 0\nmap_d red.png", 1.0F},
                                              {"illum 4\nTf 0.5 0.5 0.5", 0.5F},
                                              {"illum 4\nTf 0 0 0", 1.0F}}) {
        EXPECT_EQ(materialOf(statements).baseColor.a, opacity) << statements;
    }
    const gltf::Asset meshLab = painted("Tr 1.000000");
    EXPECT_EQ(firstPrimitive(meshLab.model).material->baseColor.a, 1);
    EXPECT_THAT(meshLab.warnings, ElementsAre(HasSubstr("drawn opaque")));
    EXPECT_THAT(painted("d 0").warnings, ElementsAre(HasSubstr("invisible")));
}

TEST_F(Obj, OtherMaterialStatementsAreHonouredOrNamed) {
    EXPECT_EQ(materialOf("Kd 0.5").baseColor, glm::vec4(0.5, 0.5, 0.5, 1));
    EXPECT_EQ(materialOf("Kd 255 51 0").baseColor, glm::vec4(1, 0.2, 0, 1));
    EXPECT_TRUE(materialOf("illum 0").unlit);
    EXPECT_EQ(materialOf("Pc 0.5\nPcr 0.25").clearcoat, 0.5F);
    EXPECT_EQ(materialOf("illum 7\nTf 1 1 1\nNi 1.25").transmission, 1);
    EXPECT_TRUE(materialOf("map_Ka red.png\nmap_Kd red.png").baseColorMap.texture);
    for (const auto& [statements, warning] : {std::pair("map_Ka red.png", "ambient map"),
                                              {"disp red.png", "displacement map"},
                                              {"Kd spectral ident.rfl", "spectral"},
                                              {"map_Kd -mm 0.5 2 red.png", "-mm"},
                                              {"map_Kd red.png\nmap_d -s 2 2 my map #2.png", "one image"}}) {
        EXPECT_THAT(painted(statements).warnings, ElementsAre(HasSubstr(warning)));
    }
    write("look.mtl", "newmtl paint\nmap_Kd red.png");
    EXPECT_THAT(open("in.obj", "mtllib look.mtl\nusemtl paint\n" + squareVertices + "f 1 2 3").warnings,
                ElementsAre(HasSubstr("no texture coordinates")));
}

} // namespace
} // namespace twofold::test
