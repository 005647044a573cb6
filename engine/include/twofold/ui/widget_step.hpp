#pragma once

#include <twofold/scene/history.hpp>

#include <imgui.h>

#include <utility>

namespace twofold::ui {

/// Makes one undo step of all that a widget changes, from the press to the release. The history may be null.
class WidgetStep {
public:
    explicit WidgetStep(History* history) : history_(history) {}

    /// Call it before each change.
    void open(const char* name) {
        if (history_ != nullptr) {
            history_->begin(name);
            open_ = true;
        }
    }
    /// Call it once a frame, after the widgets.
    void closeWhenIdle() {
        if (!ImGui::IsAnyItemActive() && std::exchange(open_, false)) {
            history_->commit();
        }
    }

private:
    History* history_;
    bool open_ = false;
};

} // namespace twofold::ui
