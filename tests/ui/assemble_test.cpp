#include "io/test_files.hpp"
#include "ui/assemble/geometry_snap.hpp"
#include "ui/editor/file_actions.hpp"
#include "ui/viewport/gizmo_drag.hpp"

#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/ui/commands.hpp>
#include <twofold/ui/demo_scene.hpp>
#include <twofold/ui/scene_file.hpp>

namespace twofold::ui {
namespace {

class Assembling : public test::FolderTest {
protected:
    /// A triangle that is skinned to one joint, which a clip lifts by 2.
    [[nodiscard]] std::filesystem::path writeCharacter() const {
        test::TestFile hero = test::TestFile::triangle();
        hero.primitive()["attributes"]["JOINTS_0"] = hero.add(std::vector<std::uint8_t>(12), 5121, "VEC4", 3);
        hero.primitive()["attributes"]["WEIGHTS_0"] = hero.addFloats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4", 3);
        hero.merge(R"({"nodes": [{"name": "body", "mesh": 0, "skin": 0}, {"name": "hips"}],
                       "scenes": [{"nodes": [0, 1], "extras": {"level": 3}}], "extras": "loose",
                       "skins": [{"joints": [1], "skeleton": 1, "extras": "heirloom"}]})");
        hero.animate({{"node", 1}, {"path", "translation"}}, {0, 0, 0, 0, 2, 0}, "VEC3");
        hero.json["animations"][0]["name"] = "Jump";
        return write("hero.gltf.glb", hero.glb());
    }

    Placement importCharacter() {
        const std::filesystem::path path = writeCharacter();
        return file.importModel(gltf::load(path), path);
    }

    void select(std::initializer_list<Node> nodes) {
        selection = {};
        for (const Node node : nodes) {
            selection.add(node);
        }
    }

    /// Where a body's first vertex is at the end of a clip.
    glm::dvec3 landing(const char* body, std::size_t clip) {
        scene.pose(*scene.clips().at(clip), 1);
        const glm::dvec3 vertex = worldVertices(scene.find(body)).at(0);
        scene.resetPose();
        return vertex;
    }

    void saveAndReopen() {
        EXPECT_THAT(file.save(folder / "out.glb").warnings, testing::IsEmpty());
        file.open(gltf::load(folder / "out.glb"), folder / "out.glb");
    }

    [[nodiscard]] std::vector<std::pair<Node, glm::mat4>> meshWorlds() const {
        std::vector<std::pair<Node, glm::mat4>> worlds;
        for (const Node node : scene.nodes()) {
            if (node.mesh()) {
                worlds.emplace_back(node, node.worldMatrix());
            }
        }
        return worlds;
    }

    static void expectWorld(Node node, const glm::mat4& expected) {
        for (int column = 0; column < 4; ++column) {
            EXPECT_LT(glm::distance(node.worldMatrix()[column], expected[column]), 1e-5F) << node.name();
        }
    }

    Scene scene;
    SceneFile file{scene};
    Selection selection;
    Commands commands{scene, selection, &file.history()};
};

TEST_F(Assembling, AnImportIsOneStepUnderOneNodeWithItsOwnClips) {
    importCharacter();
    const Placement second = importCharacter();
    EXPECT_EQ(second.root.name(), "hero.001");
    EXPECT_EQ(second.clips.at(0)->name, "Jump.001");
    EXPECT_EQ(test::Json::parse(second.root.extras()), test::Json({{"file", "loose"}, {"level", 3}}));
    ASSERT_TRUE(file.history().undo());
    EXPECT_EQ(scene.size(), 3U);
    EXPECT_EQ(scene.clips().size(), 1U);
    ASSERT_TRUE(file.history().redo());
    second.root.setPosition({5, 0, 0});
    second.find("body").setName("twin");
    saveAndReopen();
    EXPECT_EQ(landing("twin", 1), glm::dvec3(5, 2, 0));
    EXPECT_EQ(landing("body", 1), glm::dvec3(0));
    EXPECT_EQ(gltf::load(folder / "out.glb").document.json("/skins/1/extras"), R"("heirloom")");
}

TEST_F(Assembling, DroppedFilesJoinASceneThatIsInUseAndReplaceAnUntouchedOne) {
    const std::filesystem::path hero = writeCharacter();
    const std::vector dropped{hero, write("hero.png", "its texture"), hero};
    for (const bool edited : {false, true}) {
        App app({.size = {64, 64}, .frames = 100'000, .headless = true});
        const Node old = app.scene().add({.name = "old"});
        SceneFile opened(app.scene());
        opened.history().edit("Rename", [&] { old.setName(edited ? "edited" : "old"); });
        Preferences preferences;
        FileActions actions(app, opened, preferences, {});
        app.run([&](Frame frame) {
            frame.droppedFiles.assign(dropped.begin(), frame.index == 0 ? dropped.end() : dropped.begin());
            actions.update(frame);
            if (actions.takeImported().value_or(Selection()).nodes().size() == 2) {
                app.quit();
            }
        });
        EXPECT_EQ(app.scene().roots().size(), edited ? 3U : 2U);
        EXPECT_EQ(app.scene().roots().back().name(), "hero.001");
        EXPECT_TRUE(opened.path().empty());
    }
}

TEST_F(Assembling, APastedOrDuplicatedCharacterPlaysTheSameClip) {
    select({importCharacter().root});
    commands.paste(commands.copy());
    selection.active().setPosition({1, 0, 0});
    commands.duplicate();
    selection.active().setPosition({2, 0, 0});
    EXPECT_EQ(selection.active().name(), "hero.002");
    EXPECT_EQ(selection.active().children().at(1).name(), "hips");
    saveAndReopen();
    ASSERT_EQ(scene.clips().size(), 1U);
    EXPECT_EQ(landing("body", 0), glm::dvec3(0, 2, 0));
    EXPECT_EQ(landing("body.001", 0), glm::dvec3(1, 2, 0));
    EXPECT_EQ(landing("body.002", 0), glm::dvec3(2, 2, 0));
}

TEST_F(Assembling, UndoTakesAPasteOutOfTheClipThatItJoined) {
    select({importCharacter().root});
    const Clip before = *scene.clips().at(0);
    commands.paste(commands.copy());
    ASSERT_TRUE(file.history().undo());
    ASSERT_EQ(scene.clips().size(), 1U);
    EXPECT_EQ(*scene.clips()[0], before);
    ASSERT_TRUE(file.history().redo());
    ASSERT_EQ(scene.clips().size(), 1U);
    EXPECT_EQ(landing("body.001", 0), glm::dvec3(0, 2, 0));
}

TEST_F(Assembling, ACutMeshTakesItsSkeletonAndItsFilesDataToAnotherScene) {
    importCharacter().root.setPosition({5, 0, 0});
    saveAndReopen();
    select({scene.find("body")});
    const Model copied = commands.cut();
    const gltf::Imports sources = file.sources();
    EXPECT_FALSE(scene.find("body"));
    file.clear();
    commands.paste(copied);
    file.addSources(sources);
    saveAndReopen();
    EXPECT_EQ(landing("body", 0), glm::dvec3(5, 2, 0));
    EXPECT_EQ(gltf::load(folder / "out.glb").document.json("/skins/0/extras"), R"("heirloom")");
}

TEST_F(Assembling, PastingGroupingAndUngroupingKeepShearedNodesWhereTheyAre) {
    buildDemoScene(scene);
    const Node link = scene.find("Link 1.7");
    select({link});
    commands.paste(commands.copy());
    EXPECT_EQ(selection.active().name(), "Link 1.7.001");
    expectWorld(selection.active(), link.worldMatrix());

    const auto before = meshWorlds();
    const std::size_t size = scene.size();
    select({link, scene.find("Link 2.3"), scene.find("Link 2.5")});
    const Node group = commands.group();
    EXPECT_THAT(group.children(), testing::ElementsAre(link, scene.find("Link 2.3")));
    for (const auto& [node, world] : before) {
        expectWorld(node, world);
    }
    commands.ungroup();
    EXPECT_EQ(scene.size(), size);
    EXPECT_TRUE(selection.contains(link));
    for (const auto& [node, world] : before) {
        expectWorld(node, world);
    }
}

TEST_F(Assembling, AnAnimatedNodeKeepsItsMotionInAGroupAndIsNotUngrouped) {
    const Placement hero = importCharacter();
    hero.root.setPosition({5, 0, 0});
    select({hero.find("hips"), scene.add({.position = {0, 0, 4}})});
    commands.group();
    EXPECT_EQ(landing("body", 0), glm::dvec3(5, 2, 0));
    commands.ungroup();
    EXPECT_EQ(landing("body", 0), glm::dvec3(5, 2, 0));
    scene.add({.parent = hero.find("hips")});
    select({hero.find("hips")});
    EXPECT_THROW(commands.ungroup(), Error);
}

TEST_F(Assembling, AligningLinesUpBoundingBoxes) {
    const Node small = scene.add({.mesh = shapes::cube(1), .position = {0, 7, 0}});
    const Node parent = scene.add({.scale = {2, 1, 1}});
    const Node large = scene.add({.parent = parent, .mesh = shapes::cube(2), .position = {3, 0, 0}}); // from 4 to 8
    select({small, large});
    for (const auto& [alignment, x] : {std::pair{Alignment::Min, glm::vec2(0, 1.5F)},
                                       {Alignment::Center, glm::vec2(3.75F)},
                                       {Alignment::Max, glm::vec2(7.5F, 6)}}) {
        commands.align(Axis::X, alignment);
        EXPECT_EQ(small.worldPosition(), glm::vec3(x[0], 7, 0));
        EXPECT_EQ(large.worldPosition(), glm::vec3(x[1], 0, 0));
        ASSERT_TRUE(file.history().undo());
    }
}

TEST_F(Assembling, ADragSnapsToTheSurfaceOrTheVertexUnderTheCursor) {
    scene.add({.mesh = shapes::cube(2)});
    const std::array dragged{scene.add({.mesh = shapes::cube(1), .position = {4, 3, 2}})};
    Screen screen{.area = {{0, 0}, {600, 600}}};
    screen.camera.setAspectRatio(1).setPosition({0, 8, 8}).lookAt({0, 0, 0});
    const GizmoPose pose = GizmoPose::of(dragged[0], GizmoMode::Move, GizmoSpace::World);
    GeometrySnap snap(dragged);
    GizmoDrag free({GizmoMode::Move, GizmoHandle::View, pose, screen}, dragged);
    GizmoDrag upward({GizmoMode::Move, GizmoHandle::Y, pose, screen}, dragged);
    const auto expectSnap = [&](GizmoDrag& drag, SnapTarget target, const glm::vec3& aim, const glm::vec3& goal) {
        const auto found = snap.find(scene, screen, screen.project(aim).value_or(glm::vec2(0)), target);
        ASSERT_TRUE(found);
        drag.moveBy(found.value_or(GeometrySnap::Result{}).shift);
        EXPECT_LT(glm::distance(dragged[0].worldPosition(), goal), 1e-4F);
    };
    expectSnap(free, SnapTarget::Surface, {0.25F, 1, 0.5F}, {0.25F, 1.5F, 0.5F});
    expectSnap(free, SnapTarget::Surface, {0.2F, 1, 0.4F}, {0.2F, 1.5F, 0.4F}); // it is in its own way by now
    expectSnap(free, SnapTarget::Surface, {0, 0, 1}, {0, 0, 1.5F});
    free.moveBy({-2, -1, 0}); // roughly into place, which decides the vertex that snaps
    expectSnap(free, SnapTarget::Vertex, {0.8F, 1, 0.7F}, glm::vec3(1.5F));
    expectSnap(free, SnapTarget::Vertex, {1.1F, 1, -0.9F}, {1.5F, 1.5F, -0.5F}); // just off the outline
    expectSnap(upward, SnapTarget::Surface, {0, 1, 0}, {4, 1.5F, 2});
    EXPECT_FALSE(snap.find(scene, screen, {5, 5}, SnapTarget::Vertex));
}

} // namespace
} // namespace twofold::ui
