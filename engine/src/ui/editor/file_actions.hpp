#pragma once

#include "ui/editor/file_browser.hpp"
#include "ui/editor/preferences.hpp"

#include <twofold/app/app.hpp>
#include <twofold/ui/editor.hpp>
#include <twofold/ui/scene_file.hpp>
#include <twofold/ui/selection.hpp>

#include <deque>
#include <functional>
#include <future>

namespace twofold::ui {

/// A file that is being read on another thread.
struct Loading {
    Loading(std::filesystem::path path, const std::filesystem::path& resourceRoot, const FileLoader& loader = {});

    /// Waits for up to `timeout`.
    [[nodiscard]] bool isDone(std::chrono::milliseconds timeout = {}) const;

    std::filesystem::path file;
    std::shared_future<gltf::Asset> asset;
    float seconds = 0;
    /// Whether it joins the open scene.
    bool isImport = false;
};

/// What the File menu does, with its dialogs. Nothing that would lose unsaved changes, or another program's, happens
/// without a question.
class FileActions {
public:
    /// Files that lie inside `resourceRoot` may use all of it.
    FileActions(App& app, SceneFile& file, Preferences& preferences, std::filesystem::path resourceRoot,
                FileLoader loader = {});

    void startNew();
    void browseAndOpen();
    void open(const std::filesystem::path& path);
    void browseAndImport();
    /// Adds the files to the open scene, one after another.
    void importFiles(std::span<const std::filesystem::path> paths);
    /// The roots of the files that were imported together so far, once after each of them.
    [[nodiscard]] std::optional<Selection> takeImported();
    /// Shows `loading` until it is done, and then opens it.
    void await(Loading loading) { loading_ = std::move(loading); }
    /// `then` follows only if the file gets written.
    void save(std::function<void()> then = {});
    void saveAs(std::function<void()> then = {});
    void saveScreenshot();
    void quit();

    /// Answers dropped files and the window's close button, and draws the dialog that is due.
    /// Returns whether another scene has taken the place of the last.
    bool update(const Frame& frame);
    void showFailure(const char* title, std::string text) { notice_ = {title, std::move(text)}; }
    void showWarnings();

    /// The last thing that was done.
    [[nodiscard]] const std::string& status() const { return status_; }
    /// From the last opening or saving.
    [[nodiscard]] std::size_t warningCount() const { return warnings_.size(); }

private:
    struct Notice {
        const char* title;
        std::string text;
    };
    using PathAction = std::function<void(const std::filesystem::path&)>;

    void confirmDiscard(std::function<void()> action);
    void browse(FileBrowser::Request request, PathAction then);
    /// Opens a file that is dropped on an empty or an untouched, untitled scene. Otherwise it imports.
    void drop(std::vector<std::filesystem::path> paths);
    void load(const std::filesystem::path& path);
    void write(const std::filesystem::path& path, const std::function<void()>& then);
    void finishLoading(const Loading& loading);
    void drawLoading(Loading& loading, float delta);
    void drawBrowser(FileBrowser& browser);
    void drawUnsavedChanges();
    void drawConflict();

    App& app_;
    SceneFile& file_;
    Preferences& preferences_;
    std::filesystem::path resourceRoot_;
    FileLoader loader_;

    std::optional<Notice> notice_;
    std::optional<Loading> loading_;
    std::optional<FileBrowser> browser_;
    PathAction afterBrowsing_;
    /// What waits for the answer about unsaved changes.
    std::function<void()> afterDiscard_;
    /// There while a save waits for the answer about a file that changed on disk. It holds what follows that save.
    std::optional<std::function<void()>> afterConflict_;

    std::deque<std::filesystem::path> waitingImports_;
    Selection imported_;
    bool hasImported_ = false;

    bool replaced_ = false;
    std::string status_;
    std::vector<std::string> warnings_;
};

} // namespace twofold::ui
