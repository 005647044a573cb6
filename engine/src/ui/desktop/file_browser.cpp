#include "ui/editor/file_browser.hpp"

#include "base/text.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace twofold::ui {
namespace {

namespace fs = std::filesystem;

std::string sizeInWords(std::uintmax_t bytes) {
    const auto size = static_cast<double>(bytes);
    return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

fs::path typedPath(const std::string& text) {
    const char* home = std::getenv("HOME");
    return pathFromUtf8(home != nullptr && (text == "~" || text.starts_with("~/")) ? home + text.substr(1) : text);
}

} // namespace

FileBrowser::FileBrowser(Request request) : request_(std::move(request)) {
    std::error_code ignored;
    enter(fs::is_directory(request_.folder, ignored) ? request_.folder : fs::current_path(ignored));
}

FileBrowser::Outcome FileBrowser::draw() {
    const Dialog dialog(request_.title, 38);
    if (!dialog) {
        return Outcome::Undecided;
    }
    if (quietButton("Up")) {
        enter(request_.folder.parent_path());
    }
    ImGui::SameLine();
    ImGui::TextWrapped("%s", toUtf8(request_.folder).c_str());
    const bool doubleClicked = drawEntries();

    ImGui::SetNextItemWidth(-1);
    if (focusName_ && !ImGui::IsAnyMouseDown()) {
        ImGui::SetKeyboardFocusHere();
        focusName_ = false;
    }
    if (textField("##name", "A name or a path", request_.name, ImGuiInputTextFlags_AutoSelectAll)) {
        for (Entry& entry : entries_) {
            entry.picked = false;
        }
        problem_.clear();
        askingToReplace_ = false;
    }
    if (request_.several) {
        ImGui::TextDisabled("Ctrl+click or Shift+click picks several files.");
    }
    wrappedText(problem_, warningColor);

    const std::optional<int> button = dialog.buttons({askingToReplace_   ? "Replace"
                                                      : request_.writing ? "Save"
                                                      : request_.several ? "Import"
                                                                         : "Open",
                                                      "Cancel"});
    const bool chosen = (button == 0 || doubleClicked) && accept();
    if (!chosen && button != 1) {
        return Outcome::Undecided;
    }
    dialog.close();
    return chosen ? Outcome::Chosen : Outcome::Cancelled;
}

std::vector<fs::path> FileBrowser::allChosen() const {
    std::vector<fs::path> paths;
    for (const Entry& entry : entries_) {
        if (entry.picked) {
            paths.push_back(request_.folder / pathFromUtf8(entry.name));
        }
    }
    return paths.empty() ? std::vector{chosen_} : paths;
}

void FileBrowser::pick(std::size_t index) {
    const ImGuiIO& keys = ImGui::GetIO();
    lastClicked_ = keys.KeyShift ? lastClicked_ : index;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        Entry& entry = entries_[i];
        const bool isWithin = i >= std::min(index, lastClicked_) && i <= std::max(index, lastClicked_);
        entry.picked = entry.isFile && (keys.KeyCtrl ? entry.picked != isWithin : isWithin);
    }
}

void FileBrowser::enter(const fs::path& folder) {
    const fs::path normal = folder.lexically_normal();
    request_.folder = normal.has_filename() ? normal : normal.parent_path();
    entries_.clear();
    lastClicked_ = 0;
    askingToReplace_ = false;
    std::error_code failure;
    for (fs::directory_iterator next(request_.folder, failure); !failure && next != fs::directory_iterator();
         next.increment(failure)) {
        std::error_code ignored;
        const std::string name = toUtf8(next->path().filename());
        const bool isFile = next->is_regular_file(ignored);
        if (!name.starts_with('.') && (isFile ? hasEnding(next->path()) : next->is_directory(ignored))) {
            entries_.push_back({isFile, lowerCase(name), name, isFile ? next->file_size(ignored) : 0});
        }
    }
    std::ranges::sort(entries_);
    problem_ = failure ? "This folder cannot be read: " + failure.message() : "";
}

bool FileBrowser::drawEntries() {
    const float line = ImGui::GetTextLineHeightWithSpacing();
    std::optional<Entry> clicked;
    if (ImGui::BeginChild("Entries", {0, std::min(15 * line, ImGui::GetIO().DisplaySize.y / 2)}, true)) {
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(entries_.size()), line);
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                const Entry& entry = entries_[static_cast<std::size_t>(index)];
                const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
                listItem(index, entry.isFile ? entry.name : entry.name + "/",
                         entry.picked || (!request_.several && entry.name == request_.name));
                clicked = ImGui::IsItemClicked() ? entry : clicked;
                if (request_.several && ImGui::IsItemClicked()) {
                    pick(static_cast<std::size_t>(index));
                }
                const std::string size = entry.isFile ? sizeInWords(entry.bytes) : "Folder";
                ImGui::SameLine(right - ImGui::CalcTextSize(size.c_str()).x);
                ImGui::TextDisabled("%s", size.c_str());
            }
        }
    }
    ImGui::EndChild();

    const bool twice = clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (twice && !clicked->isFile) {
        request_.name = request_.name == clicked->name ? "" : request_.name;
        enter(request_.folder / pathFromUtf8(clicked->name));
    } else if (clicked && (clicked->isFile || !request_.writing)) {
        request_.name = clicked->name;
        problem_.clear();
        askingToReplace_ = false;
    }
    return twice && clicked->isFile;
}

bool FileBrowser::accept() {
    std::error_code ignored;
    fs::path path = request_.folder / typedPath(request_.name);
    focusName_ = true;
    if (fs::is_directory(path, ignored)) {
        request_.name.clear();
        enter(path);
        return false;
    }
    if (request_.writing && !hasEnding(path)) {
        path += request_.endings.front();
    }
    const bool exists = fs::exists(path, ignored);
    if (!request_.writing && !exists) {
        problem_ = "There is no such file.";
        return false;
    }
    if (request_.writing && exists && !std::exchange(askingToReplace_, true)) {
        problem_ = toUtf8(path.filename()) + " is already there. Replace it?";
        return false;
    }
    chosen_ = path;
    return true;
}

bool FileBrowser::hasEnding(const fs::path& file) const {
    return std::ranges::find(request_.endings, lowerCase(toUtf8(file.extension()))) != request_.endings.end();
}

} // namespace twofold::ui
