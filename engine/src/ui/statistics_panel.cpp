#include <twofold/ui/statistics_panel.hpp>

#include <twofold/app/app.hpp>
#include <twofold/math/simd.hpp>

#include <fmt/format.h>

#include <iterator>

namespace twofold::ui {
namespace {

/// A dimmed name, and its value against the right edge.
template <class... Values> void figure(const char* name, fmt::format_string<Values...> format, Values&&... values) {
    fmt::memory_buffer text;
    fmt::format_to(std::back_inserter(text), format, std::forward<Values>(values)...);
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(right - ImGui::CalcTextSize(text.begin(), text.end()).x);
    ImGui::TextUnformatted(text.begin(), text.end());
}

} // namespace

void statisticsPanel(App& app, const PanelPlace& place) {
    const Panel panel("Statistics", place);
    if (!panel) {
        return;
    }
    const FrameTimes& times = app.times();
    const RenderStatistics& drawn = app.renderer().statistics();
    figure("Frame", "{:.1f} ms", 1e3F * times.whole);
    figure("Program", "{:.2f} ms", 1e3F * times.update);
    figure("Transforms", "{}  {:.2f} ms", simd::target(), 1e3F * times.transforms);
    figure("Drawing", "{:.2f} ms", 1e3F * times.draw);
    ImGui::Separator();
    figure("Nodes", "{}", fmt::group_digits(app.scene().size()));
    figure("Drawn / culled", "{} / {}", fmt::group_digits(drawn.instances), fmt::group_digits(drawn.culled));
    figure("Draw calls", "{}", fmt::group_digits(drawn.drawCalls));
    figure("Triangles", "{}", fmt::group_digits(drawn.triangles));
}

} // namespace twofold::ui
