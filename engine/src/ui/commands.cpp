#include <twofold/ui/commands.hpp>

#include "ui/assemble/distinct_names.hpp"
#include "ui/background/scene_collapse.hpp"
#include "ui/subtrees.hpp"

#include <twofold/math/color.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>

#include <array>
#include <cmath>

namespace twofold::ui {
namespace {

std::shared_ptr<Mesh> shapeOf(NodeKind kind, float size) {
    switch (kind) {
    case NodeKind::Cube:
        return shapes::cube(size);
    case NodeKind::Sphere:
        return shapes::sphere(size / 2);
    case NodeKind::Plane:
        return shapes::plane(4 * size);
    case NodeKind::Cylinder:
        return shapes::cylinder(size / 2, size);
    case NodeKind::Cone:
        return shapes::cone(size / 2, size);
    case NodeKind::Torus:
        return shapes::torus(size / 2, size / 5);
    default:
        return nullptr;
    }
}

/// A shape gets a round size near a quarter of `content`'s. At the top level, a light or a camera faces the content.
NodeOptions newNode(NodeKind kind, Node parent, const Bounds& content) {
    const bool measurable = !content.empty() && std::isnormal(content.diagonal() * content.diagonal());
    const float sceneSize = measurable ? content.diagonal() : 4;
    NodeOptions node{.name = nameOf(kind), .parent = parent};
    node.mesh = shapeOf(kind, std::exp2(std::round(std::log2(sceneSize / 4))));
    if (node.mesh) {
        node.material = makeMaterial({.name = node.name, .baseColor = srgb(0.8F, 0.8F, 0.8F)});
    } else if (kind == NodeKind::Camera) {
        node.camera = Lens{.nearPlane = sceneSize / 100, .farPlane = sceneSize * 100};
    } else if (kind == NodeKind::Sun) {
        node.light = Light{.intensity = 3};
    } else if (kind != NodeKind::Empty) {
        node.light = Light{.type = kind == NodeKind::SpotLight ? LightType::Spot : LightType::Point,
                           .intensity = sceneSize * sceneSize};
    }
    if (!parent && (node.light || node.camera)) {
        const glm::vec3 outward = glm::normalize(glm::vec3(-1, 1, 1));
        node.position =
            (measurable ? content.center() : glm::vec3(0)) + (node.camera ? 1.2F : 0.5F) * sceneSize * outward;
        node.rotation = glm::quatLookAtRH(-outward, glm::vec3(0, 1, 0));
    }
    return node;
}

/// The illuminance, in lux, that a new light gives to its subject. It is about twice the studio's.
constexpr float newLightLux = 6;

void moveIntoView(NodeOptions& node, const Scene& scene, const Bounds& content, const Camera& view) {
    if (node.camera) {
        // The view's own clip planes fit only where it is now.
        Lens lens = view.lens();
        lens.aspectRatio.reset();
        lens.nearPlane = std::min(lens.nearPlane, node.camera->nearPlane);
        lens.farPlane = std::max(lens.farPlane, node.camera->farPlane);
        node.camera = lens;
        node.position = view.position();
        node.rotation = glm::quatLookAtRH(view.forwardDirection(), view.upDirection());
    } else if (node.light && node.light->type != LightType::Directional && !content.empty()) {
        const Ray sight{view.position(), view.forwardDirection()};
        const std::optional<RayHit> hit = castRay(scene, sight);
        const glm::vec3 subject = hit ? sight.at(hit->distance) : content.center();
        const float reach = std::min(content.diagonal() / 4, glm::distance(subject, sight.origin) / 2);
        if (!std::isnormal(newLightLux * reach * reach)) {
            return;
        }
        // Up and towards the viewer, and short of any ceiling or wall.
        const glm::vec3 outward = glm::normalize(view.upDirection() - 1.2F * sight.direction);
        const glm::vec3 start = subject - 0.05F * reach * sight.direction;
        const std::optional<RayHit> blocker = castRay(scene, {start, outward});
        const float distance = blocker ? std::clamp(0.7F * blocker->distance, 0.05F * reach, reach) : reach;
        node.position = start + distance * outward;
        node.rotation = glm::quatLookAtRH(-outward, view.upDirection());
        node.light->intensity = newLightLux * distance * distance;
    }
}

} // namespace

const char* nameOf(NodeKind kind) {
    constexpr std::array names{"Empty", "Cube",        "Sphere",     "Plane", "Cylinder", "Cone",
                               "Torus", "Point light", "Spot light", "Sun",   "Camera"};
    return names.at(static_cast<std::size_t>(kind));
}

Node Commands::add(NodeKind kind, Node parent) {
    return addNode(newNode(kind, parent, bounds(*scene_)));
}

Node Commands::addInView(NodeKind kind, const Camera& view) {
    const Bounds content = bounds(*scene_);
    NodeOptions options = newNode(kind, {}, content);
    moveIntoView(options, *scene_, content, view);
    return addNode(std::move(options));
}

Node Commands::addNode(NodeOptions options) {
    Node node;
    const std::string stepName = "Add " + options.name;
    step(stepName, [&] { node = scene_->add(std::move(options)); });
    selection_->set(node);
    return node;
}

void Commands::duplicate() {
    Selection copies;
    step("Duplicate", [&] {
        DistinctNames names = DistinctNames::ofNodes(*scene_);
        for (const Node made : scene_->duplicate(selectedTops())) {
            copies.add(made);
        }
        names.rename(copies.nodes());
    });
    *selection_ = std::move(copies);
}

void Commands::remove() {
    removeSelected("Delete");
}

void Commands::removeSelected(const std::string& stepName) {
    step(stepName, [&] {
        for (const Node node : selectedTops()) {
            scene_->remove(node);
        }
    });
    selection_->set({});
}

void Commands::reparent(Node parent) {
    step("Reparent", [&] {
        for (const Node node : selectedTops()) {
            if (node.parent() != parent) {
                scene_->resetPose();
                scene_->reparent(node, parent);
            }
        }
    });
}

void Commands::rename(Node node, const std::string& name) {
    step("Rename", [&] { node.setName(name); });
}

void Commands::setVisible(Node node, bool visible) {
    step(visible ? "Show" : "Hide", [&] { node.setVisible(visible); });
}

void Commands::toggleVisible() {
    selection_->keepWithin(*scene_);
    const bool show = std::ranges::none_of(selection_->nodes(), &Node::isVisible);
    step(show ? "Show" : "Hide", [&] {
        for (const Node node : selection_->nodes()) {
            node.setVisible(show);
        }
    });
}

CollapseReport Commands::collapse(CollapseScope scope, const CollapseOptions& options) {
    SceneCollapse collapse(*scene_, history_, *selection_, scope, options);
    collapse.compute({});
    CollapseReport report = collapse.apply();
    selection_->keepWithin(*scene_);
    return report;
}

void Commands::selectAll() {
    for (const Node node : scene_->nodes()) {
        selection_->add(node);
    }
}

std::vector<Node> Commands::selectedTops() const {
    std::vector<Node> selected = scene_->nodes();
    std::erase_if(selected, [&](Node node) { return !selection_->contains(node); });
    return topmostOf(selected);
}

void Commands::step(const std::string& name, const std::function<void()>& work) {
    if (history_ != nullptr) {
        history_->edit(name, work);
    } else {
        work();
    }
}

} // namespace twofold::ui
