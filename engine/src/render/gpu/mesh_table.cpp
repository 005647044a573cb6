#include "render/gpu/mesh_table.hpp"

#include "math/affine_math.hpp"

#include <cstring>

namespace twofold::detail {

std::uint32_t MeshTable::allocate() {
    const auto row = static_cast<std::uint32_t>(rows_.allocate(1));
    if (row >= placements_.size()) {
        const std::size_t pages = (row + row / 2) / rowsInPage + 1;
        placements_.resize(pages * rowsInPage);
        texels_.resize(placements_.size() * texelsInRow);
        changedPages_.grow(pages);
    }
    placements_[row] = {};
    return row;
}

const MeshTable::Placement* MeshTable::claim(std::uint32_t row, std::uint32_t slot, const Affine& matrix,
                                             const glm::vec4& tint, const Bounds& box) {
    Placement& placement = placements_[row];
    if (placement.frame == frame_) {
        return placement.slot == slot ? &placement : nullptr;
    }
    const std::span<glm::vec4, texelsInRow> texels(&texels_[row * texelsInRow], texelsInRow);
    const auto isSame = [](const auto& a, const auto& b) {
        return std::memcmp(std::as_bytes(std::span(a)).data(), std::as_bytes(std::span(b)).data(), sizeof(a)) == 0;
    };
    if (placement.frame == 0 || !isSame(matrix.rows, texels)) {
        std::ranges::copy(matrix.rows, texels.begin());
        // The low bits are left for a primitive's index.
        placement = {CenteredBox::of(box).transformed(matrix), determinant(matrix) < 0, ++lastStamp_ << 16U};
        changedPages_.insert(row / rowsInPage);
    }
    if (tint != texels.back()) {
        texels.back() = tint;
        changedPages_.insert(row / rowsInPage);
    }
    placement.slot = slot;
    placement.frame = frame_;
    return &placement;
}

void MeshTable::upload() {
    ++frame_;
    if (uploadedSize_ != texels_.size()) {
        texture_.replace(texels_);
        uploadedSize_ = texels_.size();
        changedPages_.clear();
    }
    // Neighbouring pages go in one call.
    constexpr std::size_t page = rowsInPage * texelsInRow;
    std::size_t first = 0;
    std::size_t end = 0;
    const auto send = [&] {
        if (end > first) {
            texture_.update(texels_, first * page, (end - first) * page);
        }
    };
    changedPages_.forEach([&](std::uint32_t changed) {
        if (changed != end) {
            send();
            first = changed;
        }
        end = std::size_t{changed} + 1;
    });
    send();
    changedPages_.clear();
}

} // namespace twofold::detail
