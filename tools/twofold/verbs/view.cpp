#include "commands.hpp"

#include "base/text.hpp"

#include <twofold/app/app.hpp>

#include <fmt/core.h>

namespace twofold::command {

int run(const ui::EditorOptions& view) {
    if (!view.file.empty() || view.app.frames || !view.app.screenshot.empty() || App::hasDisplay()) {
        return ui::runEditor(view);
    }
    Render render;
    render.size = view.app.size;
    render.out = "twofold.png";
    for (int copy = 2; std::filesystem::exists(render.out); ++copy) {
        render.out = fmt::format("twofold-{}.png", copy);
    }
    run(render);
    fmt::print("There is no display, so the built-in scene was rendered to {}\n",
               io::toUtf8(std::filesystem::absolute(render.out)));
    return 0;
}

} // namespace twofold::command
