#pragma once

#include <twofold/scene/scene.hpp>
#include <twofold/ui/panel.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace twofold::ui {

/// A button that collapses a scene, with its depth and its number of nodes before and after.
class CollapsePanel {
public:
    /// Returns whether the scene was collapsed in this frame. A failure is shown, and leaves the scene as it was.
    bool draw(Scene& scene, const Place& place = Corner::BottomLeft);

private:
    struct Shape {
        std::size_t depth = 0;
        std::size_t nodes = 0;
    };

    bool tryCollapse(Scene& scene);

    /// Measuring the depth costs the scene's size, so it is done once for each revision.
    std::optional<std::uint64_t> measuredRevision_;
    Shape now_;
    std::optional<Shape> before_;
    std::string failure_;
};

} // namespace twofold::ui
