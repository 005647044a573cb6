#pragma once

// Dear ImGui, and a guard against compiling it one way here and another way in the engine, which corrupts memory.

#include <imgui.h>

#include <array>
#include <cstddef>

namespace twofold::detail {

/// A number that ImGui's version or its configuration decides.
struct ImGuiMeasure {
    const char* name;
    std::size_t value;
};

/// Prints the difference and aborts unless `measures` are those of every earlier call.
bool requireSameImGui(const std::array<ImGuiMeasure, 9>& measures) noexcept;

/// Each source file that includes this one, the engine's among them, reports what it sees as the program starts.
[[maybe_unused]] static const bool imGuiIsSame = requireSameImGui({{
    {.name = "IMGUI_VERSION_NUM", .value = IMGUI_VERSION_NUM},
    {.name = "sizeof(ImDrawIdx)", .value = sizeof(ImDrawIdx)},
    {.name = "sizeof(ImDrawVert)", .value = sizeof(ImDrawVert)},
    {.name = "sizeof(ImWchar)", .value = sizeof(ImWchar)},
    {.name = "sizeof(ImTextureID)", .value = sizeof(ImTextureID)},
    {.name = "sizeof(ImVec2)", .value = sizeof(ImVec2)},
    {.name = "sizeof(ImGuiIO)", .value = sizeof(ImGuiIO)},
    {.name = "sizeof(ImGuiStyle)", .value = sizeof(ImGuiStyle)},
    {.name = "IM_COL32_R_SHIFT", .value = IM_COL32_R_SHIFT},
}});

} // namespace twofold::detail
