#include <twofold/app/imgui.hpp>

#include <cstdio>
#include <cstdlib>

namespace twofold::detail {

bool requireSameImGui(const std::array<ImGuiMeasure, 9>& measures) noexcept {
    static const auto first = measures;
    for (std::size_t i = 0; i < measures.size(); ++i) {
        if (measures[i].value != first[i].value) {
            std::fprintf(stderr,
                         "Dear ImGui is configured in two ways: %s is %zu in one part of this program and %zu in "
                         "another. Define your own `imgui` target, with your configuration, before adding Twofold "
                         "with add_subdirectory or FetchContent, so that both are compiled alike.\n",
                         measures[i].name, first[i].value, measures[i].value);
            std::abort();
        }
    }
    return true;
}

} // namespace twofold::detail
