#include "ui/editor/file_actions.hpp"

#include "base/print_warnings.hpp"
#include "base/text.hpp"
#include "ui/widgets.hpp"

#include <twofold/io/image_file.hpp>

#include <fmt/ranges.h>

#include <cmath>
#include <utility>

namespace twofold::ui {
namespace {

bool liesInside(const std::filesystem::path& file, const std::filesystem::path& folder) {
    std::error_code ignored;
    const std::filesystem::path way = folder.empty() ? folder : std::filesystem::relative(file, folder, ignored);
    return !way.empty() && *way.begin() != "..";
}

/// For work that does not tell how much of it is left.
void indeterminateProgressBar(float seconds) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() / 2);
    const float left = start.x + 0.75F * size.x * (0.5F - 0.5F * std::cos(3 * seconds));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(start, {start.x + size.x, start.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg), size.y);
    list.AddRectFilled({left, start.y}, {left + size.x / 4, start.y + size.y}, ImGui::GetColorU32(ImGuiCol_CheckMark),
                       size.y);
    ImGui::Dummy(size);
}

} // namespace

Loading::Loading(std::filesystem::path path, const std::filesystem::path& resourceRoot, const FileLoader& loader)
    : file(std::move(path)), asset(std::async(std::launch::async, [file = file, resourceRoot, load = loader.load] {
          return load(file, {.resourceRoot = resourceRoot});
      })) {}

bool Loading::isDone(std::chrono::milliseconds timeout) const {
    return asset.wait_for(timeout) == std::future_status::ready;
}

FileActions::FileActions(App& app, SceneFile& file, Preferences& preferences, std::filesystem::path resourceRoot,
                         FileLoader loader)
    : app_(app), file_(file), preferences_(preferences), resourceRoot_(std::move(resourceRoot)),
      loader_(std::move(loader)) {}

void FileActions::startNew() {
    confirmDiscard([this] {
        file_.clear();
        replaced_ = true;
        status_.clear();
        warnings_.clear();
    });
}

void FileActions::browseAndOpen() {
    browse({.title = "Open", .endings = loader_.endings}, [this](const auto& path) { open(path); });
}

void FileActions::open(const std::filesystem::path& path) {
    confirmDiscard([this, path] { load(path); });
}

void FileActions::browseAndImport() {
    imported_ = {};
    browse({.title = "Import", .endings = loader_.endings, .several = true},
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
    if (!file_.canSaveInPlace()) {
        saveAs(std::move(then));
    } else if (file_.hasChangedOnDisk()) {
        afterConflict_ = std::move(then);
    } else {
        write(file_.path(), then);
    }
}

void FileActions::saveAs(std::function<void()> then) {
    browse(
        {.title = "Save as",
         .writing = true,
         .endings = {".glb", ".gltf"},
         .name = file_.canSaveInPlace() ? file_.name() : toUtf8(pathFromUtf8(file_.name()).replace_extension(".glb"))},
        [this, then = std::move(then)](const auto& path) { write(path, then); });
}

void FileActions::saveScreenshot() {
    const std::string name = toUtf8(pathFromUtf8(file_.name()).replace_extension(".png"));
    browse({.title = "Save a screenshot", .writing = true, .endings = {".png"}, .name = name},
           [this](const std::filesystem::path& path) {
               const float height = app_.windowSize().y * ImGui::GetIO().DisplayFramebufferScale.y;
               const glm::vec2 size = glm::round(glm::vec2(height * app_.camera().aspectRatio(), height));
               savePng(app_.renderer().renderToImage(app_.scene(), app_.camera(), glm::ivec2(size)), path);
               status_ = "Saved " + toUtf8(path);
           });
}

void FileActions::quit() {
    confirmDiscard([this] { app_.quit(); });
}

bool FileActions::update(const Frame& frame) {
    if (frame.closeRequested && !loading_) {
        app_.keepOpen();
        browser_.reset();
        afterConflict_.reset();
        quit();
    }
    if (!frame.droppedFiles.empty() && !loading_) {
        browser_.reset();
        afterConflict_.reset();
        drop({frame.droppedFiles.begin(), frame.droppedFiles.end()});
    }
    if (!loading_ && !notice_ && !waitingImports_.empty()) {
        load(waitingImports_.front());
        waitingImports_.pop_front();
        loading_->isImport = true;
    }
    const char* failed = loading_ ? "The file could not be opened" : "The file could not be saved";
    try {
        if (notice_) {
            if (messageBox(notice_->title, 34, notice_->text, {"OK"})) {
                notice_.reset();
            }
        } else if (loading_) {
            drawLoading(*loading_, frame.delta);
        } else if (browser_) {
            drawBrowser(*browser_);
        } else if (afterConflict_) {
            drawConflict();
        } else if (afterDiscard_) {
            drawUnsavedChanges();
        }
    } catch (const std::exception& error) {
        showFailure(failed, error.what());
    }
    return std::exchange(replaced_, false);
}

void FileActions::showWarnings() {
    constexpr std::size_t mostShown = 12;
    const std::span shown = std::span(warnings_).first(std::min(warnings_.size(), mostShown));
    const std::string text = fmt::to_string(fmt::join(shown, "\n\n"));
    notice_ = {"Warnings", warnings_.size() > mostShown ? text + "\n\nThe rest are on standard error." : text};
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
    request.folder = (useRecent ? preferences_.recentFiles.front() : file_.path()).parent_path();
    browser_.emplace(std::move(request));
    afterBrowsing_ = std::move(then);
}

void FileActions::load(const std::filesystem::path& path) {
    loading_.emplace(path, liesInside(path, resourceRoot_) ? resourceRoot_ : std::filesystem::path(), loader_);
}

void FileActions::write(const std::filesystem::path& path, const std::function<void()>& then) {
    warnings_ = file_.save(path).warnings;
    preferences_.remember(file_.path());
    status_ = "Saved " + toUtf8(file_.path());
    printWarnings(warnings_);
    if (then) {
        then();
    } else if (!warnings_.empty()) {
        showWarnings();
    }
}

void FileActions::finishLoading(const Loading& loading) {
    const gltf::Asset& asset = loading.asset.get();
    if (loading.isImport) {
        replaced_ = app_.scene().size() == 0; // so that the view is fitted to it
        warnings_.resize(imported_.nodes().empty() ? 0 : warnings_.size());
        imported_.add(file_.importModel(asset, loading.file).root);
        hasImported_ = true;
        warnings_.insert(warnings_.end(), asset.warnings.begin(), asset.warnings.end());
        printWarnings(asset.warnings);
        return;
    }
    file_.open(asset, loading.file);
    replaced_ = true;
    preferences_.remember(file_.path());
    status_ = "Opened " + file_.name();
    warnings_ = asset.warnings;
    printWarnings(warnings_);
}

void FileActions::drawLoading(Loading& loading, float delta) {
    const bool done = loading.isDone();
    // A file that is ready at once shows no dialog.
    if (!done || loading.seconds > 0) {
        loading.seconds += std::max(delta, 1e-6F);
        if (const Dialog dialog{"Opening", 26}) {
            ImGui::TextWrapped("%s", toUtf8(loading.file.filename()).c_str());
            indeterminateProgressBar(loading.seconds);
            ImGui::TextDisabled("%.0f s", loading.seconds);
            if (done) {
                dialog.close();
            }
        }
    }
    if (done) {
        const Loading finished = std::move(loading);
        loading_.reset();
        finishLoading(finished);
    }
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
