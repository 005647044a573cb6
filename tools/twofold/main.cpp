// The twofold command: reads the command line and runs one verb.

#include "commands.hpp"
#include "flag_values.hpp"
#include "terminal.hpp"

#include "base/flags.hpp"
#include "base/text.hpp"

#include <twofold/importers/importers.hpp>
#include <twofold/math/simd.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <CLI/Version.hpp>
#include <fmt/format.h>

#include <csignal>
#include <cstdio>
#include <map>

namespace twofold::command {
namespace {

constexpr int inputFault = 1;
constexpr int usageFault = 2;

constexpr const char* examples = R"(Examples:
  twofold model.glb                            open it in the editor
  twofold info model.glb                       see which nodes are sheared
  twofold collapse model.glb flat.glb          fold it to two levels
  twofold render model.glb -o model.png        draw it
  twofold render --help                        see a verb's flags and examples

The exit status is 0 on success, 1 if the input or the machine is at fault, and 2 for a wrong command line.)";

/// A flag whose text `parse` turns into `value`, or refuses by saying that it `needs` something else.
template <class Value, class Parse>
CLI::Option* addFlag(CLI::App& verb, const std::string& name, const std::string& form, const std::string& help,
                     Value& value, const Parse& parse, const std::string& needs) {
    const auto store = [name, needs, parse = std::decay_t<Parse>(parse), &value](const std::string& text) {
        const auto parsed = parse(text);
        if (!parsed) {
            throw CLI::ValidationError(fmt::format("{} needs {}, not '{}'", name, needs, io::printable(text)));
        }
        if constexpr (std::same_as<const Value, decltype(parsed)>) {
            value = parsed;
        } else {
            value = *parsed;
        }
    };
    return verb.add_option_function<std::string>(name, store, help)->type_name(form);
}

template <class Value>
void addChoice(CLI::App& verb, const std::string& name, const std::string& help, Value& value,
               const std::map<std::string, Value>& choices) {
    std::string names;
    for (const auto& choice : choices) {
        names += (names.empty() ? "" : "|") + choice.first;
    }
    const auto parse = [choices](const std::string& text) {
        return choices.contains(text) ? std::optional(choices.at(text)) : std::nullopt;
    };
    addFlag(verb, name, names, help, value, parse, names);
}

template <class Number> auto numberWithin(double least, double most) {
    return [=](const std::string& text) {
        const std::optional<double> number = parseNumber(text);
        return number && *number >= least && *number <= most ? std::optional(static_cast<Number>(*number))
                                                             : std::nullopt;
    };
}

CLI::Option* addPath(CLI::App& verb, const std::string& name, const std::string& help, std::filesystem::path& path) {
    const auto parse = [](const std::string& text) {
        return text.empty() ? std::nullopt : std::optional(io::pathFromUtf8(text));
    };
    return addFlag(verb, name, "PATH", help, path, parse, "a path");
}

CLI::Option* addFile(CLI::App& verb, const std::string& name, std::filesystem::path& file,
                     std::filesystem::path& root) {
    addPath(verb, "--resource-root", "The folder that the file's URIs must stay inside; by default its own", root);
    return addPath(verb, name, "A glTF, OBJ, FBX, COLLADA, STL or PLY file", file);
}

void addPosedFile(CLI::App& verb, Source& source) {
    addFile(verb, "FILE", source.file, source.resourceRoot)->required();
    CLI::Option* clip = addFlag(verb, "--clip", "N", "Pose by this clip, counted from 0; without it, the rest pose",
                                source.clip, parseCount, "a clip's number");
    addFlag(verb, "--time", "S", "Seconds into the clip; past its end the last keys hold", source.time, parseNumber,
            "a number of seconds")
        ->needs(clip);
}

void addSize(CLI::App& verb, glm::ivec2& size) {
    addFlag(verb, "--size", "WxH", "In pixels; 1280x720 by default", size, parseSize, "a size such as 1280x720");
}

CLI::App& addVerb(CLI::App& app, ui::EditorOptions& view) {
    CLI::App& verb = *app.add_subcommand("view", "Open the editor, on a built-in scene if there is no file (default)");
    addFile(verb, "FILE", view.file, view.resourceRoot);
    addSize(verb, view.app.size);
    addFlag(verb, "--frames", "N", "Run N frames of 1/60 s, then exit; needs no display", view.app.frames,
            parsePositive, "a whole number from 1 up");
    addPath(verb, "--screenshot", "Save the last frame as a PNG; needs no display", view.app.screenshot);
    verb.add_flag("--headless", view.app.headless, "With --frames or --screenshot, open no window");
    verb.add_flag("--full-screen", view.app.fullScreen, "Start in full screen");
    verb.add_flag_callback("--no-vsync", [&view] { view.app.vsync = false; }, "Draw as fast as possible");
    verb.footer(R"(Examples:
  twofold view                                     open the built-in scene
  twofold view model.glb --full-screen             open a file
  twofold view model.glb --screenshot editor.png   save a picture of the editor, and exit)");
    return verb;
}

CLI::App& addVerb(CLI::App& app, Info& info) {
    CLI::App& verb = *app.add_subcommand("info", "Print a file's tree and clips, and what is sheared or mirrored");
    addPosedFile(verb, info.source);
    verb.add_flag("--json", info.json, "Print one JSON object, with each node's world matrix");
    verb.footer(R"(Examples:
  twofold info model.glb                              see which nodes are sheared, at rest and in clips
  twofold info model.glb --json --clip 0 --time 0.5   get every world matrix at one moment)");
    return verb;
}

CLI::App& addVerb(CLI::App& app, Collapse& collapse) {
    CLI::App& verb = *app.add_subcommand("collapse", "Fold a file's hierarchy to two levels without moving a vertex");
    addFile(verb, "IN", collapse.source.file, collapse.source.resourceRoot)->required();
    addFlag(verb, "OUT", "PATH", "A .glb, which embeds everything, or a .gltf; it may be IN", collapse.out,
            parseGltfName, "a name that ends in .glb or .gltf")
        ->required();
    addChoice(verb, "--animation", "Bake clips into two levels (default), or keep them as authored",
              collapse.options.animation, {{"bake", AnimationMode::Bake}, {"keep", AnimationMode::Keep}});
    addFlag(verb, "--tolerance", "T",
            "How far baked vertices may stray, as a share of each moving part's size; 2e-4 by default",
            collapse.options.tolerance, numberWithin<double>(finestTolerance, 1),
            fmt::format("a number from {} to 1", finestTolerance));
    addChoice(verb, "--tolerance-of", "Measure the tolerance against each part (default), or only the whole scene",
              collapse.options.toleranceOf, {{"part", ToleranceOf::Part}, {"scene", ToleranceOf::Scene}});
    verb.add_flag("--json", collapse.json, "Print the report as JSON");
    verb.add_flag("--force", collapse.force, "Replace OUT without asking; only a terminal is ever asked");
    verb.footer(R"(Examples:
  twofold collapse model.glb flat.glb                    fold it, and bake its clips
  twofold collapse model.glb flat.glb --tolerance 1e-3   the same, with fewer keys
  twofold collapse model.glb flat.glb --animation keep   keep a rig whose clips must still blend
  twofold collapse model.dae model.glb                   convert it, shear included)");
    return verb;
}

CLI::App& addVerb(CLI::App& app, Render& render) {
    CLI::App& verb = *app.add_subcommand("render", "Draw a file to a PNG, with no display");
    addPosedFile(verb, render.source);
    addPath(verb, "-o,--output", "The PNG to write", render.out)->required();
    addSize(verb, render.size);
    addFlag(verb, "--eye", "X,Y,Z", "Where the camera is; without it, the model is framed", render.eye, parsePoint,
            "three numbers such as 1,2,-3");
    addFlag(verb, "--target", "X,Y,Z", "What it looks at; by default the model's centre", render.target, parsePoint,
            "three numbers such as 0,1,0");
    addFlag(verb, "--fov", "DEG", "The vertical view angle; 40 by default", render.viewDegrees,
            numberWithin<float>(0.01, 179), "an angle from 0.01 to 179 degrees");
    addChoice(verb, "--shading", "What to show; lit by default", render.settings.shading,
              {{"lit", Shading::Lit}, {"base-color", Shading::BaseColor}, {"normals", Shading::Normals}});
    addFlag(verb, "--background", "'#RRGGBB'", "The colour behind the model", render.settings.background, parseColor,
            "a colour such as '#20242c'");
    addPath(verb, "--environment", "An equirectangular .hdr to light it with; by default a built-in studio",
            render.environment);
    verb.add_flag("--show-environment", render.settings.showEnvironment, "Show the environment behind the model");
    addFlag(verb, "--exposure", "X", "Scales all light; 1 by default", render.settings.exposure,
            numberWithin<float>(1e-9, 1e9), "a number above 0");
    verb.add_flag_callback("--no-shadows", [&render] { render.settings.shadows = false; }, "Let no light cast shadows");
    verb.footer(R"(Examples:
  twofold render model.glb -o model.png
  twofold render model.glb -o model.png --clip 0 --time 0.5 --size 512x512
  twofold render model.glb -o model.png --eye=3,2,-4 --target=0,1,0 --background '#ffffff'
  twofold render model.glb -o model.png --environment sky.hdr --show-environment)");
    return verb;
}

/// The words as CLI11 takes them, last first, with `view` supplied where no verb is named.
std::vector<std::string> wordsFor(const CLI::App& app, std::span<char*> arguments) {
    std::vector<std::string> words(arguments.rbegin(), arguments.rend());
    const std::string first = words.empty() ? "" : words.back();
    const bool hasVerb = !app.get_subcommands([&](const CLI::App* verb) { return verb->get_name() == first; }).empty();
    if (!hasVerb && first != "-h" && first != "--help" && first != "--version") {
        const auto isLetter = [](char c) { return c >= 'a' && c <= 'z'; };
        if (!first.empty() && std::ranges::all_of(first, isLetter) && !std::filesystem::exists(first)) {
            throw CLI::ValidationError(
                fmt::format("'{}' is neither a file nor a verb: view, info, collapse or render", first));
        }
        words.emplace_back("view");
    }
    return words;
}

int runCommandLine(std::span<char*> arguments) {
    CLI::App app("Twofold views, inspects, collapses and renders 3D scenes.", "twofold");
    app.set_version_flag("--version", fmt::format("twofold {} (SIMD: {})", TWOFOLD_VERSION, simd::target()));
    app.require_subcommand(1);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return fmt::format("twofold: {}\nRun with --help for the flags and examples.\n", io::printable(error.what()));
    });

    ui::EditorOptions view{.loader = {importers::load, importers::fileEndings()}};
    Info info;
    Collapse collapse;
    Render render;
    int status = 0;
    addVerb(app, view).callback([&] { status = run(view); });
    addVerb(app, info).callback([&] { run(info); });
    addVerb(app, collapse).callback([&] { run(collapse); });
    addVerb(app, render).callback([&] { run(render); });
    app.footer(examples);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
    app.get_formatter()->enable_footer_formatting(false); // It would reflow the examples as a paragraph.
#endif
    try {
        app.parse(wordsFor(app, arguments));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usageFault;
    }
    return status;
}

} // namespace
} // namespace twofold::command

int main(int argc, char** argv) {
    twofold::command::writeUtf8ToConsole();
#ifdef SIGXFSZ
    // A write past a limit on file sizes then fails as on a full disk, and what was begun is cleaned up.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        const int status = twofold::command::runCommandLine({argv + std::min(argc, 1), argv + argc});
        if (std::fflush(stdout) == 0) {
            return status;
        }
        std::perror("twofold: cannot write the output");
    } catch (const std::bad_alloc&) {
        std::fputs("twofold: there is not enough memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "twofold: %s\n", error.what());
    }
    return twofold::command::inputFault;
}
