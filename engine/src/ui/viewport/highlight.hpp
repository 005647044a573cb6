#pragma once

#include "ui/viewport/painter.hpp"

#include <twofold/render/debug_lines.hpp>
#include <twofold/scene/scene.hpp>

#include <optional>
#include <span>
#include <vector>

namespace twofold::ui {

/// Boxes around the selected meshes and those below a selected node, and brackets around them all.
class Highlight {
public:
    /// Walks the selection again only if it or the scene's structure has changed.
    void follow(const Scene& scene, std::span<const Node> selected);
    void draw(Painter& painter, DebugLines& lines) const;

    /// Around the meshes, in the world. For a great many that move, it is a few frames behind.
    [[nodiscard]] Bounds bounds() const;

private:
    struct Item {
        Node node;
        Bounds box;
    };

    void measureRigid();
    void measurePosed();

    std::vector<Node> selected_;
    std::optional<std::uint64_t> revision_;
    /// Their boxes are in their own space.
    std::vector<Item> rigid_;
    /// The box in the world around each batch of `rigid_`, as last measured.
    std::vector<Bounds> batches_;
    std::size_t nextBatch_ = 0;
    /// Skinned or morphed. Their boxes are in the world, and are measured from the vertices.
    std::vector<Item> posed_;
    std::size_t nextPosed_ = 0;
    std::ptrdiff_t vertexBudget_ = 0;
};

} // namespace twofold::ui
