#pragma once

#include <filesystem>
#include <string>

namespace twofold::ui {

/// Whether the editor is a web page. What web/ declares is defined only then, so call it under `if constexpr`.
#ifdef TWOFOLD_WEB
inline constexpr bool isPage = true;
#else
inline constexpr bool isPage = false;
#endif

namespace page {

/// Each drop, and each answer of the file picker, is a numbered folder inside one of these.
inline constexpr const char* droppedFolder = "/tmp/dropped";
inline constexpr const char* pickedFolder = "/tmp/picked";

/// Where to write a file that is to be downloaded as `name`.
[[nodiscard]] std::filesystem::path downloadPath(std::string name);
/// Hands the file to the browser, and removes it.
void download(const std::filesystem::path& file);

/// Copies the files of `folder` to the browser's storage, from which the next visit gets them back. A folder that no
/// longer exists is removed from there.
void storeFolder(const std::filesystem::path& folder);
/// Whether the browser refused the last folder. The answer comes a moment after `storeFolder`.
[[nodiscard]] bool hasStorageFailed();

/// Whether the browser asks before it closes or reloads the page.
void askBeforeLeaving(bool asks);

} // namespace page
} // namespace twofold::ui
