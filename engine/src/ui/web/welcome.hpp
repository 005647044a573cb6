#pragma once

#include <twofold/app/frame.hpp>

#include <span>
#include <string>

namespace twofold::ui {

/// Tells a visitor how to begin, at the bottom of `view`. Returns whether its Open button was pressed.
bool drawWelcome(const Area& view, std::span<const std::string> endings);

} // namespace twofold::ui
