#pragma once

#include <twofold/math/transform.hpp>

#include <cstdint>
#include <memory>
#include <random>
#include <span>
#include <vector>

namespace twofold::bench {

inline constexpr std::uint32_t noParent = ~0U;

/// A hierarchy's first state. Parents come before their children.
struct Shape {
    std::vector<std::uint32_t> parents;
    std::vector<Transform> locals;
};

/// The edits of one frame, in this order.
struct Step {
    struct Move {
        std::uint32_t leaf;
        std::uint32_t parent;
    };
    /// Each leaf is removed, and a new one with its number and first transform is added under `parent`.
    std::vector<Move> replaced{};
    std::vector<Move> reparented{};
    /// The nodes that get `rotations`; empty for all, in order.
    std::vector<std::uint32_t> turned{};
    std::vector<glm::quat> rotations{};
};

/// One engine's copy of a shape, which must outlive it.
class Hierarchy {
public:
    virtual ~Hierarchy() = default;
    /// Afterwards every world matrix is ready.
    virtual void apply(const Step& step) = 0;
    [[nodiscard]] virtual glm::mat4 world(std::uint32_t node) const = 0;
};

[[nodiscard]] std::unique_ptr<Hierarchy> inTwofold(const Shape& shape);
[[nodiscard]] std::unique_ptr<Hierarchy> inFlatGlm(const Shape& shape);
[[nodiscard]] std::unique_ptr<Hierarchy> inFilament(const Shape& shape);
[[nodiscard]] std::unique_ptr<Hierarchy> inOgre(const Shape& shape);
[[nodiscard]] std::unique_ptr<Hierarchy> inOsg(const Shape& shape);

/// Seeded transforms under these parents. Scales are uniform, as Ogre drops shear.
[[nodiscard]] Shape makeShape(std::vector<std::uint32_t> parents);
[[nodiscard]] Shape fourWayTree(std::uint32_t nodes);
[[nodiscard]] std::vector<glm::quat> randomRotations(std::size_t count, std::mt19937& random);

/// Position × rotation × scale, as careful hand-written code builds it.
[[nodiscard]] inline glm::mat4 composed(const Transform& local, const glm::quat& rotation) {
    const glm::mat3 axes = glm::mat3_cast(rotation);
    return {glm::vec4(axes[0] * local.scale.x, 0), glm::vec4(axes[1] * local.scale.y, 0),
            glm::vec4(axes[2] * local.scale.z, 0), glm::vec4(local.position, 1)};
}

/// Whether two world matrices agree, up to the rounding of a long chain of products.
[[nodiscard]] inline bool areClose(const glm::mat4& a, const glm::mat4& b) {
    for (int column = 0; column < 4; ++column) {
        if (!(glm::distance(a[column], b[column]) <= 1e-3F * (1 + glm::length(a[column])))) {
            return false;
        }
    }
    return true;
}

/// Calls `turn(node, rotation)` for each of the step's rotations.
template <class Turn> void forEachTurn(const Step& step, Turn turn) {
    for (std::uint32_t i = 0; i < step.rotations.size(); ++i) {
        turn(step.turned.empty() ? i : step.turned[i], step.rotations[i]);
    }
}

} // namespace twofold::bench
