#include "picture/viewpoint.hpp"

#include "verb.hpp"

#include <twofold/base/error.hpp>
#include <twofold/render/node_camera.hpp>
#include <twofold/scene/clip_planes.hpp>

namespace twofold::command {

NodeIndex findCamera(const gltf::Asset& asset, const std::string& choice) {
    std::vector<std::string> names(asset.document.count("cameras"));
    for (std::size_t camera = 0; camera < names.size(); ++camera) {
        names[camera] = nameAt(asset.document, fmt::format("/cameras/{}/name", camera));
    }
    std::vector<std::optional<NodeIndex>> carriers(names.size());
    for (const NodeIndex index : asset.model.depthFirst(asset.model.roots())) {
        const ModelNode& node = asset.model.nodes[index];
        if (node.camera && node.name == choice && !isDigits(choice)) {
            return index;
        }
        const auto camera = node.camera
                                ? parseWhole<std::size_t>(asset.document.json(fmt::format("/nodes/{}/camera", index)))
                                : std::nullopt;
        if (camera && !carriers.at(*camera)) {
            carriers[*camera] = index;
            names[*camera] = names[*camera].empty() ? node.name : names[*camera];
        }
    }
    const std::size_t camera = indexOf("camera", choice, names);
    if (const std::optional<NodeIndex> carrier = carriers[camera]) {
        return *carrier;
    }
    throw Error(fmt::format("no node of the default scene carries camera {}", camera));
}

void fitOriginToView(Scene& scene, const glm::dvec3& eye, const std::optional<glm::dvec3>& target) {
    // The subject may be much nearer than the target, so floats must also do for what is a metre away.
    const double spacing = glm::distance(eye, scene.origin()) * std::numeric_limits<float>::epsilon();
    if (spacing > 1e-4 * std::min(target ? glm::distance(eye, *target) : 1, 1.0)) {
        scene.setOrigin(eye);
    }
}

Camera cameraFor(const ViewOptions& view, const Scene& scene, Bounds content, Node carrier, float turn) {
    const float aspectRatio = static_cast<float>(view.size.x) / static_cast<float>(view.size.y);
    const glm::vec3 target = view.target ? glm::vec3(*view.target - scene.origin()) : content.center();
    Camera camera({0, 0, 0}, {-0.45F, -0.35F, -1}, {0, 1, 0},
                  {.viewAngle = glm::radians(view.viewDegrees), .aspectRatio = aspectRatio});
    if (carrier) {
        camera = cameraOf(carrier, aspectRatio);
    } else if (view.eye) {
        camera.setPosition(*view.eye - scene.origin()).lookAt(target);
    }
    if (turn != 0) {
        const glm::quat rotation = glm::angleAxis(turn, glm::vec3(0, 1, 0));
        camera = Camera(target + rotation * (camera.position() - target), rotation * camera.forwardDirection(),
                        rotation * camera.upDirection(), camera.lens());
    }
    if (view.eye) {
        fitClipPlanes(camera, scene);
    } else if (!carrier) {
        // With its mirror image about the target, the content has the target at its centre.
        content.include(Bounds{2.0F * target - content.max, 2.0F * target - content.min});
        camera.frame(content);
    }
    return camera;
}

} // namespace twofold::command
