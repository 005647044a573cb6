#pragma once

#include "ui/viewport/painter.hpp"

#include <twofold/ui/selection.hpp>

namespace twofold::ui {

/// Icons for the nodes that have no surface to see or click: lights, cameras, empty nodes, and points and lines.
class Markers {
public:
    /// Walks the scene again only if its structure has changed. `joints` are drawn elsewhere, and get no icon as empty
    /// nodes.
    void follow(const Scene& scene, const std::unordered_set<Node>& joints);
    void forgetScene() {
        revision_.reset();
        drawn_.clear();
    }
    /// Where too many of a kind are in view to tell apart, that kind is left out until the camera comes closer.
    /// `viewpoint`, the camera that is being looked through, has no icon.
    void draw(Painter& painter, const Selection& selection, Node viewpoint);

    /// Of those last drawn, the one under `cursor`, or null.
    [[nodiscard]] Node at(const glm::vec2& cursor) const;
    [[nodiscard]] std::span<const Node> cameras() const { return cameras_; }

    bool showLightsAndCameras = true;
    bool showEmpties = true;

private:
    struct Icon {
        Node node;
        glm::vec2 position;
        float radius;
    };

    /// Adds those of `nodes` that are in view to `drawn_`, and returns them.
    std::span<const Icon> place(std::span<const Node> nodes, const Screen& screen, float radius, Node viewpoint);

    std::optional<std::uint64_t> revision_;
    std::size_t jointCount_ = 0;
    std::vector<Node> empties_;
    std::vector<Node> lights_;
    std::vector<Node> cameras_;
    std::vector<Icon> drawn_;
};

} // namespace twofold::ui
