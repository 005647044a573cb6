#include "ui/timeline/time_ruler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace twofold::ui {
namespace {

/// Calls `visit(frame, x)` for the frames in view that are multiples of the least round number that sets them `gap`
/// apart on the screen.
template <class Visit> void forEachRoundFrame(const TimeRuler& ruler, double frameRate, float gap, Visit visit) {
    const double least = std::max(ruler.seconds * frameRate * gap / ruler.width, 1.0);
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    const double first = std::max(std::ceil(ruler.start * frameRate / step), 0.0);
    for (int i = 0; i <= static_cast<int>(ruler.seconds * frameRate / step); ++i) {
        const double frame = (first + i) * step + 0.0; // Adding zero turns −0 into 0.
        visit(frame, ruler.xOf(frame / frameRate));
    }
}

float gapOfNumbers(const TimeRuler& ruler, double frameRate) {
    const std::string longest = fmt::format("{:.0f}", (ruler.start + ruler.seconds) * frameRate);
    return ImGui::CalcTextSize(longest.c_str()).x + 1.5F * ImGui::GetFontSize();
}

} // namespace

float TimeRuler::xOf(double time) const {
    return left + std::round(width * static_cast<float>(std::clamp((time - start) / seconds, -1.0, 2.0)));
}

void TimeRuler::followMouse(double frameRate) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const double fixed = timeAt(io.MousePos.x);
        seconds = std::clamp(seconds * std::pow(0.8, io.MouseWheel), 2 / frameRate, std::max(seconds, 1e6));
        start += fixed - timeAt(io.MousePos.x);
    }
    if (ImGui::IsItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        start -= seconds * io.MouseDelta.x / width;
    }
    start = std::max(start, 0.0);
}

void TimeRuler::reveal(double time) {
    if (time < start || time > start + seconds) {
        start = std::max(time - seconds * (time < start ? 0.75 : 0.25), 0.0);
    }
}

void TimeRuler::drawFrames(float top, float bottom, double frameRate, double playhead) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float em = ImGui::GetFontSize();
    const auto write = [&](const std::string& text, float x, ImU32 color) {
        list.AddText({std::round(x - ImGui::CalcTextSize(text.c_str()).x / 2), top + 1}, color, text.c_str());
    };
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    if (const double frames = seconds * frameRate; width > frames * em / 3) {
        for (int i = 0; i <= static_cast<int>(frames); ++i) {
            const float x = xOf((std::ceil(start * frameRate) + i) / frameRate);
            list.AddLine({x, bottom - em / 5}, {x, bottom}, dim);
        }
    }
    const float gap = gapOfNumbers(*this, frameRate);
    forEachRoundFrame(*this, frameRate, gap, [&](double frame, float x) {
        if (std::abs(x - xOf(playhead)) > gap - em) {
            write(fmt::format("{:.0f}", frame), x, dim);
        }
        list.AddLine({x, bottom - em / 3}, {x, bottom}, dim);
    });

    const std::string number = fmt::format("{:.0f}", playhead * frameRate);
    const float x = xOf(playhead);
    const float half = ImGui::CalcTextSize(number.c_str()).x / 2 + em / 3;
    list.AddRectFilled({x - 1, top}, {x + 1, bottom}, playheadColor);
    list.AddRectFilled({x - half, top}, {x + half, top + em + 2}, playheadColor, em / 5);
    write(number, x, IM_COL32_BLACK);
}

void TimeRuler::drawGrid(float top, float bottom, double frameRate, double duration) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({xOf(0), top}, {xOf(duration), bottom}, IM_COL32(255, 255, 255, 12));
    forEachRoundFrame(*this, frameRate, gapOfNumbers(*this, frameRate), [&](double /*frame*/, float x) {
        list.AddLine({x, top}, {x, bottom}, IM_COL32(255, 255, 255, 18));
    });
}

} // namespace twofold::ui
