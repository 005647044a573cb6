#include "ui/timeline/morph_sliders.hpp"

#include "scene/keyframes/clip_keys.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

namespace twofold::ui {

void morphSliders(Node node, WidgetStep& step) {
    const std::size_t count = keyframes::morphTargetCount(node);
    if (count == 0) {
        return;
    }
    heading("Morph weights");
    std::vector<float> weights = node.morphWeights();
    weights.resize(std::max(count, weights.size()));
    for (std::size_t target = 0; target < count; ++target) {
        if (sliderRow(fmt::format("Target {}", target).c_str(), weights[target])) {
            step.open("Morph weight");
            node.setMorphWeights(weights);
        }
    }
}

} // namespace twofold::ui
