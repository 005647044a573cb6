// On a page, a file to read comes from the browser's picker, and a file to write needs only a name.

#include "ui/editor/file_browser.hpp"

#include "base/text.hpp"
#include "ui/web/page.hpp"
#include "ui/web/received_files.hpp"
#include "ui/widgets.hpp"

#include <fmt/ranges.h>

#include <utility>

// In page.js.
extern "C" {
/// With no `endings`, any file may be picked.
void twofoldPickFiles(const char* endings, bool multiple);
/// Writes the files to a numbered folder inside `root`, and returns the number. It is 0 until there is an answer.
int twofoldTakePickedFiles(const char* root);
}

namespace twofold::ui {
namespace {

void showPicker(const FileBrowser::Request& request) {
    const std::string endings = request.withSideFiles ? "" : fmt::to_string(fmt::join(request.endings, ","));
    twofoldPickFiles(endings.c_str(), request.withSideFiles || request.several);
}

} // namespace

FileBrowser::FileBrowser(Request request) : request_(std::move(request)) {
    if (!request_.writing) {
        showPicker(request_);
    }
}

FileBrowser::Outcome FileBrowser::draw() {
    const Dialog dialog(request_.title, 28);
    const Outcome outcome = !dialog ? Outcome::Undecided : request_.writing ? askForName(dialog) : awaitPicker(dialog);
    if (outcome != Outcome::Undecided) {
        dialog.close();
    }
    return outcome;
}

std::vector<std::filesystem::path> FileBrowser::allChosen() const {
    return picked_.empty() ? std::vector{chosen_} : picked_;
}

FileBrowser::Outcome FileBrowser::askForName(const Dialog& dialog) {
    ImGui::SetNextItemWidth(-1);
    if (focusName_ && !ImGui::IsAnyMouseDown()) {
        ImGui::SetKeyboardFocusHere();
        focusName_ = false;
    }
    textField("##name", "A name", request_.name, ImGuiInputTextFlags_AutoSelectAll);
    const std::optional<int> button = dialog.buttons({"Download", "Cancel"});
    if (button != 0 || request_.name.empty()) {
        return button == 1 ? Outcome::Cancelled : Outcome::Undecided;
    }
    const std::string& ending = request_.endings.front();
    chosen_ = page::downloadPath(lowerCase(request_.name).ends_with(ending) ? request_.name : request_.name + ending);
    return Outcome::Chosen;
}

FileBrowser::Outcome FileBrowser::awaitPicker(const Dialog& dialog) {
    ImGui::TextWrapped("%s", request_.withSideFiles
                                 ? "Choose a model together with its buffers and textures, if it has "
                                   "any. Nothing is uploaded."
                                 : "Choose a file. Nothing is uploaded.");
    wrappedText(problem_, warningColor);
    // A browser shows its picker only just after a click or a key, so the first try may have come too late.
    const std::optional<int> button = dialog.buttons({"Choose...", "Cancel"});
    if (button == 0) {
        showPicker(request_);
    }
    const int number = twofoldTakePickedFiles(page::pickedFolder);
    if (number == 0) {
        return button == 1 ? Outcome::Cancelled : Outcome::Undecided;
    }
    const std::filesystem::path folder = page::pickedFolder / std::filesystem::path(std::to_string(number));
    if (std::filesystem::is_empty(folder)) {
        return Outcome::Cancelled;
    }
    picked_ = ReceivedFiles::modelsIn({&folder, 1}, request_.endings);
    if (picked_.empty() || (picked_.size() > 1 && !request_.several)) {
        problem_ = picked_.empty() ? fmt::format("No file ends in {}.", fmt::join(request_.endings, ", "))
                                   : "Those are several models. To put them in one scene, use File > Import.";
        return Outcome::Undecided;
    }
    chosen_ = picked_.front();
    return Outcome::Chosen;
}

} // namespace twofold::ui
