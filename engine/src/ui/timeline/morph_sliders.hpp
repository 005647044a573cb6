#pragma once

#include <twofold/ui/widget_step.hpp>

namespace twofold::ui {

/// A slider for each of the node's morph weights, under a heading. It draws nothing if there are none.
void morphSliders(Node node, WidgetStep& step);

} // namespace twofold::ui
