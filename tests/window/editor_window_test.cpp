#include "support/geometry.hpp"
#include "ui/editor/preferences.hpp"
#include "ui/viewport/screen.hpp"
#include "window/desktop.hpp"

#include <twofold/app/app.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/shapes.hpp>

#include <gtest/gtest.h>
#include <imgui.h>

#include <chrono>
#include <fstream>
#include <thread>

#include <unistd.h>

namespace twofold {
namespace {

namespace fs = std::filesystem;

/// Returns false if it gave up.
bool waitUntil(const std::function<bool()>& done) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(120);
    while (!done()) {
        if (std::chrono::steady_clock::now() > limit) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

/// `twofold view` as a process of its own, worked by xdotool and judged by the file that it saves. It takes events in
/// their order however slow it is, so the only waits are for its window and for that file.
struct EditorWindow : testing::Test {
    static inline const glm::ivec2 size{900, 600};
    /// A key that nothing uses, whose press and release each take a frame, lets the panels see the cursor arrive.
    static constexpr const char* settle = " key Pause Pause ";

    void SetUp() override {
        usePrivateDesktop();
        fs::create_directories(folder);
        writeFileAndFindPlaces();
        start();
    }

    void start() {
        editor.emplace(std::vector<std::string>{"env", "XDG_CONFIG_HOME=" + folder.string(), TWOFOLD_COMMAND, "view",
                                                file.string(), "--size",
                                                std::to_string(size.x) + "x" + std::to_string(size.y)});
        const fs::path found = folder / "window";
        ASSERT_TRUE(waitUntil([&] { return xdotool("search --onlyvisible --name '^rig.glb' >" + found.string()); }));
        std::ifstream(found) >> window;
        send("windowactivate --sync " + window);
    }

    /// Whether the window's title comes to start so.
    [[nodiscard]] static bool awaitTitle(const std::string& start) {
        return waitUntil([&] { return xdotool("search --onlyvisible --name '^" + start + "' >/dev/null"); });
    }

    void TearDown() override {
        editor.reset();
        fs::remove_all(folder);
    }

    /// The editor's font, layout and first view, made again without a window, say where things show.
    void writeFileAndFindPlaces() {
        App app({.size = size, .frames = 1, .headless = true});
        const auto add = [&](const char* name, Node parent, const Transform& transform) {
            const auto mesh = makeMesh(shapes::cube()->primitives().front(), name);
            return app.scene().add({.name = name, .parent = parent, .mesh = mesh}).setTransform(transform);
        };
        add("Box", add("Stretch", {}, stretch), box);
        add("Mirror", {}, mirror);
        gltf::save(app.scene(), file);

        app.run([&](const Frame&) {
            const ui::Layout layout(size, false);
            app.setView(layout.view);
            app.controls().frame(app.camera(), bounds(app.scene()));
            screen = {app.camera(), layout.view};
            arrowLength = 6.4F * ImGui::GetFontSize();

            const glm::vec2 inside(0, ImGui::GetFrameHeight() + ImGui::GetStyle().WindowPadding.y);
            const glm::vec2 halfEm(0, ImGui::GetFontSize() / 2);
            const auto placeIn = [&](const Area& panel, float across, float down) {
                return panel.origin + inside + halfEm + glm::vec2(across * panel.size.x, down);
            };
            const float line = ImGui::GetTextLineHeightWithSpacing();
            const float field = ImGui::GetFrameHeightWithSpacing();
            boxRow = placeIn(layout.hierarchy, 0.5F, field + line);
            mirrorRow = placeIn(layout.hierarchy, 0.5F, field + 2 * line);
            scaleYField = placeIn(layout.transform, 0.62F, line + 2.15F * field);
            collapseButton = placeIn(layout.collapse, 0.25F, 0);
            leftEdge = {layout.view.origin.x, size.y / 3};
            em = ImGui::GetFontSize();
        });
    }

    static void send(const std::string& command) { ASSERT_TRUE(xdotool(command)); }

    [[nodiscard]] std::string at(const glm::vec2& point) const {
        return " mousemove --window " + window + " " + std::to_string(std::lround(point.x)) + " " +
               std::to_string(std::lround(point.y)) + settle;
    }
    void click(const glm::vec2& point) const { send(at(point) + "click 1" + settle); }
    void drag(const glm::vec2& from, const glm::vec2& to) const {
        send(at(from) + "mousedown 1" + at(glm::mix(from, to, 0.5F)) + at(to) + "mouseup 1" + settle);
    }

    [[nodiscard]] glm::vec2 pixelOf(const glm::vec3& point) const {
        return screen.project(point).value_or(glm::vec2(0));
    }
    /// The point of the gizmo that is `share` of an arrow along `direction` from the box's first place.
    [[nodiscard]] glm::vec3 onGizmo(const glm::vec3& direction, float share) const {
        return pivot + screen.worldLength(share * arrowLength, pivot) * direction;
    }

    /// Presses Ctrl+S, and returns what that wrote.
    [[nodiscard]] Model save() const {
        const auto before = fs::last_write_time(file);
        send(std::string("key ctrl+s") + settle);
        EXPECT_TRUE(waitUntil([&] {
            std::error_code beingReplaced;
            const auto written = fs::last_write_time(file, beingReplaced);
            return !beingReplaced && written != before;
        }));
        EXPECT_TRUE(awaitTitle("rig.glb -")); // A slow save has a dialog, which takes the input.
        return gltf::load(file).model;
    }

    static NodeIndex carrierOf(const Model& model, const std::string& mesh) {
        const auto carries = [&](const ModelNode& node) { return node.mesh && node.mesh->name() == mesh; };
        return static_cast<NodeIndex>(std::ranges::find_if(model.nodes, carries) - model.nodes.begin());
    }
    static glm::dmat4 worldOf(const Model& model, const std::string& mesh) {
        return model.worldMatrices().at(carrierOf(model, mesh));
    }
    static bool isBelow(const Model& model, const std::string& mesh, const std::string& ancestor) {
        const std::vector<NodeIndex> below = model.depthFirst(std::vector{carrierOf(model, ancestor)});
        return std::ranges::count(below, carrierOf(model, mesh)) == 1;
    }

    const Transform stretch{{-2, 0, 0}, glm::angleAxis(0.6F, glm::vec3(0, 0, 1)), {2, 1, -0.7F}};
    const Transform box{{1, 1, 0}, glm::angleAxis(0.9F, glm::vec3(0.6F, 0.8F, 0))};
    const Transform mirror{{2.5F, -1, 0}, glm::angleAxis(0.5F, glm::vec3(1, 0, 0)), {-1, 1.5F, 0.8F}};
    const glm::dmat4 boxWorld = test::expectedMatrix(stretch) * test::expectedMatrix(box);
    const glm::vec3 pivot{boxWorld[3]};
    const glm::dmat4 identity{1};

    const fs::path folder = fs::temp_directory_path() / ("twofold-editor-window-" + std::to_string(getpid()));
    const fs::path file = folder / "rig.glb";
    std::optional<Process> editor;
    std::string window;
    ui::Screen screen;
    float arrowLength = 0;
    glm::vec2 boxRow{0};
    glm::vec2 mirrorRow{0};
    glm::vec2 scaleYField{0};
    glm::vec2 collapseButton{0};
    glm::vec2 leftEdge{0};
    float em = 0;
};

TEST_F(EditorWindow, PicksDragsTypesReparentsCollapsesUndoesAndSaves) {
    click(pixelOf(pivot));
    // With Ctrl it snaps to the grid's whole units, so that the answer does not hang on a pixel.
    send("keydown ctrl");
    drag(pixelOf(onGizmo({1, 0, 0}, 0.7F)), pixelOf(onGizmo({1, 0, 0}, 0.7F) + glm::vec3(2, 0, 0)));
    click(scaleYField);
    send(std::string("keyup ctrl") + settle + "key 1 period 5 Return" + settle);
    const glm::dmat4 expected = glm::scale(glm::translate(identity, {2, 0, 0}) * boxWorld, {1, 1.5, 1});
    const auto expectPlaces = [&](const Model& saved, const char* stage) {
        EXPECT_LT(test::gap(worldOf(saved, "Box"), expected), 1e-5) << stage;
        EXPECT_LT(test::gap(worldOf(saved, "Stretch"), test::expectedMatrix(stretch)), 1e-5) << stage;
        EXPECT_LT(test::gap(worldOf(saved, "Mirror"), test::expectedMatrix(mirror)), 1e-5) << stage;
    };
    expectPlaces(save(), "edited");

    drag(boxRow, mirrorRow);
    const Model reparented = save();
    expectPlaces(reparented, "reparented");
    EXPECT_TRUE(isBelow(reparented, "Box", "Mirror"));
    EXPECT_EQ(reparented.depth(), 3U);

    click(collapseButton);
    ASSERT_TRUE(awaitTitle("rig.glb[*]"));
    const Model collapsed = save();
    expectPlaces(collapsed, "collapsed");
    EXPECT_EQ(collapsed.depth(), 2U);

    send("key ctrl+z");
    const Model undone = save();
    expectPlaces(undone, "undone");
    EXPECT_TRUE(isBelow(undone, "Box", "Mirror"));

    send("key ctrl+z ctrl+z ctrl+z");
    const Model first = save();
    EXPECT_LT(test::gap(worldOf(first, "Box"), boxWorld), 1e-6);
    EXPECT_TRUE(isBelow(first, "Box", "Stretch"));
}

TEST_F(EditorWindow, TheRotateGizmoTurnsAShearedNodeRigidly) {
    click(pixelOf(pivot));
    send("key 2 keydown ctrl");
    // From the near side of the ring about Y, a quarter turn on.
    drag(pixelOf(onGizmo({0.28F, 0, 0.96F}, 1)), pixelOf(onGizmo({0.96F, 0, -0.28F}, 1)));
    send("keyup ctrl");
    const glm::dmat4 turn = glm::rotate(glm::translate(identity, glm::dvec3(pivot)), glm::half_pi<double>(), {0, 1, 0});
    EXPECT_LT(test::gap(worldOf(save(), "Box"), glm::translate(turn, -glm::dvec3(pivot)) * boxWorld), 1e-5);
}

TEST_F(EditorWindow, SavesANameThatIsStillBeingTyped) {
    click(pixelOf(pivot));
    send(std::string("key F2") + settle + settle + "key l i d" + settle);
    const Model renamed = save();
    EXPECT_EQ(renamed.nodes.at(carrierOf(renamed, "Box")).name, "lid");
}

TEST_F(EditorWindow, AShortcutStraightAfterEnterIsNotLost) {
    click(boxRow);
    send(std::string("key F2") + settle + settle + "key l i d Return Delete" + settle);
    EXPECT_EQ(save().nodes.size(), 2U);
}

TEST_F(EditorWindow, TypingWasdInANameLeavesTheCameraAlone) {
    // Where one and the same drag takes the box tells where the camera is.
    const auto probe = [&] {
        drag(pixelOf(pivot), pixelOf(pivot) + glm::vec2(60, 40));
        return save();
    };
    click(pixelOf(pivot));
    const glm::dmat4 before = worldOf(probe(), "Box");
    ASSERT_GT(test::gap(before, boxWorld), 0.1);

    // More W than S and more A than D, which would otherwise cancel.
    send(std::string("key ctrl+z F2") + settle + settle + "key w a s d w a Return" + settle);
    const Model renamed = probe();
    EXPECT_EQ(renamed.nodes.at(carrierOf(renamed, "Box")).name, "wasdwa");
    EXPECT_LT(test::gap(worldOf(renamed, "Box"), before), 1e-6);

    send("key ctrl+z w a s d w a");
    EXPECT_GT(test::gap(worldOf(probe(), "Box"), before), 1e-6) << "outside a name, the keys do move the camera";
}

TEST_F(EditorWindow, SavesAsATypedNameThroughTheFileBrowser) {
    send(std::string("key ctrl+shift+s") + settle + settle + "key c o p y Return" + settle);
    ASSERT_TRUE(awaitTitle("copy.glb"));
    EXPECT_LT(test::gap(worldOf(gltf::load(folder / "copy.glb").model, "Box"), boxWorld), 1e-5);
}

TEST_F(EditorWindow, WorkComesBackAfterTheEditorIsKilled) {
    const fs::path recovery = folder / "twofold" / "recovery";
    click(boxRow);
    send(std::string("key F2") + settle + settle + "key l i d Return" + settle);
    ASSERT_TRUE(waitUntil([&] {
        std::error_code notYet;
        const fs::directory_iterator first(recovery, notYet);
        return first != fs::directory_iterator() && fs::exists(first->path() / "scene.glb");
    }));
    const auto killAndStart = [&] {
        if (editor) {
            editor->killAtOnce();
        }
        editor.reset();
        EXPECT_TRUE(waitUntil([] { return !xdotool("search --onlyvisible --name '^rig.glb' >/dev/null 2>&1"); }));
        start();
        send(settle);
    };
    killAndStart();
    send(std::string("key Escape") + settle); // Later
    killAndStart();
    send(std::string("key Return") + settle); // Recover
    ASSERT_TRUE(awaitTitle("rig.glb[*]"));
    const Model saved = save();
    EXPECT_EQ(saved.nodes.at(carrierOf(saved, "Box")).name, "lid");
    EXPECT_TRUE(fs::is_empty(recovery));
}

TEST_F(EditorWindow, EscapeClosesAContextMenuAndADraggedEdgeIsRemembered) {
    // An open menu would block the shortcuts.
    send(at(boxRow) + "click 3" + settle + "key Escape" + settle + "key Delete" + settle);
    EXPECT_EQ(save().nodes.size(), 2U);

    drag(leftEdge, {300, leftEdge.y});
    const auto width = [&] { return em * ui::Preferences::read(folder / "twofold" / "editor.txt").sizes.leftWidth; };
    ASSERT_TRUE(waitUntil([&] { return width() > 0; }));
    EXPECT_NEAR(width(), 300, 1);
}

} // namespace
} // namespace twofold
