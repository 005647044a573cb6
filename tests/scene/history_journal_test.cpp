// Steps of many edits of every kind, against copies of the whole scene.

#include "render/allocation_count.hpp"
#include "scene/random_scenes.hpp"

#include <twofold/scene/history.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/node_group.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>

namespace twofold::test {
namespace {

auto everythingIn(const Scene& scene) {
    const auto describe = [](Node node) {
        const std::shared_ptr<Material> ofMesh = node.mesh() ? node.mesh()->primitives()[0].material : nullptr;
        return std::tuple(node, node.parent(), node.name(), node.userId(), node.restTransform(), node.isVisible(),
                          node.tint(), node.mesh(), node.material(), node.material() ? node.material()->roughness : 0,
                          ofMesh ? ofMesh->roughness : 0, node.camera(), node.light(), node.skin(), node.morphWeights(),
                          node.instances(), node.extras());
    };
    std::vector<decltype(describe(Node{}))> nodes;
    std::ranges::transform(scene.nodes(), std::back_inserter(nodes), describe);
    std::vector<Clip> clips;
    std::ranges::transform(scene.clips(), std::back_inserter(clips), [](const auto& clip) { return *clip; });
    return std::tuple(nodes, scene.clips(), clips, scene.size());
}

std::shared_ptr<Mesh> cubeWithOwnMaterial() {
    Primitive cube = shapes::cube()->primitives()[0];
    cube.material = makeMaterial();
    return makeMesh(std::move(cube));
}

Model smallAnimatedModel() {
    return {.nodes = {{.children = {1}}, {.mesh = cubeWithOwnMaterial()}},
            .clips = {{"", {{1, Property::Position, vectorTrack({0, 1}, {{0, 0, 0}, {1, 2, 3}})}}}}};
}

void editAtRandom(Scene& scene, Dice& dice) {
    const std::vector<Node> nodes = scene.size() == 0 ? std::vector{scene.add()} : scene.nodes();
    const Node node = nodes[dice.below(nodes.size())];
    const Node other = nodes[dice.below(nodes.size())];
    const Node parent = other.isWithin(node) ? Node{} : other;
    const Transform any = dice.transform(0.1).as<float>();
    const std::vector<std::function<void()>> edits{
        [&] { scene.add({.parent = other, .mesh = cubeWithOwnMaterial(), .position = any.position}); },
        [&] { scene.add({.mesh = other.mesh(), .material = other.material(), .position = any.position}); },
        [&] { scene.place(smallAnimatedModel(), parent); },
        [&] { scene.remove(node); },
        [&] { scene.duplicate(node); },
        [&] { scene.reparent(node, parent); },
        [&] { scene.setParent(node, parent); },
        [&] { // The new node takes the removed one's index.
            scene.remove(node);
            scene.setParent(parent ? parent : scene.add(), scene.add());
        },
        [&] { node.setPosition(any.position); },
        [&] { node.setRotation(any.rotation); },
        [&] { node.setScale(any.scale); },
        [&] { scene.setPositions(std::array{node, other}, std::array{any.position, any.scale}); },
        [&] { NodeGroup({node}).setRotations(std::array{any.rotation}); },
        [&] { node.setName(node.name() + "'"); },
        [&] { node.setUserId(node.userId() + 1); },
        [&] { node.setVisible(!node.isVisible()); },
        [&] { node.setTint({any.scale, 1}); },
        [&] { node.setMesh(other.mesh()); },
        [&] { node.setMaterial(makeMaterial()); },
        [&] { node.setCamera(node.camera() ? std::nullopt : std::optional(Lens{})); },
        [&] { node.setLight(node.light() ? std::nullopt : std::optional(Light{})); },
        [&] { node.setSkin(std::make_shared<Skin>(Skin{.joints = {other}, .inverseBindMatrices = {glm::mat4(1)}})); },
        [&] { node.setMorphWeights({any.scale.x}); },
        [&] { node.setInstances({any}); },
        [&] { node.setExtras(node.extras() + "1"); },
        [&] { scene.addClip({.channels = {{node, Property::Scale, vectorTrack({0}, {any.scale})}}}); },
        [&] { scene.removeClip(scene.clips().empty() ? nullptr : scene.clips()[dice.below(scene.clips().size())]); },
        [&] { scene.pose(scene.clips().empty() ? Clip{} : *scene.clips().back(), 0.5); },
        [&] { scene.update(); }};
    edits.at(dice.below(edits.size()))();
}

void roughenSomeMaterials(const Scene& scene, Dice& dice) {
    for (const Node node : scene.nodes()) {
        for (const auto& material : {node.material(), node.mesh() ? node.mesh()->primitives()[0].material : nullptr}) {
            if (material && dice.chance(0.1)) {
                material->roughness *= 0.9F;
            }
        }
    }
}

/// What a ray straight down through each node hits, and so what the scene draws.
std::vector<Node> hitsIn(const Scene& scene) {
    std::vector<Node> hits;
    for (const Node node : scene.nodes()) {
        const glm::vec3 above = glm::vec3(expectedWorld(node)[3]) + glm::vec3(0.01F, 50, 0.02F);
        const std::optional<RayHit> hit = castRay(scene, {above, {0, -1, 0}});
        // Copies lie in one place, so only whether there is a hit is certain.
        hits.push_back(hit ? node : Node{});
    }
    return hits;
}

TEST(HistoryJournal, StepsOfManyEditsUndoAndRedoExactly) {
    for (std::uint64_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Scene scene;
        for (int i = 0; i < 6; ++i) {
            scene.place(smallAnimatedModel());
        }
        History history(scene);
        const auto state = [&] { return std::pair(everythingIn(scene), hitsIn(scene)); };
        std::vector states{state()};
        std::size_t at = 0;
        for (int step = 0; step < 60; ++step) {
            if (dice.chance(0.4)) {
                history.begin(std::to_string(step));
                roughenSomeMaterials(scene, dice);
                for (std::size_t count = 1 + dice.below(12); count > 0; --count) {
                    editAtRandom(scene, dice);
                }
                dice.chance(0.85) ? history.commit() : history.cancel();
                scene.resetPose();
                if (history.undoName() == std::to_string(step)) {
                    states.resize(++at);
                    states.push_back(state());
                }
            }
            for (std::size_t count = dice.below(3); count > 0 && history.undo(); --count) {
                --at;
            }
            for (std::size_t count = dice.below(4); count > 0 && history.redo(); --count) {
                ++at;
            }
            for (const Node node : scene.nodes()) {
                EXPECT_LE(gap(node.worldMatrix(), expectedWorld(node)), 1e-5);
            }
            ASSERT_TRUE(state() == states.at(at)) << "step " << step;
        }
    }
}

TEST(HistoryJournal, RecordsMaterialsThatArriveBetweenSteps) {
    Scene scene;
    const Node node = scene.add({.mesh = cubeWithOwnMaterial()});
    History history(scene);
    history.edit("Move", [&] { node.moveUpDown(1); });
    Primitive changed = node.mesh()->primitives()[0];
    const std::weak_ptr<Material> replaced = std::exchange(changed.material, makeMaterial({.roughness = 0.5F}));
    node.mesh()->setPrimitive(0, changed);
    node.setMaterial(makeMaterial({.roughness = 0.25F}));
    history.edit("Polish", [&] { changed.material->roughness = node.material()->roughness = 0; });
    history.undo();
    EXPECT_EQ(changed.material->roughness, 0.5F);
    EXPECT_EQ(node.material()->roughness, 0.25F);
    EXPECT_TRUE(replaced.expired());
}

TEST(HistoryJournal, TwoHistoriesEachRecordAndOneMayEndWhileOpen) {
    Scene scene;
    const Node node = scene.add();
    History outer(scene);
    History inner(scene);
    inner.edit("Move", [&] { node.moveUpDown(1); });
    History(scene).begin("Abandoned");
    outer.edit("Take back", [&] { inner.undo(); });
    EXPECT_EQ(node.position().y, 0);
    outer.undo();
    EXPECT_EQ(node.position().y, 1);
}

TEST(HistoryJournal, AGroupNoticesThatUndoReplacedItsNode) {
    Scene scene;
    const Node first = scene.add();
    History history(scene);
    history.edit("Replace", [&] {
        scene.remove(first);
        scene.add();
    });
    NodeGroup group(scene.nodes());
    const std::array positions{glm::vec3(1)};
    group.setPositions(positions);
    history.undo();
    EXPECT_THROW(group.setPositions(positions), Error);
}

TEST(HistoryJournal, AnEditCostsTheSameAmongAnyNumberOfRigs) {
    const Model model = smallAnimatedModel();
    const auto costAmong = [&](int rigs) {
        Scene scene;
        const Node prop = scene.add();
        scene.reserve(5000);
        for (int i = 0; i < rigs; ++i) {
            scene.place(model);
        }
        History history(scene);
        scene.update();
        const std::size_t before = allocationCount();
        history.edit("Move", [&] { prop.moveUpDown(1); });
        history.edit("Remove", [&] { scene.remove(prop); });
        history.undo();
        history.undo();
        const std::size_t allocations = allocationCount() - before;
        return std::pair(allocations, scene.update());
    };
    EXPECT_EQ(costAmong(1000), costAmong(10));
}

} // namespace
} // namespace twofold::test
