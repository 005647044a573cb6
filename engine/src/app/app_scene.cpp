// What `App` does to its scene and camera outside the loop.

#include <twofold/app/app.hpp>

#include "base/print_warnings.hpp"

#include <twofold/scene/posed_vertices.hpp>

#include <utility>

namespace twofold {

Placement App::load(const std::filesystem::path& file, const gltf::LoadOptions& options) {
    return place(gltf::load(file, options));
}

Placement App::place(const gltf::Asset& asset) {
    printWarnings(asset.warnings);
    if (const DrawList drawn = scene().drawList(); drawn.groups.empty() && drawn.singles.empty()) {
        scene().fitOrigin(asset.model);
    }
    Placement placement = scene().place(asset.model);
    frameScene();
    return placement;
}

void App::frameScene() {
    controls().frame(camera(), bounds(scene()));
}

LoadedModel App::loadModel(const std::filesystem::path& file, NodeOptions root, const gltf::LoadOptions& options) {
    gltf::Asset asset = gltf::load(file, options);
    printWarnings(asset.warnings);
    return {scene().instantiate(asset.model, std::move(root)), std::move(asset)};
}

FollowControl& App::follow(Node target) {
    controls().mode = ControlMode::Follow;
    controls().follow.target = target;
    return controls().follow;
}

} // namespace twofold
