// A model can hold much that glTF forbids. Each is saved in a form that looks the same, or else with a warning.

#include "io/test_files.hpp"

#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/texture.hpp>

namespace twofold::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

class GltfRules : public FolderTest {
protected:
    static Primitive triangle() { return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}; }

    static Primitive skinned(glm::u16vec4 joints = {}, glm::vec4 weights = {1, 0, 0, 0}) {
        Primitive primitive = triangle();
        primitive.influences = {{{3, joints}, {3, weights}}};
        return primitive;
    }

    static ModelSkin skinOf(const std::vector<NodeIndex>& joints) {
        return {.joints = joints, .inverseBindMatrices = std::vector(joints.size(), glm::mat4(1))};
    }

    static std::shared_ptr<const Track> trackOf(std::vector<float> times, std::vector<float> values,
                                                Interpolation interpolation = Interpolation::Linear) {
        return std::make_shared<const Track>(std::move(times), std::move(values), interpolation);
    }

    /// Returns the warnings, and loads the result.
    std::vector<std::string> save(const Model& model, const gltf::Asset* base = nullptr) {
        const std::filesystem::path out = folder / "out.glb";
        const gltf::SaveResult saved = base != nullptr ? gltf::save(model, *base, out) : gltf::save(model, out);
        result = gltf::load(write("again.glb", read("out.glb")), {.carryUnknownExtensions = true});
        EXPECT_THAT(result.warnings, IsEmpty());
        json = Json::parse(result.document.json(""));
        return saved.warnings;
    }

    std::vector<std::string> save(const Material& material, const glm::vec4& tint = glm::vec4(1)) {
        return save({.nodes = {{.mesh = makeMesh(triangle()), .material = makeMaterial(material), .tint = tint}}});
    }

    [[nodiscard]] std::vector<float> attribute(const char* name) const {
        return result.document.accessor(json["meshes"][0]["primitives"][0]["attributes"].at(name));
    }

    /// Sums that tell where all the vertices are, whichever nodes hold them.
    static std::vector<double> momentsOfVertices(const Model& model, std::optional<Moment> moment) {
        const PosedModel posed(model, moment);
        std::vector<double> sums(5);
        for (const NodeIndex node : model.depthFirst(model.roots())) {
            for (const glm::dvec3& vertex : posed.worldVertices(node)) {
                sums = {sums[0] + 1, sums[1] + vertex.x, sums[2] + vertex.y, sums[3] + vertex.z,
                        sums[4] + glm::length(vertex)};
            }
        }
        return sums;
    }

    void expectSameVertices(const Model& model) const {
        std::vector<std::optional<Moment>> moments{std::nullopt};
        for (const double time : {0.0, 0.3, 1.0, 1.4, 2.0}) {
            moments.resize(model.clips.empty() ? 1 : moments.size() + 1, Moment{0, time});
        }
        for (const std::optional<Moment>& moment : moments) {
            EXPECT_THAT(momentsOfVertices(result.model, moment),
                        Pointwise(testing::DoubleNear(1e-3), momentsOfVertices(model, moment)))
                << (moment ? moment->time : -1);
        }
    }

    gltf::Asset result;
    Json json;
};

TEST_F(GltfRules, AnUnlitMaterialHasNoExtensionForLight) {
    const Material glass{.name = "glass",
                         .emissiveStrength = 2,
                         .ior = 2,
                         .specular = 0.5F,
                         .clearcoat = 1,
                         .transmission = 1,
                         .unlit = true};
    EXPECT_THAT(save(glass),
                Contains(HasSubstr(R"("glass" is unlit, so it is saved without KHR_materials_clearcoat)")));
    EXPECT_EQ(json["materials"][0]["extensions"], Json::parse(R"({"KHR_materials_unlit": {}})"));
    EXPECT_EQ(json["extensionsUsed"], Json::array({"KHR_materials_unlit"}));
}

TEST_F(GltfRules, AMaterialThatIsMadeUnlitLosesSuchExtensionsAndTheirChannels) {
    TestFile file = TestFile::triangle().merge(R"({"extensionsUsed": ["KHR_materials_sheen", "KHR_animation_pointer"],
        "materials": [{"extensions": {"KHR_materials_sheen": {}}}]})");
    file.primitive()["material"] = 0;
    file.animate(Json::parse(R"({"path": "pointer", "extensions": {"KHR_animation_pointer":
        {"pointer": "/materials/0/extensions/KHR_materials_sheen/sheenRoughnessFactor"}}})"),
                 {0, 1}, "SCALAR");
    const gltf::Asset asset = load(file);
    asset.model.nodes[0].mesh->primitives()[0].material->unlit = true;
    EXPECT_THAT(save(asset.model, &asset),
                AllOf(Contains(HasSubstr("without KHR_materials_sheen")), Contains(HasSubstr("an edit has removed"))));
    EXPECT_THAT(json.dump(), testing::Not(HasSubstr("sheen")));
}

TEST_F(GltfRules, AFactorThatIsClampedIsNamed) {
    EXPECT_THAT(save(Material{.emissive = {3, 0, 0}, .ior = 0.5F, .specularColor = glm::vec3(2)}), IsEmpty());
    EXPECT_THAT(save(Material{}, {2, 1, 1, 1}), ElementsAre(HasSubstr("baseColorFactor, with any tint, clamped")));
    EXPECT_THAT(save(Material{.metallic = 2, .roughness = -1, .emissive = {-1, 0, 0}, .clearcoat = 3}),
                ElementsAre(HasSubstr("metallicFactor"), HasSubstr("roughness"), HasSubstr("emissive"),
                            HasSubstr("clearcoat")));
    EXPECT_EQ(json["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"], 0);
}

TEST_F(GltfRules, ATexturesMissingCoordinatesAreZero) {
    const TextureSlot slot{.texture = makeTexture(Image::filled({1, 1}, {1, 2, 3, 4})), .texCoordSet = 1};
    EXPECT_THAT(save(Material{.transmission = 1, .transmissionMap = slot}), IsEmpty());
    EXPECT_EQ(attribute("TEXCOORD_0"), std::vector<float>(6));
    EXPECT_EQ(attribute("TEXCOORD_1"), std::vector<float>(6));

    gltf::Asset asset = load(TestFile::triangle());
    asset.model.nodes[0].mesh->primitives()[0].material->baseColorMap = slot;
    save(asset.model, &asset);
    EXPECT_EQ(attribute("TEXCOORD_1"), std::vector<float>(6));
}

TEST_F(GltfRules, ANearPlaneBehindTheCameraIsWarnedOf) {
    for (const float farPlane : {10.0F, -1.0F}) {
        const Lens lens{.projection = Projection::Orthographic, .nearPlane = -10, .farPlane = farPlane};
        EXPECT_THAT(save({.nodes = {{.name = "top", .camera = lens}}}),
                    ElementsAre(HasSubstr(R"("top" has a camera whose near plane)")));
        EXPECT_EQ(json["cameras"][0]["orthographic"]["znear"], 0);
        EXPECT_GT(json["cameras"][0]["orthographic"]["zfar"], 0);
    }
}

TEST_F(GltfRules, ALightKeepsItsBrightnessOrIsWarnedOf) {
    EXPECT_THAT(save({.nodes = {{.light = Light{.color = {4, 2, 0}, .intensity = 3}}}}), IsEmpty());
    EXPECT_EQ(result.model.nodes[0].light, (Light{.color = {1, 0.5F, 0}, .intensity = 12}));
    const Light odd{
        .type = LightType::Spot, .color = {-1, 1, 1}, .innerConeAngle = 3, .outerConeAngle = 2, .castsShadows = false};
    EXPECT_THAT(save({.nodes = {{.light = odd}}}),
                ElementsAre(HasSubstr("negative"), HasSubstr("shadows"), HasSubstr("cone")));
}

TEST_F(GltfRules, ANormalsMorphOffsetsAreScaledWithIt) {
    Primitive primitive = triangle();
    primitive.normals = {3, {0, 0, 4}};
    primitive.morphTargets = {{.normals = {3, {2, 0, 0}}}};
    EXPECT_THAT(save({.nodes = {{.mesh = makeMesh(primitive)}}}), IsEmpty());
    EXPECT_EQ(result.model.nodes[0].mesh->primitives()[0].morphTargets[0].normals[0], glm::vec3(0.5F, 0, 0));
}

TEST_F(GltfRules, VerticesThatMustChangeAreWarnedOfOnce) {
    Primitive primitive = skinned({0, 1, 0, 0}, {2, -1, 0, 0});
    primitive.normals = {3, glm::vec3(0)};
    primitive.texCoords = {{3, {NAN, 1}}};
    primitive.colors = {3, {2, 0, 0, 1}};
    EXPECT_THAT(save({.nodes = {{.mesh = makeMesh(primitive, "odd")}}}),
                ElementsAre(HasSubstr(R"("odd" has normals)"), HasSubstr("not finite"), HasSubstr("colours"),
                            HasSubstr("weights")));
    EXPECT_THAT(attribute("TEXCOORD_0"), ElementsAre(0, 1, 0, 1, 0, 1));
}

TEST_F(GltfRules, AVertexNamesEachJointOnceAndNoneWithoutWeight) {
    Primitive primitive = skinned({1, 0, 1, 9}, {1, 4, 3, 0});
    primitive.influences[0].weights[2] = glm::vec4(0);
    const Model model{
        .nodes = {{.mesh = makeMesh(primitive), .skin = 0}, {.children = {2}}, {.transform = {{0, 0, 5}}}},
        .skins = {skinOf({1, 2})}};
    EXPECT_THAT(save(model), IsEmpty());
    EXPECT_THAT(attribute("JOINTS_0"), ElementsAre(1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0));
    EXPECT_THAT(attribute("WEIGHTS_0"), ElementsAre(0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0));
    expectSameVertices(model);
}

TEST_F(GltfRules, APartlySkinnedMeshIsSplit) {
    Primitive rigid = triangle();
    rigid.morphTargets = {{.positions = {3, {0, 0, 1}}}};
    const Model model{.nodes = {{.name = "knight",
                                 .transform = {{7, 0, 0}},
                                 .mesh = std::make_shared<Mesh>(std::vector{rigid, skinned()}),
                                 .skin = 0,
                                 .morphWeights = {0.5F},
                                 .instances = {{{1, 0, 0}}, {{0, 2, 0}}}},
                                {.transform = {{0, 3, 0}}}},
                      .skins = {skinOf({1})},
                      .clips = {{"breathe", {{0, Property::MorphWeights, trackOf({0, 1}, {0, 1})}}}}};
    EXPECT_THAT(save(model), IsEmpty());
    expectSameVertices(model);
    for (const ModelNode& node : result.model.nodes) {
        for (const Primitive& primitive : node.mesh ? node.mesh->primitives() : std::span<const Primitive>()) {
            EXPECT_EQ(node.skin.has_value(), !primitive.influences.empty());
            EXPECT_EQ(node.skin.has_value(), node.name == "knight");
        }
    }
}

TEST_F(GltfRules, ASkinListsEachJointOnceAndHasAtLeastOne) {
    Model model{.nodes = {{.mesh = makeMesh(skinned({1, 0, 0, 0})), .skin = 1}, {.transform = {{0, 3, 0}}}},
                .skins = {ModelSkin{.name = "empty"}, skinOf({1, 1})}};
    model.skins[1].inverseBindMatrices[1][3] = {4, 0, 0, 1.00001F};
    EXPECT_THAT(save(model), ElementsAre(HasSubstr(R"("empty" has no joints)")));
    EXPECT_EQ(json["skins"].size(), 1);
    EXPECT_NE(json["skins"][0]["joints"][0], json["skins"][0]["joints"][1]);
    EXPECT_EQ(result.model.skins[0].inverseBindMatrices[1][3], glm::vec4(4, 0, 0, 1));
    expectSameVertices(model);
}

TEST_F(GltfRules, ASceneHasTheJointsOfItsSkinnedMeshes) {
    const Model model{
        .nodes = {{.mesh = makeMesh(skinned()), .skin = 0}, {}}, .skins = {skinOf({1})}, .scenes = {{0}, {1}}};
    EXPECT_THAT(save(model), ElementsAre(HasSubstr("joints outside a scene")));
    EXPECT_THAT(result.model.scenes, ElementsAre(ElementsAre(0, 1), ElementsAre(1)));
}

TEST_F(GltfRules, AWeightsChannelFitsItsMesh) {
    Primitive primitive = triangle();
    primitive.morphTargets = {{.positions = {3, {0, 0, 1}}}, {.positions = {3, {0, 5, 0}}}};
    const auto mesh = makeMesh(primitive);
    const auto one = trackOf({0, 1}, {0, 1});
    const Model model{.nodes = {{.mesh = mesh}, {.mesh = mesh}, {.mesh = makeMesh(triangle())}},
                      .clips = {{"talk",
                                 {{0, Property::MorphWeights, one},
                                  {1, Property::MorphWeights, trackOf({0, 1}, {0, 0, 0, 1, 2, 3})},
                                  {2, Property::MorphWeights, one}}}}};
    EXPECT_THAT(save(model), ElementsAre(HasSubstr(R"("talk" drives the weights of a node with no morph targets)")));
    expectSameVertices(model);
}

TEST_F(GltfRules, KeysBeforeZeroAreCutWithoutBendingTheRest) {
    for (const Interpolation interpolation : {Interpolation::Step, Interpolation::Linear, Interpolation::Cubic}) {
        std::vector<float> values(interpolation == Interpolation::Cubic ? 27 : 9);
        std::ranges::generate(values, [i = 0]() mutable { return static_cast<float>(i++ * 7 % 5); });
        const Model model{
            .nodes = {{.mesh = makeMesh(triangle())}},
            .clips = {{"early", {{0, Property::Position, trackOf({-3, -1, 1.5F}, values, interpolation)}}}}};
        EXPECT_THAT(save(model), ElementsAre(HasSubstr("before time 0")));
        EXPECT_THAT(result.model.clips[0].channels[0].track->times(), ElementsAre(0, 1.5F));
        expectSameVertices(model);
    }
}

TEST_F(GltfRules, OfKeysAtOneTimeTheLastShowsThen) {
    const Model model{
        .nodes = {{.mesh = makeMesh(triangle())}},
        .clips = {{"cut", {{0, Property::Position, trackOf({0, 0, 1, 1}, {9, 0, 0, 1, 0, 0, 2, 0, 0, 5, 0, 0})}}}}};
    EXPECT_THAT(save(model), IsEmpty());
    EXPECT_THAT(result.model.clips[0].channels[0].track->times(), ElementsAre(0, std::nextafter(1.0F, 0.0F), 1));
    expectSameVertices(model);
}

TEST_F(GltfRules, ASplinesRotationsAreUnit) {
    const auto spline =
        trackOf({0, 1}, {0, 0, 0, 0, 0, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0}, Interpolation::Cubic);
    EXPECT_THAT(save({.nodes = {ModelNode{}}, .clips = {{"turn", {{0, Property::Rotation, spline}}}}}), IsEmpty());
    EXPECT_THAT(result.model.clips[0].channels[0].track->values().first(12),
                Pointwise(FloatNear(1e-6F), std::vector<float>{0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0}));
}

TEST_F(GltfRules, AnEditedMeshThatLosesWhatWasNotReadIsWarnedOf) {
    TestFile file = TestFile::triangle();
    file.primitive()["attributes"]["_TEMPERATURE"] = 0;
    const gltf::Asset asset = load(file);
    asset.model.nodes[0].mesh->setPrimitives({triangle()});
    EXPECT_THAT(save(asset.model, &asset), ElementsAre(HasSubstr("attributes that Twofold does not draw")));
}

/// Mixes all that the tests above try one at a time.
class OddModels {
public:
    explicit OddModels(unsigned seed) : random_(seed) {}

    Model model() {
        Model model{.nodes = std::vector<ModelNode>(5), .clips = {ModelClip{}}};
        model.skins = {{.joints = {below(5), below(5), below(5)}, .inverseBindMatrices = std::vector(3, glm::mat4(1))}};
        for (NodeIndex i = 0; i < model.nodes.size(); ++i) {
            ModelNode& node = model.nodes[i];
            node.transform = {vector(), rotation(), vector(), below(2) == 0 ? rotation() : glm::dquat(1, 0, 0, 0)};
            node.mesh = below(2) == 0 ? std::make_shared<Mesh>(std::vector{primitive(), primitive()}) : nullptr;
            node.skin = below(2) == 0 ? std::optional<std::size_t>(0) : std::nullopt;
            node.morphWeights.resize(below(3), number());
            node.instances.resize(below(4) == 0 ? 2 : 0, {vector()});
            if (i > 0 && below(2) == 0) {
                model.nodes[below(i)].children.push_back(i);
            }
            model.clips[0].channels.push_back(channel(i == 0 ? Property::Position : static_cast<Property>(below(4))));
        }
        return model;
    }

private:
    NodeIndex below(std::size_t count) { return static_cast<NodeIndex>(random_() % count); }
    float number() { return (static_cast<float>(below(17)) / 4) - 2; }
    glm::vec3 vector() { return {number(), number(), number()}; }
    glm::dquat rotation() { return glm::normalize(glm::dquat(0.1, glm::dvec3(vector()))); }

    Primitive primitive() {
        const std::size_t count = below(5) == 0 ? 0 : 3;
        Primitive result{.topology = static_cast<Topology>(below(7)),
                         .morphTargets = std::vector<MorphTarget>(below(3))};
        const bool isSkinned = below(2) == 0;
        result.influences.resize(isSkinned ? 1 + below(2) : 0);
        for (std::size_t vertex = 0; vertex < count; ++vertex) {
            result.positions.push_back(vector());
            result.normals.push_back(vector());
            result.tangents.emplace_back(vector(), number());
            result.colors.emplace_back(vector(), number());
            for (MorphTarget& target : result.morphTargets) {
                target.positions.push_back(vector());
            }
            for (Influences& set : result.influences) {
                set.joints.emplace_back(below(3), below(3), below(3), below(3));
                set.weights.emplace_back(below(3), below(2), below(7), 0);
            }
        }
        const TextureSlot slot{.texture = texture_, .texCoordSet = below(3), .rotation = number()};
        result.material = makeMaterial({.baseColor = {vector(), 1},
                                        .metallic = number(),
                                        .normalMap = below(2) == 0 ? slot : TextureSlot(),
                                        .emissive = vector(),
                                        .ior = number(),
                                        .clearcoat = number(),
                                        .transmission = number(),
                                        .alphaMode = static_cast<AlphaMode>(below(3)),
                                        .alphaCutoff = number(),
                                        .unlit = below(3) == 0});
        return result;
    }

    ModelChannel channel(Property property) {
        const bool turns = property == Property::Rotation;
        const auto interpolation = static_cast<Interpolation>(below(turns ? 2 : 3));
        const std::size_t width = turns ? 4 : property == Property::MorphWeights ? 1 + below(3) : 3;
        std::vector<float> times(1 + below(4));
        std::ranges::generate(times, [&] { return std::round(number()); });
        std::ranges::sort(times);
        std::vector<float> values;
        while (values.size() < times.size() * width * (interpolation == Interpolation::Cubic ? 3 : 1)) {
            const glm::quat turn(rotation());
            std::ranges::copy(turns ? std::vector{turn.x, turn.y, turn.z, turn.w} : std::vector{number()},
                              std::back_inserter(values));
        }
        return {below(5), property, std::make_shared<const Track>(times, values, interpolation)};
    }

    std::mt19937 random_;
    std::shared_ptr<Texture> texture_ = makeTexture(Image::filled({1, 1}, {1, 2, 3, 4}));
};

TEST_F(GltfRules, AnyMixOfThemLoadsAgainWithEachVertexWhereItWas) {
    for (unsigned seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        const Model model = OddModels(seed).model();
        save(model);
        expectSameVertices(model);
    }
}

} // namespace
} // namespace twofold::test
