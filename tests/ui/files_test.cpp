#include "ui/editor/file_actions.hpp"
#include "ui/transform_text.hpp"

#include <twofold/math/error.hpp>
#include <twofold/ui/commands.hpp>
#include <twofold/ui/demo_scene.hpp>

#include <gmock/gmock.h>
#include <imgui.h>

#include <fstream>
#include <random>
#include <sstream>

namespace twofold::ui {
namespace {

namespace fs = std::filesystem;

struct Files : testing::Test {
    Files() {
        fs::create_directory(folder);
        std::ofstream(chain) << R"({"asset": {"version": "2.0"}, "extensionsUsed": ["ACME_tag"],
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "a", "scale": [3, 1, 1], "children": [1]},
                      {"name": "b", "rotation": [0, 0, 0.6, 0.8], "children": [2]},
                      {"name": "c", "translation": [1, 0, 0], "extensions": {"ACME_tag": {"word": "heirloom"}}}]})";
    }
    ~Files() override { fs::remove_all(folder); }

    static std::string contents(const fs::path& path) {
        return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
    }

    fs::path folder = fs::temp_directory_path() / ("twofold-files-" + std::to_string(std::random_device()()));
    fs::path chain = folder / "chain.gltf";
    Scene scene;
    SceneFile file{scene};
    Selection selection;
    Commands commands{scene, selection, &file.history()};
};

TEST_F(Files, AConvertedFileIsNeverSavedOver) {
    const std::string before = contents(chain);
    gltf::Asset asset = gltf::load(chain);
    asset.converted = true;
    file.open(asset, chain);
    EXPECT_FALSE(file.canSaveInPlace());
    EXPECT_THROW(file.save(chain), Error);
    file.save(folder / "copy.glb");
    EXPECT_TRUE(file.canSaveInPlace());
    EXPECT_THROW(file.save(folder / "." / "chain.gltf"), Error);
    EXPECT_EQ(contents(chain), before);
}

TEST_F(Files, SavingOverTheOpenedFileKeepsWhatIsNotUnderstoodThroughEditsAndUndo) {
    buildDemoScene(scene);
    file.open(gltf::load(chain), chain);
    EXPECT_EQ(scene.size(), 3U);
    EXPECT_FALSE(file.isModified());
    file.save(chain);
    const std::string untouched = contents(chain);

    selection.set(scene.find("b"));
    commands.duplicate();
    commands.collapse(CollapseScope::Everything);
    EXPECT_TRUE(file.isModified());
    file.save(chain);
    EXPECT_FALSE(file.isModified());
    EXPECT_THAT(contents(chain), testing::HasSubstr("heirloom"));
    Scene saved;
    saved.place(gltf::load(chain).model);
    EXPECT_EQ(saved.depth(), 2U);
    EXPECT_LT(glm::distance(saved.find("c").worldPosition(), glm::vec3(3 * 0.28F, 0.96F, 0)), 1e-5F);

    while (file.history().undo()) {
    }
    EXPECT_TRUE(file.isModified());
    file.save(chain);
    EXPECT_EQ(contents(chain), untouched);
}

TEST_F(Files, AChangeOnDiskShowsFromTheLoadUntilTheNextSave) {
    EXPECT_FALSE(file.hasChangedOnDisk());
    file.open(gltf::load(chain), chain);
    EXPECT_FALSE(file.hasChangedOnDisk());

    const gltf::Asset asset = gltf::load(chain);
    fs::last_write_time(chain, fs::last_write_time(chain) - std::chrono::seconds(5));
    file.open(asset, chain);
    EXPECT_TRUE(file.hasChangedOnDisk());
    file.save(chain);
    EXPECT_FALSE(file.hasChangedOnDisk());
    fs::remove(chain);
    EXPECT_FALSE(file.hasChangedOnDisk());
}

TEST_F(Files, SaveAsksBeforeReplacingAFileThatChangedOnDisk) {
    App app({.size = {640, 480}, .frames = 3, .headless = true});
    SceneFile opened(app.scene());
    opened.open(gltf::load(chain), chain);
    std::ofstream(chain) << "another program's";
    Preferences preferences;
    FileActions actions(app, opened, preferences, {});
    bool wentOn = false;
    bool asked = false;
    actions.save([&] { wentOn = true; });
    app.run([&](const Frame& frame) {
        actions.update(frame);
        asked = ImGui::IsPopupOpen("Changed on disk");
    });
    EXPECT_TRUE(asked);
    EXPECT_FALSE(wentOn);
    EXPECT_EQ(contents(chain), "another program's");
}

TEST_F(Files, DuplicatingAllOfACharactersRootsGivesItItsOwnSkeleton) {
    const Node body = scene.add();
    const Node hips = scene.add();
    body.setSkin(std::make_shared<Skin>(Skin{.joints = {hips}, .inverseBindMatrices = {glm::mat4(1)}}));
    commands.selectAll();
    commands.duplicate();
    const std::vector<Node> roots = scene.roots();
    EXPECT_THAT(roots.at(2).skin()->joints, testing::ElementsAre(roots.at(3)));
}

TEST_F(Files, AFailedSaveKeepsTheNameAndTheMark) {
    file.open(gltf::load(chain), chain);
    commands.add(NodeKind::Cube);
    EXPECT_THROW(file.save(chain / "below a file.glb"), Error);
    EXPECT_EQ(file.name(), "chain.gltf");
    EXPECT_TRUE(file.isModified());
}

TEST_F(Files, EveryKindOfNodeSavesAndLoads) {
    for (int kind = 0; kind <= static_cast<int>(NodeKind::Camera); ++kind) {
        commands.add(static_cast<NodeKind>(kind));
    }
    file.save(folder / "new.glb");
    file.open(gltf::load(folder / "new.glb"), folder / "new.glb");
    EXPECT_EQ(scene.size(), 11U);
    EXPECT_TRUE(scene.find("Torus").mesh());
    EXPECT_TRUE(scene.find("Spot light").light());
    EXPECT_TRUE(scene.find("Camera").camera());
}

TEST_F(Files, ADroppedFileOpensUnlessItIsBadOrThereAreUnsavedChanges) {
    const auto namesAfterDropping = [&](const fs::path& dropped, bool edited) {
        App app({.size = {64, 64}, .frames = 100'000, .headless = true});
        app.scene().add({.name = "old"});
        SceneFile opened(app.scene());
        opened.history().edit("Rename", [&] { app.scene().find("old").setName(edited ? "edited" : "old"); });
        Preferences preferences;
        FileActions actions(app, opened, preferences, {});
        app.run([&](Frame frame) {
            frame.droppedFiles.assign(frame.index == 0 ? 1 : 0, dropped);
            if (actions.update(frame) || actions.takeImported() || ImGui::IsPopupOpen("The file could not be opened")) {
                app.quit();
            }
        });
        return app.scene().roots().front().name();
    };
    std::ofstream(folder / "bad.glb") << "not a model";
    EXPECT_EQ(namesAfterDropping(chain, false), "a");
    EXPECT_EQ(namesAfterDropping(chain, true), "edited");
    EXPECT_EQ(namesAfterDropping(folder / "bad.glb", false), "old");
}

TEST_F(Files, PreferencesKeepTheLatestFilesWhateverTheirNames) {
    Preferences preferences{.showStatistics = true};
    for (int index = 0; index < 15; ++index) {
        preferences.remember(folder / ("\"é\" a\\\n" + std::to_string(index % 12)));
    }
    EXPECT_EQ(preferences.recentFiles.size(), 10U);
    EXPECT_TRUE(preferences.recentFiles.front().string().ends_with("\n2"));
    ASSERT_TRUE(preferences.write(folder / "new" / "editor.txt"));
    EXPECT_TRUE(Preferences::read(folder / "new" / "editor.txt") == preferences);
    EXPECT_FALSE(preferences.write(chain / "editor.txt"));
}

TEST(TransformText, KeepsEveryDigitAndEachLanguagesOrderOfAQuaternion) {
    const Transform transform{
        .position = {1e-4F, -0.0F, 123456792.0F}, .rotation = {0, 1, 0, 0}, .scale = {1.0F / 3, 2, 1}};
    // Later releases of fmt write the same digits with an exponent.
    const std::string large = toJson(transform).find("e+") == std::string::npos ? "123456790.0" : "1.2345679e+08";
    EXPECT_EQ(toCpp(transform), "twofold::Transform{.position = {0.0001F, 0, " + large +
                                    "F}, .rotation = {0, 1, 0, 0}, .scale = {0.33333334F, 2, 1}}");
    EXPECT_EQ(toJson(transform), R"({"translation": [0.0001, 0, )" + large +
                                     R"(], "rotation": [1, 0, 0, 0], "scale": [0.33333334, 2, 1]})");
}

} // namespace
} // namespace twofold::ui
