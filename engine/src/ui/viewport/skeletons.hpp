#pragma once

#include "ui/viewport/painter.hpp"

#include <twofold/ui/selection.hpp>

#include <unordered_set>

namespace twofold::ui {

/// The joints of the skinned meshes that are shown, and the bones between them.
class Skeletons {
public:
    /// Walks the scene again only if its structure has changed.
    void follow(const Scene& scene);
    /// If too many joints are in view to tell apart, none is drawn until the camera comes closer. With `onlyUnder`, it
    /// draws only the skeletons of the meshes below that top-level node.
    void draw(Painter& painter, const Selection& selection, std::optional<Node> onlyUnder);

    [[nodiscard]] const std::unordered_set<Node>& joints() const { return members_; }
    /// Of those last drawn, the joint under `cursor`, or else the one that turns the bone under it, or null.
    [[nodiscard]] Node at(const glm::vec2& cursor) const;

private:
    struct Joint {
        Node node;
        glm::vec2 position;
        /// Null unless the parent is a joint in front of the camera.
        Node parent{};
        glm::vec2 parentPosition{0};
    };

    std::optional<std::uint64_t> revision_;
    /// Each joint, and the top-level node above its mesh.
    std::vector<std::pair<Node, Node>> joints_;
    std::unordered_set<Node> members_;
    std::vector<Joint> drawn_;
    float unit_ = 1;
};

} // namespace twofold::ui
