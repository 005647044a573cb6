#pragma once

#include <imgui.h>

namespace twofold {

/// Keeps every font in ImGui's atlas at the monitor's scale, and every `ImFont` at its address. From 1.92, ImGui does
/// that by itself, given a factor in its style. Before that, the atlas has to be built again.
class FontScale {
public:
    /// Puts that factor in `style`, where ImGui has one.
    static void setInStyle(ImGuiStyle& style, float scale);
    /// Builds and uploads the atlas, where ImGui needs that and the scale or the fonts have changed. Call it between
    /// ImGui's frames. The arguments are those of `Theme::followScale`.
    void prepare(float scale, float pixelsPerUnit);

private:
    /// The factor that `prepare` has put in `FontGlobalScale`, beside any of the program's.
    [[maybe_unused]] float magnification_ = 1;
};

} // namespace twofold
