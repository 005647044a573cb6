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

TEST_F(Import, ColladaKeepsShearMirrorsUnitsAndTheUpAxis) {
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

TEST_F(Import, ColladaMayHaveDecimalCommas) {
    const std::string file =
        colladaOf(shownNode("<translate> 0,5 0 0 </translate>"), "<asset><unit meter='0,1'/></asset>");
    EXPECT_TRUE(arePoints(worldVertices(open("in.dae", file).model), {{0.15, 0, 0}, {0.05, 0.1, 0}, {0.05, 0, 0.1}}));
}

TEST_F(Import, ColladaSkews) {
    const Model model = open("in.dae", colladaOf(shownNode("<skew>45 0 1 0 1 0 0</skew>"))).model;
    EXPECT_TRUE(arePoints(worldVertices(model), {{1, 0, 0}, {1, 1, 0}, {0, 0, 1}}));
}

TEST_F(Import, ColladaKeysOfAMatrixKeepTheirShear) {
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

TEST_F(Import, ColladaWarnsByNameOfShearThatAClipLoses) {
    const std::string turn = "<rotate sid='r'>0 0 1 0</rotate>";
    const std::string stretch = "<scale>2 1 1</scale>";
    const std::string clip = animationOf("n/r.ANGLE", "0 90", 1);
    EXPECT_THAT(open("in.dae", colladaOf(shownNode(stretch + turn), clip)).warnings,
                ElementsAre(HasSubstr("\"Shown\" may lose shear")));
    const gltf::Asset plain = open("in.dae", colladaOf(shownNode(turn + stretch), clip));
    EXPECT_THAT(plain.warnings, IsEmpty());
    EXPECT_TRUE(arePoints(worldVertices(plain.model, Moment{0, 2}), {{0, 2, 0}, {-1, 0, 0}, {0, 0, 1}}));
}

TEST_F(Import, ColladaSkinsFollowTheirJoints) {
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

TEST_F(Import, ColladaMorphsKeepTheirWeightsAndKeys) {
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

TEST_F(Import, ColladaCamerasAndLights) {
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

TEST_F(Import, BrokenColladaCannotHarmTheCaller) {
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
