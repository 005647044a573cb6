#include "ui/timeline/clip_editor.hpp"
#include "ui/timeline/key_rows.hpp"

#include <twofold/io/gltf.hpp>

#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <sstream>

namespace twofold::ui {
namespace {

struct ClipEditing : testing::Test {
    ClipEditing() {
        update();
        editor.addClip();
    }

    void update(float delta = 0) { editor.update(scene, selected, delta); }
    void keyPosition(double frame, const glm::vec3& position) {
        editor.seekFrame(frame);
        door.setPosition(position);
        update();
        editor.keyPose();
    }

    Scene scene;
    Node door = scene.add({.name = "Door", .position = {0, 1, 0}});
    Node lamp = scene.add();
    std::vector<Node> selected{door};
    History history{scene};
    ClipEditor editor{&history};
};

TEST_F(ClipEditing, AnUnkeyedEditIsNoStepAndLastsUntilTheTimeChanges) {
    history.edit("Move", [&] { door.setPosition({5, 1, 0}); });
    EXPECT_EQ(history.undoName(), "New clip");
    selected = {lamp};
    door.setName("Gate");
    update();
    EXPECT_THAT(editor.unkeyed(), testing::SizeIs(1));
    EXPECT_EQ(door.position(), glm::vec3(5, 1, 0));
    editor.seekFrame(1);
    EXPECT_TRUE(editor.unkeyed().empty());
    EXPECT_EQ(door.position(), glm::vec3(0, 1, 0));

    editor.choose(nullptr);
    door.setPosition({2, 2, 2});
    EXPECT_EQ(door.restTransform().position, glm::vec3(2));
}

TEST_F(ClipEditing, KeyingOnePropertyKeepsTheEditOfAnother) {
    door.setPosition({5, 1, 0}).setScale(glm::vec3(2));
    editor.setKeys(std::vector<keyframes::KeyTarget>{{door, Property::Position}});
    ASSERT_EQ(editor.unkeyed().size(), 1U);
    EXPECT_EQ(editor.unkeyed()[0].property, Property::Scale);
    EXPECT_EQ(door.scale(), glm::vec3(2));
    EXPECT_EQ(door.restTransform(), (Transform{.position = {0, 1, 0}}));
}

TEST_F(ClipEditing, TheClipAndTimeSurviveUndoAndRedo) {
    const std::shared_ptr<const Clip> clip = editor.clip();
    keyPosition(30, {4, 1, 0});
    keyPosition(15, {9, 1, 0});
    editor.removeClip();
    update();
    EXPECT_EQ(door.position(), glm::vec3(0, 1, 0));
    for (const float x : {9.0F, 2.0F, 0.0F}) {
        history.undo();
        update();
        EXPECT_EQ(editor.clip(), clip);
        EXPECT_EQ(door.position().x, x);
    }
    history.undo();
    update();
    EXPECT_FALSE(editor.clip());
    history.redo();
    history.redo();
    update();
    EXPECT_EQ(editor.frame(), 15);
    EXPECT_EQ(door.position().x, 2);
}

TEST_F(ClipEditing, AnEditPausesPlaybackOnAFrame) {
    keyPosition(30, {30, 1, 0});
    editor.togglePlaying();
    update(0.41F);
    door.setScale(glm::vec3(3));
    update(0.2F);
    EXPECT_FALSE(editor.isPlaying());
    EXPECT_FLOAT_EQ(door.position().x, 12);
    EXPECT_EQ(door.scale(), glm::vec3(3));
}

TEST_F(ClipEditing, RowsMergeTheirChannelsAndStepThroughTheSelectionsKeys) {
    keyPosition(30, {4, 1, 0});
    editor.seekFrame(15);
    editor.setKeys(std::vector<keyframes::KeyTarget>{{lamp, Property::Scale}});
    KeyRows rows(editor.clip(), selected);
    ASSERT_EQ(rows.size(), 5U);
    EXPECT_EQ(rows.times(0).size(), 3U);
    EXPECT_EQ(rows.times(1).size(), 2U);
    EXPECT_EQ(rows.keyBeside(0, true), 1);
    EXPECT_EQ(rows.keyBeside(0, false), std::nullopt);
    EXPECT_EQ(KeyRows(editor.clip(), {}).keyBeside(1, false), 0.5F);
}

TEST(ClipEditingOfAFile, AnEditedClipIsSavedWithItsExtrasAndPosesAShearedNodeAsShown) {
    namespace fs = std::filesystem;
    const fs::path folder = fs::temp_directory_path() / ("twofold-keys-" + std::to_string(std::random_device()()));
    fs::create_directory(folder);
    // The positions (0, 0, 0) and (1, 0, 0) at the times 0 and 1.
    std::ofstream(folder / "in.gltf") << R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "a", "children": [1]}, {"name": "tip"}],
        "buffers": [{"byteLength": 32,
                     "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAA="}],
        "bufferViews": [{"buffer": 0, "byteLength": 32}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
                      {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "animations": [{"extras": "of-clip", "samplers": [{"input": 0, "output": 1, "extras": "of-sampler"}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}, "extras": "of-channel"}]}]})";
    const gltf::Asset asset = gltf::load(folder / "in.gltf");
    Scene scene;
    const Placement placed = scene.place(asset.model);
    const Node node = placed.find("a");
    node.setTransform({.scale = {3, 1, 1}, .scaleOrientation = glm::angleAxis(0.5F, glm::vec3(0, 0, 1))});
    const glm::mat4 atRest = node.worldMatrix();

    ClipEditor editor;
    editor.update(scene, {&node, 1});
    editor.choose(placed.clips[0]);
    editor.seekFrame(15);
    node.setPosition({0, 2, 0}).yaw(1).setScale({1, 2, 4});
    const glm::mat4 shown = node.worldMatrix();
    editor.update(scene, {&node, 1});
    editor.keyPose();
    editor.edit("Rename", [](Clip& clip) { clip.name = "Swing"; });
    gltf::save(scene, asset, placed, folder / "out.gltf");

    Scene opened;
    const Placement again = opened.place(gltf::load(folder / "out.gltf").model);
    const auto expectTipAt = [&](const glm::mat4& wanted) {
        for (int column = 0; column < 4; ++column) {
            EXPECT_LT(glm::distance(again.find("tip").worldMatrix()[column], wanted[column]), 1e-5F);
        }
    };
    expectTipAt(atRest);
    opened.pose(*again.clip("Swing"), 0.5);
    expectTipAt(shown);
    const std::string text = (std::ostringstream() << std::ifstream(folder / "out.gltf").rdbuf()).str();
    for (const char* extras : {"of-clip", "of-sampler", "of-channel"}) {
        EXPECT_THAT(text, testing::HasSubstr(extras));
    }
    fs::remove_all(folder);
}

} // namespace
} // namespace twofold::ui
