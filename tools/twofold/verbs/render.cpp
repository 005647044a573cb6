#include "verb.hpp"

#include "base/files.hpp"
#include "base/print_warnings.hpp"

#include <twofold/app/headless_context.hpp>
#include <twofold/importers/importers.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/clip_planes.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/ui/demo_scene.hpp>

#include <fmt/format.h>

namespace twofold::command {
namespace {

struct Render {
    /// With no file, the built-in scene.
    Source source;
    std::filesystem::path out;
    glm::ivec2 size{1280, 720};
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    float viewDegrees = 40;
    /// With none, the built-in studio.
    std::filesystem::path environment;
    std::filesystem::path postPass;
    RenderSettings settings{.toneMapUnlit = true};
};

void requireDrawable(const Placement& placed) {
    for (std::size_t index = 0; index < placed.nodes.size(); ++index) {
        const Node node = placed.nodes[index];
        if (node && node.mesh() && glm::any(glm::isnan(node.worldMatrix() * glm::vec4(0)))) {
            throw Error(fmt::format("nodes[{}]: the transforms above it multiply to more than a float holds", index));
        }
    }
}

/// A close-up needs finer floats than the whole model does. Its subject may be much nearer than the target, so floats
/// must also do for what is a metre away.
void fitOriginToView(Scene& scene, const Render& render) {
    if (render.eye) {
        const double spacing = glm::distance(*render.eye, scene.origin()) * std::numeric_limits<float>::epsilon();
        if (spacing > 1e-4 * std::min(render.target ? glm::distance(*render.eye, *render.target) : 1, 1.0)) {
            scene.setOrigin(*render.eye);
        }
    }
}

Scene posedScene(const Render& render) {
    const Source& source = render.source;
    Scene scene;
    if (source.file.empty()) {
        ui::buildDemoScene(scene);
        return scene;
    }
    const gltf::Asset asset = importers::load(source.file, {.resourceRoot = source.resourceRoot});
    namingFile(source.file, [&] {
        const std::optional<Moment> moment = source.momentIn(asset.model);
        scene.fitOrigin(asset.model, moment);
        fitOriginToView(scene, render);
        const Placement placed = scene.place(asset.model);
        if (moment) {
            scene.pose(*placed.clips[moment->clip], moment->time);
        }
        requireDrawable(placed);
    });
    printWarnings(asset.warnings);
    return scene;
}

Camera cameraFor(const Render& render, const Scene& scene) {
    Bounds content = bounds(scene);
    const glm::vec2 size(render.size);
    Camera camera({0, 0, 0}, {-0.45F, -0.35F, -1}, {0, 1, 0},
                  {.viewAngle = glm::radians(render.viewDegrees), .aspectRatio = size.x / size.y});
    const glm::vec3 target = render.target ? glm::vec3(*render.target - scene.origin()) : content.center();
    if (render.eye) {
        fitClipPlanes(camera.setPosition(*render.eye - scene.origin()).lookAt(target), scene);
        return camera;
    }
    // With its mirror image about the target, the content has the target at its centre.
    content.include(Bounds{2.0F * target - content.max, 2.0F * target - content.min});
    return camera.frame(content);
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

void run(const Render& render) {
    const Scene scene = posedScene(render);
    const Camera camera = cameraFor(render, scene);
    const HeadlessContext context;
    Renderer renderer;
    renderer.settings() = render.settings;
    if (!render.environment.empty()) {
        const HdrImage image = loadHdrImage(render.environment);
        if (render.settings.shading == Shading::Lit) {
            renderer.settings().environment = makeEnvironment(image);
        }
    }
    Effects& effects = renderer.settings().effects;
    effects.fog.height = static_cast<float>(-scene.origin().y);
    if (!render.postPass.empty()) {
        effects.passes.push_back({.shader = makeShader({.fragmentFile = render.postPass})});
    }
    const Image picture = renderer.renderToImage(scene, camera, render.size);
    if (const std::vector<std::string> errors = renderer.shaderErrors(); !errors.empty()) {
        throw Error(errors.front());
    }
    savePng(picture, render.out);
    printWarnings(renderer.warnings());
}

} // namespace

void renderBuiltInScene(const std::filesystem::path& out, const glm::ivec2& size) {
    Render render;
    render.out = out;
    render.size = size;
    run(render);
}

void addRender(cli::App& app) {
    cli::App& verb = *app.add_subcommand("render", "Draw a file to a PNG, with no display");
    auto& render = options<Render>(verb, run);
    addPosedFile(verb, render.source);
    addPath(verb, "-o,--output", "The PNG to write", render.out)->required();
    addSize(verb, "In pixels; 1280x720 by default", render.size);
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
    verb.add_flag("--point-shadows", render.settings.pointLightShadows, "Let point lights cast shadows too");
    addEffectFlags(verb, render);
    verb.footer(R"(Examples:
  twofold render model.glb -o model.png
  twofold render model.glb -o model.png --clip 0 --time 0.5 --size 512x512
  twofold render model.glb -o model.png --eye=3,2,-4 --target=0,1,0 --background '#ffffff'
  twofold render model.glb -o model.png --environment sky.hdr --show-environment
  twofold render model.glb -o model.png --bloom 0.05 --ambient-occlusion 0.5 --tone-mapping agx)");
}

} // namespace twofold::command
