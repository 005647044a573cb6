#include "support/animated_models.hpp"
#include "support/geometry.hpp"

#include <twofold/scene/collapse.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/snapshot.hpp>

namespace twofold::test {
namespace {

const glm::dvec3 mapPoint{512345.678, 130.25, 6203400.13};

/// Two cubes under a root. `shape` chooses where the large numbers stand.
Model farModel(int shape) {
    Model model{.nodes = {{.name = "root", .children = {1, 2}},
                          {.name = "a", .transform = {.position = {0.13, 0, 0.07}}, .mesh = shapes::cube()},
                          {.name = "b", .transform = {.position = {1.21, 0.3, 0}}, .mesh = shapes::cube()}},
                .scenes = {{0}}};
    DTransform& root = model.nodes[0].transform;
    if (shape == 0) {
        root.position = mapPoint;
        return model;
    }
    model.nodes[1].transform.position += mapPoint;
    model.nodes[2].transform.position += mapPoint;
    if (shape == 2) {
        root.rotation = glm::angleAxis(-1.234, glm::normalize(glm::dvec3(1, 0.2, 0)));
        root.scale = {0.3048, 0.3048, 0.4};
    } else if (shape == 3) {
        root.position = -mapPoint;
    }
    return model;
}
constexpr int farShapes = 4;

/// The farthest that a vertex of the scene, in its file's coordinates, lies from the same in the model.
double worstGap(const Scene& scene, const Model& model, const std::optional<Moment>& moment = {}) {
    const PosedModel posed(model, moment);
    double worst = -1;
    for (NodeIndex index = 0; index < model.nodes.size(); ++index) {
        const std::vector<glm::dvec3> expected = posed.worldVertices(index);
        const auto actual = expected.empty() ? expected : worldVertices(scene.find(model.nodes[index].name));
        for (std::size_t i = 0; i < expected.size(); ++i) {
            worst = std::max(worst, glm::distance(actual.at(i) + scene.origin(), expected[i]));
        }
    }
    return worst < 0 ? 1e9 : worst;
}

TEST(Origin, AFarModelIsPlacedExactlyWhereverItsLargeNumbersStand) {
    for (int shape = 0; shape < farShapes; ++shape) {
        const Model model = farModel(shape);
        Scene scene;
        scene.fitOrigin(model);
        scene.place(model);
        EXPECT_LT(worstGap(scene, model), 1e-6) << shape;
        const Model back = snapshot(scene).model;
        for (std::size_t i = 0; i < model.nodes.size(); ++i) {
            // Small numbers are rounded to floats, as in any snapshot.
            const glm::dvec3 position = model.nodes[i].transform.position;
            EXPECT_TRUE(isNear(back.nodes.at(i).transform.position, position, glm::length(position) < 2 ? 1e-7 : 0));
        }
    }
}

TEST(Origin, ItMovesOnlyWhereFloatsAreTooCoarse) {
    Model model = farModel(0);
    Scene scene;
    model.nodes[0].transform.position = {1000, 0, 0};
    scene.fitOrigin(model);
    EXPECT_EQ(scene.origin(), glm::dvec3(0));
    EXPECT_EQ(scene.place(model).roots[0].position().x, 1000);

    model.nodes[0].transform.position = {10'000, 0, 0};
    scene.fitOrigin(model);
    EXPECT_EQ(scene.origin(), glm::dvec3(10'000, 0, 0));
    model.nodes[0].transform.position.x += 50;
    scene.fitOrigin(model);
    EXPECT_EQ(scene.origin(), glm::dvec3(10'000, 0, 0));
}

TEST(Origin, EditsComeBackInTheFilesCoordinates) {
    for (int shape = 0; shape < farShapes; ++shape) {
        const Model model = farModel(shape);
        Scene scene;
        scene.fitOrigin(model);
        const Node root = scene.place(model).roots[0];
        scene.find("a").moveUpDown(0.01F);
        scene.add({.name = "new root", .mesh = shapes::cube(), .position = {0.1F, 0, 0}});
        scene.add({.name = "new child", .parent = root, .mesh = shapes::cube()});
        EXPECT_LT(worstGap(scene, snapshot(scene).model), 2e-6) << shape;
        root.yaw(0.3F);
        EXPECT_LT(worstGap(scene, snapshot(scene).model), 2e-6) << shape;
        scene.reparent(scene.find("b"), {});
        root.setMesh(shapes::cube());
        EXPECT_LT(worstGap(scene, snapshot(scene).model), 2e-6) << shape;
        collapse(scene);
        EXPECT_LT(worstGap(scene, snapshot(scene).model), 2e-6) << shape;
    }
}

TEST(Origin, MovingItKeepsEverythingInPlace) {
    Model model = farModel(0);
    const auto track = std::make_shared<const Track>(
        std::vector{0.0F, 1.0F}, std::vector<float>{512345, 130.1F, 6203400, 512349, 0.1F, 6203401});
    model.clips = {{.channels = {{0, Property::Position, track}}}};
    Scene scene;
    scene.setOrigin(mapPoint + 100.0);
    const Placement placed = scene.place(model);
    scene.setOrigin(mapPoint - 1.0);
    EXPECT_LT(worstGap(scene, model), 1e-6);
    scene.pose(*placed.clips[0], 0.01);
    EXPECT_LT(worstGap(scene, model, Moment{0, 0.01}), 2e-5);

    const Model back = snapshot(scene).model;
    EXPECT_EQ(back.nodes[0].transform, model.nodes[0].transform);
    EXPECT_EQ(back.clips[0].channels[0].track, track);
    EXPECT_THROW(scene.setOrigin(glm::dvec3(std::nan(""))), Error);
}

TEST(Origin, NewKeysKeepTheirDigits) {
    Scene scene;
    scene.setOrigin(mapPoint);
    const Node node = scene.add({.name = "mover", .mesh = shapes::cube()});
    const auto clip = scene.addClip(
        {.channels = {{node, Property::Position,
                       std::make_shared<Track>(std::vector{0.0F, 1.0F}, std::vector<float>{0, 0, 0, 0, 0, 0.1F})}}});
    const Model model = snapshot(scene).model;
    scene.pose(*clip, 0.7);
    EXPECT_LT(worstGap(scene, model, Moment{0, 0.7}), 1e-6);
}

TEST(Origin, AGroupWithASunOrWithKeysThatDoNotTurnItHoldsFarChildrenExactly) {
    Model model = farModel(1);
    model.nodes[0].light = Light{};
    const auto lift = std::make_shared<const Track>(std::vector{0.0F, 1.0F}, std::vector<float>{0, 0, 0, 0, 0.3F, 0});
    model.clips = {
        {.channels = {{0, Property::Rotation, swingTrack({0, 1, 0}, {0, 0})}, {0, Property::Position, lift}}}};
    Scene scene;
    scene.fitOrigin(model);
    const Placement placed = scene.place(model);
    scene.pose(*placed.clips[0], 0.4);
    EXPECT_LT(worstGap(scene, model, Moment{0, 0.4}), 1e-6);
    const Model back = snapshot(scene).model;
    EXPECT_EQ(back.nodes[0].transform, model.nodes[0].transform);
    EXPECT_EQ(back.clips[0].channels[1].track, lift);
}

TEST(Origin, AGroupThatAClipTurnsKeepsItsPivot) {
    Model model = farModel(1);
    model.clips = {{.channels = {{0, Property::Rotation, swingTrack({0, 1, 0}, {0, 0.1F})}}}};
    Scene scene;
    scene.fitOrigin(model);
    scene.pose(*scene.place(model).clips[0], 1);
    EXPECT_LT(worstGap(scene, model, Moment{0, 1}), 2); // The cubes travel 600 km.
}

TEST(Origin, HiddenGeometryElsewhereDoesNotCount) {
    Model model = farModel(0);
    model.nodes.push_back({.children = {4}, .visible = false});
    model.nodes.push_back({.name = "spare", .mesh = shapes::cube()});
    model.scenes[0].push_back(3);
    Scene scene;
    scene.fitOrigin(model);
    EXPECT_EQ(scene.origin(), mapPoint);
}

TEST(Origin, ABakeInPlaceComesBackTwoLevelsDeep) {
    Model parts = farModel(0);
    parts.clips = {{.channels = {{0, Property::Rotation, swingTrack({0, 1, 0}, {0, 1})}}}};
    Model character = bendingColumn({.position = mapPoint});
    character.nodes.push_back({.children = {0}});
    character.nodes[0].name.clear();
    for (const Model& model : {parts, character}) {
        Scene scene;
        scene.fitOrigin(model);
        const Placement placed = scene.place(model);
        collapse(scene);
        const Model back = snapshot(scene).model;
        EXPECT_EQ(back.depth(), 2);
        EXPECT_LE(back.nodes.size(), scene.size() + 1);
        scene.pose(*placed.clips[0], 0.6);
        EXPECT_LT(worstGap(scene, back, Moment{0, 0.6}), 1e-6);
        EXPECT_LT(worstGap(scene, model, Moment{0, 0.6}), 5e-4);
    }
}

TEST(Origin, ACollapseLeavesANamedGroupWhereTheFileHasIt) {
    const Model model = farModel(1);
    Scene scene;
    scene.fitOrigin(model);
    scene.place(model);
    collapse(scene);
    const std::vector<ModelNode> back = snapshot(scene).model.nodes;
    EXPECT_EQ(std::ranges::find(back, "root", &ModelNode::name)->transform.position, glm::dvec3(0));
}

} // namespace
} // namespace twofold::test
