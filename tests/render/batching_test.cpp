// The scene's index, multi-draws and crowds must not change a picture.

#include "render/allocation_count.hpp"
#include "render/picture_test.hpp"

#include <twofold/render/render_target.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/scene/shader.hpp>

#include <random>
#include <unordered_map>

namespace twofold::test {
namespace {

class Batching : public PictureTest {
protected:
    static constexpr glm::ivec2 size{128, 128};
    std::mt19937 random{1};
    std::vector<std::shared_ptr<Mesh>> meshes{shapes::cube(), shapes::sphere(0.5F, 8), shapes::cone(0.5F, 1, 6)};
    std::vector<std::shared_ptr<Material>> materials{
        nullptr, makeMaterial({.baseColor = {1, 0.3F, 0.2F, 1}}), makeMaterial({.doubleSided = true}),
        makeMaterial({.baseColorMap = {.texture = plainTexture(green)}}),
        makeMaterial({.baseColor = {0.2F, 0.4F, 1, 0.6F}, .alphaMode = AlphaMode::Blend})};
    Renderer plainRenderer;

    Batching() {
        camera = Camera({0, 0, 14}, {0, 0, -1}, {0, 1, 0});
        renderer.settings().shading = Shading::Lit;
        renderer.settings().shadowMapSize = 256;
    }

    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random); }
    glm::vec3 within(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    template <class Item> Item pick(const std::vector<Item>& items) { return items[random() % items.size()]; }

    Primitive oddShape() {
        Primitive primitive = pick(meshes)->primitives().front();
        const glm::vec3 offset = within(0.5F);
        for (glm::vec3& position : primitive.positions) {
            position += offset;
        }
        primitive.material = pick(materials);
        primitive.colors.assign(random() % 3 == 0 ? primitive.positions.size() : 0, {1, 1, 0.2F, 1});
        return primitive;
    }

    std::shared_ptr<Mesh> anyMesh() {
        return random() % 3 == 0 ? pick(meshes)
                                 : std::make_shared<Mesh>(random() % 4 == 0 ? std::vector{oddShape(), oddShape()}
                                                                            : std::vector{oddShape()});
    }

    Node addProp(Node parent = {}) {
        return scene.add({.parent = parent,
                          .mesh = anyMesh(),
                          .material = pick(materials),
                          .position = within(parent ? 2 : 9),
                          .rotation = glm::quat(within(3)),
                          .scale = {random() % 4 == 0 ? -1 : 1, between(0.7F, 1.3F), 1},
                          .tint = {between(0.3F, 1), between(0.3F, 1), 1, 1}});
    }

    /// A cylinder that bends at its middle.
    static std::shared_ptr<Mesh> limb() {
        Primitive primitive = shapes::cylinder(0.3F, 2, 6)->primitives().front();
        Influences& set = primitive.influences.emplace_back();
        for (const glm::vec3& position : primitive.positions) {
            set.joints.emplace_back(0, 1, 0, 0);
            set.weights.emplace_back(position.y < 0 ? 1 : 0.1F, position.y < 0 ? 0 : 0.9F, 0, 0);
        }
        return makeMesh(primitive);
    }

    void addFigure(const std::shared_ptr<Mesh>& mesh, const std::shared_ptr<Material>& material, float mirror = 1) {
        const Node hip = scene.add({.position = within(5), .rotation = glm::quat(within(3)), .scale = {mirror, 1, 1}});
        const Node knee = scene.add({.parent = hip, .rotation = glm::quat(within(1))});
        const Skin skin{.joints = {hip, knee}, .inverseBindMatrices = {glm::mat4(1), glm::mat4(1)}};
        scene.add({.mesh = mesh, .material = material, .tint = {between(0, 1), 1, 1, 1}})
            .setSkin(std::make_shared<Skin>(skin));
    }

    /// While these are shown, so little of the scene is in view that the tree is searched. Otherwise all is swept.
    Node addFarProps() {
        const Node all = scene.add({.position = {0, 0, 500}, .userId = 1});
        for (int i = 0; i < 4000; ++i) {
            scene.add({.parent = all, .mesh = meshes[0], .position = within(100), .userId = 1});
        }
        return all;
    }

    void editAtRandom() {
        std::vector<Node> nodes = scene.nodes();
        std::erase_if(nodes, [](Node each) { return each.userId() == 1; });
        const Node node = pick(nodes);
        const Node other = pick(nodes);
        const std::array<std::function<void()>, 12> edits{
            [&] { addProp(); },
            [&] { addProp(node); },
            [&] { scene.remove(node); },
            [&] { node.setPosition(within(node.parent() ? 2 : 9)); },
            [&] { node.setScale(-node.scale()); },
            [&] { node.setVisible(!node.isVisible()); },
            [&] { node.setTint({between(0, 1), 1, between(0, 1), 1}); },
            [&] { node.setMaterial(pick(materials)); },
            [&] { node.setMesh(random() % 2 == 0 ? anyMesh() : other.mesh()); },
            [&] { scene.duplicate(node).setPosition(within(5)); },
            [&] {
                if (node.mesh() && !node.skin() && std::ranges::count(meshes, node.mesh()) == 0) {
                    node.mesh()->setPrimitives({oddShape()});
                }
            },
            [&] {
                if (std::ranges::count(node.subtree(), other) == 0) {
                    scene.setParent(node, other);
                }
            }};
        edits[random() % edits.size()]();
    }

    /// A new scene of only what is shown. Each node has one instance, which makes it a draw of its own.
    Scene plainTwin() {
        Scene twin;
        std::unordered_map<Node, Node> twins{{Node(), Node()}};
        std::unordered_map<Node, bool> shown{{Node(), true}};
        for (const Node node : scene.nodes()) {
            shown[node] = node.isVisible() && shown.at(node.parent());
            twins[node] = twin.add({.parent = twins.at(node.parent()),
                                    .mesh = shown[node] ? node.mesh() : nullptr,
                                    .material = node.material(),
                                    .tint = node.tint()})
                              .setTransform(node.transform())
                              .setInstances({Transform()});
        }
        for (const Node node : scene.nodes()) {
            if (node.skin()) {
                Skin skin = *node.skin();
                for (Node& joint : skin.joints) {
                    joint = joint ? twins.at(joint) : Node();
                }
                twins.at(node).setSkin(std::make_shared<Skin>(skin));
            }
        }
        return twin;
    }

    void expectAsPlainTwin() {
        plainRenderer.settings() = renderer.settings();
        const Image expected = plainRenderer.renderToImage(plainTwin(), camera, size);
        const Image actual = renderer.renderToImage(scene, camera, size);
        EXPECT_EQ(renderer.statistics().instances, plainRenderer.statistics().instances);
        EXPECT_EQ(renderer.statistics().culled, plainRenderer.statistics().culled);
        EXPECT_EQ(renderer.statistics().triangles, plainRenderer.statistics().triangles);
        int different = 0;
        for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
            different += isNear(actual.pixels[i], expected.pixels[i], 3) ? 0 : 1;
        }
        // Two surfaces may cross at a pixel's very centre. The smallest prop covers dozens.
        EXPECT_LE(different, 2);
        EXPECT_GT(covered(actual), 500);
    }

    /// Enough frames for a node that has stopped to count as still again.
    void drawManyFrames(const std::function<void()>& each) {
        for (int frame = 0; frame < 70; ++frame) {
            each();
            renderer.render(scene, camera, {.size = {1, 1}});
        }
    }

    RenderTarget pixel{{1, 1}};
};

TEST_F(Batching, RandomEditsDrawAsANewSceneOfSeparateDrawsDoes) {
    const auto figure = limb();
    for (int i = 0; i < 200; ++i) {
        addProp(i % 3 == 2 ? pick(scene.nodes()) : Node());
    }
    for (int i = 0; i < 12; ++i) {
        addFigure(figure, materials[i % 2 == 0 ? 1 : 4], i % 3 == 0 ? -1 : 1);
    }
    const Node farProps = addFarProps();
    History history(scene);
    pixel.bind();
    for (int round = 0; round < 40; ++round) {
        SCOPED_TRACE(round);
        history.edit("Edit", [&] {
            for (int edit = 0; edit < 12; ++edit) {
                editAtRandom();
            }
        });
        farProps.setVisible(round % 20 < 14);
        camera.setPosition(within(3) + glm::vec3(0, 0, 12));
        expectAsPlainTwin();
        if (round % 7 == 3) {
            history.undo();
            expectAsPlainTwin();
        }
        if (round % 16 == 5) {
            const Node mover = scene.roots().front();
            drawManyFrames([&] { mover.yaw(0.01F); });
        }
    }
    EXPECT_LT(renderer.statistics().drawCalls, plainRenderer.statistics().drawCalls);
}

TEST_F(Batching, NodesKeepTheirPlacesWhenTheSceneIsPacked) {
    std::vector<Node> doomed;
    for (int i = 0; i < 600; ++i) {
        doomed.push_back(addProp());
        if (i % 6 == 0) {
            addProp();
        }
    }
    expectAsPlainTwin();
    for (std::size_t i = 0; i < doomed.size(); ++i) {
        scene.remove(doomed[i]);
        pick(scene.nodes()).setPosition(within(9));
        if (i % 100 == 99) {
            expectAsPlainTwin();
        }
    }
}

TEST_F(Batching, DifferentMeshesOfOneMaterialShareADrawCall) {
    for (int i = 0; i < 300; ++i) {
        scene.add(
            {.mesh = shapes::cube(between(0.2F, 1)), .material = materials[i % 2 == 0 ? 1 : 2], .position = within(3)});
    }
    expectAsPlainTwin();
    EXPECT_EQ(renderer.statistics().drawCalls, 2U);
    EXPECT_EQ(renderer.statistics().instances, 300U);

    for (const Node node : scene.roots()) {
        for (std::size_t copies = random() % 4; copies > 0; --copies) {
            scene.duplicate(node).setPosition(within(3));
        }
    }
    expectAsPlainTwin();
    EXPECT_EQ(renderer.statistics().drawCalls, 2U);
}

TEST_F(Batching, AMaterialMayStartToBlendOrGainAShaderBetweenFrames) {
    const auto material = makeMaterial({.baseColor = {1, 1, 1, 0.5F}});
    for (int i = 0; i < 100; ++i) {
        scene.add({.mesh = shapes::cube(), .material = material, .position = within(4) + glm::vec3(i % 2 * 100, 0, 0)});
    }
    addFarProps();
    expectAsPlainTwin();
    material->alphaMode = AlphaMode::Blend;
    expectAsPlainTwin();
    material->alphaMode = AlphaMode::Opaque;
    material->shader = makeShader({.vertexText = R"(#include <twofold/vertex.glsl>
        void main() { Vertex v = toWorld(meshVertex()); v.position.x -= 100.0; outputVertex(v); })",
                                   .displacement = 100});
    expectAsPlainTwin();
}

TEST_F(Batching, CopiesOfASkinnedMeshShareADrawCall) {
    const auto figure = limb();
    for (int i = 0; i < 200; ++i) {
        addFigure(figure, nullptr);
    }
    expectAsPlainTwin();
    EXPECT_EQ(renderer.statistics().drawCalls, 1U);
    scene.add({.rotation = glm::quat(within(1)), .light = Light()});
    draw();
    EXPECT_EQ(renderer.statistics().shadowDrawCalls, renderer.statistics().shadowMaps);
}

TEST_F(Batching, WhichOfTwoCoplanarNodesShowsDoesNotDependOnWhichHasMoved) {
    renderer.settings().shading = Shading::BaseColor;
    const auto mesh = makeMesh(square());
    const Node first = scene.add({.mesh = mesh, .tint = {1, 0, 0, 1}});
    const Node second = scene.add({.mesh = mesh, .tint = {0, 1, 0, 1}});
    const glm::u8vec4 before = centerPixel();
    for (const Node node : {second, first}) {
        node.setPosition({0, 0, 0});
        EXPECT_EQ(centerPixel(), before);
    }
    first.setVisible(false);
    EXPECT_TRUE(isNear(centerPixel(), green));
    first.setVisible(true);
    EXPECT_EQ(centerPixel(), before);
}

TEST_F(Batching, WhichOfTwoCoplanarNodesShowsDoesNotDependOnWhatElseIsInView) {
    renderer.settings().shading = Shading::BaseColor;
    const auto grass = makeMaterial({.baseColor = {0, 1, 0, 1}});
    const Node bush = scene.add({.mesh = meshes[0], .material = grass});
    scene.add({.mesh = makeMesh(square()), .material = makeMaterial({.baseColor = {1, 0, 0, 1}})});
    scene.add({.mesh = makeMesh(square()), .material = grass});
    for (const int others : {0, 100}) {
        for (int i = 0; i < others; ++i) {
            scene.add({.mesh = shapes::cube(), .position = {0, 500, 0}});
        }
        bush.setPosition({3, 0, 0});
        const glm::u8vec4 withBush = centerPixel();
        bush.setPosition({300, 0, 0});
        EXPECT_EQ(centerPixel(), withBush) << others;
    }
}

TEST_F(Batching, NodesStartAndStopMovingWithoutAllocating) {
    for (int i = 0; i < 150; ++i) {
        addProp().setMaterial(materials[1]);
    }
    addFigure(limb(), nullptr);
    const std::vector<Node> nodes = scene.nodes();
    pixel.bind();
    const auto stopAndGo = [&](std::size_t first) {
        const std::size_t before = allocationCount();
        for (std::size_t i = first; i < nodes.size(); i += 10) {
            nodes[i].setPosition(nodes[i].position());
        }
        drawManyFrames([] {});
        return allocationCount() - before;
    };
    EXPECT_GT(stopAndGo(0) + stopAndGo(1), 0U);
    EXPECT_EQ(stopAndGo(2), 0U);
}

} // namespace
} // namespace twofold::test
