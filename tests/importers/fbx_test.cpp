#include "importers/imported_file.hpp"

#include <locale>
#include <thread>

namespace twofold::test {
namespace {

using namespace std::string_literals;

/// Its node "Shown", number 1, has a vertex at 1 on each axis.
struct TextFbx {
    std::string settings = "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n";
    std::string properties{};
    std::string objects{};
    std::string connections{};
    /// More records of the geometry.
    std::string layers{};

    /// From 0 at the start to `last` at two seconds.
    void animate(int target, const std::string& property, const std::string& part, int last) {
        objects +=
            "AnimationStack: 20, \"AnimStack::Take\", \"\" {\n}\nAnimationLayer: 21, \"AnimLayer::\", \"\" {\n}\n"
            "AnimationCurveNode: 22, \"AnimCurveNode::\", \"\" {\n}\nAnimationCurve: 23, \"AnimCurve::\", \"\" {\n"
            "KeyTime: *2 {\na: 0,92372316000\n}\nKeyValueFloat: *2 {\na: 0," +
            std::to_string(last) + "\n}\n}\n";
        connections += "C: \"OO\",21,20\nC: \"OO\",22,21\nC: \"OP\",22," + std::to_string(target) + ", \"" + property +
                       "\"\nC: \"OP\",23,22, \"d|" + part + "\"\n";
    }

    [[nodiscard]] std::string text() const {
        return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: "
               "{\n" +
               settings + "}\n}\nObjects: {\nModel: 1, \"Model::Shown\", \"Mesh\" {\nProperties70: {\n" + properties +
               "}\n}\nGeometry: 2, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 1,0,0,0,1,0,0,0,1\n}\n"
               "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
               "LayerElementUV: 0 {\nMappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: "
               "\"Direct\"\n"
               "UV: *6 {\na: 0,0,1,0,0,1\n}\n}\nLayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
               "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
               "Layer: 0 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n"
               "LayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n" +
               layers + "}\n" + objects + "}\nConnections: {\nC: \"OO\",1,0\nC: \"OO\",2,1\n" + connections + "}\n";
    }
};

std::string vectorProperty(const std::string& name, const std::string& numbers) {
    return "P: \"" + name + R"(", "Vector3D", "Vector", "",)" + numbers + "\n";
}

std::string numberProperty(const std::string& name, const std::string& type, int value) {
    return "P: \"" + name + "\", \"" + type + R"(", "", "A",)" + std::to_string(value) + "\n";
}

/// Adds a node that shows the same geometry.
void addFbxNode(TextFbx& file, int id, int parent, const std::string& name, const std::string& properties = "") {
    const std::string number = std::to_string(id);
    file.objects +=
        "Model: " + number + ", \"Model::" + name + "\", \"Mesh\" {\nProperties70: {\n" + properties + "}\n}\n";
    file.connections += "C: \"OO\"," + number + "," + std::to_string(parent) + "\nC: \"OO\",2," + number + "\n";
}

void addFbxMaterial(TextFbx& file, int id, int node, const std::string& properties) {
    file.objects +=
        "Material: " + std::to_string(id) + ", \"Material::Paint\", \"\" {\nProperties70: {\n" + properties + "}\n}\n";
    file.connections += "C: \"OO\"," + std::to_string(id) + "," + std::to_string(node) + "\n";
}

/// The last node's vertices.
Points lastTriangle(const Model& model, std::optional<Moment> moment = {}) {
    const Points points = worldVertices(model, moment);
    return {points.end() - 3, points.end()};
}

TEST_F(AssimpImport, FbxUnitsAndAxesBecomeMetresWithYUp) {
    TextFbx file{.properties = vectorProperty("Lcl Translation", "0,0,10")};
    file.settings = replaced(file.settings, "100", "50");
    for (const auto& [name, value] : {std::pair("UpAxis", "2"), {"FrontAxis", "1"}, {"FrontAxisSign", "-1"}}) {
        file.settings += "P: \""s + name + R"(", "int", "Integer", "",)" + value + "\n";
    }
    EXPECT_TRUE(arePoints(worldVertices(open("in.fbx", file.text()).model), {{0.5, 5, 0}, {0, 5, -0.5}, {0, 5.5, 0}}));
}

TEST_F(AssimpImport, AnFbxInTextMayHaveAByteOrderMark) {
    const std::string text = TextFbx{}.text();
    const Points expected = worldVertices(open("in.fbx", text).model);
    for (const std::string& marked : {"\xEF\xBB\xBF" + text, inUtf16(text, false)}) {
        EXPECT_TRUE(arePoints(worldVertices(open("in.fbx", marked).model), expected));
    }
}

TEST_F(AssimpImport, FbxPreAndPostRotationsApplyOnceAtRestAndInAClip) {
    TextFbx file{.properties = vectorProperty("Lcl Translation", "5,0,0") + vectorProperty("PreRotation", "90,0,0") +
                               vectorProperty("PostRotation", "0,90,0")};
    file.animate(1, "Lcl Rotation", "Z", 90);
    const Model model = open("in.fbx", file.text()).model;
    EXPECT_THAT(model.depth(), testing::AnyOf(1, 4)); // Assimp 6 keys the turn on a node of its own
    EXPECT_EQ(open("in.fbx", TextFbx{.properties = file.properties}.text()).model.depth(), 1U);
    // T · Rx(90) · Rz · Ry(-90)
    const Points atRest{{5, -1, 0}, {5, 0, 1}, {4, 0, 0}};
    EXPECT_TRUE(arePoints(worldVertices(model), atRest));
    EXPECT_TRUE(arePoints(worldVertices(model, Moment{0, 0}), atRest));
    EXPECT_TRUE(arePoints(worldVertices(model, Moment{0, 2}), {{5, -1, 0}, {4, 0, 0}, {5, 0, -1}}));
    EXPECT_FLOAT_EQ(model.clips.at(0).duration(), 2);
}

TEST_F(AssimpImport, FbxTurnsAboutItsPivot) {
    TextFbx file{.properties = vectorProperty("RotationPivot", "1,0,0") + vectorProperty("GeometricScaling", "1,1,3")};
    file.animate(1, "Lcl Rotation", "Z", 90);
    EXPECT_TRUE(
        arePoints(worldVertices(open("in.fbx", file.text()).model, Moment{0, 2}), {{1, 0, 0}, {0, -1, 0}, {1, -1, 3}}));
}

TEST_F(AssimpImport, FbxAxesWithoutKeysKeepTheirValue) {
    TextFbx file{.properties = vectorProperty("RotationPivot", "1,0,0") + vectorProperty("Lcl Translation", "7,0,0")};
    file.animate(1, "Lcl Translation", "Y", 4);
    EXPECT_TRUE(
        arePoints(worldVertices(open("in.fbx", file.text()).model, Moment{0, 2}), {{8, 4, 0}, {7, 5, 0}, {7, 4, 1}}));
}

TEST_F(AssimpImport, FbxVerticesWithoutABoneStayWithTheirNode) {
    const std::string identity = "*16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n";
    TextFbx file{.objects =
                     "Model: 3, \"Model::Bone\", \"LimbNode\" {\n}\nDeformer: 4, \"Deformer::\", \"Skin\" {\n}\n"
                     "Deformer: 5, \"SubDeformer::\", \"Cluster\" {\nIndexes: *1 {\na: 1\n}\nWeights: *1 {\na: 1\n}\n"
                     "Transform: " +
                     identity + "TransformLink: " + identity + "}\n",
                 .connections = "C: \"OO\",3,0\nC: \"OO\",4,2\nC: \"OO\",5,4\nC: \"OO\",3,5\n"};
    file.animate(3, "Lcl Translation", "Y", 4);
    TextFbx shifted = file;
    shifted.properties = vectorProperty("GeometricTranslation", "0,0,9");
    EXPECT_TRUE(arePoints(worldVertices(open("in.fbx", shifted.text()).model), {{1, 0, 9}, {0, 1, 9}, {0, 0, 10}}));
    const Model opened = open("in.fbx", file.text()).model;
    for (const Model& model : {opened, collapsed("in.fbx")}) {
        EXPECT_TRUE(arePoints(worldVertices(model, Moment{0, 1}), {{1, 0, 0}, {0, 3, 0}, {0, 0, 1}}));
    }
}

TEST_F(AssimpImport, FbxBlendShapesPlay) {
    TextFbx file{.objects =
                     "Deformer: 4, \"Deformer::\", \"BlendShape\" {\n}\n"
                     "Deformer: 5, \"SubDeformer::Smile\", \"BlendShapeChannel\" {\n}\n"
                     "Geometry: 6, \"Geometry::\", \"Shape\" {\nIndexes: *1 {\na: 2\n}\nVertices: *3 {\na: 0,0,7\n}\n"
                     "Normals: *3 {\na: 0,0,0\n}\n}\n",
                 .connections = "C: \"OO\",4,2\nC: \"OO\",5,4\nC: \"OO\",6,5\n"};
    file.animate(5, "DeformPercent", "DeformPercent", 50);
    const Model model = open("in.fbx", file.text()).model;
    EXPECT_EQ(firstPrimitive(model).morphTargets.at(0).positions.at(2), glm::vec3(0, 0, 7));
    EXPECT_THAT(model.clips.at(0).channels.at(0).track->values(), ElementsAre(0, 0.5));
}

TEST_F(AssimpImport, FbxTexturesMayBeEmbedded) {
    // A TGA of one pixel, whose blue, green and red are 1, 2 and 3.
    const TextFbx file{.objects = "Material: 4, \"Material::Paint\", \"\" {\n}\n"
                                  "Texture: 5, \"Texture::\", \"\" {\nRelativeFilename: \"maps\\dot.tga\"\n}\n"
                                  "Video: 6, \"Video::\", \"Clip\" {\nRelativeFilename: \"maps\\dot.tga\"\n"
                                  "Content: \"AAACAAAAAAAAAAAAAQABABgAAQID\"\n}\n",
                       .connections = "C: \"OO\",4,1\nC: \"OP\",5,4, \"DiffuseColor\"\nC: \"OO\",6,5\n"};
    const Model model = open("in.fbx", file.text()).model;
    const std::shared_ptr<Texture> texture = firstPrimitive(model).material->baseColorMap.texture;
    ASSERT_TRUE(texture);
    EXPECT_EQ(texture->image().at(0, 0), glm::u8vec4(3, 2, 1, 255));
}

TEST_F(AssimpImport, FbxNodesMayBeHidden) {
    const auto drawn = [&](const TextFbx& file) {
        const Model model = open("in.fbx", file.text()).model;
        const auto parents = model.parents();
        std::string names;
        for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
            bool visible = model.nodes[node].mesh != nullptr;
            for (std::optional above = node; above; above = parents[*above]) {
                visible = visible && model.nodes[*above].visible;
            }
            names += visible ? model.nodes[node].name + ";" : "";
        }
        return names;
    };
    const std::string invisible = numberProperty("Visibility", "Visibility", 0);
    TextFbx file{.properties = invisible};
    addFbxNode(file, 3, 1, "Child");
    EXPECT_THAT(open("in.fbx", file.text()).warnings, ElementsAre(HasSubstr("nothing is visible")));
    addFbxNode(file, 4, 0, "Other");
    EXPECT_EQ(drawn(file), "Other;");
    addFbxNode(file, 5, 1, "Own", numberProperty("Visibility Inheritance", "Visibility Inheritance", 0));
    EXPECT_EQ(drawn(file), "Own;Other;");
    file.properties = numberProperty("Show", "bool", 0);
    EXPECT_EQ(drawn(file), "Child;Own;Other;");
}

TEST_F(AssimpImport, FbxVisibilityKeysAreCarried) {
    TextFbx file;
    file.animate(1, "Visibility", "Visibility", 1);
    const gltf::Document document = open("in.fbx", file.text()).document;
    EXPECT_THAT(document.json("/animations/0/channels/0"),
                HasSubstr("/nodes/0/extensions/KHR_node_visibility/visible"));
    EXPECT_THAT(document.accessor(std::stoul(document.json("/animations/0/samplers/0/output"))), ElementsAre(0, 1));
}

TEST_F(AssimpImport, FbxInheritTypesPlaceTheChild) {
    // The parent stretches X by 2, and the child stands at 1 on X and turns a quarter about Z.
    for (const auto& [type, expected] : {std::pair(0, Points{{2, 2, 0}, {1, 0, 0}, {2, 0, 1}}),
                                         {1, {{2, 1, 0}, {0, 0, 0}, {2, 0, 1}}},
                                         {2, {{2, 1, 0}, {1, 0, 0}, {2, 0, 1}}}}) {
        TextFbx file{.properties = vectorProperty("Lcl Scaling", "2,1,1")};
        const std::string child =
            numberProperty("InheritType", "enum", type) + vectorProperty("Lcl Translation", "1,0,0");
        TextFbx turning = file;
        addFbxNode(file, 3, 1, "Child", child + vectorProperty("Lcl Rotation", "0,0,90"));
        const gltf::Asset still = open("in.fbx", file.text());
        EXPECT_TRUE(arePoints(lastTriangle(still.model), expected)) << type;
        EXPECT_EQ(still.model.nodes.size(), 2U);
        EXPECT_THAT(still.warnings, IsEmpty());

        addFbxNode(turning, 3, 1, "Child", child + vectorProperty("PreRotation", "0,0,30"));
        turning.animate(3, "Lcl Rotation", "Z", 60);
        EXPECT_TRUE(arePoints(lastTriangle(open("in.fbx", turning.text()).model, Moment{0, 2}), expected)) << type;
    }
}

TEST_F(AssimpImport, FbxJointsKeepTheirSizeWhileTheirParentStretches) {
    const std::string joint = numberProperty("InheritType", "enum", 2) + vectorProperty("Lcl Translation", "1,0,0");
    TextFbx file;
    addFbxNode(file, 3, 1, "Elbow", joint + vectorProperty("Lcl Scaling", "3,3,3"));
    addFbxNode(file, 4, 3, "Wrist", joint);
    file.animate(1, "Lcl Scaling", "X", 5);
    const Model model = open("in.fbx", replaced(file.text(), "a: 0,5", "a: 1,5")).model;
    for (const double time : {0.0, 0.3, 1.0, 2.0}) {
        const double x = 1 + (2 * time) + 3;
        EXPECT_TRUE(arePoints(lastTriangle(model, Moment{0, time}), {{x + 1, 0, 0}, {x, 1, 0}, {x, 0, 1}}, 2e-4))
            << time;
    }
}

TEST_F(AssimpImport, FbxNodesMayShareAName) {
    TextFbx file;
    addFbxNode(file, 3, 0, "Shown");
    file.animate(3, "Lcl Translation", "Y", 4);
    const gltf::Asset asset = open("in.fbx", file.text());
    EXPECT_THAT(namesOf(asset.model), ElementsAre("Shown", "Shown"));
    EXPECT_TRUE(arePoints(lastTriangle(asset.model, Moment{0, 2}), {{1, 4, 0}, {0, 5, 0}, {0, 4, 1}}));
    EXPECT_EQ(asset.model.clips.at(0).name, "Take");
}

TEST_F(AssimpImport, FbxInstancesKeepTheirOwnMaterials) {
    TextFbx file;
    addFbxNode(file, 3, 0, "Other");
    addFbxMaterial(file, 4, 1, vectorProperty("DiffuseColor", "1,0,0"));
    addFbxMaterial(file, 5, 3, vectorProperty("3dsMax|Parameters|base_color", "0,0,1"));
    const std::string unassigned = replaced(replaced(file.text(), "LayerElementMaterial:", "Unknown:"),
                                            "LayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}", "");
    for (const std::string& text : {file.text(), unassigned}) {
        const Model model = open("in.fbx", text).model;
        EXPECT_EQ(nodeNamed(model, "Shown").mesh->primitives()[0].material->baseColor, red);
        EXPECT_EQ(nodeNamed(model, "Other").mesh->primitives()[0].material->baseColor, blue);
    }
}

TEST_F(AssimpImport, FbxColoursMayBeGivenForEachPolygon) {
    const TextFbx file{.layers = "LayerElementColor: 0 {\nMappingInformationType: \"ByPolygon\"\n"
                                 "ReferenceInformationType: \"Direct\"\nColors: *4 {\na: 0,1,0,1\n}\n}\n"
                                 "Layer: 1 {\nLayerElement: {\nType: \"LayerElementColor\"\nTypedIndex: 0\n}\n}\n"};
    EXPECT_THAT(firstPrimitive(open("in.fbx", file.text()).model).colors, ElementsAre(green, green, green));
}

TEST_F(AssimpImport, FbxBlendShapesRestWhereTheFileSays) {
    TextFbx file;
    const auto addShape = [&](const std::string& n, const std::string& percent) {
        file.objects +=
            "Deformer: " + n + "0, \"Deformer::\", \"BlendShape\" {\n}\nDeformer: " + n +
            "1, \"SubDeformer::\", \"BlendShapeChannel\" {\nDeformPercent: " + percent + "\n}\nGeometry: " + n +
            "2, \"Geometry::\", \"Shape\" {\nIndexes: *1 {\na: 2\n}\nVertices: *3 {\na: 0,0," + n + "\n}\n}\n";
        file.connections +=
            "C: \"OO\"," + n + "0,2\nC: \"OO\"," + n + "1," + n + "0\nC: \"OO\"," + n + "2," + n + "1\n";
    };
    addShape("3", "25");
    addShape("4", "0");
    file.animate(41, "DeformPercent", "DeformPercent", 50);
    const Model model = open("in.fbx", file.text()).model;
    EXPECT_THAT(nodeNamed(model, "Shown").morphWeights, ElementsAre(0.25, 0));
    EXPECT_EQ(firstPrimitive(model).morphTargets.at(1).positions.at(2), glm::vec3(0, 0, 4));
    EXPECT_THAT(model.clips.at(0).channels.at(0).track->values(), ElementsAre(0.25, 0, 0.25, 0.5));
}

TEST_F(AssimpImport, FbxTexturesMayClampAndThoseWithoutAPlaceAreNamed) {
    write("dot.png", pngOf({1, 2, 3, 255}));
    TextFbx file{.objects = "Texture: 5, \"Texture::\", \"\" {\nFileName: \"C:/maps/dot.png\"\nProperties70: {\n" +
                            numberProperty("WrapModeV", "enum", 1) +
                            "}\n}\nTexture: 6, \"Texture::\", \"\" {\nRelativeFilename: \"coat.png\"\n}\n",
                 .connections = "C: \"OP\",5,4, \"DiffuseColor\"\nC: \"OP\",6,4, \"Maya|coat\"\n"};
    addFbxMaterial(file, 4, 1, "");
    const gltf::Asset asset = open("in.fbx", file.text());
    EXPECT_EQ(firstPrimitive(asset.model).material->baseColorMap.sampler.wrapV, Wrap::Clamp);
    EXPECT_THAT(asset.warnings, ElementsAre(HasSubstr("without its map \"coat.png\"")));
}

TEST_F(AssimpImport, FbxWarnsOfWhatItLoses) {
    const auto warnings = [&](const std::string& text) { return open("in.fbx", text).warnings; };
    const auto rounded = ElementsAre(AllOf(HasSubstr("\"Shown\" move by about 130 mm"), HasSubstr("precision")));
    EXPECT_THAT(warnings(replaced(TextFbx().text(), "a: 1,0,0", "a: 6203400.13,0,0")), rounded);
    EXPECT_THAT(warnings(TextFbx{.properties = vectorProperty("Lcl Translation", "0,6203400.13,0")}.text()), rounded);
    EXPECT_THAT(warnings(replaced(TextFbx().text(), "a: 1,0,0", "a: 50000,0.1,0")), IsEmpty());
    EXPECT_THAT(warnings(replaced(TextFbx().text(), R"(::", "Mesh")", R"(::", "NurbsSurface")")),
                ElementsAre(HasSubstr("NurbsSurface")));
    EXPECT_THAT(warnings(replaced(TextFbx().text(), "UV: *6 {\na: 0,0,", "UV: *4 {\na: ")),
                ElementsAre(HasSubstr("Assimp leaves")));

    TextFbx moving;
    moving.animate(1, "Lcl Translation", "Y", 4);
    EXPECT_THAT(warnings(replaced(moving.text(), "KeyTime:",
                                  "KeyAttrFlags: *1 {\na: 264\n}\nKeyAttrRefCount: *1 {\na: 2\n}\nKeyTime:")),
                ElementsAre(HasSubstr("straight lines")));
    TextFbx fading;
    addFbxMaterial(fading, 4, 1, "");
    fading.animate(4, "DiffuseColor", "X", 1);
    EXPECT_THAT(warnings(fading.text()), ElementsAre(HasSubstr("animation of \"DiffuseColor\"")));
}

TEST_F(AssimpImport, AnotherThreadMaySetTheLocaleDuringAnImport) {
    const std::filesystem::path path = write("in.fbx", TextFbx().text());
    const std::jthread other([](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::locale::global(std::locale::classic());
        }
    });
    for (int i = 0; i < 20; ++i) {
        EXPECT_EQ(importers::load(path).model.nodes.size(), 1U);
    }
}

/// Writes the records of a binary FBX.
class BinaryFbx {
public:
    BinaryFbx& begin(const std::string& name, const std::vector<std::string>& values = {}) {
        open_.push_back(bytes.size());
        std::string all;
        for (const std::string& value : values) {
            all += value;
        }
        bytes += word(0) + word(values.size()) + word(all.size()) + static_cast<char>(name.size()) + name + all;
        return *this;
    }
    BinaryFbx& end(bool hasChildren = true) {
        bytes.append(hasChildren ? 13 : 0, '\0');
        bytes.replace(open_.back(), 4, word(bytes.size()));
        open_.pop_back();
        return *this;
    }
    BinaryFbx& leaf(const std::string& name, const std::vector<std::string>& values) {
        return begin(name, values).end(false);
    }

    static std::string word(std::size_t number) { return bytesOf(std::vector{static_cast<std::uint32_t>(number)}); }
    static std::string id(std::size_t number) { return "L" + word(number) + word(0); }
    static std::string text(const std::string& letters) { return "S" + word(letters.size()) + letters; }
    template <class T> static std::string list(char type, const std::vector<T>& values) {
        return type + word(values.size()) + word(0) + word(values.size() * sizeof(T)) + bytesOf(values);
    }

    std::string bytes = "Kaydara FBX Binary  \0\x1A\0"s + word(7400);

private:
    std::vector<std::size_t> open_;
};

TEST_F(AssimpImport, BinaryFbxOpensAndIsRefusedWhenCutShort) {
    using B = BinaryFbx;
    B file;
    file.begin("FBXHeaderExtension").leaf("FBXVersion", {"I" + B::word(7400)}).end().begin("Objects");
    file.begin("Model", {B::id(1), B::text("Shown\0\1Model"s), B::text("Mesh")})
        .leaf("Version", {"I" + B::word(232)})
        .end();
    file.begin("Geometry", {B::id(2), B::text("\0\1Geometry"s), B::text("Mesh")});
    file.leaf("Vertices", {B::list<double>('d', {100, 0, 0, 0, 200, 0, 0, 0, 300})});
    file.leaf("PolygonVertexIndex", {B::list<int>('i', {0, 1, -3})}).end().end().begin("Connections");
    file.leaf("C", {B::text("OO"), B::id(1), B::id(0)}).leaf("C", {B::text("OO"), B::id(2), B::id(1)}).end();
    const Model model = open("in.bin", file.bytes + std::string(13, '\0')).model;
    EXPECT_TRUE(arePoints(worldVertices(model), {{1, 0, 0}, {0, 2, 0}, {0, 0, 3}})); // centimetres by default

    for (const std::string& whole : {file.bytes, TextFbx().text()}) {
        for (std::size_t length = 1; length + 3 < whole.size(); length += 17) {
            EXPECT_THAT(refusalOf("in.fbx", whole.substr(0, length)), HasSubstr("cannot be read as FBX")) << length;
        }
    }
}

} // namespace
} // namespace twofold::test
