#pragma once

#include "ui/background/job_runner.hpp"
#include "ui/editor/file_browser.hpp"
#include "ui/editor/preferences.hpp"
#include "ui/web/received_files.hpp"

#include <twofold/app/app.hpp>
#include <twofold/ui/editor.hpp>
#include <twofold/ui/scene_file.hpp>
#include <twofold/ui/selection.hpp>

#include <deque>
#include <functional>

namespace twofold::ui {

/// A file that is being read on another thread.
struct Loading {
    Loading(std::filesystem::path path, const std::filesystem::path& resourceRoot, const FileLoader& loader = {});

    std::filesystem::path file;
    /// Filled when the task ends.
    std::shared_ptr<gltf::Asset> asset = std::make_shared<gltf::Asset>();
    Task task;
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
    void await(Loading loading);
    /// Opens the current file again, without asking about unsaved changes.
    void reload();
    /// Opens `copy` as unsaved changes to another file. `then` follows only if that works.
    void recover(const std::filesystem::path& copy, const SceneFile::Identity& identity, std::function<void()> then);
    /// `then` follows only if the file gets written.
    void save(std::function<void()> then = {});
    void saveAs(std::function<void()> then = {});
    void saveScreenshot();
    void quit();

    /// Call it before anything else in a frame reads input.
    /// Answers dropped files and the window's close button, and draws the dialog that is due.
    /// Returns whether another scene has taken the place of the last.
    bool update(const Frame& frame);
    /// Whether the last scene to take another's place was the same file again, so that the camera should stay.
    [[nodiscard]] bool wasReloaded() const { return reloaded_; }
    /// Whether it has no job and no dialog.
    [[nodiscard]] bool isIdle() const;
    [[nodiscard]] JobRunner& jobs() { return jobs_; }
    [[nodiscard]] ReceivedFiles& received() { return received_; }
    [[nodiscard]] const FileLoader& loader() const { return loader_; }
    void showFailure(const char* title, const std::exception& error);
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
    [[nodiscard]] Loading load(const std::filesystem::path& path) const;
    void startLoadingJob(const char* title, Loading loading, std::function<void(gltf::Asset)> place);
    void importNext();
    void finishOpening(const std::string& status, std::vector<std::string> warnings);
    void answerWindow(const Frame& frame);
    void write(const std::filesystem::path& path, const std::function<void()>& then);
    /// A page downloads the file that has been written.
    void finishWriting(const std::filesystem::path& path);
    [[nodiscard]] std::string nameWithEnding(const char* ending) const;
    void drawBrowser(FileBrowser& browser);
    void drawUnsavedChanges();
    void drawConflict();

    App& app_;
    SceneFile& file_;
    Preferences& preferences_;
    std::filesystem::path resourceRoot_;
    FileLoader loader_;
    ReceivedFiles received_;

    std::optional<Notice> notice_;
    JobRunner jobs_;
    std::optional<FileBrowser> browser_;
    PathAction afterBrowsing_;
    /// What waits for the answer about unsaved changes.
    std::function<void()> afterDiscard_;
    /// There while a save waits for the answer about a file that changed on disk. It holds what follows that save.
    std::optional<std::function<void()>> afterConflict_;

    std::deque<std::filesystem::path> waitingImports_;
    std::filesystem::path importFolder_;
    Selection imported_;
    bool hasImported_ = false;

    /// The scene is replaced only in `update`, so that no frame draws the new one with the old selection.
    bool clearRequested_ = false;
    bool closeRequested_ = false;
    bool replaced_ = false;
    bool reloaded_ = false;
    std::string status_;
    std::vector<std::string> warnings_;
};

} // namespace twofold::ui
