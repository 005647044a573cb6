#pragma once

#include <twofold/app/frame.hpp>

#include <string>

namespace twofold::ui {

/// One line with the number of warnings, `status` and how to move. Returns whether the warnings were clicked.
bool statusBar(const Area& area, const std::string& status, std::size_t warnings);

} // namespace twofold::ui
