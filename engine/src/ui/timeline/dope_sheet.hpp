#pragma once

#include "ui/timeline/clip_editor.hpp"
#include "ui/timeline/key_rows.hpp"
#include "ui/timeline/time_ruler.hpp"

namespace twofold::ui {

/// A ruler to scrub on, above rows of keys to select, drag and delete.
class DopeSheet {
public:
    /// Call this before the others, and after any edit. It lists the rows again if they have changed.
    void follow(const Scene& scene, const ClipEditor& editor, bool isEditable);
    /// Draws from the cursor to the bottom of the window.
    void draw(ClipEditor& editor);
    /// Reads J and L, which step, Shift+K and Delete.
    void readKeys(ClipEditor& editor);
    /// Shows all of the clip, and if it can be edited, some time after it.
    void fit(const ClipEditor& editor);
    /// Makes the edit that `draw` or `readKeys` was asked for, if any. It comes last, as it outdates the rows.
    void applyEdit(ClipEditor& editor);

    [[nodiscard]] bool hasSelectedKeys() const { return selected_.has_value(); }

private:
    /// A key, or a place between keys.
    struct Cell {
        std::size_t row = 0;
        float time = 0;
    };
    /// The keys between two corners.
    struct Box {
        Cell anchor;
        Cell reach;

        [[nodiscard]] keyframes::TimeRange times() const;
        [[nodiscard]] std::size_t top() const { return std::min(anchor.row, reach.row); }
        [[nodiscard]] std::size_t bottom() const { return std::max(anchor.row, reach.row); }
    };
    enum class Drag : std::uint8_t { None, Box, Keys };

    void drawSteps(ClipEditor& editor, float width);
    void drawRuler(ClipEditor& editor);
    void drawLabel(const ClipEditor& editor, std::size_t row, const ImVec2& corner, float width);
    void drawKeys(std::size_t row, float middle, double frameRate);
    void readMouse(ClipEditor& editor, float top);
    void press(const Cell& cell, bool isOnKey);
    void drawKeyMenu(const ClipEditor& editor);
    void stepToKey(ClipEditor& editor, bool forwards) const;
    void requestEdit(const char* stepName, std::function<void(Clip&)> work);
    void requestDeletion(const keyframes::KeySelection& keys);

    /// Whether the row, or a heading that it comes under, is in the box.
    [[nodiscard]] bool isSelected(std::size_t row) const;
    [[nodiscard]] keyframes::KeySelection selectedKeys() const;
    /// The time of the first selected key, if there is one.
    [[nodiscard]] std::optional<float> firstSelected() const;

    KeyRows rows_;
    std::shared_ptr<const Clip> clip_;
    std::vector<Node> nodes_;
    std::uint64_t revision_ = 0;
    bool isEditable_ = false;

    TimeRuler ruler_;
    float revealed_ = 0;
    std::optional<Box> selected_;
    Drag drag_ = Drag::None;
    int draggedFrames_ = 0;
    std::function<void(ClipEditor&)> edit_;
};

} // namespace twofold::ui
