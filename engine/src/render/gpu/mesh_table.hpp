#pragma once

#include "base/index_set.hpp"
#include "base/range_allocator.hpp"

#include <twofold/gl/data_texture.hpp>
#include <twofold/math/affine.hpp>
#include <twofold/math/bounds.hpp>

#include <vector>

namespace twofold::detail {

/// A world matrix and a tint for each mesh of the `MeshPool`, as instance.glsl reads them. Only changes are uploaded.
class MeshTable {
public:
    /// What follows from a row's matrix.
    struct Placement {
        Bounds worldBox{};
        bool mirrored = false;
        /// Changes with the matrix and the mesh.
        std::uint64_t stamp = 0;
        // Who has the row in which frame.
        std::uint32_t slot = 0;
        std::uint64_t frame = 0;
    };

    [[nodiscard]] std::uint32_t allocate();
    void release(std::uint32_t row) { rows_.release(row, 1); }

    /// Gives the row to the node at `slot` until the next upload. Null if another node has it.
    [[nodiscard]] const Placement* claim(std::uint32_t row, std::uint32_t slot, const Affine& matrix,
                                         const glm::vec4& tint, const Bounds& box);
    /// Whether the node at `slot` was the last to have the row.
    [[nodiscard]] bool wasGivenTo(std::uint32_t row, std::uint32_t slot) const { return placements_[row].slot == slot; }
    void upload();
    void bind(int unit) const { texture_.bind(unit); }

private:
    static constexpr std::size_t texelsInRow = 4;
    static constexpr std::uint32_t rowsInPage = 1024;

    RangeAllocator rows_;
    std::vector<glm::vec4> texels_;
    std::vector<Placement> placements_;
    IndexSet changedPages_;
    std::size_t uploadedSize_ = 0;
    std::uint64_t frame_ = 1;
    std::uint64_t lastStamp_ = 0;
    gl::DataTexture texture_;
};

} // namespace twofold::detail
