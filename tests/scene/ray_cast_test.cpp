#include <twofold/math/error.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <random>

namespace twofold::test {
namespace {

Ray downAt(float x, float y) {
    return {{x, y, 10}, {0, 0, -4}};
}

void expectHit(const std::optional<RayHit>& hit, Node node, const glm::vec3& point, const glm::vec3& normal) {
    ASSERT_TRUE(hit);
    const RayHit found = hit.value_or(RayHit{});
    EXPECT_EQ(found.node, node);
    EXPECT_LT(glm::distance(found.point, point), 1e-4F);
    EXPECT_LT(glm::distance(found.normal, normal), 1e-4F);
}

/// Faces +Z, and covers (0.25, 0.25).
Primitive cornerTriangle() {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
}

// The answer comes the other way round: the ray goes into each cube's space and meets its three slabs there.
TEST(RayCast, FindsTheNearestOfShearedAndMirroredCubes) {
    std::mt19937 random(4);
    const auto vector = [&](float size) {
        std::uniform_real_distribution<float> any(-size, size);
        return glm::vec3{any(random), any(random), any(random)};
    };
    Scene scene;
    const std::shared_ptr<Mesh> cube = shapes::cube(2);
    std::vector<Node> cubes;
    for (int i = 0; i < 12; ++i) {
        const Node parent = scene.add({.position = vector(4), .scale = {i % 2 == 0 ? 2 : -2, 0.5F, 1}});
        cubes.push_back(scene.add({.parent = parent, .mesh = cube, .rotation = glm::quat(vector(3))}));
    }
    int hits = 0;
    for (int i = 0; i < 400; ++i) {
        const glm::vec3 origin = 15.0F * glm::normalize(vector(1));
        const Ray ray{origin, glm::normalize(vector(4) - origin)};
        RayHit expected{.distance = 100};
        for (const Node node : cubes) {
            const glm::dmat4 inverse = glm::inverse(glm::dmat4(node.worldMatrix()));
            const glm::dvec3 from(inverse * glm::dvec4(ray.origin, 1));
            const glm::dvec3 along(inverse * glm::dvec4(ray.direction, 0));
            const glm::dvec3 in = (-glm::sign(along) - from) / along;
            const glm::dvec3 out = (glm::sign(along) - from) / along;
            const double entry = std::max({in.x, in.y, in.z});
            if (entry < std::min({out.x, out.y, out.z, double{expected.distance}})) {
                const glm::dvec3 face = -glm::sign(along) * glm::dvec3(glm::equal(in, glm::dvec3(entry)));
                const auto distance = static_cast<float>(entry);
                expected = {node, ray.at(distance), glm::normalize(face * glm::dmat3(inverse)), distance};
            }
        }
        const std::optional<RayHit> hit = castRay(scene, {ray.origin, 2.0F * ray.direction});
        ASSERT_EQ(hit.has_value(), static_cast<bool>(expected.node));
        if (hit) {
            expectHit(hit, expected.node, expected.point, expected.normal);
            EXPECT_NEAR(hit->distance, expected.distance, 1e-4);
            ++hits;
        }
    }
    EXPECT_GT(hits, 100);
    EXPECT_LT(hits, 400);
}

TEST(RayCast, NothingSlipsThroughAVertexOrAnEdge) {
    Scene scene;
    const Node node = scene.add({.mesh = shapes::cube(2)});
    for (const glm::vec3 target : Bounds{glm::vec3(-1), glm::vec3(1)}.corners()) {
        for (const glm::vec3 part : {glm::vec3(1), glm::vec3(0.3F, 1, 1), glm::vec3(0, 0, 1), glm::vec3(1, 0.5, 0.5)}) {
            const RayHit hit = castRay(scene, {{0, 0, 0}, target * part}, {.backFaces = true}).value_or(RayHit{});
            EXPECT_EQ(hit.node, node);
            EXPECT_LT(glm::distance(hit.point, target * part), 1e-6F);
        }
    }
}

TEST(RayCast, AFlatNodeIsHitFromBothSidesButALineNever) {
    Scene scene;
    const Node parent = scene.add({.position = {0, 0, 2}, .scale = {1, 1, 0}});
    const Node node = scene.add({.parent = parent, .mesh = shapes::cube(), .rotation = glm::quat(glm::vec3(1, 2, 3))});
    expectHit(castRay(scene, downAt(0.1F, 0.2F)), node, {0.1F, 0.2F, 2}, {0, 0, 1});
    expectHit(castRay(scene, {{0, 0, 0}, {0, 0, 1}}), node, {0, 0, 2}, {0, 0, -1});
    EXPECT_FALSE(castRay(scene, downAt(1, 0)));
    for (const glm::vec3 scale : {glm::vec3(1, 0, 0), glm::vec3(0)}) {
        parent.setScale(scale);
        EXPECT_FALSE(castRay(scene, downAt(0, 0)));
    }
}

TEST(RayCast, HitsOnlyWhatIsDrawnAheadAndInRange) {
    Scene scene;
    const Node parent = scene.add();
    const Node node = scene.add({.parent = parent, .mesh = makeMesh(cornerTriangle())});
    const Ray fromBehind{{0.25F, 0.25F, -1}, {0, 0, 1}};
    EXPECT_FALSE(castRay(scene, fromBehind));
    expectHit(castRay(scene, fromBehind, {.backFaces = true}), node, {0.25F, 0.25F, 0}, {0, 0, -1});
    node.setMaterial(makeMaterial({.doubleSided = true}));
    EXPECT_TRUE(castRay(scene, fromBehind));
    EXPECT_FALSE(castRay(scene, {fromBehind.origin, -fromBehind.direction}));
    EXPECT_FALSE(castRay(scene, fromBehind, {.maxDistance = 0.9F}));
    parent.setVisible(false);
    EXPECT_FALSE(castRay(scene, fromBehind));
    EXPECT_THROW(static_cast<void>(castRay(scene, {{0, 0, 0}, {0, 0, 0}})), Error);
}

TEST(RayCast, StripsAndFansWindAsTheyAreDrawn) {
    const std::vector<glm::vec3> square{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    for (const Primitive& primitive : {Primitive{.topology = Topology::TriangleStrip, .positions = square},
                                       Primitive{.topology = Topology::TriangleFan,
                                                 .positions = square,
                                                 .indices = std::vector<std::uint32_t>{0, 1, 3, 2}}}) {
        Scene scene;
        const Node node = scene.add({.mesh = makeMesh(primitive)});
        for (const glm::vec2 at :
             {glm::vec2(0.1, 0.5), glm::vec2(0.9, 0.5), glm::vec2(0.5, 0.1), glm::vec2(0.5, 0.9)}) {
            expectHit(castRay(scene, downAt(at.x, at.y)), node, {at, 0}, {0, 0, 1});
        }
        node.setMesh(makeMesh({.topology = Topology::LineStrip, .positions = square}));
        EXPECT_FALSE(castRay(scene, downAt(0.25F, 0.25F)));
    }
}

TEST(RayCast, FollowsMorphsInstancesAndSkins) {
    Primitive primitive = cornerTriangle();
    primitive.morphTargets = {{.positions = std::vector(3, glm::vec3(10, 0, 2))}};
    primitive.influences = {{std::vector(3, glm::u16vec4(0)), std::vector(3, glm::vec4(1, 0, 0, 0))}};
    Scene scene;
    const Node node = scene.add({.mesh = makeMesh(primitive), .position = {0, 0, 1}}).setMorphWeights({0.5F});
    EXPECT_FALSE(castRay(scene, downAt(0.25F, 0.25F)));
    expectHit(castRay(scene, downAt(5.25F, 0.25F)), node, {5.25F, 0.25F, 2}, {0, 0, 1});

    node.setInstances({{.position = {0, 7, 0}}, {.scale = {-1, 1, 3}}});
    EXPECT_FALSE(castRay(scene, downAt(5.25F, 0.25F)));
    expectHit(castRay(scene, downAt(5.25F, 7.25F)), node, {5.25F, 7.25F, 2}, {0, 0, 1});
    expectHit(castRay(scene, downAt(-5.25F, 0.25F)), node, {-5.25F, 0.25F, 4}, {0, 0, 1});

    const Node joint = scene.add({.position = {0, -20, 0}});
    node.setInstances({}).setSkin(std::make_shared<Skin>(
        Skin{.joints = {joint}, .inverseBindMatrices = {glm::translate(glm::mat4(1), {0, 0, -4})}}));
    expectHit(castRay(scene, downAt(5.25F, -19.75F)), node, {5.25F, -19.75F, -3}, {0, 0, 1});

    node.setInstances({{.position = {0, 7, 0}}});
    EXPECT_FALSE(castRay(scene, downAt(5.25F, -19.75F)));
    expectHit(castRay(scene, downAt(5.25F, -12.75F)), node, {5.25F, -12.75F, -3}, {0, 0, 1});
}

} // namespace
} // namespace twofold::test
