#include "ui/materials/image_browser.hpp"

#include "base/text.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <utility>

namespace twofold::ui {
namespace {

constexpr std::array<std::string_view, 4> textureEndings{".png", ".jpg", ".jpeg", ".webp"};

} // namespace

bool isTextureFile(const std::filesystem::path& file) {
    return std::ranges::count(textureEndings, lowerCase(toUtf8(file.extension()))) > 0;
}

bool isHdrFile(const std::filesystem::path& file) {
    return lowerCase(toUtf8(file.extension())) == ".hdr";
}

void ImageBrowser::open(const char* title, bool listsHdr) {
    std::vector<std::string> endings(textureEndings.begin(), textureEndings.end());
    if (listsHdr) {
        endings.emplace_back(".hdr");
    }
    browser_.emplace(FileBrowser::Request{.title = title, .endings = std::move(endings), .folder = folder_});
    title_ = title;
    wasShown_ = false;
}

std::optional<std::filesystem::path> ImageBrowser::draw() {
    if (browser_ && std::exchange(wasShown_, true) && !ImGui::IsPopupOpen(title_)) {
        browser_.reset(); // Another dialog has taken its place.
    }
    if (!browser_) {
        return std::nullopt;
    }
    const FileBrowser::Outcome outcome = browser_->draw();
    std::optional<std::filesystem::path> chosen;
    if (outcome == FileBrowser::Outcome::Chosen) {
        chosen = browser_->chosen();
        folder_ = browser_->chosen().parent_path();
    }
    if (outcome != FileBrowser::Outcome::Undecided) {
        browser_.reset();
    }
    return chosen;
}

} // namespace twofold::ui
