#include "importers/imported_file.hpp"

namespace twofold::test {
namespace {

std::string sourceOf(const std::string& id, const std::string& numbers, int count, int stride) {
    const std::string params =
        stride == 3    ? R"(<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>)"
        : stride == 16 ? R"(<param name="TRANSFORM" type="float4x4"/>)"
                       : R"(<param name="TIME" type="float"/>)";
    return "<source id='" + id + "'><float_array id='" + id + "-a' count='" + std::to_string(count * stride) + "'>" +
           numbers + "</float_array><technique_common><accessor source='#" + id + "-a' count='" +
           std::to_string(count) + "' stride='" + std::to_string(stride) + "'>" + params +
           "</accessor></technique_common></source>";
}

std::string oneName(const std::string& id, const std::string& name) {
    return "<source id='" + id + "'><Name_array id='" + id + "-a' count='1'>" + name +
           "</Name_array><technique_common><accessor source='#" + id +
           "-a' count='1'><param name='JOINT' type='name'/></accessor></technique_common></source>";
}

std::string triangleOf(const std::string& id, const std::string& positions) {
    return "<geometry id='" + id + "'><mesh>" + sourceOf(id + "-p", positions, 3, 3) + "<vertices id='" + id +
           "-v'><input semantic='POSITION' source='#" + id + "-p'/></vertices><triangles count='1'>" +
           "<input semantic='VERTEX' source='#" + id + "-v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry>";
}

/// Keys at 0 and 2 seconds.
std::string animationOf(const std::string& target, const std::string& values, int stride) {
    return "<library_animations><animation>" + sourceOf("times", "0 2", 2, 1) + sourceOf("values", values, 2, stride) +
           "<sampler id='keys'><input semantic='INPUT' source='#times'/><input semantic='OUTPUT' source='#values'/>"
           "</sampler><channel source='#keys' target='" +
           target + "'/></animation></library_animations>";
}

/// Its geometry "axes" has a vertex at 1 on each axis.
std::string colladaOf(const std::string& nodes, const std::string& before = "") {
    return "<?xml version='1.0'?><COLLADA version='1.4.1'>" + before + "<library_geometries>" +
           triangleOf("axes", "1 0 0 0 1 0 0 0 1") + triangleOf("tall", "1 0 0 0 5 0 0 0 1") +
           "</library_geometries><library_visual_scenes><visual_scene id='scene'>" + nodes +
           "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#scene'/></scene></COLLADA>";
}

std::string shownNode(const std::string& transforms) {
    return "<node id='n' name='Shown'>" + transforms + "<instance_geometry url='#axes'/></node>";
}

TEST_F(AssimpImport, ColladaKeepsShearMirrorsUnitsAndTheUpAxis) {
    const std::string file =
        colladaOf("<node name='Parent'><translate>0 0 10</translate>" +
                      shownNode("<matrix>-1 2 0 4  0 1 0 0  0 3 2 0  0 0 0 1</matrix>") + "</node>",
                  "<asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset>");
    // (3, 0, 10), (6, 1, 13) and (4, 0, 12) in the file; (x, y, z) becomes (x, z, -y) / 2.
    const Points expected{{1.5, 5, 0}, {3, 6.5, -0.5}, {2, 6, 0}};
    const Model model = open("in.xml", file).model;
    EXPECT_TRUE(arePoints(worldVertices(model), expected));
    EXPECT_EQ(model.nodes[nodeNamed(model, "Parent").children.at(0)].name, "Shown");
    EXPECT_TRUE(arePoints(worldVertices(collapsed("in.xml")), expected));
}

TEST_F(AssimpImport, ColladaMayHaveDecimalCommas) {
    const std::string file =
        colladaOf(shownNode("<translate> 0,5 0 0 </translate>"), "<asset><unit meter='0,1'/></asset>");
    EXPECT_TRUE(arePoints(worldVertices(open("in.dae", file).model), {{0.15, 0, 0}, {0.05, 0.1, 0}, {0.05, 0, 0.1}}));
}

TEST_F(AssimpImport, ColladaSkews) {
    const Model model = open("in.dae", colladaOf(shownNode("<skew>45 0 1 0 1 0 0</skew>"))).model;
    EXPECT_TRUE(arePoints(worldVertices(model), {{1, 0, 0}, {1, 1, 0}, {0, 0, 1}}));
}

TEST_F(AssimpImport, ColladaKeysOfAMatrixKeepTheirShear) {
    const gltf::Asset asset =
        open("in.dae",
             colladaOf(shownNode("<matrix sid='m'>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>"),
                       animationOf("n/m", "1 1 0 0 0 1 0 0 0 0 1 0 0 0 0 1  2 0 0 7 0 1 3 0 1 0 1 0 0 0 0 1", 16)));
    EXPECT_THAT(asset.warnings, IsEmpty());
    for (const Model& model : {asset.model, collapsed("in.dae")}) {
        EXPECT_TRUE(arePoints(worldVertices(model), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
        EXPECT_TRUE(arePoints(worldVertices(model, Moment{0, 0}), {{1, 0, 0}, {1, 1, 0}, {0, 0, 1}}));
        EXPECT_TRUE(arePoints(worldVertices(model, Moment{0, 2}), {{9, 0, 1}, {7, 1, 0}, {7, 3, 1}}));
    }
}

TEST_F(AssimpImport, ColladaWarnsByNameOfShearThatAClipLoses) {
    const std::string turn = "<rotate sid='r'>0 0 1 0</rotate>";
    const std::string stretch = "<scale>2 1 1</scale>";
    const std::string clip = animationOf("n/r.ANGLE", "0 90", 1);
    EXPECT_THAT(open("in.dae", colladaOf(shownNode(stretch + turn), clip)).warnings,
                ElementsAre(HasSubstr("\"Shown\" may lose shear")));
    const gltf::Asset plain = open("in.dae", colladaOf(shownNode(turn + stretch), clip));
    EXPECT_THAT(plain.warnings, IsEmpty());
    EXPECT_TRUE(arePoints(worldVertices(plain.model, Moment{0, 2}), {{0, 2, 0}, {-1, 0, 0}, {0, 0, 1}}));
}

TEST_F(AssimpImport, ColladaSkinsFollowTheirJoints) {
    const std::string skin =
        "<library_controllers><controller id='skin'><skin source='#axes'>"
        "<bind_shape_matrix>2 0 0 0 0 2 0 0 0 0 2 0 0 0 0 1</bind_shape_matrix>" +
        oneName("names", "bone") + sourceOf("binds", "1 0 0 -1 0 1 0 0 0 0 1 0 0 0 0 1", 1, 16) +
        sourceOf("weights", "1", 1, 1) +
        "<joints><input semantic='JOINT' source='#names'/><input semantic='INV_BIND_MATRIX' source='#binds'/></joints>"
        "<vertex_weights count='3'><input semantic='JOINT' source='#names' offset='0'/>"
        "<input semantic='WEIGHT' source='#weights' offset='1'/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v>"
        "</vertex_weights></skin></controller></library_controllers>";
    const gltf::Asset asset = open(
        "in.dae",
        colladaOf(
            "<node id='j' sid='bone' type='JOINT'><translate>1 0 0</translate><rotate sid='r'>0 0 1 0</rotate></node>"
            "<node id='n'><instance_controller url='#skin'/></node>",
            skin + animationOf("j/r.ANGLE", "0 90", 1)));
    for (const Model& model : {asset.model, collapsed("in.dae")}) {
        EXPECT_TRUE(arePoints(worldVertices(model), {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}));
        EXPECT_TRUE(arePoints(worldVertices(model, Moment{0, 2}), {{1, 1, 0}, {-1, -1, 0}, {1, -1, 2}}));
    }
}

TEST_F(AssimpImport, ColladaMorphsKeepTheirWeightsAndKeys) {
    const std::string morph =
        "<library_controllers><controller id='morph'><morph source='#axes' method='NORMALIZED'>" +
        oneName("shapes", "tall") + sourceOf("morph-weights", "0.25", 1, 1) +
        "<targets><input semantic='MORPH_TARGET' source='#shapes'/><input semantic='MORPH_WEIGHT' "
        "source='#morph-weights'/></targets></morph></controller></library_controllers>";
    const Model model =
        open("in.dae", colladaOf(replaced(shownNode(""), "geometry url='#axes'", "controller url='#morph'"),
                                 morph + animationOf("morph-weights(0)", "0 1", 1)))
            .model;
    EXPECT_THAT(firstPrimitive(model).morphTargets.at(0).positions,
                ElementsAre(glm::vec3(0), glm::vec3(0, 4, 0), glm::vec3(0)));
    EXPECT_EQ(model.nodes.size(), 1U);
    EXPECT_THAT(nodeNamed(model, "Shown").morphWeights, ElementsAre(0.25F));
    ASSERT_EQ(model.clips.at(0).channels.size(), 1U);
    std::array<float, 1> weights{};
    model.clips[0].channels[0].track->weightsAt(1.5, weights);
    EXPECT_FLOAT_EQ(weights[0], 0.75);
}

TEST_F(AssimpImport, ColladaCamerasAndLights) {
    const Model model =
        open(
            "in.dae",
            colladaOf(
                "<node name='Eye'><instance_camera url='#c'/></node><node name='Sun'><instance_light url='#l'/></node>",
                "<library_cameras><camera id='c'><optics><technique_common><perspective><xfov>90</xfov><aspect_ratio>2"
                "</aspect_ratio><znear>0.5</znear><zfar>8</zfar></perspective></technique_common></optics></camera>"
                "</library_cameras><library_lights><light id='l'><technique_common><directional><color>1 0.5 0</color>"
                "</directional></technique_common></light></library_lights>"))
            .model;
    const Lens lens = nodeNamed(model, "Eye").camera.value_or(Lens());
    EXPECT_FLOAT_EQ(lens.viewAngle, 2 * std::atan(0.5F));
    EXPECT_EQ(lens.farPlane, 8);
    EXPECT_EQ(nodeNamed(model, "Sun").light.value_or(Light()).color, glm::vec3(1, 0.5, 0));
}

/// A file whose geometry "axes" has these positions and primitives.
std::string colladaMesh(const std::string& positions, int count, const std::string& primitives,
                        const std::string& nodes = shownNode(""), const std::string& before = "") {
    const std::string file = replaced(colladaOf(nodes, before), sourceOf("axes-p", "1 0 0 0 1 0 0 0 1", 3, 3),
                                      sourceOf("axes-p", positions, count, 3));
    return file.substr(0, file.find("<triangles")) + primitives + file.substr(file.find("</mesh>"));
}

const std::string vertexInput = "<input semantic='VERTEX' source='#axes-v' offset='0'/>";

std::string colladaMaterial(const std::string& id, const std::string& diffuse, const std::string& parameters = "") {
    return "<library_effects><effect id='" + id + "-e'><profile_COMMON>" + parameters +
           "<technique sid='t'><lambert><diffuse>" + diffuse +
           "</diffuse></lambert></technique></profile_COMMON></effect></library_effects><library_materials><material "
           "id='" +
           id + "'><instance_effect url='#" + id + "-e'/></material></library_materials>";
}

/// A node that shows "axes", with a material for each of the symbols "a" and "b".
std::string boundNode(const std::string& a, const std::string& b) {
    return "<node><instance_geometry url='#axes'><bind_material><technique_common><instance_material symbol='a' "
           "target='#" +
           a + "'/><instance_material symbol='b' target='#" + b +
           "'/></technique_common></bind_material></instance_geometry></node>";
}

TEST_F(AssimpImport, ColladaPolygonsMayHaveHoles) {
    const std::string wall = "<polygons count='1'>" + vertexInput + "<ph><p>0 1 2 3</p>HOLES</ph></polygons>";
    std::mt19937 random(3);
    for (int round = 0; round < 20; ++round) {
        // A wall of 13 by 13, with square windows in some cells of a grid, wound either way.
        std::string positions = "0 0 0 13 0 0 13 13 0 0 13 0";
        std::string holes;
        int count = 4;
        for (int cell = 0; cell < 16; ++cell) {
            if (cell == round % 16 || random() % 2 == 0) {
                holes += "<h>";
                const bool reversed = random() % 2 == 0;
                for (const auto& [x, y] : {std::pair(1, 1), {3, 1}, {3, 3}, {1, 3}}) {
                    positions += " " + std::to_string((cell % 4 * 3) + (reversed ? y : x)) + " " +
                                 std::to_string((cell / 4 * 3) + (reversed ? x : y)) + " 0";
                    holes += std::to_string(count++) + " ";
                }
                holes += "</h>";
            }
        }
        const gltf::Asset asset = open("in.dae", colladaMesh(positions, count, replaced(wall, "HOLES", holes)));
        EXPECT_EQ(frontAndBackArea(firstPrimitive(asset.model)), glm::dvec2((13 * 13) - (count - 4), 0)) << round;
        EXPECT_THAT(asset.warnings, IsEmpty());
    }
}

TEST_F(AssimpImport, AColladaFanGoesAllTheWayRound) {
    const std::string fan = "<trifans count='1'>" + vertexInput + "<p>0 1 2 3 4 1</p></trifans>";
    const Model model = open("in.dae", colladaMesh("0 0 1 1 0 0 0 1 0 -1 0 0 0 -1 0", 5, fan)).model;
    EXPECT_EQ(std::ranges::count(cornersOf(firstPrimitive(model)), glm::dvec3(0, 0, 1)), 4);
    EXPECT_EQ(frontAndBackArea(firstPrimitive(model)), glm::dvec2(2, 0));
}

TEST_F(AssimpImport, ColladaInstancesGetTheMaterialsThatTheyBind) {
    const std::string materials =
        colladaMaterial("a", "<color>1 0 0 1</color>") +
        colladaMaterial("b", "<param ref='c'/>", "<newparam sid='c'><float4>0 0 1 1</float4></newparam>");
    const std::string halves = "<triangles count='1' material='a'>" + vertexInput + "<p>0 1 2</p></triangles>" +
                               "<triangles count='1' material='b'>" + vertexInput + "<p>0 2 3</p></triangles>";
    const std::string nodes = boundNode("a", "b") + boundNode("a", "a") + boundNode("a", "gone") +
                              "<node><instance_geometry url='#tall'/></node>";
    const gltf::Asset asset = open("in.dae", colladaMesh("0 0 0 1 0 0 1 1 0 0 1 0", 4, halves, nodes, materials));
    std::vector<glm::vec4> colors;
    colors.reserve(asset.model.nodes.size());
    for (const ModelNode& node : asset.model.nodes) {
        colors.push_back(node.mesh->primitives().back().material->baseColor);
    }
    const glm::vec4 grey(0.6, 0.6, 0.6, 1);
    EXPECT_THAT(colors, ElementsAre(blue, red, grey, grey));
    EXPECT_TRUE(arePoints(cornersOf(asset.model.nodes[1].mesh->primitives()[1]), {{0, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
    const std::string renamed =
        replaced(replaced(boundNode("b", "a"), "symbol='a'", "symbol='x'"), "symbol='b'", "symbol='y'");
    const Model inOrder = open("in.dae", colladaMesh("0 0 0 1 0 0 1 1 0 0 1 0", 4, halves, renamed, materials)).model;
    EXPECT_EQ(firstPrimitive(inOrder).material->baseColor, blue);
    EXPECT_THAT(asset.warnings, ElementsAre(HasSubstr("\"#gone\" is drawn grey")));
}

TEST_F(AssimpImport, ColladaSamplersWrapAndColoursStayWithTheirFaces) {
    write("dot.png", pngOf({1, 2, 3, 255}));
    const std::string material =
        "<library_images><image id='dot'><init_from>dot.png</init_from></image></library_images>" +
        colladaMaterial(
            "a", "<texture texture='s' texcoord='uv'/>",
            "<newparam sid='f'><surface type='2D'><init_from>dot</init_from></surface></newparam><newparam sid='s'>"
            "<sampler2D><source>f</source><wrap_s>MIRROR</wrap_s><wrap_t>CLAMP</wrap_t></sampler2D></newparam>");
    const auto triangle = [](const std::string& semantic) {
        return "<triangles count='1' material='a'>" + vertexInput + "<input semantic='" + semantic +
               "' source='#axes-p' offset='0' set='1'/><p>0 1 2</p></triangles>";
    };
    const Model mapped =
        open("in.dae", colladaMesh("1 0 0 0 1 0 0 0 1", 3, triangle("TEXCOORD"), shownNode(""), material)).model;
    EXPECT_EQ(firstPrimitive(mapped).material->baseColorMap.sampler.wrapU, Wrap::MirroredRepeat);
    EXPECT_EQ(firstPrimitive(mapped).material->baseColorMap.sampler.wrapV, Wrap::Clamp);
    const Model mixed =
        open("in.dae", colladaMesh("1 0 0 0 1 0 0 0 1", 3, triangle("TEXCOORD") + triangle("COLOR"))).model;
    EXPECT_THAT(mixed.nodes.at(0).mesh->primitives(),
                testing::UnorderedElementsAre(testing::Field(&Primitive::colors, IsEmpty()),
                                              testing::Field(&Primitive::colors, ElementsAre(red, green, blue))));
}

TEST_F(AssimpImport, ColladaExtrasHideNodesAndShowBacks) {
    const auto extra = [](const std::string& content) {
        return "<extra><technique profile='MAYA'>" + content + "</technique></extra>";
    };
    const std::string file = colladaOf(shownNode(extra("<visibility>1.000000</visibility>")) + "<node name='Hidden'>" +
                                       extra("<visibility>0</visibility>") + "</node>");
    const Model model =
        open("in.dae", replaced(file, "</mesh>", "</mesh>" + extra("<double_sided>1</double_sided>"))).model;
    EXPECT_TRUE(nodeNamed(model, "Shown").visible);
    EXPECT_FALSE(nodeNamed(model, "Hidden").visible);
    EXPECT_TRUE(firstPrimitive(model).material->doubleSided);
}

TEST_F(AssimpImport, ColladaWarnsOfWhatItLoses) {
    const auto warnings = [&](const std::string& text) { return open("in.dae", text).warnings; };
    const std::string plain = colladaOf(shownNode(""));
    const auto rounded = ElementsAre(HasSubstr("\"Shown\" move by about 130 mm"));
    EXPECT_THAT(warnings(replaced(plain, ">1 0 0", ">6203400.13 0 0")), rounded);
    EXPECT_THAT(warnings(colladaOf("<node><translate>0 6203400.13 0</translate>" + shownNode("") + "</node>")),
                rounded);
    EXPECT_THAT(warnings(replaced(replaced(plain, "<mesh>", "<spline>"), "</mesh>", "</spline>")),
                ElementsAre(HasSubstr("has no faces")));
    EXPECT_THAT(warnings(replaced(plain, "url='#axes'", "url='#gone'")), ElementsAre(HasSubstr("is not in the file")));
    const std::string curved =
        replaced(animationOf("n/t.X", "0 1", 1), "<sampler id='keys'>",
                 oneName("kinds", "BEZIER") + "<sampler id='keys'><input semantic='INTERPOLATION' source='#kinds'/>");
    EXPECT_THAT(warnings(colladaOf(shownNode("<translate sid='t'>0 0 0</translate>"), curved)),
                ElementsAre(HasSubstr("straight lines")));
}

TEST_F(AssimpImport, BrokenColladaCannotHarmTheCaller) {
    const std::string good = colladaOf(shownNode(""));
    EXPECT_THAT(refusalOf("in.dae", good.substr(0, good.size() / 2)), HasSubstr("its XML breaks at byte"));
    // The first would allocate 16 GB, and the second recurse for ever.
    for (const std::string& bad :
         {replaced(good, "count='9'", "count='4000000000'"), colladaOf(shownNode("<instance_node url='#n'/>"))}) {
        EXPECT_THAT(refusalOf("in.dae", bad), testing::StartsWith("in.dae: cannot be read as COLLADA: it "));
    }
}

} // namespace
} // namespace twofold::test
