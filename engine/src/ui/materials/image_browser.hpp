#pragma once

#include "ui/editor/file_browser.hpp"

#include <optional>

namespace twofold::ui {

/// Whether the name ends as that of a PNG, JPEG or WebP does.
[[nodiscard]] bool isTextureFile(const std::filesystem::path& file);
[[nodiscard]] bool isHdrFile(const std::filesystem::path& file);

/// A file browser for images, which starts where the last one was chosen.
class ImageBrowser {
public:
    void open(const char* title, bool listsHdr);
    /// Call it in each frame, outside any window. Returns the file in the frame in which it is chosen.
    [[nodiscard]] std::optional<std::filesystem::path> draw();

private:
    std::optional<FileBrowser> browser_;
    const char* title_ = "";
    bool wasShown_ = false;
    std::filesystem::path folder_;
};

} // namespace twofold::ui
