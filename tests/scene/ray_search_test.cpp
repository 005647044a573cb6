// The indices that rays search, against a test of every triangle.

#include "support/geometry.hpp"

#include "scene/nodes/scene_data.hpp"
#include "scene/queries/drawables.hpp"

#include <twofold/scene/material.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>

namespace twofold::test {
namespace {

bool isMerged(const Scene& scene) {
    detail::SceneData& data = detail::SceneData::of(scene);
    return data.drawables.read(data, detail::SharedDrawables::Use::Ray)->mergedBvh().get() != nullptr;
}

/// Loose triangles that two joints and a morph target can move.
Primitive triangleSoup(Dice& dice) {
    Primitive soup{.influences = {{}}, .morphTargets = {{}}};
    glm::dvec3 center(0);
    for (std::size_t vertex = 0, count = 3 * (1 + dice.below(40)); vertex < count; ++vertex) {
        center = vertex % 3 == 0 ? dice.vector() : center;
        soup.positions.emplace_back(center + dice.vector(-0.6, 0.6));
        soup.morphTargets[0].positions.emplace_back(dice.vector(0, 0.5));
        soup.influences[0].joints.emplace_back(0, 1, 0, 0);
        soup.influences[0].weights.emplace_back(dice.between(0, 1), dice.between(0.1, 1), 0, 0);
    }
    return soup;
}

struct WorldTriangle {
    Node node;
    std::array<glm::dvec3, 3> corners;
    /// The sign that a front face's normal has beside its corners' own, or 0 if both sides count.
    double front;
};

bool hasAbove(Node node, const std::function<bool(Node)>& test) {
    while (node && !test(node)) {
        node = node.parent();
    }
    return static_cast<bool>(node);
}

/// The meshes must have no indices, and no instance may mirror.
std::vector<WorldTriangle> shownTriangles(std::span<const Node> nodes) {
    std::vector<WorldTriangle> triangles;
    for (const Node node : nodes) {
        if (hasAbove(node, [](Node each) { return !each.isVisible(); })) {
            continue;
        }
        const bool isTwoSided = node.skin() || node.material() || node.scale().z == 0;
        const double front = isTwoSided ? 0 : glm::sign(glm::determinant(glm::dmat4(node.worldMatrix())));
        const std::vector<glm::dvec3> vertices = worldVertices(node);
        for (std::size_t i = 0; i < vertices.size(); i += 3) {
            triangles.push_back({node, {vertices[i], vertices[i + 1], vertices[i + 2]}, front});
        }
    }
    return triangles;
}

/// By Möller and Trumbore's test. The hit has no node if there is none.
RayHit bruteForce(std::span<const WorldTriangle> triangles, const Ray& ray, const RayCastOptions& options) {
    const glm::dvec3 direction = glm::normalize(glm::dvec3(ray.direction));
    RayHit nearest{.distance = options.maxDistance};
    for (const auto& [node, corners, front] : triangles) {
        const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        const glm::dvec3 offset = glm::dvec3(ray.origin) - corners[0];
        const glm::dvec3 moment = glm::cross(offset, direction);
        const double facing = -glm::dot(normal, direction);
        const double u = glm::dot(corners[2] - corners[0], moment) / facing;
        const double v = -glm::dot(corners[1] - corners[0], moment) / facing;
        const auto distance = static_cast<float>(glm::dot(offset, normal) / facing);
        if (u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 && distance < nearest.distance &&
            (options.backFaces || facing * front >= 0) && (!options.filter || options.filter(node)) &&
            !hasAbove(node, [&](Node each) { return each == options.ignore; })) {
            nearest = {node, {}, glm::normalize(normal * facing), distance};
        }
    }
    return nearest;
}

class RaySearch : public testing::TestWithParam<std::string_view> {
protected:
    RaySearch() { simd::useTarget(GetParam()); }
    ~RaySearch() override { simd::useTarget(simd::targets().front()); }

    Node anyNode() { return nodes[dice.below(nodes.size())]; }

    void addNode() {
        const Node parent = !nodes.empty() && dice.chance(0.4) ? anyNode() : Node();
        const Node node = scene.add({.parent = parent && parent.scale().z != 0 ? parent : Node(),
                                     .mesh = meshes[dice.below(meshes.size())],
                                     .material = dice.chance(0.2) ? makeMaterial({.doubleSided = true}) : nullptr});
        Transform transform = dice.transform().as<float>();
        transform.scale.z *= dice.chance(0.1) ? 0.0F : 1.0F;
        node.setTransform(transform);
        if (dice.chance(0.2)) {
            node.setMorphWeights({dice.chance(0.5) ? 0.0F : 0.7F});
        }
        if (dice.chance(0.15)) {
            node.setInstances(
                {{.position = dice.vector()}, {.rotation = glm::quat(dice.rotation()), .scale = {1, 2, 1}}});
        }
        if (dice.chance(0.1)) {
            const glm::mat4 bind = dice.transform().as<float>().matrix();
            node.setSkin(std::make_shared<Skin>(Skin{.joints = {joint, node}, .inverseBindMatrices = {bind, bind}}));
        }
        nodes.push_back(node);
    }

    /// One of seven kinds of edit.
    void edit(int kind) {
        for (int i = 0; i < 3; ++i) {
            const Node node = anyNode();
            if (kind == 0) {
                node.setPosition(dice.vector(-2, 2));
            } else if (kind == 1) {
                node.setVisible(i != 0 || !node.isVisible());
            } else if (kind == 2) {
                node.mesh()->setPrimitives({triangleSoup(dice), triangleSoup(dice)});
            } else if (kind == 3) {
                joint.setPosition(dice.vector());
            } else if (kind == 4 && !node.firstChild()) {
                std::erase(nodes, node);
                scene.remove(node);
            } else if (kind == 5) {
                addNode();
            }
        }
        for (const Node node : nodes) {
            if (kind == 6 && !node.morphWeights().empty()) {
                node.setMorphWeights({static_cast<float>(dice.between(-1, 1))});
            }
        }
    }

    /// Returns whether the ray hit.
    bool checkRay(std::span<const WorldTriangle> triangles) {
        const glm::vec3 origin(dice.vector(-5, 5));
        const Ray ray{origin, glm::vec3(dice.vector(-2, 2)) - origin};
        RayCastOptions options{.backFaces = dice.chance(0.5), .ignore = dice.chance(0.5) ? anyNode() : Node()};
        if (dice.chance(0.3)) {
            options.maxDistance = static_cast<float>(dice.between(0, 6));
        }
        if (dice.chance(0.3)) {
            options.filter = [](Node node) { return node.position().x > 0; };
        }
        const RayHit expected = bruteForce(triangles, ray, options);
        const RayHit hit = castRay(scene, ray, options).value_or(RayHit{});
        EXPECT_EQ(hitsAnything(scene, ray, options), static_cast<bool>(expected.node));
        EXPECT_EQ(hit.node, expected.node);
        if (expected.node) {
            EXPECT_NEAR(hit.distance, expected.distance, 1e-5);
            EXPECT_NEAR(std::abs(glm::dot(hit.normal, expected.normal)), 1, 1e-5);
            EXPECT_LT(glm::dot(hit.normal, ray.direction), 0);
        }
        return static_cast<bool>(expected.node);
    }

    /// Casts until the scene's triangles have been merged into one index.
    void castUntilMerged(const Ray& ray) {
        for (int i = 0; i < 100'000 && !isMerged(scene); ++i) {
            static_cast<void>(castRay(scene, ray));
        }
        ASSERT_TRUE(isMerged(scene));
    }

    Dice dice{11};
    Scene scene;
    Node joint = scene.add();
    std::vector<std::shared_ptr<Mesh>> meshes;
    std::vector<Node> nodes;
};
INSTANTIATE_TEST_SUITE_P(EachTarget, RaySearch, testing::ValuesIn(simd::targets()));

TEST_P(RaySearch, FindsWhatBruteForceFindsBetweenEdits) {
    for (int i = 0; i < 6; ++i) {
        meshes.push_back(makeMesh(triangleSoup(dice)));
    }
    for (int i = 0; i < 30; ++i) {
        addNode();
    }
    int hits = 0;
    for (int round = 0; round < 14; ++round) {
        edit(round % 7);
        const std::vector<WorldTriangle> triangles = shownTriangles(nodes);
        for (int i = 0; i < 30; ++i) {
            if (i == 20) {
                castUntilMerged({{0, 0, 9}, {0, 0, -1}});
            }
            hits += checkRay(triangles) ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 150);
    EXPECT_LT(hits, 400);
}

/// The surface of a cube from -4 to 4, in squares of one unit.
std::shared_ptr<Mesh> tiledCube() {
    Primitive cube;
    for (int tile = 0; tile < 6 * 64; ++tile) {
        const int axis = tile / 128;
        for (const int corner : {0, 1, 3, 0, 3, 2}) {
            const glm::ivec3 at(tile % 8 + corner % 2 - 4, tile / 8 % 8 + corner / 2 - 4, tile / 64 % 2 * 8 - 4);
            cube.positions.emplace_back(at[axis], at[(axis + 1) % 3], at[(axis + 2) % 3]);
        }
    }
    return makeMesh(cube);
}

TEST_P(RaySearch, NothingSlipsOutOfAClosedMeshAtAnyScale) {
    const std::shared_ptr<Mesh> cube = tiledCube();
    const std::array<std::pair<float, float>, 6> sizesAndPlaces{
        {{1, 0}, {1, 3}, {0.1F, 20'000}, {1e-9F, 0}, {1e-22F, 0}, {1e20F, 0}}};
    for (const auto& [size, place] : sizesAndPlaces) {
        scene = Scene();
        const Node parent = scene.add({.position = glm::vec3(place), .scale = size * glm::vec3(1, 3, -0.5)});
        const glm::quat turn = place == 0 ? glm::quat(1, 0, 0, 0) : glm::quat(dice.rotation());
        const Node node = scene.add({.parent = parent, .mesh = cube, .rotation = turn});
        const Node other = scene.add({.parent = node, .mesh = cube, .scale = glm::vec3(2)});
        const std::vector<glm::dvec3> vertices = worldVertices(node);
        for (int i = 0; i < 400; ++i) {
            if (i == 200) {
                castUntilMerged({glm::vec3(place), {0, 0, 1}});
            }
            // At a vertex, or the middle of an edge.
            const std::size_t first = 3 * dice.below(vertices.size() / 3);
            const glm::dvec3 target = (vertices[first + dice.below(3)] + vertices[first + dice.below(3)]) / 2.0;
            const Ray ray{glm::vec3(place), target - glm::dvec3(place)};
            const RayHit hit = castRay(scene, ray, {.backFaces = true}).value_or(RayHit{.node = other});
            ASSERT_EQ(hit.node, node) << size << " at " << place;
            ASSERT_NEAR(hit.distance / glm::length(glm::dvec3(ray.direction)), 1, 1e-5);
        }
    }
}

TEST_P(RaySearch, ARayFromFarAwayHitsEachVertexOfTheNearSide) {
    const Node node = scene.add({.mesh = tiledCube()});
    for (int i = 0; i < 500; ++i) {
        const glm::vec3 target(static_cast<float>(dice.below(7)) - 3, static_cast<float>(dice.below(7)) - 3, 4);
        const glm::vec3 offset = glm::round(glm::vec3(dice.vector(1e3, 1e6))) * glm::vec3(i % 2, i % 3, 1);
        // Every third ray finds the node among those that have moved.
        if (i % 3 == 0) {
            node.setPosition({0, 0, 0});
        }
        const RayHit hit = castRay(scene, {target + offset, -offset}, {.backFaces = true}).value_or(RayHit{});
        ASSERT_TRUE(isNear(hit.point, target));
    }
}

TEST_P(RaySearch, RaysThatMissEveryBoxBuildNothing) {
    for (int i = 0; i < 20; ++i) {
        scene.add({.mesh = makeMesh(triangleSoup(dice))}).setMorphWeights({0.5F});
    }
    for (int i = 0; i < 2000; ++i) {
        ASSERT_FALSE(castRay(scene, {{0, 9, 0}, {0, 1, 0}}));
    }
    EXPECT_FALSE(isMerged(scene));
}

TEST(RayOptions, AnIgnoredNodeMustExistAndAFilterMayCastRays) {
    Scene scene;
    const Node wall = scene.add({.mesh = shapes::cube()});
    const Node player = scene.add({.mesh = shapes::cube(), .position = {0, 0, 3}});
    const Ray ray{{0, 0, 9}, {0, 0, -1}};
    const auto isBehind = [&](Node node) { return castRay(scene, ray).value_or(RayHit{}).node != node; };
    EXPECT_EQ(castRay(scene, ray, {.filter = isBehind}).value_or(RayHit{}).node, wall);
    EXPECT_FALSE(hitsAnything(scene, ray, {.maxDistance = std::nanf("")}));
    EXPECT_FALSE(hitsAnything(scene, {glm::vec3(std::numeric_limits<float>::max()), {1, -1, 0}}));
    scene.remove(player);
    EXPECT_THROW(static_cast<void>(hitsAnything(scene, ray, {.ignore = player})), Error);
}

} // namespace
} // namespace twofold::test
