#include "importers/imported_file.hpp"

namespace twofold::test {
namespace {

using namespace std::string_literals;

/// Its node "Shown", number 1, has a vertex at 1 on each axis.
struct TextFbx {
    std::string settings = "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n";
    std::string properties{};
    std::string objects{};
    std::string connections{};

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
               "LayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n" +
               objects + "}\nConnections: {\nC: \"OO\",1,0\nC: \"OO\",2,1\n" + connections + "}\n";
    }
};

std::string vectorProperty(const std::string& name, const std::string& numbers) {
    return "P: \"" + name + R"(", "Vector3D", "Vector", "",)" + numbers + "\n";
}

TEST_F(Import, FbxUnitsAndAxesBecomeMetresWithYUp) {
    TextFbx file{.properties = vectorProperty("Lcl Translation", "0,0,10")};
    file.settings = replaced(file.settings, "100", "50");
    for (const auto& [name, value] : {std::pair("UpAxis", "2"), {"FrontAxis", "1"}, {"FrontAxisSign", "-1"}}) {
        file.settings += "P: \""s + name + R"(", "int", "Integer", "",)" + value + "\n";
    }
    EXPECT_TRUE(arePoints(worldVertices(open("in.fbx", file.text()).model), {{0.5, 5, 0}, {0, 5, -0.5}, {0, 5.5, 0}}));
}

TEST_F(Import, AnFbxInTextMayHaveAByteOrderMark) {
    const std::string text = TextFbx{}.text();
    const Points expected = worldVertices(open("in.fbx", text).model);
    for (const std::string& marked : {"\xEF\xBB\xBF" + text, inUtf16(text, false)}) {
        EXPECT_TRUE(arePoints(worldVertices(open("in.fbx", marked).model), expected));
    }
}

TEST_F(Import, FbxPreAndPostRotationsApplyOnceAtRestAndInAClip) {
    TextFbx file{.properties = vectorProperty("Lcl Translation", "5,0,0") + vectorProperty("PreRotation", "90,0,0") +
                               vectorProperty("PostRotation", "0,90,0")};
    file.animate(1, "Lcl Rotation", "Z", 90);
    const Model model = open("in.fbx", file.text()).model;
    EXPECT_EQ(model.depth(), 1U);
    // T · Rx(90) · Rz · Ry(-90)
    const Points atRest{{5, -1, 0}, {5, 0, 1}, {4, 0, 0}};
    EXPECT_TRUE(arePoints(worldVertices(model), atRest));
    EXPECT_TRUE(arePoints(worldVertices(model, Moment{0, 0}), atRest));
    EXPECT_TRUE(arePoints(worldVertices(model, Moment{0, 2}), {{5, -1, 0}, {4, 0, 0}, {5, 0, -1}}));
    EXPECT_FLOAT_EQ(model.clips.at(0).duration(), 2);
}

TEST_F(Import, FbxTurnsAboutItsPivot) {
    TextFbx file{.properties = vectorProperty("RotationPivot", "1,0,0") + vectorProperty("GeometricScaling", "1,1,3")};
    file.animate(1, "Lcl Rotation", "Z", 90);
    EXPECT_TRUE(
        arePoints(worldVertices(open("in.fbx", file.text()).model, Moment{0, 2}), {{1, 0, 0}, {0, -1, 0}, {1, -1, 3}}));
}

TEST_F(Import, FbxVerticesWithoutABoneStayWithTheirNode) {
    const std::string identity = "*16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n";
    TextFbx file{.objects =
                     "Model: 3, \"Model::Bone\", \"LimbNode\" {\n}\nDeformer: 4, \"Deformer::\", \"Skin\" {\n}\n"
                     "Deformer: 5, \"SubDeformer::\", \"Cluster\" {\nIndexes: *1 {\na: 1\n}\nWeights: *1 {\na: 1\n}\n"
                     "Transform: " +
                     identity + "TransformLink: " + identity + "}\n",
                 .connections = "C: \"OO\",3,0\nC: \"OO\",4,2\nC: \"OO\",5,4\nC: \"OO\",3,5\n"};
    file.animate(3, "Lcl Translation", "Y", 4);
    const Model opened = open("in.fbx", file.text()).model;
    for (const Model& model : {opened, collapsed("in.fbx")}) {
        EXPECT_TRUE(arePoints(worldVertices(model, Moment{0, 1}), {{1, 0, 0}, {0, 3, 0}, {0, 0, 1}}));
    }
}

TEST_F(Import, FbxBlendShapesPlay) {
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

TEST_F(Import, FbxTexturesMayBeEmbedded) {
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

TEST_F(Import, BinaryFbxOpensAndIsRefusedWhenCutShort) {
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
