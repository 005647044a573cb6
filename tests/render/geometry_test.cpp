#include "render/picture_test.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace twofold::test {
namespace {

using Geometry = PictureTest;

TEST_F(Geometry, UpIsTheTopRowAndRightIsRight) {
    scene.add({.mesh = makeMesh(square()), .position = {0.5F, 0.5F, 0}, .scale = glm::vec3(0.5F)});
    const Image image = draw();
    EXPECT_TRUE(isNear(image.at(side - 1, 0), white));
    EXPECT_EQ(covered(image), side * side / 4);
}

TEST_F(Geometry, AWireframeShowsEdgesOnly) {
    if (gl::features().es) {
        GTEST_SKIP() << "OpenGL ES has no polygon mode";
    }
    scene.add({.mesh = makeMesh(square()), .scale = glm::vec3(0.5F + 1.0F / side)});
    renderer.settings().wireframe = true;
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, 0.5F, 0.1F), white));
    EXPECT_TRUE(isNear(at(image, 0.25F, 0.25F), black));
    renderer.settings().wireframe = false;
    EXPECT_TRUE(isNear(at(draw(), 0.25F, 0.25F), white));
}

TEST_F(Geometry, EveryWayToListASquareFillsTheView) {
    const std::vector<glm::vec3> p = square().positions;
    Primitive distant = square();
    distant.texCoords.clear();
    distant.positions.insert(distant.positions.begin(), 70'000, glm::vec3(0));
    distant.indices = std::vector<std::uint32_t>{70'000, 70'001, 70'002, 70'000, 70'002, 70'003};
    const Node node = scene.add();
    for (const Primitive& primitive : std::vector<Primitive>{
             square(),
             distant,
             {.positions = {p[0], p[1], p[2], p[0], p[2], p[3]}},
             {.topology = Topology::TriangleStrip, .positions = {p[0], p[1], p[3], p[2]}},
             {.topology = Topology::TriangleFan, .positions = p},
         }) {
        node.setMesh(makeMesh(primitive));
        EXPECT_EQ(covered(draw()), side * side);
        EXPECT_EQ(renderer.statistics().triangles, 2U);
    }
}

TEST_F(Geometry, PointsAndLinesKeepTheirColorInEveryShading) {
    // Pixel centres, 32 pixels apart.
    const float low = -0.5F + 1.0F / side;
    const float high = low + 1;
    const std::vector<glm::vec3> corners{{low, low, 0}, {high, low, 0}, {high, high, 0}, {low, high, 0}};
    const Node node = scene.add({.tint = {1, 0, 0, 1}});
    for (const Shading shading : {Shading::Lit, Shading::BaseColor, Shading::Normals}) {
        renderer.settings().shading = shading;
        for (const auto& [topology, pixels] :
             {std::pair(Topology::Points, 4), std::pair(Topology::Lines, 64), std::pair(Topology::LineStrip, 96),
              std::pair(Topology::LineLoop, 128)}) {
            node.setMesh(makeMesh({.topology = topology, .positions = corners}));
            const Image image = draw();
            EXPECT_LE(std::abs(covered(image) - pixels), 2);
            EXPECT_EQ(std::ranges::count(image.pixels, glm::u8vec4(red)), covered(image));
        }
    }
}

TEST_F(Geometry, EmptyPrimitivesDrawNothing) {
    Primitive noIndices = square();
    noIndices.indices = std::vector<std::uint16_t>();
    scene.add({.mesh = std::make_shared<Mesh>(std::vector<Primitive>{{}, noIndices})});
    scene.add({.mesh = makeMesh({})});
    EXPECT_EQ(covered(draw()), 0);
}

TEST_F(Geometry, TheNearerSurfaceWinsInEitherOrder) {
    const Node first = scene.add({.mesh = makeMesh(square()), .position = {0, 0, 1}, .tint = {1, 0, 0, 1}});
    scene.add({.mesh = makeMesh(square()), .tint = {0, 1, 0, 1}});
    EXPECT_TRUE(isNear(centerPixel(), red));
    first.setPosition({0, 0, -1});
    EXPECT_TRUE(isNear(centerPixel(), green));
}

TEST_F(Geometry, ABackFaceShowsOnlyIfDoubleSidedAndThenFacesTheViewer) {
    renderer.settings().shading = Shading::Normals;
    Primitive primitive = square();
    primitive.normals.assign(4, glm::vec3(0.6F, 0, 0.8F));
    const auto material = makeMaterial();
    scene.add({.mesh = makeMesh(primitive), .material = material}).yaw(glm::pi<float>());
    EXPECT_EQ(covered(draw()), 0);
    material->doubleSided = true;
    EXPECT_TRUE(isNear(centerPixel(), shownNormal({0.6, 0, 0.8})));
}

TEST_F(Geometry, AMirroredCubeShowsItsOutsideBesideAPlainOne) {
    renderer.settings().shading = Shading::Normals;
    const auto cube = shapes::cube(0.8F);
    scene.add({.mesh = cube, .position = {-0.5F, 0, 0}});
    const Node mirrored = scene.add({.mesh = cube, .position = {0.5F, 0, 0}});
    for (const glm::vec3 scale : {glm::vec3(-1, 1, 1), glm::vec3(1, 1, -1), glm::vec3(-1)}) {
        mirrored.setScale(scale);
        const Image image = draw();
        EXPECT_TRUE(isNear(at(image, -0.5F, 0), shownNormal({0, 0, 1})));
        EXPECT_TRUE(isNear(at(image, 0.5F, 0), shownNormal({0, 0, 1})));
        EXPECT_EQ(renderer.statistics().drawCalls, 2U);
    }
}

TEST_F(Geometry, NormalsStandOnTheShearedSurfaceAtAnyScale) {
    renderer.settings().shading = Shading::Normals;
    // The plane z = 0.3x + 0.2y, so that every entry of the normal matrix counts.
    Primitive flat = square();
    for (glm::vec3& position : flat.positions) {
        position.z = 0.3F * position.x + 0.2F * position.y;
    }
    Primitive smooth = flat;
    smooth.normals.assign(4, glm::normalize(glm::vec3(-0.3F, -0.2F, 1)));
    const Node node = scene.add();
    for (const float size : {1e-6F, 1.0F, 1e6F}) {
        camera.setPosition({0, 0, 5 * size}).setOrthographic(2 * size).setClipPlanes(size, 10 * size);
        for (const float mirror : {1.0F, -1.0F}) {
            const glm::dmat3 shear({mirror, 0.2, 0.7}, {0.5, 0.8, -0.4}, {0.1, 0.3, 2});
            const glm::dvec3 across = glm::cross(shear * glm::dvec3(1, 0, 0.3), shear * glm::dvec3(0, 1, 0.2));
            node.setLocalMatrix(glm::mat4(glm::mat3(shear) * size));
            for (const Primitive& primitive : {flat, smooth}) {
                node.setMesh(makeMesh(primitive));
                EXPECT_TRUE(isNear(centerPixel(), shownNormal(across * double{mirror}))) << size << " " << mirror;
            }
        }
    }
}

TEST_F(Geometry, ASphereScaledFlatShadesAsADiscHoweverItIsTurned) {
    renderer.settings().shading = Shading::Normals;
    const Node node = scene.add({.mesh = shapes::sphere()});
    for (const float thickness : {0.0F, 1e-6F, -1e-6F}) {
        for (int step = 0; step < 8; ++step) {
            const glm::quat turn = glm::angleAxis(0.13F * static_cast<float>(step), glm::normalize(glm::vec3(1, 2, 3)));
            node.setRotation(turn).setScale({1, 1, thickness});
            EXPECT_TRUE(isNear(at(draw(), 0.1F, 0.2F), shownNormal(turn * glm::vec3(0, 0, 1)))) << thickness;
        }
    }
}

TEST_F(Geometry, ANodeScaledToALineOrAPointLeavesNoMark) {
    renderer.settings().shading = Shading::Lit;
    scene.add({.mesh = shapes::sphere(), .scale = {1, 0, 0}});
    scene.add({.mesh = shapes::sphere(), .scale = {0, 0, 0}});
    EXPECT_EQ(covered(draw()), 0);
}

TEST_F(Geometry, ZeroNormalsGiveWayToTheFaces) {
    renderer.settings().shading = Shading::Normals;
    Primitive primitive = square();
    primitive.normals.assign(4, glm::vec3(0));
    scene.add({.mesh = makeMesh(primitive)}).yaw(0.5F);
    EXPECT_TRUE(isNear(centerPixel(), shownNormal({std::sin(0.5), 0, std::cos(0.5)})));
}

TEST_F(Geometry, NormalsAreShownInTheCamerasSpace) {
    renderer.settings().shading = Shading::Normals;
    scene.add({.mesh = shapes::plane()});
    camera.setViewAngle(1).setPosition({3, 4, 0}).lookAt({0, 0, 0});
    EXPECT_TRUE(isNear(centerPixel(), shownNormal({0, 0.6, 0.8})));
}

TEST_F(Geometry, InstancesArePlacedInTheirNodesSpaceAndCulledOneByOne) {
    scene.add({.mesh = makeMesh(square()), .scale = glm::vec3(0.25F), .tint = {0, 1, 0, 1}})
        .setInstances(
            {{.position = {2, 2, 0}}, {.position = {-2, 0, 0}, .scale = {-1, 1, 1}}, {.position = {9, 0, 0}}});
    scene.add({.mesh = makeMesh(square()), .scale = glm::vec3(0.25F), .tint = {0, 0, 1, 1}})
        .setInstances({{.position = {2, -2, 0}}});
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, 0.5F, 0.5F), green));
    EXPECT_TRUE(isNear(at(image, -0.5F, 0), green));
    EXPECT_TRUE(isNear(at(image, 0.5F, -0.5F), blue));
    EXPECT_EQ(covered(image), 3 * 16 * 16);
    EXPECT_EQ(renderer.statistics().instances, 3U);
    EXPECT_EQ(renderer.statistics().culled, 1U);
}

TEST_F(Geometry, MultisamplingAveragesEncodedValues) {
    // The square's right edge halves a column of pixels.
    scene.add({.mesh = makeMesh(square()), .position = {-1 + 1.0F / side, 0, 0}});
    renderer.settings().samples = 4;
    EXPECT_TRUE(isNear(centerPixel(), {127.5F, 127.5F, 127.5F, 255}));
    renderer.settings().samples = 1000;
    EXPECT_TRUE(isNear(centerPixel(), {127.5F, 127.5F, 127.5F, 255}, 20));
}

TEST_F(Geometry, DebugLinesAreHiddenBySurfacesAndLastOneFrame) {
    scene.add({.mesh = makeMesh(square()), .position = {1, 0, 0}});
    const float y = -1.0F / side;
    renderer.lines().line({-1, y, -1}, {1, y, -1}, {0, 1, 0, 1});
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, -0.5F, y), green));
    EXPECT_TRUE(isNear(at(image, 0.5F, y), white));
    EXPECT_TRUE(isNear(at(draw(), -0.5F, y), black));
}

float totalLength(const DebugLines& lines) {
    float length = 0;
    for (std::size_t i = 0; i < lines.vertices().size(); i += 2) {
        length += glm::distance(lines.vertices()[i].position, lines.vertices()[i + 1].position);
    }
    return length;
}

TEST(DebugShapes, HaveTheLengthOfTheirEdges) {
    const glm::mat4 doubled = glm::scale(glm::mat4(1), glm::vec3(2));
    DebugLines lines;
    lines.box({{0, 0, 0}, {1, 2, 3}}, doubled, glm::vec4(1));
    lines.box({}, doubled, glm::vec4(1));
    EXPECT_FLOAT_EQ(totalLength(lines), 2 * 4 * (1 + 2 + 3));
    lines.clear();
    lines.axes(doubled, 5);
    EXPECT_FLOAT_EQ(totalLength(lines), 2 * 3 * 5);
    lines.clear();
    lines.grid(4, 0.5F);
    EXPECT_FLOAT_EQ(totalLength(lines), 2 * 5 * 2);
}

} // namespace
} // namespace twofold::test
