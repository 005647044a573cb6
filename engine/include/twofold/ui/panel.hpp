#pragma once

#include <twofold/app/frame.hpp>
#include <twofold/app/imgui.hpp>

#include <cstdint>
#include <variant>

namespace twofold::ui {

/// A corner of the window.
enum class Corner : std::uint8_t { TopLeft, TopRight, BottomLeft, BottomRight };

/// Where a panel goes. At a corner, it floats and fits its contents until it is dragged away. In an area, it is fixed
/// and fills the area.
using PanelPlace = std::variant<Corner, Area>;

/// An ImGui window that ends with its scope:
///
///     if (ui::Panel panel{"Speed"}) { ImGui::SliderFloat("Turn", &speed, 0, 5); }
class Panel {
public:
    /// A floating panel is as high as its contents, unless it is given a `height` in lines of text.
    explicit Panel(const char* title, const PanelPlace& place = Corner::TopLeft, float height = 0);
    ~Panel();
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;

    /// False while the panel is folded or out of sight. Its contents can then be skipped.
    explicit operator bool() const { return open_; }

private:
    bool open_ = false;
};

} // namespace twofold::ui
