#include "ui/editor/file_actions.hpp"

#include "base/print_warnings.hpp"
#include "base/text.hpp"
#include "ui/web/page.hpp"
#include "ui/widgets.hpp"

#include <twofold/io/image_file.hpp>

#include <fmt/ranges.h>

#include <utility>

namespace twofold::ui {
namespace {

bool liesInside(const std::filesystem::path& file, const std::filesystem::path& folder) {
    std::error_code ignored;
    const std::filesystem::path way = folder.empty() ? folder : std::filesystem::relative(file, folder, ignored);
    return !way.empty() && *way.begin() != "..";
}

} // namespace

Loading::Loading(std::filesystem::path path, const std::filesystem::path& resourceRoot, const FileLoader& loader)
    : file(std::move(path)),
      task([file = file, result = asset, resourceRoot, load = loader.load](const Progress& progress) {
          *result = load(file, {.resourceRoot = resourceRoot, .progress = progress});
      }) {}

FileActions::FileActions(App& app, SceneFile& file, Preferences& preferences, std::filesystem::path resourceRoot,
                         FileLoader loader)
    : app_(app), file_(file), preferences_(preferences), resourceRoot_(std::move(resourceRoot)),
      loader_(std::move(loader)) {}

void FileActions::startNew() {
    confirmDiscard([this] { clearRequested_ = true; });
}

void FileActions::browseAndOpen() {
    browse({.title = "Open", .endings = loader_.endings, .withSideFiles = true},
           [this](const auto& path) { open(path); });
}

void FileActions::open(const std::filesystem::path& path) {
    confirmDiscard([this, path] { await(load(path)); });
}

void FileActions::await(Loading loading) {
    const std::filesystem::path path = loading.file;
    startLoadingJob("Opening", std::move(loading), [this, path](gltf::Asset asset) {
        std::vector<std::string> warnings = asset.warnings;
        const std::filesystem::path before = file_.path();
        file_.open(std::move(asset), path);
        preferences_.remember(file_.path());
        finishOpening("Opened " + file_.name(), std::move(warnings));
        reloaded_ = !isPage && file_.path() == before;
        if (isPage && !warnings_.empty()) {
            showWarnings(); // It is easy to leave out a model's textures there.
        }
    });
}

void FileActions::reload() {
    await(load(file_.path()));
}

void FileActions::recover(const std::filesystem::path& copy, const SceneFile::Identity& identity,
                          std::function<void()> then) {
    startLoadingJob("Recovering", Loading(copy, {}), [this, identity, then = std::move(then)](gltf::Asset asset) {
        std::vector<std::string> warnings = asset.warnings;
        file_.recover(std::move(asset), identity);
        finishOpening("Recovered " + file_.name(), std::move(warnings));
        then();
    });
}

void FileActions::browseAndImport() {
    imported_ = {};
    browse({.title = "Import",
            .endings = loader_.endings,
            .folder = importFolder_,
            .several = true,
            .withSideFiles = true},
           [this](const std::filesystem::path& path) { waitingImports_.push_back(path); });
}

void FileActions::importFiles(std::span<const std::filesystem::path> paths) {
    imported_ = {};
    waitingImports_.insert(waitingImports_.end(), paths.begin(), paths.end());
}

std::optional<Selection> FileActions::takeImported() {
    return std::exchange(hasImported_, false) ? std::optional(imported_) : std::nullopt;
}

void FileActions::drop(std::vector<std::filesystem::path> paths) {
    if constexpr (isPage) {
        paths = ReceivedFiles::modelsIn(paths, loader_.endings);
        if (paths.empty()) {
            notice_ = {"Nothing to open", "There is no model in that folder."};
            return;
        }
    }
    // A model is often dropped together with its buffer and its textures.
    const auto isModel = [&](const std::filesystem::path& path) {
        return std::ranges::count(loader_.endings, lowerCase(toUtf8(path.extension()))) > 0;
    };
    if (std::ranges::any_of(paths, isModel)) {
        std::erase_if(paths, std::not_fn(isModel));
    }
    file_.history().commit();
    const bool isUnused = !file_.isModified() && (file_.path().empty() || app_.scene().size() == 0);
    if (isUnused && paths.size() == 1) {
        open(paths.front());
        return;
    }
    if (isUnused && file_.path().empty()) {
        startNew();
    }
    importFiles(paths);
}

void FileActions::save(std::function<void()> then) {
    if constexpr (isPage) {
        // One download must hold everything.
        write(page::downloadPath(nameWithEnding(".glb")), then);
    } else if (!file_.canSaveInPlace()) {
        saveAs(std::move(then));
    } else if (file_.hasChangedOnDisk()) {
        afterConflict_ = std::move(then);
    } else {
        write(file_.path(), then);
    }
}

void FileActions::saveAs(std::function<void()> then) {
    browse({.title = "Save as",
            .writing = true,
            .endings = {".glb", ".gltf"},
            .name = file_.canSaveInPlace() && !isPage ? file_.name() : nameWithEnding(".glb")},
           [this, then = std::move(then)](const auto& path) { write(path, then); });
}

void FileActions::saveScreenshot() {
    browse({.title = "Save a screenshot", .writing = true, .endings = {".png"}, .name = nameWithEnding(".png")},
           [this](const std::filesystem::path& path) {
               const float height = app_.windowSize().y * ImGui::GetIO().DisplayFramebufferScale.y;
               const glm::vec2 size = glm::round(glm::vec2(height * app_.camera().aspectRatio(), height));
               savePng(app_.renderer().renderToImage(app_.scene(), app_.camera(), glm::ivec2(size)), path);
               finishWriting(path);
           });
}

void FileActions::quit() {
    confirmDiscard([this] { app_.quit(); });
}

bool FileActions::update(const Frame& frame) {
    answerWindow(frame);
    if (std::exchange(clearRequested_, false)) {
        file_.clear();
        finishOpening("", {});
    }
    if (jobs_.current() == nullptr && !notice_ && !waitingImports_.empty()) {
        importNext();
    }
    const Job* job = jobs_.current();
    const char* failed = job != nullptr ? job->failure : "The file could not be saved";
    try {
        if (!jobs_.update()) {
            waitingImports_.clear();
            status_ = "Cancelled";
        }
        if (job != nullptr) {
            app_.requestFrame();
        } else if (notice_) {
            if (messageBox(notice_->title, 34, notice_->text, {"OK"})) {
                notice_.reset();
            }
        } else if (browser_) {
            drawBrowser(*browser_);
        } else if (afterConflict_) {
            drawConflict();
        } else if (afterDiscard_) {
            drawUnsavedChanges();
        }
    } catch (const std::exception& error) {
        showFailure(failed, error);
    }
    return std::exchange(replaced_, false);
}

bool FileActions::isIdle() const {
    return jobs_.current() == nullptr && waitingImports_.empty() && !notice_ && !browser_ && !afterConflict_ &&
           !afterDiscard_;
}

void FileActions::answerWindow(const Frame& frame) {
    if (frame.closeRequested) {
        app_.keepOpen();
        closeRequested_ = true;
        waitingImports_.clear();
    }
    if (const Job* job = jobs_.current()) {
        if (closeRequested_ && !job->writes) {
            jobs_.cancel();
        }
        return;
    }
    if (closeRequested_ || !frame.droppedFiles.empty()) {
        browser_.reset();
        afterConflict_.reset();
        afterDiscard_ = nullptr;
        std::exchange(closeRequested_, false) ? quit() : drop({frame.droppedFiles.begin(), frame.droppedFiles.end()});
    }
}

void FileActions::showFailure(const char* title, const std::exception& error) {
    const bool isMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    notice_ = {title, isMemory ? "There is not enough memory." : error.what()};
    if (isPage) {
        printWarnings({&notice_->text, 1}); // Text on a canvas cannot be copied, or heard.
    }
}

void FileActions::showWarnings() {
    constexpr std::size_t mostShown = 12;
    const std::span shown = std::span(warnings_).first(std::min(warnings_.size(), mostShown));
    const std::string text = fmt::to_string(fmt::join(shown, "\n\n"));
    const char* rest = isPage ? "\n\nThe rest are in the browser's console." : "\n\nThe rest are on standard error.";
    notice_ = {"Warnings", warnings_.size() > mostShown ? text + rest : text};
}

void FileActions::confirmDiscard(std::function<void()> action) {
    file_.history().commit();
    if (file_.isModified()) {
        afterDiscard_ = std::move(action);
    } else {
        action();
    }
}

void FileActions::browse(FileBrowser::Request request, PathAction then) {
    const bool useRecent = file_.path().empty() && !preferences_.recentFiles.empty();
    if (request.folder.empty()) {
        request.folder = (useRecent ? preferences_.recentFiles.front() : file_.path()).parent_path();
    }
    browser_.emplace(std::move(request));
    afterBrowsing_ = std::move(then);
}

Loading FileActions::load(const std::filesystem::path& path) const {
    if constexpr (isPage) {
        if (const std::filesystem::path folder = ReceivedFiles::folderOf(path); !folder.empty()) {
            return {path, folder, loader_};
        }
    }
    return {path, liesInside(path, resourceRoot_) ? resourceRoot_ : std::filesystem::path(), loader_};
}

void FileActions::startLoadingJob(const char* title, Loading loading, std::function<void(gltf::Asset)> place) {
    auto finish = [&, asset = loading.asset, place = std::move(place)] {
        if constexpr (isPage) {
            received_.keepFor(*asset);
        }
        place(std::move(*asset));
    };
    jobs_.start({.title = title,
                 .failure = "The file could not be opened",
                 .subject = toUtf8(loading.file.filename()),
                 .task = std::move(loading.task),
                 .finish = std::move(finish)});
}

void FileActions::importNext() {
    const std::filesystem::path path = waitingImports_.front();
    waitingImports_.pop_front();
    importFolder_ = path.parent_path();
    startLoadingJob("Importing", load(path), [this, path](gltf::Asset asset) {
        const std::vector<std::string> warnings = asset.warnings;
        replaced_ = app_.scene().size() == 0; // so that the view is fitted to it
        reloaded_ = false;
        warnings_.resize(imported_.nodes().empty() ? 0 : warnings_.size());
        imported_.add(file_.importModel(std::move(asset), path).root);
        hasImported_ = true;
        warnings_.insert(warnings_.end(), warnings.begin(), warnings.end());
        printWarnings(warnings);
    });
}

void FileActions::finishOpening(const std::string& status, std::vector<std::string> warnings) {
    replaced_ = true;
    reloaded_ = false;
    status_ = status;
    warnings_ = std::move(warnings);
    printWarnings(warnings_);
}

void FileActions::write(const std::filesystem::path& path, const std::function<void()>& then) {
    file_.history().commit();
    const auto result = std::make_shared<gltf::SaveResult>();
    auto work = [result, writer = file_.prepareSave(path)](const Progress& progress) {
        *result = writer({.progress = progress});
    };
    auto finish = [this, result, path, then, revision = file_.history().revision()] {
        finishWriting(std::filesystem::absolute(path).lexically_normal());
        file_.finishSave(path, revision);
        warnings_ = std::move(result->warnings);
        preferences_.remember(file_.path());
        printWarnings(warnings_);
        if (then) {
            confirmDiscard(then);
        } else if (!warnings_.empty()) {
            showWarnings();
        }
    };
    jobs_.start({.title = "Saving",
                 .failure = "The file could not be saved",
                 .subject = toUtf8(path.filename()),
                 .task = Task(std::move(work)),
                 .finish = std::move(finish),
                 .writes = true});
}

void FileActions::finishWriting(const std::filesystem::path& path) {
    if constexpr (isPage) {
        page::download(path);
    }
    status_ = isPage ? "Downloaded " + toUtf8(path.filename()) : "Saved " + toUtf8(path);
}

std::string FileActions::nameWithEnding(const char* ending) const {
    return toUtf8(pathFromUtf8(file_.name()).replace_extension(ending));
}

void FileActions::drawBrowser(FileBrowser& browser) {
    const FileBrowser::Outcome outcome = browser.draw();
    if (outcome == FileBrowser::Outcome::Undecided) {
        return;
    }
    const std::vector<std::filesystem::path> chosen = browser.allChosen();
    browser_.reset();
    if (const PathAction then = std::exchange(afterBrowsing_, nullptr); outcome == FileBrowser::Outcome::Chosen) {
        std::ranges::for_each(chosen, then);
    }
}

void FileActions::drawUnsavedChanges() {
    const std::optional<int> answer = messageBox("Unsaved changes", 26, "Save the changes to " + file_.name() + "?",
                                                 {"Save", "Don't save", "Cancel"});
    if (!answer) {
        return;
    }
    if (std::function<void()> action = std::exchange(afterDiscard_, nullptr); answer == 0) {
        save(std::move(action));
    } else if (answer == 1) {
        action();
    }
}

void FileActions::drawConflict() {
    const std::string text = "Another program has changed " + file_.name() +
                             " since it was opened or saved here. Replacing it loses those changes.";
    const std::optional<int> answer = messageBox("Changed on disk", 26, text, {"Save as", "Replace", "Cancel"});
    if (!answer) {
        return;
    }
    if (std::function<void()> then = std::exchange(afterConflict_, std::nullopt).value_or(nullptr); answer == 0) {
        saveAs(std::move(then));
    } else if (answer == 1) {
        write(file_.path(), then);
    }
}

} // namespace twofold::ui
