#pragma once

#include <twofold/scene/mesh.hpp>

#include <map>
#include <memory>
#include <vector>

namespace twofold::detail {

/// Materials by primitive.
using MaterialOverrides = std::map<std::size_t, std::shared_ptr<Material>>;

/// A duplicate of a mesh in other materials, which is drawn in its place.
struct VariantMesh {
    std::shared_ptr<Mesh> original;
    MaterialOverrides overrides;
    std::shared_ptr<Mesh> drawn;
    /// The revision of `original` that `drawn` has.
    std::uint64_t revision = 0;
};

/// Makes nodes that show the same variant share one duplicate, and so one batch. It keeps none of them alive.
class VariantMeshes {
public:
    [[nodiscard]] std::shared_ptr<const VariantMesh> withMaterials(const std::shared_ptr<Mesh>& mesh,
                                                                   const MaterialOverrides& overrides);
    /// Brings the duplicates of edited meshes up to date, and forgets those that no node has.
    void refresh();

private:
    using Key = std::pair<const Mesh*, std::vector<std::pair<std::size_t, const Material*>>>;

    std::map<Key, std::weak_ptr<VariantMesh>> entries_;
};

} // namespace twofold::detail
