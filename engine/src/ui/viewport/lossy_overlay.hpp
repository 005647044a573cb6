#pragma once

#include "ui/viewport/painter.hpp"

#include <twofold/scene/scene.hpp>

#include <optional>
#include <vector>

namespace twofold::ui {

/// The boxes of meshes as `lossyTrs` would place them, each tied by its corners to where it really is. Skinned meshes
/// are left out, as their own node does not place them.
class LossyOverlay {
public:
    /// In a large scene the meshes take turns to be measured, and only the worst are drawn.
    void draw(const Scene& scene, Painter& painter);

private:
    struct MeshBox {
        Node node;
        Bounds box;
        /// How far its worst corner is off; 0 without shear.
        double offset = 0;
    };

    std::optional<std::uint64_t> revision_;
    std::vector<MeshBox> meshes_;
    std::size_t next_ = 0;
};

} // namespace twofold::ui
