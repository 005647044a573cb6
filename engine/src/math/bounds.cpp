#include <twofold/math/bounds.hpp>

#include <twofold/math/svd.hpp>

#include <algorithm>

namespace twofold {

std::array<glm::vec3, 8> Bounds::corners() const {
    std::array<glm::vec3, 8> result{};
    for (unsigned i = 0; i < result.size(); ++i) {
        result[i] = {(i & 1U) != 0 ? max.x : min.x, (i & 2U) != 0 ? max.y : min.y, (i & 4U) != 0 ? max.z : min.z};
    }
    return result;
}

Bounds Bounds::transformed(const glm::mat4& matrix) const {
    Bounds result;
    if (!empty()) {
        for (const glm::vec3& corner : corners()) {
            result.include(glm::vec3(matrix * glm::vec4(corner, 1)));
        }
    }
    return result;
}

Sphere Sphere::transformed(const glm::mat4& matrix) const {
    const glm::vec3 scales = glm::abs(svd(glm::mat3(matrix)).s);
    return {glm::vec3(matrix * glm::vec4(center, 1)), radius * std::max({scales.x, scales.y, scales.z})};
}

Frustum Frustum::fromMatrix(const glm::mat4& worldToClip) {
    const glm::mat4 rows = glm::transpose(worldToClip);
    return {{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] + rows[2],
             rows[3] - rows[2]}};
}

bool Frustum::mayContain(const Bounds& box, const glm::mat4& modelToWorld) const {
    return !box.empty() && std::ranges::none_of(planes, [&](const glm::vec4& plane) {
        const glm::vec4 local = plane * modelToWorld;
        const float reach = glm::dot(glm::abs(glm::vec3(local)), box.size() * 0.5F);
        return glm::dot(local, glm::vec4(box.center(), 1)) + reach < 0;
    });
}

} // namespace twofold
