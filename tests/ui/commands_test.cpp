#include "support/animated_models.hpp"

#include <twofold/math/error.hpp>
#include <twofold/ui/commands.hpp>
#include <twofold/ui/demo_scene.hpp>

#include <gmock/gmock.h>

#include <array>
#include <random>
#include <tuple>

namespace twofold::ui {
namespace {

struct Editing : testing::Test {
    Editing() {
        history.edit("Build", [&] { buildDemoScene(scene); });
        history.markSaved();
    }

    void select(std::initializer_list<const char*> names) {
        selection = {};
        for (const char* name : names) {
            selection.add(scene.find(name));
        }
    }

    [[nodiscard]] auto state() const {
        std::vector<std::tuple<Node, Node, std::string, bool, Transform, const void*, const void*>> nodes;
        for (const Node node : scene.nodes()) {
            nodes.emplace_back(node, node.parent(), node.name(), node.isVisible(), node.restTransform(),
                               node.mesh().get(), node.skin().get());
        }
        std::vector<Clip> clips;
        for (const auto& clip : scene.clips()) {
            clips.push_back(*clip);
        }
        return std::pair(nodes, clips);
    }

    std::shared_ptr<const Clip> slide(const char* name) {
        const auto track = std::make_shared<Track>(std::vector<float>{0, 1}, std::vector<float>{0, 0, 0, 1, 2, 0});
        std::shared_ptr<const Clip> clip;
        history.edit("Clip", [&] { clip = scene.addClip({"Slide", {{scene.find(name), Property::Position, track}}}); });
        history.markSaved();
        return clip;
    }

    Scene scene;
    Selection selection;
    History history{scene};
    Commands commands{scene, selection, &history};
};

TEST_F(Editing, ANodeBelowAnotherSelectedOneGoesWithIt) {
    const std::size_t size = scene.size();
    select({"Link 1.3", "Arm 1", "Pearl"});
    commands.duplicate();
    EXPECT_EQ(scene.size(), size + 17);
    EXPECT_EQ(selection.nodes().size(), 2U);
    select({"Link 1.3", "Arm 1", "Pearl"});
    commands.remove();
    EXPECT_EQ(scene.size(), size);
    EXPECT_TRUE(selection.nodes().empty());
}

TEST_F(Editing, ARefusedReparentMovesNoneOfTheSelection) {
    const auto before = state();
    select({"Pearl", "Arm 2"});
    EXPECT_THROW(commands.reparent(scene.find("Bead 2")), Error);
    EXPECT_TRUE(state() == before);
    EXPECT_FALSE(history.isModified());
}

TEST_F(Editing, ReparentingDuringAClipKeepsTheRestPose) {
    const auto clip = slide("Arm 1");
    const Node bead = scene.find("Bead 1");
    const glm::vec3 atRest = bead.worldPosition();
    scene.pose(*clip, 0.7);
    selection.set(bead);
    commands.reparent({});
    scene.resetPose();
    EXPECT_LT(glm::distance(bead.worldPosition(), atRest), 1e-5F);
}

TEST_F(Editing, CollapsingTheSelectionLeavesTheRestAndReportsWhatMoved) {
    slide("Link 1.2");
    select({"Arm 1"});
    const CollapseReport part = commands.collapse(CollapseScope::Selection);
    EXPECT_EQ(scene.find("Bead 1").parent().parent(), scene.find("Coral"));
    EXPECT_EQ(part.after.depth, 17U);
    const CollapseReport whole = commands.collapse(CollapseScope::Everything);
    EXPECT_EQ(whole.after.depth, 2U);
    EXPECT_GT(whole.drift, 0);
    EXPECT_LT(whole.drift, 2e-4);
    EXPECT_GT(whole.flattenDrift, 1e-3);
}

TEST_F(Editing, ACollapseReportsDriftInMetresAndAgainstThePart) {
    scene.clear();
    scene.place(test::onWideGround(test::swingingCube()));
    const CollapseReport report = commands.collapse(CollapseScope::Everything);
    EXPECT_GT(report.partDrift, 2e-5);
    EXPECT_LE(report.partDrift, 2e-4);
    EXPECT_NEAR(report.driftMetres, report.partDrift * 0.1 * std::sqrt(3.0), 1e-10);
}

TEST_F(Editing, CollapsingManySelectedSubtreesCostsTheSceneOnce) {
    scene.clear();
    for (int i = 0; i < 30'000; ++i) {
        const Node group = scene.add({.position = {1, 0, 0}});
        scene.add({.name = "part", .parent = group});
        selection.add(group);
    }
    EXPECT_EQ(commands.collapse(CollapseScope::Selection).after.nodes, 30'000U);
}

TEST_F(Editing, SeededEditsAllUndoneGiveTheFirstSceneBackAndRedoneTheLast) {
    slide("Link 3.4");
    const auto first = state();
    for (unsigned seed = 0; seed < 4; ++seed) {
        std::mt19937 random(seed);
        const auto anyNode = [&] { return scene.size() > 0 ? scene.nodes()[random() % scene.size()] : Node(); };
        for (int edit = 0; edit < 21; ++edit) {
            selection.set(anyNode());
            selection.add(anyNode());
            const Node other = anyNode();
            const std::array<std::function<void()>, 7> edits{
                [&] { commands.add(static_cast<NodeKind>(random() % 11), other); },
                [&] { commands.duplicate(); },
                [&] { commands.remove(); },
                [&] { commands.reparent(other); },
                [&] { commands.rename(other, "a##b"); },
                [&] { commands.toggleVisible(); },
                [&] { commands.collapse(static_cast<CollapseScope>(random() % 2)); }};
            const auto before = state();
            try {
                edits[random() % edits.size()]();
            } catch (const Error&) {
                ASSERT_TRUE(state() == before) << seed;
            }
        }
        const auto last = state();
        ASSERT_FALSE(last == first) << seed;
        const auto undoAll = [&] {
            while (history.isModified() && history.undo()) {
            }
        };
        undoAll();
        ASSERT_TRUE(state() == first) << seed;
        while (history.redo()) {
        }
        ASSERT_TRUE(state() == last) << seed;
        undoAll();
    }
}

TEST_F(Editing, BakingASkinUnderShearWarnsAboutBlender) {
    Model model = test::bendingColumn({.rotation = glm::angleAxis(0.7, glm::dvec3(0, 0, 1))});
    model.nodes.push_back({.children = {0}, .transform = {.scale = {2, 1, 1}}});
    history.edit("Place", [&] { scene.place(model); });
    EXPECT_THAT(commands.collapse(CollapseScope::Everything).warnings,
                testing::ElementsAre(testing::ContainsRegex("\"body\".*Blender.*Keep")));
    history.undo();
    EXPECT_THAT(commands.collapse(CollapseScope::Everything, {.animation = AnimationMode::Keep}).warnings,
                testing::IsEmpty());
}

} // namespace
} // namespace twofold::ui
