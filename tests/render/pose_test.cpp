#include "render/allocation_count.hpp"
#include "render/picture_test.hpp"

#include <twofold/render/render_target.hpp>
#include <twofold/scene/posed_vertices.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <numeric>
#include <random>

namespace twofold::test {
namespace {

class Poses : public PictureTest {
protected:
    std::mt19937 random{7};

    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random); }
    glm::vec3 within(float size) { return {between(-size, size), between(-size, size), between(-size, size)}; }

    /// A square of 8 by 8 pixels in the middle of the view.
    static Primitive tile() {
        Primitive primitive = square();
        for (glm::vec3& position : primitive.positions) {
            position /= 8.0F;
        }
        return primitive;
    }

    static Influences everywhere(const glm::u16vec4& joints, const glm::vec4& weights) {
        return {std::vector(4, joints), std::vector(4, weights)};
    }

    static MorphTarget shift(const glm::vec3& offset) { return {.positions = std::vector(4, offset)}; }

    std::shared_ptr<Skin> skinAt(const std::vector<glm::vec3>& positions) {
        auto skin = std::make_shared<Skin>();
        for (const glm::vec3& position : positions) {
            skin->joints.push_back(scene.add({.position = position}));
            skin->inverseBindMatrices.emplace_back(1);
        }
        return skin;
    }

    void expectTilesAt(const std::vector<glm::vec2>& centers) {
        const Image image = draw();
        EXPECT_EQ(covered(image), 64 * std::ssize(centers));
        for (const glm::vec2& center : centers) {
            EXPECT_TRUE(isNear(at(image, center.x - 0.11F, center.y - 0.11F), white));
            EXPECT_TRUE(isNear(at(image, center.x + 0.11F, center.y + 0.11F), white));
        }
    }

    /// Loose triangles, each vertex with its own joints, weights and offsets.
    Node addRandomFigure(const glm::vec3& place) {
        Primitive primitive{.influences = {{}, {}}, .morphTargets = {{}, {}, {}}};
        for (int vertex = 0; vertex < 12; ++vertex) {
            primitive.positions.push_back(within(0.3F));
            for (Influences& set : primitive.influences) {
                set.joints.emplace_back(random() % 5, random() % 5, random() % 5, random() % 5);
                set.weights.emplace_back(between(0, 9), between(0, 1), 0, between(0, 0.1F));
            }
            for (MorphTarget& target : primitive.morphTargets) {
                target.positions.push_back(within(0.3F));
            }
        }
        const Node stretched = scene.add({.position = place, .scale = within(2)});
        const auto skin = skinAt({within(1), within(1), within(1), within(1), within(1)});
        for (const Node joint : skin->joints) {
            scene.setParent(joint.setRotation(glm::quat(within(3))), stretched);
        }
        const Node figure = scene.add({.parent = skin->joints[0],
                                       .mesh = makeMesh(primitive),
                                       .material = makeMaterial({.doubleSided = true}),
                                       .tint = {between(0.2F, 1), between(0.2F, 1), between(0.2F, 1), 1}});
        return figure.setSkin(skin).setMorphWeights({between(-2, 2), 0, between(-2, 2)});
    }
};

TEST_F(Poses, JointsAlonePlaceASkinnedMeshHoweverManyThereAre) {
    Primitive primitive = tile();
    primitive.influences = {everywhere({4999, 0, 0, 0}, {1, 0, 0, 0})};
    const auto skin = skinAt(std::vector(5000, glm::vec3(9)));
    skin->inverseBindMatrices[4999] = glm::translate(glm::mat4(1), {0, -0.25F, 0});
    scene.add({.mesh = makeMesh(primitive), .position = {50, 0, 0}, .scale = {-2, 1, 1}}).setSkin(skin);
    skin->joints[4999].setPosition({0.5F, 0, 0});
    expectTilesAt({{0.5F, -0.25F}});
}

TEST_F(Poses, TheEightLargestWeightsCountAsSharesOfTheirSum) {
    Primitive primitive = tile();
    primitive.influences = {everywhere({0, 1, 1, 0}, {1, 3, 3, 1}), everywhere({1, 0, 1, 1}, {3, 1, 3, 3}),
                            everywhere({0, 2, 2, 2}, {1, 3, 3, 3})};
    scene.add({.mesh = makeMesh(primitive)}).setSkin(skinAt({{9, 9, 0}, {1, 0, 0}, {0, 1, 0}}));
    expectTilesAt({{5.0F / 8, 3.0F / 8}});
}

TEST_F(Poses, VerticesWithoutAUsableWeightFollowTheFirstJoint) {
    const Node node = scene.add().setSkin(skinAt({{0.5F, 0, 0}, {9, 0, 0}}));
    for (const Influences& set : {everywhere({1, 1, 1, 1}, {0, 0, 0, 0}), everywhere({7, 1, 1, 1}, {1, 0, 0, 0})}) {
        Primitive primitive = tile();
        primitive.influences = {set};
        node.setMesh(makeMesh(primitive));
        expectTilesAt({{0.5F, 0}});
    }
}

TEST_F(Poses, APrimitiveWithoutInfluencesStaysWithItsNode) {
    Primitive bound = tile();
    bound.influences = {everywhere({0, 0, 0, 0}, {1, 0, 0, 0})};
    scene.add({.mesh = std::make_shared<Mesh>(std::vector{tile(), bound}), .position = {-0.5F, 0, 0}})
        .setSkin(skinAt({{0, 0.5F, 0}}));
    expectTilesAt({{-0.5F, 0}, {0, 0.5F}});
}

TEST_F(Poses, ShearedAndMirroredJointsKeepTheOutsideAndItsNormal) {
    renderer.settings().shading = Shading::Normals;
    Primitive primitive = square();
    const glm::dvec3 normal = glm::normalize(glm::dvec3(0.3, 0.2, 1));
    primitive.normals.assign(4, normal);
    primitive.influences = {everywhere({0, 1, 0, 0}, {0.5F, 0.5F, 0, 0})};
    const auto skin = skinAt({{0, 0, 0}, {0, 0, 0}});
    scene.add({.mesh = makeMesh(primitive)}).setSkin(skin);
    for (const double mirror : {1.0, -1.0}) {
        const glm::dmat3 a({mirror, 0, 0.6}, {0.5, 2, 0}, {0, 0.3, 1});
        const glm::dmat3 b({2 * mirror, 0.4, 0}, {0, 1, -0.5}, {0.2, 0, 0.7});
        skin->joints[0].setLocalMatrix(glm::mat4(glm::mat3(a)));
        skin->joints[1].setLocalMatrix(glm::mat4(glm::mat3(b)));
        EXPECT_TRUE(isNear(centerPixel(), shownNormal(glm::transpose(glm::inverse(a + b)) * normal)));
    }
}

TEST_F(Poses, EveryOneOfHundredsOfMorphTargetsCounts) {
    Primitive primitive = tile();
    primitive.morphTargets.assign(256, shift({1, 0, 0}));
    primitive.morphTargets.push_back(shift({0, 1, 0}));
    std::vector<float> weights(256, 1.0F / 512);
    const Node node = scene.add({.mesh = makeMesh(primitive)}).setMorphWeights(weights);
    expectTilesAt({{0.5F, 0}});
    weights.insert(weights.end(), {-0.75F, 5});
    node.setMorphWeights(weights);
    expectTilesAt({{0.5F, -0.75F}});
}

TEST_F(Poses, NormalsAndTangentsAreMorphed) {
    renderer.settings().shading = Shading::Normals;
    Primitive primitive = square();
    primitive.normals.assign(4, {0, 0, 1});
    primitive.tangents.assign(4, {1, 0, 0, 1});
    primitive.morphTargets = {{.normals = std::vector(4, glm::vec3(2, 0, 0))},
                              {.tangents = std::vector(4, glm::vec3(-1, 1, 0))}};
    const Node node = scene.add({.mesh = makeMesh(primitive)}).setMorphWeights({0.5F, 0});
    EXPECT_TRUE(isNear(centerPixel(), shownNormal({1, 0, 1})));

    // This map leans the normal half way to the tangent.
    node.setMaterial(makeMaterial({.normalMap = {.texture = plainTexture({255, 128, 255, 255})}}));
    node.setMorphWeights({0, 1});
    EXPECT_TRUE(isNear(centerPixel(), shownNormal({0, 1, 1})));
}

TEST_F(Poses, InstancesCopyTheMorphedAndSkinnedMesh) {
    Primitive primitive = tile();
    primitive.morphTargets = {shift({0.25F, 0, 0})};
    primitive.influences = {everywhere({0, 0, 0, 0}, {1, 0, 0, 0})};
    const Node node = scene.add({.mesh = makeMesh(primitive), .position = {0, -0.5F, 0}});
    node.setMorphWeights({1}).setInstances({{.position = {0.5F, 0, 0}}, {.scale = {-1, 1, 1}}});
    expectTilesAt({{0.75F, -0.5F}, {-0.25F, -0.5F}});
    node.setSkin(skinAt({{0, 0.5F, 0}}));
    expectTilesAt({{0.75F, 0.5F}, {-0.25F, 0.5F}});
    EXPECT_EQ(bounds(scene), (Bounds{{-0.375F, 0.375F, 0}, {0.875F, 0.625F, 0}}));
}

TEST_F(Poses, TheGpuPutsVerticesWhereTheCpuDoes) {
    for (int round = 0; round < 10; ++round) {
        scene.clear();
        const Node figure = addRandomFigure(glm::vec3(0));
        camera.frame(bounds(scene));
        const Image posed = draw();
        const std::vector<glm::dvec3> vertices = worldVertices(figure);
        scene.add({.mesh = makeMesh({.positions = {vertices.begin(), vertices.end()}}),
                   .material = figure.material(),
                   .tint = figure.tint()});
        figure.setVisible(false);
        const Image baked = draw();
        EXPECT_GT(covered(baked), 10);
        EXPECT_LE(std::inner_product(posed.pixels.begin(), posed.pixels.end(), baked.pixels.begin(), 0, std::plus(),
                                     std::not_equal_to()),
                  1);
    }
}

TEST_F(Poses, CullingChangesNoPixel) {
    for (int i = 0; i < 90; ++i) {
        const Node figure = addRandomFigure(within(5));
        if (i % 3 > 0) {
            figure.setSkin(nullptr);
        }
        if (i % 3 > 1) {
            figure.setMorphWeights({});
        }
        if (i % 5 == 0) {
            figure.setInstances({{.position = within(2)}, {.rotation = glm::quat(within(3)), .scale = within(2)}});
        }
    }
    camera.setViewAngle(0.5F).setPosition(glm::vec3(0));
    std::ptrdiff_t shown = 0;
    for (int view = 0; view < 40; ++view) {
        camera.yaw(0.7F).pitch(0.3F);
        renderer.settings().frustumCulling = false;
        const Image whole = draw();
        EXPECT_EQ(renderer.statistics().culled, 0U);
        renderer.settings().frustumCulling = true;
        EXPECT_TRUE(draw() == whole);
        EXPECT_GT(renderer.statistics().culled, renderer.statistics().instances);
        shown += covered(whole);
    }
    EXPECT_GT(shown, 40 * 100);
}

TEST_F(Poses, AMovingFigureAllocatesNothing) {
    renderer.settings() = {};
    const Node joint = addRandomFigure(glm::vec3(0)).skin()->joints[1];
    const RenderTarget target({side, side});
    target.bind();
    const auto frames = [&] {
        const std::size_t before = allocationCount();
        for (int frame = 0; frame < 5; ++frame) {
            joint.yaw(0.1F);
            renderer.render(scene, camera, {.size = target.size()});
        }
        return allocationCount() - before;
    };
    EXPECT_GT(frames(), 0U);
    EXPECT_EQ(frames(), 0U);
}

} // namespace
} // namespace twofold::test
