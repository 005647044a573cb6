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
    /// `order` is that of the mesh's group.
    void add(const Mesh& mesh, const std::shared_ptr<Material>& replacement, std::uint32_t order) {
        std::uint64_t rank = std::uint64_t{order} << 32U;
        for (const Primitive& primitive : mesh.primitives()) {
            if (const std::shared_ptr<Material>& material = replacement ? replacement : primitive.material) {
                Entry& entry = materials_[material.get()];
                entry = {material, entry.material.expired() ? rank : std::min(entry.rank, rank)};
            }
            ++rank;
        }
    }

    /// An order for sorting draws that depends on no view or address: that of the materials' first uses.
    [[nodiscard]] std::uint64_t rankOf(const Material* material) const {
        const auto found = materials_.find(material);
        return found != materials_.end() ? found->second.rank : 0;
    }

    /// Says that a mesh is no longer shown, or has been edited.
    void noteRemoval() { mayHaveDead_ = true; }

    void dropDead() {
        if (std::exchange(mayHaveDead_, false)) {
            std::erase_if(materials_, [](const auto& entry) { return entry.second.material.expired(); });
        }
    }

    template <class Visit> void forEach(const Visit& visit) const {
        for (const auto& [address, entry] : materials_) {
            if (const std::shared_ptr<const Material> material = entry.material.lock()) {
                visit(*material);
            }
        }
    }

private:
    struct Entry {
        std::weak_ptr<const Material> material;
        std::uint64_t rank = 0;
    };

    std::unordered_map<const Material*, Entry> materials_;
    bool mayHaveDead_ = false;
};

} // namespace twofold::detail
