// Stretches of moving nodes among still ones, as a crowd is in a level.

#include "scene/random_scenes.hpp"

#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>

#include <unordered_set>

namespace twofold::test {
namespace {

/// Cubes in a row along x. Some are children of earlier ones.
std::vector<Node> addRowOfCubes(Scene& scene, Dice& dice) {
    const std::shared_ptr<Mesh> cube = shapes::cube();
    std::vector<Node> nodes;
    for (std::size_t i = 0; i < 2500; ++i) {
        const Node parent = i > 0 && dice.chance(0.2) ? nodes[dice.below(i)] : Node{};
        nodes.push_back(scene.add({.parent = parent, .mesh = cube}).setWorldPosition({3 * i, 0, 0}));
    }
    return nodes;
}

/// Lifts some of a stretch of the nodes one by one, or all of it in one call, and adds them to `moved`.
void liftAStretch(Scene& scene, std::span<const Node> nodes, Dice& dice, std::unordered_set<Node>& moved) {
    const std::size_t count = 1 + dice.below(dice.chance(0.3) ? 2 : 900);
    const std::span<const Node> stretch = nodes.subspan(dice.below(nodes.size() - 50 - count), count);
    const bool inOneCall = dice.chance(0.4);
    const double share = inOneCall ? 1 : dice.between(0, 1);
    std::vector<glm::vec3> positions;
    for (const Node node : stretch) {
        positions.push_back(node.position() + glm::vec3(0, 2, 0));
        if (dice.chance(share)) {
            std::ranges::copy(node.subtree(), std::inserter(moved, moved.end()));
            if (!inOneCall) {
                node.setPosition(positions.back());
            }
        }
    }
    if (inOneCall) {
        scene.setPositions(stretch, positions);
    }
}

TEST(Update, FindsExactlyWhatMovedAndTellsTheSpatialIndex) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        Scene scene;
        const std::vector<Node> nodes = addRowOfCubes(scene, dice);
        for (int frame = 0; frame < 4; ++frame) {
            ASSERT_EQ(castRay(scene, {{0, nodes[0].position().y, 5}}).value_or(RayHit{}).node, nodes[0]);
            std::unordered_set<Node> moved;
            for (std::size_t count = 1 + dice.below(2); count > 0; --count) {
                liftAStretch(scene, nodes, dice, moved);
            }
            EXPECT_EQ(scene.update(), moved.size());
            for (const Node node : nodes) {
                const glm::vec3 center(expectedWorld(node)[3]);
                ASSERT_EQ(node.worldPosition(), center);
                ASSERT_EQ(castRay(scene, {center + glm::vec3(0, 0, 5)}).value_or(RayHit{}).node, node);
            }
        }
    }
}

} // namespace
} // namespace twofold::test
