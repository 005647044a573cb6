// Colliders against what is drawn: rays against the scene's own, and sweeps against a search in double.

#include "physics/physics_test.hpp"

namespace twofold::test {
namespace {

using Colliders = PhysicsTest;

double distanceToTriangle(const glm::dvec3& point, const std::array<glm::dvec3, 3>& corners) {
    const glm::dvec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    double nearest = 1e30;
    bool isOver = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::dvec3 edge = corners[(i + 1) % 3] - corners[i];
        const glm::dvec3 offset = point - corners[i];
        isOver = isOver && glm::dot(glm::cross(edge, offset), normal) >= 0;
        const double along = std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0, 1.0);
        nearest = std::min(nearest, glm::length(offset - edge * along));
    }
    return isOver ? std::abs(glm::dot(point - corners[0], normal)) : nearest;
}

double distanceToDrawn(Node node, const glm::vec3& point) {
    const std::vector<glm::dvec3> vertices = worldVertices(node);
    double nearest = 1e30;
    std::visit(
        [&]<class List>(const List& indices) {
            if constexpr (!std::is_same_v<List, std::monostate>) {
                for (std::size_t i = 0; i < indices.size(); i += 3) {
                    const std::array corners{vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]};
                    nearest = std::min(nearest, distanceToTriangle(point, corners));
                }
            }
        },
        node.mesh()->primitives()[0].indices);
    return nearest;
}

TEST_F(Colliders, RaysAndSweepsMeetWhatIsDrawnUnderShearAndMirrors) {
    const std::vector<std::pair<std::shared_ptr<Mesh>, Collider>> cases{
        {cube, Collider::Mesh},
        {cube, Collider::Box},
        {shapes::cone(0.5F, 1, 7), Collider::ConvexHull},
        {shapes::torus(0.5F, 0.3F, 6), Collider::Mesh}};
    int hits = 0;
    for (int round = 0; round < 12; ++round) {
        for (const auto& [mesh, collider] : cases) {
            scene.clear();
            const Node node = addSheared(mesh);
            physics.add(node, {.motion = round % 2 == 0 ? Motion::Static : Motion::Kinematic, .collider = collider});
            for (int cast = 0; cast < 8; ++cast) {
                if (cast == 4) {
                    node.parent().parent().setScale(randomVector(0.6F, 1.7F)).setRotation(randomRotation());
                }
                const glm::vec3 direction = randomRotation() * glm::vec3(0, 0, 1);
                const Ray ray{node.worldPosition() + randomVector(-0.2F, 0.2F) - 12.0F * direction, direction * 3.0F};
                const std::optional<RayHit> drawn = castRay(scene, ray);
                const std::optional<RayHit> hit = physics.castRay(ray);
                ASSERT_EQ(hit.has_value(), drawn.has_value());
                if (!hit || !drawn) {
                    continue;
                }
                ++hits;
                EXPECT_EQ(hit->node, node);
                EXPECT_NEAR(hit->distance, drawn->distance, 1e-4);
                EXPECT_LT(glm::distance(hit->normal, drawn->normal), 1e-3);

                const RayHit sweep = physics.castSphere(ray, 0.25F).value_or(RayHit());
                ASSERT_EQ(sweep.node, node);
                const glm::vec3 center = ray.origin + direction * sweep.distance;
                EXPECT_LE(sweep.distance, hit->distance - 0.249F);
                EXPECT_NEAR(distanceToDrawn(node, center), 0.25, 2e-4);
                EXPECT_LT(glm::distance(sweep.point + sweep.normal * 0.25F, center), 2e-3);
            }
        }
    }
    EXPECT_GT(hits, 250);
}

TEST_F(Colliders, AStretchedSphereOrCapsuleIsWithinOnePercent) {
    for (const float halfLength : {0.0F, 0.0F, 1.5F, 1.5F}) {
        scene.clear();
        const Node node = addSheared({});
        const glm::vec3 half(1 + halfLength, 1, 1);
        physics.add(node,
                    {.collider = halfLength > 0 ? Collider::Capsule : Collider::Sphere, .bounds = {{-half, half}}});
        const glm::mat4 toWorld = node.worldMatrix();
        for (int cast = 0; cast < 300; ++cast) {
            const glm::vec3 from = randomRotation() * glm::vec3(0, 0, 5);
            const Ray ray{toWorld * glm::vec4(from, 1), toWorld * glm::vec4(-from, 0)};
            const glm::vec3 point = glm::inverse(toWorld) * glm::vec4(physics.castRay(ray).value_or(RayHit()).point, 1);
            EXPECT_NEAR(glm::distance(point, glm::vec3(std::clamp(point.x, -halfLength, halfLength), 0, 0)), 1, 0.01);
        }
    }
}

TEST_F(Colliders, AnUnstretchedSphereIsExactEvenOffCentreAndMirrored) {
    const Node node = scene.add({.rotation = randomRotation(), .scale = {-2, 2, 2}});
    physics.add(node, {.collider = Collider::Sphere, .bounds = {{{1, 1, 1}, {2, 2, 2}}}});
    const glm::vec3 center = node.worldMatrix() * glm::vec4(1.5F, 1.5F, 1.5F, 1);
    EXPECT_NEAR(heightAt(center.x + 0.6F, center.z), center.y + 0.8F, 2e-4);
}

TEST_F(Colliders, ATumblingBodyKeepsItsShapeAndRestsOnTheFloorAsDrawn) {
    addFloor();
    for (const auto& mesh : {cube, shapes::cone(0.5F, 1, 5), cube, shapes::cylinder(0.5F, 1, 6), cube, cube}) {
        const Node node = addSheared(mesh).setWorldPosition({0, 5, 0});
        const glm::mat3 shape = shapeOf(node);
        const bool isMirrored = node.isMirrored();
        const Body body = physics.add(node, {.motion = Motion::Dynamic}).setAngularVelocity(randomVector(-4, 4));
        run(8, [&] {
            ASSERT_LT(largestDifference(shapeOf(node), shape), 2e-4);
            ASSERT_EQ(node.isMirrored(), isMirrored);
        });
        EXPECT_FALSE(body.isAwake());
        EXPECT_NEAR(bounds(node).min.y, 0, 0.005);
        scene.remove(node);
    }
}

TEST_F(Colliders, AHullWhoseSidesAreNotQuiteFlatRestsOnThem) {
    addFloor();
    for (int round = 0; round < 8; ++round) {
        Primitive coin = shapes::cylinder(0.7F, 0.2F, 8)->primitives()[0];
        std::ranges::for_each(coin.positions, [&](glm::vec3& each) { each += randomVector(-1e-4F, 1e-4F); });
        const Node node = addSheared(makeMesh(coin)).setWorldPosition({0, 4, 0});
        const Body body = physics.add(node, {.motion = Motion::Dynamic, .angularDamping = 1});
        run(6);
        EXPECT_FALSE(body.isAwake());
        EXPECT_NEAR(bounds(node).min.y, 0, 0.005);
        scene.remove(node);
    }
}

TEST_F(Colliders, ABallRestsOnAShearedAndMirroredMesh) {
    const Node parent = scene.add({.scale = {-3, 0.5F, 2}});
    const Node bowl = scene.add({.parent = parent, .mesh = shapes::torus(0.3F, 0.22F, 8)}).yaw(0.5F).roll(0.2F);
    physics.add(bowl);
    const Node ball = scene.add({.mesh = shapes::sphere(0.5F, 8), .position = {0, 1, 0}});
    physics.add(ball, {.motion = Motion::Dynamic, .collider = Collider::Sphere, .angularDamping = 2});
    run(8);
    EXPECT_NEAR(distanceToDrawn(bowl, ball.position()), 0.5, 0.005);
}

TEST_F(Colliders, ACompoundFollowsItsParts) {
    const Node root = scene.add({.scale = {1, 2, 1}});
    const Node left = scene.add({.parent = root, .mesh = cube, .position = {-2, 0, 0}});
    const Node group = scene.add({.parent = root});
    const Node right = scene.add({.parent = group, .mesh = cube, .position = {2, 0, 0}}).roll(0.7853982F);
    const Body body = physics.add(root);
    EXPECT_NEAR(heightAt(-2), 1, 1e-4);
    EXPECT_EQ(heightAt(0), -99);
    EXPECT_NEAR(heightAt(2.1F), 2 * (std::sqrt(0.5F) - 0.1F), 1e-4);
    EXPECT_EQ(physics.bodyOf(right), body);

    left.setPosition({-2, 1, 0});
    EXPECT_NEAR(heightAt(-2), 3, 1e-4);
    left.setMesh(shapes::cube(2));
    EXPECT_NEAR(heightAt(-2), 4, 1e-4);
    scene.remove(left);
    EXPECT_EQ(heightAt(-2), -99);

    scene.add({.parent = root, .mesh = cube});
    body.refit();
    EXPECT_NEAR(heightAt(0), 1, 1e-4);
    physics.remove(physics.add(group));
    EXPECT_EQ(heightAt(2.1F), -99);
    EXPECT_FALSE(physics.bodyOf(right));
}

TEST_F(Colliders, ACompoundGivesUpAllBelowANewBodyAtOnce) {
    const Node root = scene.add({.mesh = cube, .position = {9, 0, 0}});
    const Node group = scene.add({.parent = root, .position = {-9, 0, 0}});
    const Node part = scene.add({.parent = group, .mesh = cube});
    physics.add(root, {.subtree = true});
    physics.add(group, {.bounds = cube->bounds(), .trigger = true});
    EXPECT_EQ(heightAt(0), -99);
    EXPECT_FALSE(physics.bodyOf(part));
    EXPECT_NEAR(heightAt(9), 0.5, 1e-4);
}

TEST_F(Colliders, ATumblingCompoundRestsOnTheFloorAsDrawn) {
    addBox({0, -0.5F, 0}, {100, 1, 100}, {.collider = Collider::Box});
    const auto prism = shapes::cylinder(0.2F, 0.4F, 5);
    for (int round = 0; round < 6; ++round) {
        const Node root = addSheared({}).setWorldPosition({0, 4, 0});
        for (int i = 0; i < 27; ++i) {
            const glm::vec3 position = glm::vec3(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1) * 0.5F;
            scene.add({.parent = root,
                       .mesh = round < 3 ? cube : prism,
                       .position = position,
                       .scale = randomVector(0.2F, 0.25F)});
        }
        physics.add(root, {.motion = Motion::Dynamic, .angularDamping = 1});
        run(5);
        EXPECT_NEAR(bounds(root).min.y, 0, 0.005);
        scene.remove(root);
    }
}

TEST_F(Colliders, ALevelMayHaveALargeMeshAndManySmallOnes) {
    const Node level = scene.add();
    scene.add({.parent = level, .mesh = shapes::sphere(5, 256), .position = {0, 0, -10}});
    std::vector<Transform> row(4200);
    for (std::size_t i = 0; i < row.size(); ++i) {
        row[i].position = glm::vec3(i % 70, 0, i / 70) * 2.0F;
    }
    scene.add({.parent = level, .mesh = cube}).setInstances(row);
    physics.add(level);
    EXPECT_NEAR(heightAt(0.01F, -10), 5, 1e-3);
    EXPECT_NEAR(heightAt(0), 0.5, 1e-4);
    EXPECT_NEAR(heightAt(138, 118), 0.5, 1e-4);
    EXPECT_EQ(heightAt(1), -99);
}

TEST_F(Colliders, ASmallHullKeepsItsShape) {
    for (const float size : {1e-1F, 1e-2F, 3e-3F, 5e-4F}) {
        const Node node = scene.add({.mesh = shapes::sphere(0.5F, 16), .scale = glm::vec3(1, 0.8F, 0.6F) * size});
        physics.add(node, {.collider = Collider::ConvexHull});
        const Ray ray{glm::vec3(0.1F, 1, 0.07F) * size, {0, -1, 0}};
        EXPECT_NEAR(physics.castRay(ray).value_or(RayHit()).distance, castRay(scene, ray).value_or(RayHit()).distance,
                    1e-3 * size);
        scene.remove(node);
    }
}

TEST_F(Colliders, TakeEveryPrimitiveInstanceAndPose) {
    Primitive raised = cube->primitives()[0];
    std::ranges::for_each(raised.positions, [](glm::vec3& each) { each += glm::vec3(2, 1, 0); });
    const Node pair = scene.add({.mesh = std::make_shared<Mesh>(std::vector{cube->primitives()[0], raised})});
    physics.add(pair.setInstances({{}, {.position = {0, 3, 5}}}));
    EXPECT_NEAR(heightAt(0), 0.5, 1e-4);
    EXPECT_NEAR(heightAt(2, 5), 4.5, 1e-4);

    Primitive bound = cube->primitives()[0];
    const std::size_t count = bound.positions.size();
    bound.influences = {{std::vector(count, glm::u16vec4(0)), std::vector(count, glm::vec4(1, 0, 0, 0))}};
    bound.morphTargets = {{.positions = std::vector(count, glm::vec3(0, 1, 0))}};
    const Node joint = scene.add({.position = {10, 2, 0}});
    const Node skinned = scene.add({.mesh = makeMesh(bound), .position = {-7, 0, 0}, .scale = {2, 3, 4}});
    skinned.setSkin(std::make_shared<Skin>(Skin{.joints = {joint}, .inverseBindMatrices = {glm::mat4(1)}}));
    const Body body = physics.add(skinned.setMorphWeights({0.5F}));
    EXPECT_NEAR(heightAt(10), 3, 1e-4);
    joint.setPosition({10, 5, 0});
    body.refit();
    EXPECT_NEAR(heightAt(10), 6, 1e-4);
}

TEST_F(Colliders, TrianglesAreSolidFromTheSidesThatAreDrawn) {
    const Node sheet = scene.add({.mesh = shapes::plane(10)}).roll(std::numbers::pi_v<float>);
    const Body body = physics.add(sheet);
    EXPECT_EQ(heightAt(1), -99);
    EXPECT_NEAR(heightAt(1, 0, {.backFaces = true}), 0, 1e-4);
    sheet.setMaterial(makeMaterial({.doubleSided = true}));
    body.refit();
    const Body crate = addCrate({0, 2, 0});
    run(2);
    EXPECT_NEAR(crate.position().y, 0.5, 0.005);
}

TEST_F(Colliders, TinyUnitsLoseNoTriangles) {
    physics.add(scene.add({.mesh = shapes::cube(1e-5F), .scale = glm::vec3(1e5F)}));
    EXPECT_NEAR(heightAt(0.2F), 0.5, 1e-4);
}

TEST_F(Colliders, FlatOnesGetASubstituteAndEmptyOnesAnError) {
    physics.add(scene.add({.mesh = shapes::plane(), .scale = {20, 0, 20}}));
    for (const Collider collider : {Collider::Mesh, Collider::Box}) {
        const Node card = scene.add({.mesh = shapes::plane(), .position = {0, 1, 0}});
        physics.add(card, {.motion = Motion::Dynamic, .collider = collider});
        run(2);
        EXPECT_NEAR(card.position().y, 0, 0.005);
        scene.remove(card);
    }
    EXPECT_THAT([&] { physics.add(scene.add({.name = "ghost"})); }, throwsError("\"ghost\" has no mesh"));
    const auto line = makeMesh({.topology = Topology::Lines, .positions = {{0, 0, 0}, {1, 1, 1}}});
    for (const Collider collider : {Collider::Mesh, Collider::ConvexHull}) {
        for (const NodeOptions& node :
             {NodeOptions{.mesh = makeMesh({})}, {.mesh = line}, {.mesh = cube, .scale = {}}}) {
            EXPECT_THAT([&] { physics.add(scene.add(node), {.collider = collider}); },
                        throwsError("nothing to collide"));
        }
    }
    EXPECT_EQ(physics.size(), 1);
}

TEST_F(Colliders, MayShrinkToNothingAndComeBack) {
    for (const Motion motion : {Motion::Static, Motion::Kinematic, Motion::Dynamic}) {
        const Node node = addBox({}, glm::vec3(1), {.motion = motion, .gravityScale = 0}).node().setScale(glm::vec3(0));
        run(0.1F);
        EXPECT_EQ(heightAt(0), -99);
        node.setScale({1, 4, 1});
        EXPECT_NEAR(heightAt(0), 2, 1e-4);
        scene.remove(node);
    }
}

TEST_F(Colliders, LinesAreTheEdgesOfWhatIsDrawn) {
    for (const Collider collider : {Collider::Mesh, Collider::Box}) {
        scene.clear();
        const Node node = addSheared(cube);
        physics.add(node, {.collider = collider});
        const std::vector<ColliderLine> lines = physics.colliderLines();
        EXPECT_EQ(lines.size(), 12);
        for (const ColliderLine& line : lines) {
            const glm::vec3 middle = glm::inverse(node.worldMatrix()) * glm::vec4((line.from + line.to) / 2.0F, 1);
            EXPECT_NEAR(glm::length(middle), std::sqrt(0.5F), 1e-4);
        }
    }
}

TEST_F(Colliders, QueriesChooseTheirBodies) {
    const Body low = addBox({0, 0, 0}, glm::vec3(1));
    const Body high = addBox({0, 2, 0}, glm::vec3(1), {.layers = 2});
    const Body zone = addBox({0, 4, 0}, glm::vec3(1), {.trigger = true});
    EXPECT_NEAR(heightAt(0), 2.5, 1e-4);
    EXPECT_NEAR(heightAt(0, 0, {.triggers = true}), 4.5, 1e-4);
    EXPECT_NEAR(heightAt(0, 0, {.layers = 1}), 0.5, 1e-4);
    EXPECT_NEAR(heightAt(0, 0, {.ignore = high.node()}), 0.5, 1e-4);
    EXPECT_EQ(heightAt(0, 0, {.maxDistance = 47}), -99);
    EXPECT_THAT(physics.overlapSphere({0, 1, 0}, 0.51F), testing::ElementsAre(low, high));
    EXPECT_THAT(physics.overlapSphere({0, 1, 0}, 0.49F), testing::IsEmpty());
    EXPECT_THAT(physics.overlapBox({{-1, 2.4F, -1}, {1, 9, 1}}, glm::mat4(1), {.triggers = true}),
                testing::ElementsAre(high, zone));
    EXPECT_THAT([&] { return physics.castRay({{}, {0, 0, 0}}); }, throwsError("direction is zero"));
    EXPECT_THAT([&] { return physics.castRay({{NAN, 0, 0}}); }, throwsError("not finite"));
    EXPECT_THAT([&] { return physics.castSphere({}, -1); }, throwsError("the radius is -1"));
}

} // namespace
} // namespace twofold::test
