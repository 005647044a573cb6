#pragma once

#include <filesystem>

namespace twofold {

/// The absolute path of a file that lies at `relative` from the running program's own folder, whatever the working
/// directory is, and even if the program was started through a symbolic link. The file need not exist. An absolute
/// path is returned as it is.
[[nodiscard]] std::filesystem::path assetPath(const std::filesystem::path& relative);

} // namespace twofold
