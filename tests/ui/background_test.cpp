#include "support/animated_models.hpp"
#include "ui/background/autosave.hpp"
#include "ui/background/scene_collapse.hpp"
#include "ui/editor/safeguards.hpp"

#include <twofold/scene/material.hpp>
#include <twofold/scene/texture.hpp>
#include <twofold/ui/panel.hpp>

#include <gmock/gmock.h>
#include <imgui.h>

#include <fstream>
#include <map>
#include <random>
#include <thread>

namespace twofold::ui {
namespace {

namespace fs = std::filesystem;

struct Background : testing::Test {
    using Hook = std::function<void(double)>;
    struct Stop : std::exception {};

    Background() {
        fs::create_directory(folder);
        Scene source;
        source.place(test::swingingCube());
        const auto texture = std::make_shared<Texture>(Image{.size = {1, 1}, .pixels = {{1, 2, 3, 255}}});
        source.find("cube").setMaterial(makeMaterial({.baseColorMap = {texture}, .roughness = 0.25F}));
        gltf::save(source, model);
        file.open(gltf::load(model), model);
    }
    ~Background() override { fs::remove_all(folder); }

    /// Stops `work` at each of its reports in turn, with a `check` after each, until it runs to its end.
    static void stopAtEachReport(const std::function<void(const Hook&)>& work, const std::function<void()>& check) {
        for (std::size_t allowed = 0;; ++allowed) {
            std::vector<double> shares;
            try {
                work([&](double share) {
                    if (shares.size() == allowed) {
                        throw Stop();
                    }
                    shares.push_back(share);
                });
            } catch (const Stop&) {
                check();
                continue;
            }
            ASSERT_GE(shares.size(), 3U);
            EXPECT_TRUE(std::ranges::is_sorted(shares));
            EXPECT_GE(shares.front(), 0);
            EXPECT_LE(shares.back(), 1);
            return;
        }
    }

    [[nodiscard]] std::map<fs::path, Bytes> everyFile() const {
        std::map<fs::path, Bytes> files;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            files[entry.path()] = readFile(entry.path());
        }
        return files;
    }

    void rename(const char* from, const char* to) {
        file.history().edit("Rename", [&] { scene.find(from).setName(to); });
    }

    static void finish(Autosave& autosave) {
        while (autosave.update()) {
            std::this_thread::yield();
        }
    }

    fs::path folder = fs::temp_directory_path() / ("twofold-background-" + std::to_string(std::random_device()()));
    fs::path model = folder / "arm.gltf";
    fs::path root = folder / "recovery";
    Scene scene;
    SceneFile file{scene};
};

TEST_F(Background, ALoadStopsAtAnyReport) {
    stopAtEachReport([&](const Hook& hook) { EXPECT_EQ(gltf::load(model, {.progress = hook}).model.nodes.size(), 3U); },
                     [] {});
}

TEST_F(Background, AStoppedSaveLeavesEveryFileAsItWas) {
    scene.add({.mesh = shapes::sphere()});
    for (const fs::path& out : {model, folder / "new.glb"}) {
        const auto before = everyFile();
        stopAtEachReport([&](const Hook& hook) { file.prepareSave(out)({.progress = hook}); },
                         [&] { EXPECT_TRUE(everyFile() == before); });
        EXPECT_EQ(gltf::load(out).model.nodes.size(), 4U);
    }
}

TEST_F(Background, AStoppedCollapseLeavesTheSceneAsItWas) {
    stopAtEachReport([&](const Hook& hook) { collapse(scene, {.progress = hook}); },
                     [&] { EXPECT_EQ(scene.depth(), 3U); });
    EXPECT_LT(scene.depth(), 3U);
}

TEST_F(Background, ACollapseIsNotAppliedToASceneThatWasMovedMeanwhile) {
    SceneCollapse job(scene, &file.history(), {}, CollapseScope::Everything, {});
    file.history().edit("Move", [&] { scene.find("cube").setPosition({5, 0, 0}); });
    job.compute({});
    EXPECT_THROW(job.apply(), Error);
    EXPECT_EQ(scene.depth(), 3U);
}

TEST_F(Background, ASaveWritesTheSceneAsItWasAndLaterEditsStayUnsaved) {
    const SceneFile::Writer writer = file.prepareSave(model);
    const std::uint64_t revision = file.history().revision();
    file.history().edit("Edit", [&] { scene.find("cube").mesh()->primitives()[0].material->roughness = 1; });
    rename("cube", "later");
    writer({});
    file.finishSave(model, revision);
    EXPECT_TRUE(file.isModified());

    Scene saved;
    saved.place(gltf::load(model).model);
    EXPECT_EQ(saved.find("cube").mesh()->primitives()[0].material->roughness, 0.25F);
}

TEST_F(Background, ARecoveryFileHoldsImportsAndIsOfferedOnlyOnceItsEditorHasGone) {
    const auto onDisk = readFile(model);
    {
        Autosave autosave(file, root, 0);
        finish(autosave);
        EXPECT_FALSE(fs::exists(root));
        rename("cube", "first");
        finish(autosave);
        file.importModel(gltf::load(model), model);
        finish(autosave);
        EXPECT_TRUE(RecoveryFile::claimAbandoned(root).empty());
    }
    std::vector<RecoveryFile> found = RecoveryFile::claimAbandoned(root);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_TRUE(RecoveryFile::claimAbandoned(root).empty());

    file.clear();
    file.recover(gltf::load(found[0].scene()), found[0].identity());
    EXPECT_TRUE(scene.find("first") && scene.find("cube"));
    EXPECT_EQ(file.path(), model);
    EXPECT_TRUE(file.isModified());
    EXPECT_FALSE(file.hasChangedOnDisk());
    EXPECT_TRUE(readFile(model) == onDisk);

    Autosave next(file, root, 0);
    next.adopt(std::move(found[0]));
    finish(next);
    EXPECT_FALSE(fs::is_empty(root));
    file.save(model);
    finish(next);
    EXPECT_TRUE(fs::is_empty(root));
}

TEST_F(Background, ARecoveredSceneStillNeverReplacesAnotherFormatAndALaterVersionIsLeftAlone) {
    const fs::path original = folder / "a \"b\" c.fbx";
    gltf::save(scene, RecoveryFile(root, {.path = original, .converted = true}).scene());
    std::vector<RecoveryFile> found = RecoveryFile::claimAbandoned(root);
    ASSERT_EQ(found.size(), 1U);
    const fs::path copy = found[0].scene();
    file.recover(gltf::load(copy), found[0].identity());
    EXPECT_EQ(file.path(), original);
    EXPECT_FALSE(file.canSaveInPlace());

    found.clear();
    std::ofstream(copy.parent_path() / "about.txt") << "version 2\n";
    EXPECT_TRUE(RecoveryFile::claimAbandoned(root).empty());
    EXPECT_TRUE(fs::exists(copy));
}

TEST_F(Background, AnAutosaveThatFailsSaysWhy) {
    Autosave autosave(file, model / "below a file", 0);
    rename("cube", "lid");
    finish(autosave);
    EXPECT_THAT(autosave.failure(), testing::HasSubstr("below a file"));
}

TEST_F(Background, ClosingTheWindowCancelsALoadAndStopsItsThread) {
    App app({.size = {640, 480}, .frames = 100'000, .headless = true});
    app.scene().add({.name = "old"});
    SceneFile opened(app.scene());
    Preferences preferences;
    const auto endless = [](const fs::path&, const gltf::LoadOptions& options) -> gltf::Asset {
        for (;;) {
            options.progress(0.5);
            std::this_thread::yield();
        }
    };
    FileActions actions(app, opened, preferences, {}, {.load = endless});
    actions.jobs().patience = {};
    actions.open(model);
    bool shown = false;
    app.run([&](Frame frame) {
        frame.closeRequested = frame.index == 2;
        actions.update(frame);
        shown |= ImGui::IsPopupOpen("Opening");
        const Panel appearingBehindTheDialog("Panel");
    });
    EXPECT_TRUE(shown);
    EXPECT_EQ(actions.status(), "Cancelled");
    EXPECT_TRUE(app.scene().find("old"));
}

TEST_F(Background, AFileThatChangedOnDiskIsOfferedAndReloads) {
    App app({.size = {64, 64}, .headless = true});
    SceneFile opened(app.scene());
    opened.open(gltf::load(model), model);
    Preferences preferences;
    FileActions actions(app, opened, preferences, {});
    Safeguards safeguards(app, opened, actions, {});
    rename("cube", "another program's");
    file.save(model);
    app.run([&](const Frame& frame) {
        if (actions.update(frame)) {
            app.quit();
            return;
        }
        safeguards.update();
        if (ImGui::IsPopupOpen("Reload the file") && actions.isIdle()) {
            EXPECT_TRUE(app.scene().find("cube"));
            actions.reload();
        }
    });
    EXPECT_TRUE(actions.wasReloaded());
    EXPECT_TRUE(app.scene().find("another program's"));
    EXPECT_FALSE(opened.hasChangedOnDisk());
}

TEST_F(Background, ThePanelSizesAreRememberedAndTheFirstVersionStillReads) {
    const fs::path text = folder / "editor.txt";
    std::ofstream(text) << "camera shown\nstatistics hidden\nrecent \"/a b/c.glb\"\n";
    Preferences preferences = Preferences::read(text);
    EXPECT_TRUE(preferences == (Preferences{.recentFiles = {"/a b/c.glb"}, .showCamera = true}));

    preferences.showTimeline = true;
    preferences.sizes = {20.125F, 1.0F / 3, 7, 8, 9};
    ASSERT_TRUE(preferences.write(text));
    EXPECT_TRUE(Preferences::read(text) == preferences);

    std::ofstream(text) << "version 2\nleft-width nan\nright-width -3\ntimeline-height 1e99\n";
    EXPECT_TRUE(Preferences::read(text) == Preferences());
}

} // namespace
} // namespace twofold::ui
