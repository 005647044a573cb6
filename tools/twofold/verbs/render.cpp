#include "batch.hpp"
#include "picture/file_look.hpp"
#include "picture/ground.hpp"
#include "picture/viewpoint.hpp"
#include "streams.hpp"
#include "verb.hpp"

#include "base/files.hpp"

#include <twofold/app/headless_context.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/ui/demo_scene.hpp>

#include <fmt/format.h>

namespace twofold::command {
namespace {

struct Render {
    Files files;
    std::filesystem::path out;
    PoseOptions pose;
    ViewOptions view;
    bool ground = false;
    std::optional<int> turntable;
    /// With none, the built-in studio.
    std::filesystem::path environment;
    std::filesystem::path postPass;
    RenderSettings settings{.toneMapUnlit = true};
    /// Tells which flags were given. It is null only for the built-in scene.
    const cli::App* verb = nullptr;
};

void requireDrawable(const Placement& placed) {
    for (std::size_t index = 0; index < placed.nodes.size(); ++index) {
        const Node node = placed.nodes[index];
        if (node && node.mesh() && glm::any(glm::isnan(node.worldMatrix() * glm::vec4(0)))) {
            throw Error(fmt::format("nodes[{}]: the transforms above it multiply to more than a float holds", index));
        }
    }
}

/// What all the files of a batch share, and what makes it fast: one context, and shaders that are compiled once. Only
/// the main thread may use the renderer.
struct SharedResources {
    explicit SharedResources(const Render& render) : settings(render.settings) {
        if (!render.environment.empty()) {
            const HdrImage image = loadHdrImage(render.environment);
            if (settings.shading == Shading::Lit) {
                settings.environment = makeEnvironment(image);
            }
        }
        if (!render.postPass.empty()) {
            settings.effects.passes.push_back({.shader = makeShader({.fragmentFile = render.postPass})});
        }
    }

    /// Those of the flags. Each file changes a copy.
    RenderSettings settings;
    std::shared_ptr<Shader> groundShader = makeGroundShader();
    HeadlessContext context;
    std::optional<Renderer> renderer;
};

/// One file, ready to be drawn.
struct PosedFile {
    Scene scene;
    /// The node that `--camera` names, or null.
    Node camera;
    RenderSettings settings;
    std::vector<std::string> warnings;
};

/// With no file, the built-in scene.
PosedFile posedFile(const Render& render, const std::filesystem::path& file, const RenderSettings& settings) {
    PosedFile posed;
    Scene& scene = posed.scene;
    posed.settings = settings;
    if (file.empty()) {
        ui::buildDemoScene(scene);
        return posed;
    }
    const gltf::Asset asset = loadInput(file, {.resourceRoot = render.files.resourceRoot});
    posed.warnings = asset.warnings;
    namingFile(file, [&] {
        const ViewOptions& view = render.view;
        const std::optional<Moment> moment = render.pose.momentIn(asset.model);
        const std::optional<NodeIndex> camera =
            view.camera ? std::optional(findCamera(asset, *view.camera)) : std::nullopt;
        scene.fitOrigin(asset.model, moment);
        if (camera) {
            fitOriginToView(scene, asset.model.worldMatrices(moment)[*camera][3], {});
        } else if (view.eye) {
            fitOriginToView(scene, *view.eye, view.target);
        }
        const Placement placed = scene.place(asset.model);
        if (moment) {
            scene.pose(*placed.clips[moment->clip], moment->time);
        }
        requireDrawable(placed);
        posed.camera = camera ? placed.nodes[*camera] : Node();
        posed.settings.effects.fog.height = static_cast<float>(-scene.origin().y);
        applyLookUnderFlags(scene, *render.verb, posed.settings);
    });
    return posed;
}

Image drawPicture(std::optional<Renderer>& kept, PosedFile& posed, const Camera& camera, const glm::ivec2& size) {
    // A renderer's warnings stay, so one that has warned or failed is not kept for the next file.
    Renderer renderer = kept ? std::move(*kept) : Renderer();
    kept.reset();
    renderer.settings() = posed.settings;
    Image picture = renderer.renderToImage(posed.scene, camera, size);
    if (const std::vector<std::string> errors = renderer.shaderErrors(); !errors.empty()) {
        throw Error(errors.front());
    }
    for (const std::string& warning : renderer.warnings()) {
        if (std::ranges::count(posed.warnings, warning) == 0) {
            posed.warnings.push_back(warning);
        }
    }
    if (renderer.warnings().empty()) {
        kept = std::move(renderer);
    }
    return picture;
}

Result renderFile(const Render& render, SharedResources& shared, const Job& job, const OnMainThread& onMainThread) {
    PosedFile posed = posedFile(render, job.in, shared.settings);
    RenderSettings& settings = posed.settings;
    const Bounds content = bounds(posed.scene);
    const int frames = render.turntable.value_or(1);
    // The camera and the environment go round together, which looks as if the model turned anticlockwise from above.
    const auto turnAt = [&](int frame) {
        return -glm::two_pi<float>() * static_cast<float>(frame) / static_cast<float>(frames);
    };
    std::vector<Camera> cameras;
    cameras.reserve(static_cast<std::size_t>(frames));
    for (int frame = 0; frame < frames; ++frame) {
        cameras.push_back(cameraFor(render.view, posed.scene, content, posed.camera, turnAt(frame)));
    }
    std::optional<Ground> ground;
    if (render.ground && settings.shading == Shading::Lit && settings.shadows && content.diagonal() > 0) {
        ground.emplace(posed.scene, content, settings, shared.groundShader);
    }

    const float firstRotation = settings.environmentRotation;
    std::vector<std::string> outputs;
    for (int frame = 0; Camera & camera : cameras) {
        settings.environmentRotation = firstRotation + turnAt(frame);
        if (ground) {
            ground->placeBehind(camera);
            if (!posed.camera) {
                ground->widenClipPlanes(camera);
            }
        }
        Image picture;
        onMainThread([&] { picture = drawPicture(shared.renderer, posed, camera, render.view.size); });
        const std::filesystem::path out = render.turntable ? turntableFile(job.out, frame) : job.out;
        writePng(picture, out);
        if (render.turntable) {
            outputs.push_back(toUtf8(out));
        }
        ++frame;
    }
    return {.warnings = posed.warnings, .outputs = std::move(outputs)};
}

std::vector<Job> pictureJobs(const Render& render) {
    if (!render.files.outDir.empty()) {
        return batchJobs(render.files, ".png", render.turntable);
    }
    if (render.files.named.size() > 1) {
        throw cli::ValidationError("several files need --out-dir");
    }
    if (render.out.empty()) {
        throw cli::ValidationError("--output is required, or else --out-dir");
    }
    requireRedirected(render.out);
    return {{render.files.named.front(), render.out}};
}

void run(const Render& render) {
    const std::vector<Job> jobs = pictureJobs(render);
    SharedResources shared(render);
    runJobs(render.files, jobs, [&](const Job& job, const OnMainThread& onMainThread) {
        return renderFile(render, shared, job, onMainThread);
    });
}

void addViewFlags(cli::App& verb, Render& render) {
    ViewOptions& view = render.view;
    addSize(verb, "In pixels; 1280x720 by default", view.size);
    cli::Option* camera = addNameOrNumber(
        verb, "--camera", "Look through one of the file's cameras, named or counted from 0", view.camera);
    addFlag(verb, "--eye", "X,Y,Z", "Where the camera is; without it, the model is framed", view.eye, parsePoint,
            "three numbers such as 1,2,-3")
        ->excludes(camera);
    addFlag(verb, "--target", "X,Y,Z", "What it looks at; by default the model's centre", view.target, parsePoint,
            "three numbers such as 0,1,0")
        ->excludes(camera);
    addFlag(verb, "--fov", "DEG", "The vertical view angle; 40 by default", view.viewDegrees,
            numberWithin<float>(0.01, 179), "an angle from 0.01 to 179 degrees")
        ->excludes(camera);
    const auto parseFrames = [](const std::string& text) {
        const std::optional<int> frames = parsePositive(text);
        return frames <= 100'000 ? frames : std::nullopt;
    };
    addFlag(verb, "--turntable", "N", "Write N pictures of one turn, from OUT-000.png on", render.turntable,
            parseFrames, "a whole number from 1 to 100000");
}

void addEffectFlags(cli::App& verb, Render& render) {
    Effects& effects = render.settings.effects;
    verb.add_flag("--hdr", effects.hdr, "Blend in linear light; each effect below also does");
    addChoice(verb, "--tone-mapping", "How light becomes colour; neutral by default", effects.toneMapping,
              {{"neutral", ToneMapping::Neutral},
               {"agx", ToneMapping::Agx},
               {"aces", ToneMapping::Aces},
               {"none", ToneMapping::None}});
    addFlag(verb, "--bloom", "SHARE", "The share of light that glows, such as 0.05", effects.bloom.strength,
            numberWithin<float>(0, 1), "a number from 0 to 1");
    const auto occlusionWithin = [](const std::string& text) {
        const auto radius = numberWithin<float>(1e-18, 1e18)(text);
        return radius ? std::optional(AmbientOcclusion{.strength = 1, .radius = *radius}) : std::nullopt;
    };
    addFlag(verb, "--ambient-occlusion", "RADIUS", "Darken corners, as far as this many units from them",
            effects.ambientOcclusion, occlusionWithin, "a length above 0");
    addFlag(verb, "--fog", "DENSITY", "Fog that hides 63% of what is 1/DENSITY units away", effects.fog.density,
            numberWithin<float>(0, 1e18), "a number from 0 up");
    addFlag(verb, "--fog-color", "'#RRGGBB'", "The colour of the fog", effects.fog.color, parseColor,
            "a colour such as '#b0c4de'");
    addFlag(verb, "--fog-falloff", "X", "How fast the fog thins out above y = 0; 0 by default",
            effects.fog.heightFalloff, numberWithin<float>(0, 1e18), "a number from 0 up");
    verb.add_flag("--oit", effects.orderIndependentTransparency, "Order-independent transparency");
    addPath(verb, "--post-pass", "A GLSL fragment shader to run over the picture", render.postPass);
}

} // namespace

void renderBuiltInScene(const std::filesystem::path& out, const glm::ivec2& size) {
    Render render;
    render.files.named.resize(1);
    render.out = out;
    render.view.size = size;
    run(render);
}

void addRender(cli::App& app) {
    cli::App& verb = *app.add_subcommand("render", "Draw files to PNG pictures, with no display");
    auto& render = options<Render>(verb, run);
    render.verb = &verb;
    addFiles(verb, render.files);
    cli::Option* output = addPath(verb, "-o,--output", "The PNG to write, or - for standard output", render.out);
    addOutDir(verb, render.files, ".png")->excludes(output);
    addPose(verb, render.pose);
    addViewFlags(verb, render);
    addChoice(verb, "--shading", "What to show; lit by default", render.settings.shading,
              {{"lit", Shading::Lit}, {"base-color", Shading::BaseColor}, {"normals", Shading::Normals}});
    const auto parseBackground = [](const std::string& text) {
        return text == "none" ? glm::vec4(0) : parseColor(text);
    };
    addFlag(verb, "--background", "'#RRGGBB'|none", "The colour behind the model, or none for a transparent picture",
            render.settings.background, parseBackground, "a colour such as '#20242c', or none");
    verb.add_flag("--ground", render.ground, "Add a floor that shows only the model's shadow");
    addPath(verb, "--environment", "An equirectangular .hdr to light it with; by default a built-in studio",
            render.environment);
    verb.add_flag("--show-environment", render.settings.showEnvironment, "Show the environment behind the model");
    addFlag(verb, "--exposure", "X", "Scales all light; 1 by default", render.settings.exposure,
            numberWithin<float>(1e-9, 1e9), "a number above 0");
    verb.add_flag_callback("--no-shadows", [&render] { render.settings.shadows = false; }, "Let no light cast shadows");
    verb.add_flag("--point-shadows", render.settings.pointLightShadows, "Let point lights cast shadows too");
    addEffectFlags(verb, render);
    verb.footer(R"(Examples:
  twofold render model.glb -o model.png
  twofold render model.glb -o model.png --clip 0 --time 0.5 --size 512x512
  twofold render model.glb -o model.png --eye=3,2,-4 --target=0,1,0 --background '#ffffff'
  twofold render room.glb -o room.png --camera Entrance
  twofold render model.glb -o spin.png --turntable 36 --ground
  twofold render art/*.glb --out-dir thumbnails --size 256x256 --background none
  twofold render model.glb -o model.png --environment sky.hdr --show-environment
  twofold render model.glb -o model.png --bloom 0.05 --ambient-occlusion 0.5 --tone-mapping agx)");
}

} // namespace twofold::command
