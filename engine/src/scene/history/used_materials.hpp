#pragma once

#include <twofold/scene/mesh.hpp>

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace twofold::detail {

struct Contents;

/// The materials that a scene's nodes and their meshes use. It counts nothing until it is first asked.
class UsedMaterials {
public:
    using Counts = std::unordered_map<std::shared_ptr<Material>, std::size_t>;

    /// `nodes` is the contents of every node. Only the first call reads them.
    [[nodiscard]] const Counts& in(std::span<const Contents> nodes);

    /// Call this before a node's contents are replaced.
    void replace(const Contents& before, const Contents& after) {
        if (isCounting_) {
            add(after);
            remove(before);
        }
    }

private:
    struct UsedMesh {
        std::size_t nodes = 0;
        std::uint64_t revision = 0;
        /// Those of its primitives, at that revision.
        std::vector<std::shared_ptr<Material>> materials{};
    };

    void add(const Contents& contents);
    void remove(const Contents& contents);
    void countMaterialsOf(const Mesh& mesh, UsedMesh& used);
    void release(const std::shared_ptr<Material>& material);

    bool isCounting_ = false;
    std::uint64_t meshEditsSeen_ = 0;
    Counts counts_;
    std::unordered_map<const Mesh*, UsedMesh> meshes_;
};

} // namespace twofold::detail
