#include "ui/background/job_runner.hpp"

#include "ui/editor/dialog.hpp"
#include "ui/web/page.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace twofold::ui {
namespace {

/// Until any share is known, a short bar goes to and fro.
void progressBar(float share, float seconds) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() / 2);
    const float left = start.x + (share > 0 ? 0 : 0.75F * size.x * (0.5F - 0.5F * std::cos(3 * seconds)));
    const float length = share > 0 ? share * size.x : size.x / 4;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(start, {start.x + size.x, start.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg), size.y);
    list.AddRectFilled({left, start.y}, {left + length, start.y + size.y}, ImGui::GetColorU32(ImGuiCol_CheckMark),
                       size.y);
    ImGui::Dummy(size);
}

/// Returns whether there is nothing more to wait for, and then closes.
bool drawJobDialog(Job& job, double seconds) {
    const Dialog dialog(job.title, 26);
    if (dialog) {
        ImGui::TextWrapped("%s", job.subject.c_str());
        progressBar(static_cast<float>(job.task.progress()), static_cast<float>(seconds));
        ImGui::TextDisabled("%.0f s%s", seconds, job.task.isCancelled() ? ", stopping" : "");
        if (dialog.buttons({"Cancel"})) {
            job.task.cancel();
        }
    }
    const bool isOver = job.task.isDone() || (job.task.isCancelled() && !job.writes);
    if (isOver) {
        dialog.close();
    }
    return isOver;
}

} // namespace

void JobRunner::start(Job job) {
    if (!job_) {
        job_.emplace(std::move(job));
    }
}

void JobRunner::cancel() {
    if (job_) {
        job_->task.cancel();
    }
}

bool JobRunner::update() {
    stopping_.remove_if([](const Task& task) { return task.isDone(); });
    if (!job_) {
        return true;
    }
    if (!shown_ && !job_->task.isDone(patience)) {
        shown_.emplace();
    } else if (isPage && shown_) {
        // The job shares its thread with the frames, and must get most of the time even where they are slow.
        const auto wait = static_cast<int>(std::clamp(3000 * sinceWait_.elapsed(), 50.0, 1000.0));
        static_cast<void>(job_->task.isDone(std::chrono::milliseconds(wait)));
    }
    sinceWait_.lap();
    if (shown_ && !drawJobDialog(*job_, shown_->elapsed())) {
        return true;
    }
    shown_.reset();
    Job job = std::move(*job_);
    job_.reset();
    if (job.task.isCancelled() && !job.writes) {
        stopping_.push_back(std::move(job.task));
        return false;
    }
    const bool finished = job.task.wait();
    if (finished) {
        job.finish();
    }
    return finished;
}

} // namespace twofold::ui
