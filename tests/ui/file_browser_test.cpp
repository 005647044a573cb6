#include "app/imgui_version.hpp"
#include "io/test_files.hpp"
#include "ui/editor/file_browser.hpp"

#include <imgui_internal.h>

namespace twofold::ui {
namespace {

using Outcome = FileBrowser::Outcome;

/// The file browser in ImGui with no backend, worked by mouse and keyboard. Its list starts as: maps/, a.glb, B.GLB.
struct Browsing : test::FolderTest {
    Browsing() {
        for (const char* name : {"B.GLB", "a.glb", ".hidden.glb", "a.txt", "maps/é ##1.gltf"}) {
            write(name, "x");
        }
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {800, 600};
        io.Fonts->Build();
    }
    ~Browsing() override { ImGui::DestroyContext(); }

    void show(bool writing, const std::string& name = "") {
        browser.emplace(FileBrowser::Request{"Browser", writing, {".glb", ".gltf"}, folder, name});
        outcome = Outcome::Undecided;
        frames(4);
    }

    void frames(int count) {
        for (int frame = 0; frame < count; ++frame) {
            imgui::setPointer(input);
            input.beginFrame();
            ImGui::NewFrame();
            outcome = browser && outcome == Outcome::Undecided ? browser->draw() : outcome;
            ImGui::Render();
        }
    }

    void click(const ImVec2& point, int times = 1) {
        input.moveCursor(glm::vec2(point.x, point.y));
        frames(1);
        for (int time = 0; time < times; ++time) {
            input.press(MouseButton::Left);
            frames(1);
            input.release(MouseButton::Left);
            frames(1);
        }
        frames(30); // The next click is no double click.
    }

    void type(const std::string& text) {
        ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
        frames(2);
    }

    // Places in ImGui's default style. The dialog's one child window is its list.
    static const ImGuiWindow& dialog() { return *ImGui::FindWindowByName("Browser"); }
    static ImVec2 entry(int index) {
        const ImVec2 list = dialog().DC.ChildWindows.front()->Pos;
        return {list.x + 100, list.y + 14 + 17 * static_cast<float>(index)};
    }
    static ImVec2 upButton() { return {dialog().Pos.x + 15, dialog().Pos.y + 36}; }
    static ImVec2 cancelButton() { return {dialog().Rect().Max.x - 50, dialog().Rect().Max.y - 17}; }
    static ImVec2 acceptButton() { return {cancelButton().x - 92, cancelButton().y}; }

    /// Empty until a file is chosen.
    [[nodiscard]] std::filesystem::path chosen() const {
        return browser && outcome == Outcome::Chosen ? browser->chosen() : "";
    }

    Input input;
    std::optional<FileBrowser> browser;
    Outcome outcome = Outcome::Undecided;
};

TEST_F(Browsing, ListsFoldersFirstAndThenOnlyTheFilesThatSuitInAnyLetterCase) {
    show(false);
    click(entry(3), 2);
    EXPECT_EQ(chosen(), "");
    click(entry(2), 2);
    EXPECT_EQ(chosen(), folder / "B.GLB");

    show(false);
    click(entry(1));
    EXPECT_EQ(chosen(), "");
    click(acceptButton());
    EXPECT_EQ(chosen(), folder / "a.glb");
}

TEST_F(Browsing, GoesIntoAFolderAndUpAgain) {
    show(false);
    click(entry(0), 2);
    click(upButton());
    click(entry(0), 2);
    EXPECT_EQ(chosen(), "");
    click(entry(0), 2);
    EXPECT_EQ(chosen(), folder / "maps" / u8"é ##1.gltf");
}

TEST_F(Browsing, OpensATypedPathOnlyIfTheFileIsThere) {
    show(false);
    type("missing.glb");
    click(acceptButton());
    EXPECT_EQ(outcome, Outcome::Undecided);
    type("maps");
    click(acceptButton());
    EXPECT_EQ(outcome, Outcome::Undecided);
    type("é ##1.gltf");
    click(acceptButton());
    EXPECT_EQ(chosen(), folder / "maps" / u8"é ##1.gltf");

    show(false);
    type((folder / "a.txt").string());
    click(acceptButton());
    EXPECT_EQ(chosen(), folder / "a.txt");
}

TEST_F(Browsing, ANewFileGetsTheFirstEndingUnlessItHasOne) {
    show(true, "old.glb");
    type("version 1.2");
    click(acceptButton());
    EXPECT_EQ(chosen(), folder / "version 1.2.glb");

    show(true, "kept.GLTF");
    click(entry(0), 2);
    click(acceptButton());
    EXPECT_EQ(chosen(), folder / "maps" / "kept.GLTF");
}

TEST_F(Browsing, AsksBeforeReplacingEachFile) {
    show(true, "a");
    click(acceptButton());
    EXPECT_EQ(outcome, Outcome::Undecided);
    // The question about one file is no answer for another, whether that is typed or clicked.
    type("B.GLB");
    click(acceptButton());
    EXPECT_EQ(outcome, Outcome::Undecided);
    click(entry(1), 2);
    EXPECT_EQ(outcome, Outcome::Undecided);
    click(acceptButton());
    EXPECT_EQ(chosen(), folder / "a.glb");
}

TEST_F(Browsing, CancelChoosesNothing) {
    show(false, "a.glb");
    click(cancelButton());
    EXPECT_EQ(outcome, Outcome::Cancelled);
}

} // namespace
} // namespace twofold::ui
