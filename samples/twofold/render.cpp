#include "commands.hpp"
#include "terminal.hpp"

#include <twofold/app/headless_context.hpp>
#include <twofold/io/gltf.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/ui/demo_scene.hpp>

namespace twofold::command {
namespace {

Scene posedScene(const Source& source) {
    Scene scene;
    if (source.file.empty()) {
        ui::buildDemoScene(scene);
        return scene;
    }
    const gltf::Asset asset = gltf::load(source.file, {.resourceRoot = source.resourceRoot});
    const Placement placed = scene.place(asset.model);
    if (const std::optional<Moment> moment = source.momentIn(asset.model)) {
        scene.pose(*placed.clips[moment->clip], moment->time);
    }
    printWarnings(asset.warnings);
    return scene;
}

Camera cameraFor(const Render& render, Bounds content) {
    const glm::vec2 size(render.size);
    Camera camera({0, 0, 0}, {-0.45F, -0.35F, -1}, {0, 1, 0},
                  {.viewAngle = glm::radians(render.viewDegrees), .aspectRatio = size.x / size.y});
    const glm::vec3 target = render.target.value_or(content.center());
    if (render.eye) {
        return camera.setPosition(*render.eye).lookAt(target).fitClipPlanes(content);
    }
    // With its mirror image about the target, the content has the target at its centre.
    content.include(Bounds{2.0F * target - content.max, 2.0F * target - content.min});
    return camera.frame(content);
}

} // namespace

void run(const Render& render) {
    const Scene scene = posedScene(render.source);
    const Camera camera = cameraFor(render, bounds(scene));
    const HeadlessContext context;
    Renderer renderer;
    renderer.settings() = render.settings;
    if (!render.environment.empty()) {
        const HdrImage image = loadHdrImage(render.environment);
        if (render.settings.shading == Shading::Lit) {
            renderer.settings().environment = makeEnvironment(image);
        }
    }
    savePng(renderer.renderToImage(scene, camera, render.size), render.out);
    printWarnings(renderer.warnings());
}

} // namespace twofold::command
