#pragma once

#include <glm/glm.hpp>

#include <array>

namespace twofold {

/// The top three rows of an affine matrix. Scenes cache world matrices in this form, and shaders receive them in it.
struct Affine {
    std::array<glm::vec4, 3> rows{glm::vec4(1, 0, 0, 0), glm::vec4(0, 1, 0, 0), glm::vec4(0, 0, 1, 0)};

    [[nodiscard]] static Affine fromMatrix(const glm::mat4& matrix) {
        const glm::mat4 transposed = glm::transpose(matrix);
        return {{transposed[0], transposed[1], transposed[2]}};
    }

    [[nodiscard]] glm::mat4 matrix() const {
        return glm::transpose(glm::mat4(rows[0], rows[1], rows[2], glm::vec4(0, 0, 0, 1)));
    }

    bool operator==(const Affine&) const = default;
};

} // namespace twofold
