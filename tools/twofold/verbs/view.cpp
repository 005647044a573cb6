#include "streams.hpp"
#include "verb.hpp"

#include <twofold/app/app.hpp>
#include <twofold/importers/importers.hpp>
#include <twofold/ui/editor.hpp>

namespace twofold::command {
namespace {

void run(const ui::EditorOptions& view) {
    if (isPipe(view.file)) {
        throw cli::ValidationError(
            "the editor needs a file that it can save; make one with: twofold convert - model.glb");
    }
    if (!view.file.empty() || view.app.frames || !view.app.screenshot.empty() || App::hasDisplay()) {
        throw cli::RuntimeError(ui::runEditor(view));
    }
    std::filesystem::path out = "twofold.png";
    for (int copy = 2; std::filesystem::exists(out); ++copy) {
        out = fmt::format("twofold-{}.png", copy);
    }
    renderBuiltInScene(out, view.app.size);
    fmt::print("There is no display, so the built-in scene was rendered to {}\n",
               toUtf8(std::filesystem::absolute(out)));
}

} // namespace

void addView(cli::App& app) {
    cli::App& verb = *app.add_subcommand("view", "Open the editor, on a built-in scene if there is no file (default)");
    auto& view = options<ui::EditorOptions>(verb, run);
    view.loader = {importers::load, importers::fileEndings()};
    addResourceRoot(verb, view.resourceRoot);
    addPath(verb, "FILE", "A glTF, OBJ, FBX, COLLADA, STL or PLY file", view.file);
    addWindowFlags(verb, view.app);
    verb.footer(R"(Examples:
  twofold view                                     open the built-in scene
  twofold view model.glb --full-screen             open a file
  twofold view model.glb --screenshot editor.png   save a picture of the editor, and exit)");
}

} // namespace twofold::command
