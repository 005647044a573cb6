#include <twofold/ui/collapse_panel.hpp>

#include "base/print_warnings.hpp"
#include "ui/background/scene_collapse.hpp"
#include "ui/widgets.hpp"

#include <twofold/base/error.hpp>

#include <algorithm>
#include <utility>

namespace twofold::ui {
namespace {

void figureLabel(const char* label) {
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine(6 * ImGui::GetFontSize());
}

/// On the line of the last item, as the panel has no room to spare.
void warningLabel(std::span<const std::string> warnings) {
    if (warnings.empty()) {
        return;
    }
    ImGui::SameLine();
    wrappedText("Warning", warningColor);
    if (ImGui::IsItemHovered()) {
        ImGui::SetNextWindowSize({24 * ImGui::GetFontSize(), 0});
        ImGui::BeginTooltip();
        for (const std::string& warning : warnings) {
            wrappedText(warning, warningColor);
        }
        ImGui::EndTooltip();
    }
}

} // namespace

bool CollapsePanel::draw(Scene& scene, const PanelPlace& place, Selection* selection, bool* overlay) {
    Selection nothing;
    Selection& selected = selection != nullptr ? *selection : nothing;
    const Panel panel("Collapse", place);
    if (panel) {
        drawButtons(!selected.nodes().empty());
    }
    const bool collapsed = collapseIfRequested(scene, selected);
    if (panel) {
        choiceRow("Clips", animation_, "Bake\0Keep\0");
        tooltip("Bake: two levels whatever moves, with new keys\n"
                "Keep: clips stay as authored, and only the still nodes fold");
        if (overlay != nullptr) {
            ImGui::Checkbox("Show a one-level flatten", overlay);
            tooltip("Outlines where one position, rotation and scale would put each sheared mesh");
        }
        drawFigures(scene);
        failurePopup(failure_);
    }
    return collapsed;
}

void CollapsePanel::drawButtons(bool anySelected) {
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (ImGui::Button("Everything", {half, 0})) {
        request(CollapseScope::Everything);
    }
    tooltip("Folds the scene into two levels of plain nodes, without moving a vertex");
    ImGui::SameLine();
    ImGui::BeginDisabled(!anySelected);
    if (quietButton("Selection", {half, 0})) {
        request(CollapseScope::Selection);
    }
    ImGui::EndDisabled();
    tooltip("Folds only the selected nodes and all below them");
}

void CollapsePanel::drawFigures(const Scene& scene) {
    if (measuredRevision_ != scene.structureRevision()) {
        measuredRevision_ = scene.structureRevision();
        depth_ = scene.depth();
        report_.reset();
    }
    figureLabel("Depth");
    if (!report_) {
        ImGui::Text("%zu", depth_);
        figureLabel("Nodes");
        ImGui::Text("%zu", scene.size());
        return;
    }
    ImGui::Text("%zu, was %zu", report_->after.depth, report_->before.depth);
    warningLabel(report_->warnings);
    figureLabel("Nodes");
    ImGui::Text("%zu, was %zu", report_->after.nodes, report_->before.nodes);
    figureLabel("Drift");
    ImGui::Text("%.2g m, %.2g %%", report_->driftMetres, 100 * std::max(report_->drift, report_->partDrift));
    tooltip("The farthest that a vertex moved, at rest or in a clip, in metres\n"
            "Then the largest such distance against the size of its moving part, or of the scene");
    figureLabel("One level");
    ImGui::Text("%.3g %%", 100 * report_->flattenDrift);
    tooltip("The drift, at rest, if the scene had been flattened to one level instead");
}

bool CollapsePanel::collapseIfRequested(Scene& scene, Selection& selection) {
    const std::optional<CollapseScope> scope = std::exchange(requested_, std::nullopt);
    if (!scope) {
        return false;
    }
    try {
        if (runInBackground) {
            const auto job = std::make_shared<SceneCollapse>(scene, history_, selection, *scope,
                                                             CollapseOptions{.animation = animation_});
            runInBackground([job](const Progress& progress) { job->compute(progress); },
                            [this, job, &scene] { showReport(scene, job->apply()); });
            return false;
        }
        showReport(scene, Commands(scene, selection, history_).collapse(*scope, {.animation = animation_}));
    } catch (const Error& error) {
        failure_ = error.what();
        return false;
    }
    return true;
}

void CollapsePanel::showReport(const Scene& scene, CollapseReport report) {
    printWarnings(report.warnings);
    report_ = std::move(report);
    measuredRevision_ = scene.structureRevision();
}

} // namespace twofold::ui
