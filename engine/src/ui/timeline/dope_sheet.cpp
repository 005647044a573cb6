#include "ui/timeline/dope_sheet.hpp"

#include "ui/menu.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace twofold::ui {
namespace {

constexpr ImU32 keyColor = IM_COL32(215, 222, 235, 255);
constexpr ImU32 selectedKeyColor = IM_COL32(255, 226, 90, 255);
constexpr ImGuiButtonFlags anyMouseButton =
    ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle;

float keyRowHeight() {
    return std::round(1.25F * ImGui::GetFontSize());
}

float keyRadius() {
    return std::round(0.33F * ImGui::GetFontSize());
}

void drawDiamond(const ImVec2& centre, ImU32 color, bool filled = true) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (filled) {
        list.AddNgonFilled(centre, keyRadius() + 1, IM_COL32(10, 11, 14, 255), 4);
        list.AddNgonFilled(centre, keyRadius(), color, 4);
    } else {
        list.AddNgon(centre, keyRadius(), color, 4);
    }
}

/// Of keys that overlap it draws only some, so its cost follows the ruler's width and not the number of keys.
void drawDiamonds(std::span<const float> times, const TimeRuler& ruler, double offset, float y, ImU32 color) {
    const auto firstFrom = [&](auto begin, float x) {
        return std::lower_bound(begin, times.end(), ruler.timeAt(x) - offset);
    };
    for (auto key = firstFrom(times.begin(), ruler.left - 2 * keyRadius()); key != times.end();) {
        const float x = ruler.xOf(*key + offset);
        if (x > ruler.left + ruler.width + 2 * keyRadius()) {
            break;
        }
        drawDiamond({x, y}, color);
        key = firstFrom(key + 1, x + keyRadius() / 2);
    }
}

/// The key that is drawn at `x`, if there is one.
std::optional<float> keyUnder(std::span<const float> times, const TimeRuler& ruler, float x) {
    if (times.empty()) {
        return {};
    }
    const double time = ruler.timeAt(x);
    auto key = std::ranges::lower_bound(times, time);
    if (key == times.end() || (key != times.begin() && time - key[-1] < *key - time)) {
        --key;
    }
    return std::abs(ruler.xOf(*key) - x) <= keyRadius() + 2 ? std::optional(*key) : std::nullopt;
}

} // namespace

keyframes::TimeRange DopeSheet::Box::times() const {
    return {std::min(anchor.time, reach.time), std::max(anchor.time, reach.time)};
}

void DopeSheet::follow(const Scene& scene, const ClipEditor& editor, bool isEditable) {
    isEditable_ = isEditable;
    const bool isOtherClip = std::exchange(clip_, editor.clip()) != editor.clip();
    const bool isEdited = std::exchange(revision_, scene.structureRevision()) != scene.structureRevision();
    const bool hasOtherNodes = !std::ranges::equal(nodes_, editor.selection());
    if (isOtherClip || isEdited || hasOtherNodes) {
        nodes_.assign(editor.selection().begin(), editor.selection().end());
        rows_ = clip_ ? KeyRows(clip_, nodes_) : KeyRows();
        drag_ = Drag::None;
        if (isOtherClip || hasOtherNodes || (selected_ && selected_->bottom() >= rows_.size()) || !firstSelected()) {
            selected_.reset();
        }
    }
    if (isOtherClip) {
        fit(editor);
    }
}

void DopeSheet::fit(const ClipEditor& editor) {
    const double duration = clip_ ? clip_->duration() : 0;
    ruler_.start = 0;
    ruler_.seconds = std::max(duration > 0 ? duration * (isEditable_ ? 1.25 : 1) : 3, 2 / editor.frameRate);
}

void DopeSheet::readKeys(ClipEditor& editor) {
    if (!clip_) {
        return;
    }
    for (const auto& [key, direction] : {std::pair{Key::J, -1}, {Key::L, 1}}) {
        if (Shortcut{.key = key, .repeats = true}.pressed()) {
            editor.seekFrame(editor.frame() + direction);
        } else if (Shortcut{.key = key, .shift = true, .repeats = true}.pressed()) {
            stepToKey(editor, direction > 0);
        }
    }
    if (selected_ && Shortcut{.key = Key::Delete}.pressed()) {
        requestDeletion(selectedKeys());
    } else if (Shortcut{.key = Key::K, .shift = true}.pressed()) {
        requestDeletion({rows_.channels(1, rows_.size()), {editor.time(), editor.time()}});
    }
}

void DopeSheet::draw(ClipEditor& editor) {
    const float em = ImGui::GetFontSize();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::max(ImGui::GetContentRegionAvail().x, 4 * em);
    const float labels = isEditable_ ? std::round(std::min(12 * em, width / 2)) : 0;
    ruler_.left = corner.x + labels + em;
    ruler_.width = std::max(width - labels - 2 * em - (isEditable_ ? em / 2 : 0), 1.0F);
    if (isEditable_) {
        drawSteps(editor, labels);
    }
    ImGui::SetCursorScreenPos({corner.x + labels, corner.y});
    ImGui::InvisibleButton("Ruler", {width - labels, ImGui::GetFrameHeight()}, anyMouseButton);
    drawRuler(editor);

    // A click anywhere else gives the Delete key back to the nodes.
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        selected_.reset();
    }

    ImGui::SetCursorScreenPos({corner.x, ImGui::GetItemRectMax().y});
    const float line = keyRowHeight();
    const float height = isEditable_ ? std::max(ImGui::GetContentRegionAvail().y, line) : line;
    const bool isOverKeys = ImGui::GetIO().MousePos.x >= corner.x + labels;
    if (ImGui::BeginChild("Rows", {width, height}, {}, isOverKeys ? ImGuiWindowFlags_NoScrollWithMouse : 0)) {
        const float top = ImGui::GetCursorScreenPos().y;
        const float bottom = top + std::max(line * static_cast<float>(rows_.size()), height);
        const auto first = static_cast<std::size_t>(ImGui::GetScrollY() / line);
        const std::size_t end = std::min(first + static_cast<std::size_t>(height / line) + 2, rows_.size());
        const auto topOf = [&](std::size_t row) { return top + line * static_cast<float>(row); };

        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushClipRect({corner.x + labels, top}, {corner.x + width, bottom}, true);
        ruler_.drawGrid(top, bottom, editor.frameRate, clip_->duration());
        const float playhead = ruler_.xOf(editor.time());
        list.AddRectFilled({playhead - 1, top}, {playhead + 1, bottom}, playheadColor);
        for (std::size_t row = first; row < end; ++row) {
            drawKeys(row, topOf(row) + line / 2, editor.frameRate);
        }
        if (selected_ && drag_ == Drag::Box) {
            list.AddRect({ruler_.xOf(selected_->times().from), topOf(selected_->top())},
                         {ruler_.xOf(selected_->times().to) + 1, topOf(selected_->bottom() + 1)}, selectedKeyColor);
        }
        list.PopClipRect();

        for (std::size_t row = first; isEditable_ && row < end; ++row) {
            drawLabel(editor, row, {corner.x, topOf(row)}, labels);
        }
        ImGui::SetCursorScreenPos({corner.x + labels, top});
        ImGui::InvisibleButton("Keys", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), bottom - top},
                               anyMouseButton);
        ruler_.followMouse(editor.frameRate);
        if (isEditable_) {
            readMouse(editor, top);
            drawKeyMenu(editor);
        }
    }
    ImGui::EndChild();
}

void DopeSheet::drawSteps(ClipEditor& editor, float width) {
    const float side = ImGui::GetFrameHeight();
    const auto button = [&](const char* label, const char* hint) {
        const bool clicked = quietButton(label, {side, side});
        tooltip(hint);
        ImGui::SameLine(0, 2);
        return clicked;
    };
    if (button("«", "The previous key (Shift+J)")) {
        stepToKey(editor, false);
    }
    if (button("<", "The previous frame (J)")) {
        editor.seekFrame(editor.frame() - 1);
    }
    double frame = editor.frame();
    ImGui::SetNextItemWidth(std::max(width - 4 * side - 12, side));
    if (ImGui::DragScalar("##frame", ImGuiDataType_Double, &frame, 0.2F, nullptr, nullptr, "%.0f")) {
        editor.seekFrame(std::clamp(std::round(frame), 0.0, 1e9));
    }
    tooltip("The frame: drag, or double-click to type");
    ImGui::SameLine(0, 2);
    if (button(">", "The next frame (L)")) {
        editor.seekFrame(editor.frame() + 1);
    }
    if (button("»", "The next key (Shift+L)")) {
        stepToKey(editor, true);
    }
}

void DopeSheet::drawRuler(ClipEditor& editor) {
    ruler_.followMouse(editor.frameRate);
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const float x = std::clamp(ImGui::GetIO().MousePos.x, ruler_.left, ruler_.left + ruler_.width);
        editor.seekFrame(std::round(ruler_.timeAt(x) * editor.frameRate));
    } else if (revealed_ != editor.time()) {
        ruler_.reveal(editor.time());
    }
    revealed_ = editor.time();

    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(low, high, true);
    list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg));
    ruler_.drawFrames(low.y, high.y, editor.frameRate, editor.time());
    list.PopClipRect();
}

void DopeSheet::drawLabel(const ClipEditor& editor, std::size_t row, const ImVec2& corner, float width) {
    const KeyRow& shown = rows_[row];
    const float line = keyRowHeight();
    const bool isUnkeyed = std::ranges::any_of(editor.unkeyed(), [&](const keyframes::KeyTarget& target) {
        return target.node == shown.node && (shown.isHeading || target.property == shown.property);
    });
    const bool isAnimated = !shown.channels.empty();
    const ImU32 color = isUnkeyed
                            ? warningColor
                            : ImGui::GetColorU32(isAnimated || shown.isHeading ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    const ImVec4 clip(corner.x, corner.y, corner.x + width - (shown.property ? line : 4), corner.y + line);
    const ImVec2 start(corner.x + (shown.isHeading ? 0 : line / 2),
                       std::floor(corner.y + (line - ImGui::GetFontSize()) / 2));
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, start, color, shown.label.c_str(), nullptr, 0, &clip);
    if (!shown.property) {
        return;
    }

    const keyframes::KeySelection here{shown.channels, {editor.time(), editor.time()}};
    const bool isKeyed = !isUnkeyed && !keyframes::timesIn(rows_.times(row), here.times).empty();
    ImGui::SetCursorScreenPos({corner.x + width - line - 4, corner.y});
    ImGui::PushID(static_cast<int>(row));
    const bool clicked = ImGui::InvisibleButton("Key", {line, line});
    ImGui::PopID();
    tooltip(isKeyed ? "Delete the key at this frame" : "Set a key at this frame");
    drawDiamond({corner.x + width - line / 2 - 4, corner.y + line / 2}, color, isKeyed);
    if (clicked && isKeyed) {
        requestDeletion(here);
    } else if (clicked) {
        edit_ = [target = keyframes::KeyTarget{shown.node, *shown.property}](ClipEditor& clips) {
            clips.setKeys({&target, 1});
        };
    }
}

void DopeSheet::drawKeys(std::size_t row, float middle, double frameRate) {
    const std::span<const float> times = rows_.times(row);
    if (rows_[row].isHeading) {
        const float half = keyRowHeight() / 2;
        ImGui::GetWindowDrawList()->AddRectFilled({ruler_.left - ruler_.width, middle - half + 1},
                                                  {ruler_.left + 2 * ruler_.width, middle + half},
                                                  IM_COL32(255, 255, 255, 12));
    }
    drawDiamonds(times, ruler_, 0, middle, keyColor);
    if (selected_ && isSelected(row)) {
        const double offset = drag_ == Drag::Keys ? draggedFrames_ / frameRate : 0;
        drawDiamonds(keyframes::timesIn(times, selected_->times()), ruler_, offset, middle, selectedKeyColor);
    }
}

void DopeSheet::readMouse(ClipEditor& editor, float top) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool isHeld = ImGui::IsItemActive();
    const float line = std::clamp((io.MousePos.y - top) / keyRowHeight(), 0.0F, static_cast<float>(rows_.size() - 1));
    const Cell cell{static_cast<std::size_t>(line), static_cast<float>(ruler_.timeAt(std::max(io.MousePos.x, -1e6F)))};
    const bool asksForMenu = ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
                             io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < keyRadius() * keyRadius();
    if (ImGui::IsItemHovered() && (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || asksForMenu)) {
        const bool isOnRow = io.MousePos.y < top + keyRowHeight() * static_cast<float>(rows_.size());
        const std::optional<float> key =
            isOnRow ? keyUnder(rows_.times(cell.row), ruler_, io.MousePos.x) : std::nullopt;
        if (key || !asksForMenu) {
            press({cell.row, key.value_or(cell.time)}, key.has_value());
        }
        if (asksForMenu) {
            drag_ = Drag::None;
            ImGui::OpenPopup("Key menu");
        } else if (key && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            editor.seek(*key);
        }
    }
    if (!selected_ || drag_ == Drag::None) {
        return;
    }

    Box& box = *selected_;
    if (isHeld && drag_ == Drag::Box) {
        box.reach = cell;
    } else if (isHeld) {
        const double seconds = ruler_.seconds * ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 3).x / ruler_.width;
        const float first = firstSelected().value_or(0);
        const double earliest =
            -std::clamp(std::floor((first + keyframes::timeTolerance(first) / 2) * editor.frameRate), 0.0, 1e9);
        draggedFrames_ = static_cast<int>(std::clamp(std::round(seconds * editor.frameRate), earliest, 1e9));
        if (draggedFrames_ != 0) {
            ImGui::SetTooltip("%+d", draggedFrames_);
        }
    } else if (std::exchange(drag_, Drag::None) == Drag::Keys && draggedFrames_ != 0) {
        const keyframes::FrameShift shift{draggedFrames_, editor.frameRate};
        requestEdit("Move keys",
                    [keys = selectedKeys(), shift](Clip& clip) { keyframes::moveKeys(clip, keys, shift); });
        box.anchor.time = shift(box.anchor.time);
        box.reach.time = shift(box.reach.time);
    } else if (!firstSelected()) {
        selected_.reset();
    }
}

void DopeSheet::press(const Cell& cell, bool isOnKey) {
    const bool isInBox =
        selected_ && isSelected(cell.row) && !keyframes::timesIn(std::span(&cell.time, 1), selected_->times()).empty();
    if (selected_ && ImGui::GetIO().KeyShift) {
        selected_->reach = cell;
    } else if (!isOnKey || !isInBox || cell.row < selected_->top() || cell.row > selected_->bottom()) {
        selected_ = Box{cell, cell};
    }
    drag_ = isOnKey ? Drag::Keys : Drag::Box;
    draggedFrames_ = 0;
}

void DopeSheet::drawKeyMenu(const ClipEditor& editor) {
    if (!ImGui::BeginPopup("Key menu")) {
        return;
    }
    const keyframes::KeySelection keys = selectedKeys();
    if (ImGui::MenuItem("Delete the keys", "Delete", false, hasSelectedKeys())) {
        requestDeletion(keys);
    }
    ImGui::Separator();
    for (const auto& [label, interpolation] :
         {std::pair{"Step", Interpolation::Step}, {"Linear", Interpolation::Linear}, {"Cubic", Interpolation::Cubic}}) {
        const Interpolation wanted = interpolation;
        const bool isCurrent = !keys.channels.empty() && std::ranges::all_of(keys.channels, [&](std::size_t channel) {
            return keyframes::trackOf(*clip_, channel).interpolation() == wanted;
        });
        if (ImGui::MenuItem(label, nullptr, isCurrent, hasSelectedKeys()) && !isCurrent) {
            requestEdit("Interpolation",
                        [keys, wanted](Clip& clip) { keyframes::setInterpolation(clip, keys, wanted); });
        }
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Show the whole clip")) {
        fit(editor);
    }
    ImGui::EndPopup();
}

void DopeSheet::stepToKey(ClipEditor& editor, bool forwards) const {
    editor.seek(rows_.keyBeside(editor.time(), forwards).value_or(editor.time()));
}

void DopeSheet::requestEdit(const char* stepName, std::function<void(Clip&)> work) {
    edit_ = [stepName, work = std::move(work)](ClipEditor& editor) { editor.edit(stepName, work); };
}

void DopeSheet::requestDeletion(const keyframes::KeySelection& keys) {
    requestEdit("Delete keys", [keys](Clip& clip) { keyframes::removeKeys(clip, keys); });
}

void DopeSheet::applyEdit(ClipEditor& editor) {
    if (const auto edit = std::exchange(edit_, nullptr)) {
        edit(editor);
    }
}

bool DopeSheet::isSelected(std::size_t row) const {
    if (!selected_ || selected_->top() == 0) {
        return selected_.has_value();
    }
    std::size_t heading = row;
    while (!rows_[heading].isHeading) {
        --heading;
    }
    const auto isInBox = [&](std::size_t each) { return selected_->top() <= each && each <= selected_->bottom(); };
    return isInBox(row) || isInBox(heading);
}

keyframes::KeySelection DopeSheet::selectedKeys() const {
    if (!selected_) {
        return {};
    }
    return {rows_.channels(selected_->top(), selected_->bottom()), selected_->times()};
}

std::optional<float> DopeSheet::firstSelected() const {
    const keyframes::KeySelection keys = selectedKeys();
    std::optional<float> first;
    for (const std::size_t channel : keys.channels) {
        if (const auto times = keyframes::timesIn(keyframes::trackOf(*clip_, channel).times(), keys.times);
            !times.empty()) {
            first = std::min(times.front(), first.value_or(INFINITY));
        }
    }
    return first;
}

} // namespace twofold::ui
