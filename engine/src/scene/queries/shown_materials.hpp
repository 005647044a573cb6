#pragma once

#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>

#include <unordered_map>
#include <utility>

namespace twofold::detail {

/// Each material that a scene shows, and perhaps some that it once did. A material changes without notice, so a frame
/// asks these, which are far fewer than the meshes, whether any has a feature. It keeps none of them alive.
class ShownMaterials {
public:
    void add(const Mesh& mesh, const std::shared_ptr<Material>& replacement) {
        for (const Primitive& primitive : mesh.primitives()) {
            if (const std::shared_ptr<Material>& material = replacement ? replacement : primitive.material) {
                materials_.insert_or_assign(material.get(), material);
            }
        }
    }

    /// Says that a mesh is no longer shown, or has been edited.
    void noteRemoval() { mayHaveDead_ = true; }

    void dropDead() {
        if (std::exchange(mayHaveDead_, false)) {
            std::erase_if(materials_, [](const auto& entry) { return entry.second.expired(); });
        }
    }

    template <class Visit> void forEach(const Visit& visit) const {
        for (const auto& [address, entry] : materials_) {
            if (const std::shared_ptr<const Material> material = entry.lock()) {
                visit(*material);
            }
        }
    }

private:
    std::unordered_map<const Material*, std::weak_ptr<const Material>> materials_;
    bool mayHaveDead_ = false;
};

} // namespace twofold::detail
