#include "ui/background/scene_collapse.hpp"

#include "scene/collapse/drift.hpp"
#include "ui/subtrees.hpp"

#include <twofold/base/error.hpp>

#include <algorithm>

namespace twofold::ui {

SceneCollapse::SceneCollapse(Scene& scene, History* history, const Selection& selection, CollapseScope scope,
                             CollapseOptions options)
    : scene_(&scene), history_(history), options_(std::move(options)), wanted_(scope == CollapseScope::Everything),
      report_{.before = {.depth = scene.depth(), .nodes = scene.size()}} {
    if (history_ != nullptr) {
        history_->commit();
    }
    revisions_ = revisions();
    std::vector<Node> selected = wanted_ ? std::vector<Node>() : scene.nodes();
    std::erase_if(selected, [&](Node node) { return !selection.contains(node); });
    wanted_ |= !selected.empty();
    input_ = prepareCollapse(scene, topmostOf(selected));
}

void SceneCollapse::compute(const Progress& progress) {
    const Model& before = input_.taken.model;
    const ModelAtRest rest(before);
    const ModelSizes sizes(rest);
    reportProgress(progress, 0.02);
    for (const Distortion& distortion : distortions(before, sizes.diagonal)) {
        report_.flattenDrift = std::max(report_.flattenDrift, distortion.flattenDrift);
    }
    if (!wanted_) {
        return;
    }
    reportProgress(progress, 0.05);
    CollapseOptions options = options_;
    if (progress) {
        options.progress = stageOf(progress, 0.05, 0.8);
    }
    CollapsePlan plan = planValidCollapse(before, options, {.subtrees = input_.subtrees}, &sizes);
    for (ModelNode& node : plan.model.nodes) {
        node.transform = node.transform.as<float>().as<double>(); // as the scene will hold it
    }
    const Drift drift = driftOf(rest, sizes, plan, stageOf(progress, 0.8, 1));
    report_.drift = drift.ofScene;
    report_.driftMetres = drift.metres;
    report_.partDrift = drift.ofPart;
    report_.warnings = driftWarnings(before, plan.model, drift, options_, "choosing Keep for the clips");
    plan_ = std::move(plan);
}

CollapseReport SceneCollapse::apply() {
    if (history_ != nullptr) {
        history_->commit();
    }
    if (revisions() != revisions_) {
        throw Error("the scene was edited meanwhile, so it was not collapsed; try again");
    }
    const auto work = [&] {
        if (plan_) {
            applyCollapse(*scene_, *plan_, input_.taken.placement);
        }
    };
    if (history_ != nullptr) {
        history_->edit("Collapse", work);
    } else {
        work();
    }
    report_.after = {.depth = scene_->depth(), .nodes = scene_->size()};
    return report_;
}

std::pair<std::uint64_t, std::uint64_t> SceneCollapse::revisions() const {
    return {scene_->structureRevision(), history_ != nullptr ? history_->revision() : 0};
}

} // namespace twofold::ui
