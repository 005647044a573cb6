#pragma once

#include "base/progress.hpp"
#include "scene/collapse/plan.hpp"

#include <twofold/ui/commands.hpp>

namespace twofold::ui {

/// A collapse with its report, in three steps, of which the long one does not touch the scene.
class SceneCollapse {
public:
    SceneCollapse(const Scene& scene, const Selection& selection, CollapseScope scope, CollapseOptions options);

    /// Makes the plan and measures its drift. Any thread may call it.
    void compute(const Progress& progress);
    /// As one step of `history`, which may be null. Throws Error if the hierarchy has changed since the first step.
    CollapseReport apply(Scene& scene, History* history);

private:
    CollapseOptions options_;
    CollapseInput input_;
    /// There is no plan for an empty selection.
    bool wanted_;
    std::optional<CollapsePlan> plan_;
    CollapseReport report_;
    std::uint64_t structureRevision_;
};

} // namespace twofold::ui
