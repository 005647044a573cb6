#include "render/allocation_count.hpp"
#include "render/lit_test.hpp"

#include <twofold/render/render_target.hpp>
#include <twofold/scene/shader.hpp>

namespace twofold::test {
namespace {

class WideLines : public LitTest {
protected:
    using Segment = std::pair<glm::vec2, glm::vec2>;

    std::shared_ptr<Material> material = makeMaterial({.lineWidth = 8, .pointSize = 6});

    /// Each pixel is set if its centre is within 4 pixels of a segment. A cap is a polygon, so it may fall 5% short.
    static testing::AssertionResult showsOnly(const Image& image, const std::vector<Segment>& segments) {
        const glm::vec2 half = glm::vec2(image.size) / 2.0F;
        for (int i = 0; i < image.size.x * image.size.y; ++i) {
            const glm::ivec2 pixel(i % image.size.x, i / image.size.x);
            const glm::vec2 point = (glm::vec2(pixel) + 0.5F - half) * glm::vec2(1, -1);
            float distance = 1e9F;
            for (const auto& [from, to] : segments) {
                const glm::vec2 along = (to - from) * half;
                const glm::vec2 offset = point - from * half;
                const float share = glm::clamp(glm::dot(offset, along) / glm::dot(along, along), 0.0F, 1.0F);
                distance = std::min(distance, glm::distance(offset, share * along));
            }
            if (image.at(pixel.x, pixel.y) == glm::u8vec4(black) ? distance < 3.79F : distance > 4.01F) {
                return testing::AssertionFailure() << pixel.x << ", " << pixel.y << " is " << distance << " away";
            }
        }
        return testing::AssertionSuccess();
    }
};

TEST_F(WideLines, DebugLinesAndPointsHaveTheirWidthsInAPictureOfAnyShape) {
    renderer.lines().line({-0.7F, -0.5F, 0}, {0.6F, 0.4F, -3}, glm::vec4(1), 8);
    EXPECT_TRUE(showsOnly(renderer.renderToImage(scene, camera, {96, 40}), {{{-0.7F, -0.5F}, {0.6F, 0.4F}}}));

    renderer.lines().line({-2, 0.51F, 0}, {2, 0.51F, 0}, glm::vec4(1));
    renderer.lines().line({-2, 0, 0}, {2, 0, 0}, glm::vec4(1), 4);
    renderer.lines().line({-2, -0.25F, 0}, {2, -0.25F, 0}, glm::vec4(1), 2);
    renderer.lines().point({0.1F, -0.7F, 0}, glm::vec4(1), 5);
    renderer.lines().point({0.6F, -0.7F, 0}, glm::vec4(1));
    EXPECT_EQ(covered(draw()), (1 + 4 + 2) * side + 25 + 1);
    EXPECT_EQ(renderer.statistics().drawCalls, 3U);
    EXPECT_EQ(covered(draw()), 0);
}

TEST_F(WideLines, EachTopologyJoinsItsOwnVertices) {
    const glm::vec2 a(-0.7F, -0.6F);
    const glm::vec2 b(0.6F, -0.4F);
    const glm::vec2 c(0.1F, 0.7F);
    const glm::vec2 d(-0.6F, 0.3F);
    Primitive primitive{.positions = {{a, 0}, {b, 1}, {c, 0}, {d, 2}}};
    const auto mesh = makeMesh(primitive);
    const Node node = scene.add({.mesh = mesh, .material = material});
    const auto drawAs = [&](Topology topology) {
        primitive.topology = topology;
        mesh->setPrimitive(0, primitive);
        return draw();
    };
    EXPECT_TRUE(showsOnly(drawAs(Topology::Lines), {{a, b}, {c, d}}));
    EXPECT_TRUE(showsOnly(drawAs(Topology::LineStrip), {{a, b}, {b, c}, {c, d}}));
    EXPECT_EQ(covered(drawAs(Topology::Points)), 4 * 36);
    primitive.indices = std::vector<std::uint16_t>{3, 1, 2};
    EXPECT_TRUE(showsOnly(drawAs(Topology::LineLoop), {{d, b}, {b, c}, {c, d}}));
    node.setScale({-1, -1, -1});
    settings.wireframe = true;
    EXPECT_TRUE(showsOnly(drawAs(Topology::Lines), {{-d, -b}}));
}

TEST_F(WideLines, APointJustOutsideTheViewStillReachesIntoIt) {
    const auto mesh = makeMesh({.topology = Topology::Points, .positions = {{0, 0, 0}}});
    for (const float x : {-1.0F, 1.0F, 1.5F}) {
        scene.add({.mesh = mesh, .material = material, .position = {x * 33 / 32, 0, 0}});
    }
    EXPECT_EQ(covered(draw()), 2 * 2 * 6);
    EXPECT_EQ(renderer.statistics().drawCalls, 1U);
    EXPECT_EQ(renderer.statistics().culled, 1U);
}

TEST_F(WideLines, OneThatPassesTheCameraKeepsItsWidthAndColours) {
    camera = Camera({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {.viewAngle = pi / 2, .nearPlane = 1, .farPlane = 100});
    const glm::vec3 ahead(0.4F, 0, -4);
    const glm::vec3 behind(0.4F, -1.6F, 4);
    for (const bool reversed : {false, true}) {
        renderer.lines().line(reversed ? behind : ahead, reversed ? ahead : behind, glm::vec4(1), 8);
        renderer.lines().line(behind, {0, 0, 1}, glm::vec4(1), 8);
        // It ends where it meets the near plane, which here is in view.
        EXPECT_TRUE(showsOnly(draw(), {{{0.1F, 0}, {0.4F, -0.6F}}}));
    }
    scene.add({.mesh = makeMesh({.topology = Topology::Lines,
                                 .positions = {{0, -0.5F, -5}, {0, -0.5F, 5}},
                                 .colors = {{1, 0, 0, 1}, {0, 1, 0, 1}}}),
               .material = material});
    const float depth = 0.5F / (12.5F / 32);
    EXPECT_TRUE(isNear(draw().at(32, 44), 255.0F * toSrgb({0.5F + depth / 10, 0.5F - depth / 10, 0, 1})));
}

TEST_F(WideLines, SkinsMorphsAndCustomShadersMoveBothEnds) {
    material->shader = makeShader({.vertexText = R"(
        #include <twofold/vertex.glsl>
        void main() {
            Vertex vertex = toWorld(meshVertex());
            vertex.position.x *= -1.0;
            outputVertex(vertex);
        })"});
    auto skin = std::make_shared<Skin>();
    skin->joints = {scene.add({.position = {0, -0.5F, 0}}), scene.add({.position = {0, 0.25F, 0}})};
    skin->inverseBindMatrices.assign(2, glm::mat4(1));
    const auto mesh = makeMesh({.topology = Topology::Lines,
                                .positions = {{-0.5F, 0, 0}, {0.5F, 0, 0}},
                                .influences = {{{{0, 0, 0, 0}, {1, 0, 0, 0}}, {{1, 0, 0, 0}, {1, 0, 0, 0}}}},
                                .morphTargets = {{.positions = {{0, 0, 0}, {-0.5F, 1, 0}}}}});
    const Node node = scene.add({.mesh = mesh, .material = material});
    node.setSkin(skin);
    node.setMorphWeights({0.5F});
    EXPECT_TRUE(showsOnly(draw(), {{{0.5F, -0.5F}, {-0.25F, 0.75F}}}));
    EXPECT_TRUE(renderer.shaderErrors().empty());
}

TEST_F(WideLines, OneWithNormalsIsLitAsAThinOneIs) {
    addLight({.intensity = 0.5F * pi}, {});
    matte->lineWidth = 8;
    scene.add(
        {.mesh = makeMesh(
             {.topology = Topology::Lines, .positions = {{-1, 0, 0}, {1, 0, 0}}, .normals = {{0, 0, 1}, {0, 0, 1}}}),
         .material = matte});
    EXPECT_TRUE(isNear(at(draw(), 0, 0.1F), shown(0.5F)));
}

TEST_F(WideLines, ASettledFrameAllocatesNothing) {
    const Primitive primitive{.topology = Topology::LineStrip, .positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}};
    const auto mesh = makeMesh(primitive);
    scene.add({.mesh = mesh, .material = material});
    const RenderTarget target({side, side});
    target.bind();
    const auto frames = [&] {
        const std::size_t before = allocationCount();
        for (int frame = 0; frame < 3; ++frame) {
            mesh->setPrimitive(0, primitive);
            renderer.lines().axes(glm::mat4(1), 1, 3);
            renderer.lines().point({}, glm::vec4(1), 3);
            renderer.render(scene, camera, {.size = target.size()});
        }
        return allocationCount() - before;
    };
    EXPECT_GT(frames(), 0U);
    EXPECT_EQ(frames(), 0U);
}

} // namespace
} // namespace twofold::test
