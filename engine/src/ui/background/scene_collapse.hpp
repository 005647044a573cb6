#pragma once

#include "base/progress.hpp"
#include "scene/collapse/plan.hpp"

#include <twofold/ui/commands.hpp>

namespace twofold::ui {

/// A collapse with its report, in three steps, of which the long one does not touch the scene.
class SceneCollapse {
public:
    /// `history` may be null.
    SceneCollapse(Scene& scene, History* history, const Selection& selection, CollapseScope scope,
                  CollapseOptions options);

    /// Makes the plan and measures its drift. Any thread may call it.
    void compute(const Progress& progress);
    /// As one undo step. Throws Error if the scene has been edited since this object was made.
    CollapseReport apply();

private:
    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> revisions() const;

    Scene* scene_;
    History* history_;
    CollapseOptions options_;
    CollapseInput input_;
    /// There is no plan for an empty selection.
    bool wanted_;
    std::optional<CollapsePlan> plan_;
    CollapseReport report_;
    std::pair<std::uint64_t, std::uint64_t> revisions_;
};

} // namespace twofold::ui
