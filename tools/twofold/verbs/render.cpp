#include "commands.hpp"

#include "base/files.hpp"
#include "base/print_warnings.hpp"
#include "math/finite.hpp"

#include <twofold/app/headless_context.hpp>
#include <twofold/importers/importers.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/clip_planes.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/ui/demo_scene.hpp>

#include <fmt/core.h>

namespace twofold::command {
namespace {

void requireDrawable(const Placement& placed) {
    for (std::size_t index = 0; index < placed.nodes.size(); ++index) {
        const Node node = placed.nodes[index];
        if (node && node.mesh() && !isFinite(node.worldMatrix())) {
            throw Error(fmt::format("nodes[{}]: the transforms above it multiply to more than a float holds", index));
        }
    }
}

/// A close-up needs finer floats than the whole model does.
void fitOriginToView(Scene& scene, const Render& render) {
    if (render.eye && render.target) {
        const double spacing = glm::distance(*render.target, scene.origin()) * std::numeric_limits<float>::epsilon();
        if (spacing > 1e-4 * glm::distance(*render.eye, *render.target)) {
            scene.setOrigin(*render.target);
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
    io::namingFile(source.file, [&] {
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

} // namespace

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
    savePng(renderer.renderToImage(scene, camera, render.size), render.out);
    printWarnings(renderer.warnings());
}

} // namespace twofold::command
