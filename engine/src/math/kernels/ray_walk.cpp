// A ray against the eight boxes of a node, or the eight triangles of a leaf, with one in each lane.

#include "math/ray_walk.hpp"

#include "math/kernels/highway.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels/ray_walk.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "math/kernels/transpose.hpp"

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Eight = hn::CappedTag<float, BvhNode::width>;

/// Sixteen roundings of a float, which is more than any test below gathers.
constexpr float rounding = 1e-6F;

HWY_INLINE float largestOf(const glm::vec3& vector) {
    return std::max(std::max(std::abs(vector.x), std::abs(vector.y)), std::abs(vector.z));
}

/// The slab test. Boxes are widened by moving the origin one way for their near sides and the other for their far ones.
class SlabTest {
public:
    HWY_INLINE explicit SlabTest(const WalkedRay& ray) {
        const float padding = rounding * largestOf(ray.origin) + ray.slack + 1e-20F;
        TWOFOLD_UNROLLED for (std::size_t axis = 0; axis < 3; ++axis) {
            const float direction = floats(&ray.direction)[axis];
            const auto backwards = static_cast<std::size_t>(std::signbit(direction));
            const float inverse = std::copysign(1 / (std::abs(direction) + 1e-35F), direction);
            const float origin = floats(&ray.origin)[axis];
            const float ahead = std::copysign(padding, direction);
            near_[axis] = {axis + 3 * backwards, origin + ahead, inverse * (1 - rounding)};
            far_[axis] = {axis + 3 - 3 * backwards, origin - ahead, inverse * (1 + rounding)};
        }
    }

    /// Returns a bit for each box that is met, and writes the distances at which they are entered.
    HWY_INLINE unsigned operator()(const BvhNode& node, float limit, BvhNode::Lanes& entries) const {
        const Eight d;
        unsigned met = 0;
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < BvhNode::width; i += hn::Lanes(d)) {
            const auto entry = hn::Max(hn::Max(distanceTo(node, near_[0], i), distanceTo(node, near_[1], i)),
                                       hn::Max(distanceTo(node, near_[2], i), hn::Zero(d)));
            const auto exit = hn::Min(hn::Min(distanceTo(node, far_[0], i), distanceTo(node, far_[1], i)),
                                      hn::Min(distanceTo(node, far_[2], i), hn::Set(d, limit)));
            hn::StoreU(entry, d, &entries[i]);
            met |= bitsOf(d, entry <= exit) << i;
        }
        return met;
    }

private:
    struct Side {
        std::size_t row;
        float origin;
        float inverse;
    };

    HWY_INLINE static hn::Vec<Eight> distanceTo(const BvhNode& node, const Side& side, std::size_t lane) {
        const Eight d;
        return (hn::Load(d, &node.sides[side.row][lane]) - hn::Set(d, side.origin)) * hn::Set(d, side.inverse);
    }

    std::array<Side, 3> near_{};
    std::array<Side, 3> far_{};
};

/// The edge tests of Woop, Benthin and Wald, in a space that is sheared so that the ray is its Z axis. A triangle is
/// rejected only if two of its edges disagree by more than rounding can explain.
class EdgeTest {
public:
    HWY_INLINE explicit EdgeTest(const WalkedRay& ray) : doubt_(largestOf(ray.origin) + ray.slack / rounding) {
        const glm::vec3 size = glm::abs(ray.direction);
        const auto xOrY = static_cast<std::size_t>(size.y > size.x);
        const std::size_t z = std::max(xOrY, 2 * static_cast<std::size_t>(size.z > std::max(size.x, size.y)));
        axes_ = {static_cast<std::size_t>(z == 0), 2 - (z >> 1U), z};
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 3; ++i) {
            origin_[i] = floats(&ray.origin)[axes_[i]];
            slopes_[i] = floats(&ray.direction)[axes_[i]] / floats(&ray.direction)[z];
        }
    }

    /// Returns a bit for each triangle that may be met.
    HWY_INLINE unsigned operator()(const TriangleBvh::Leaf& leaf) const {
        const Eight d;
        unsigned missed = 0;
        for (std::size_t i = 0; i < BvhNode::width; i += hn::Lanes(d)) {
            std::array<hn::Vec<Eight>, 3> x;
            std::array<hn::Vec<Eight>, 3> y;
            auto across = hn::Zero(d);
            auto along = hn::Zero(d);
            TWOFOLD_UNROLLED for (std::size_t corner = 0; corner < 3; ++corner) {
                const auto& rows = leaf.corners[corner];
                const auto z = hn::Load(d, &rows[axes_[2]][i]) - hn::Set(d, origin_[2]);
                x[corner] =
                    hn::NegMulAdd(z, hn::Set(d, slopes_[0]), hn::Load(d, &rows[axes_[0]][i]) - hn::Set(d, origin_[0]));
                y[corner] =
                    hn::NegMulAdd(z, hn::Set(d, slopes_[1]), hn::Load(d, &rows[axes_[1]][i]) - hn::Set(d, origin_[1]));
                across = hn::Max(across, hn::Abs(x[corner]) + hn::Abs(y[corner]));
                along = hn::Max(along, hn::Abs(z));
            }
            const auto u = hn::MulSub(x[1], y[2], y[1] * x[2]);
            const auto v = hn::MulSub(x[2], y[0], y[2] * x[0]);
            const auto w = hn::MulSub(x[0], y[1], y[0] * x[1]);
            // Each x and y is off by at most `rounding * size`. The product overflows before any area does.
            const auto size = across + along + hn::Set(d, doubt_);
            const auto product = (size + size) * hn::MulAdd(size, hn::Set(d, rounding), across);
            const auto error = hn::MulAdd(product, hn::Set(d, rounding), hn::Set(d, 1e-37F));
            const auto disagreement = hn::Min(hn::Max(hn::Max(u, v), w), hn::Neg(hn::Min(hn::Min(u, v), w)));
            missed |= bitsOf(d, disagreement > error) << i;
        }
        return missed ^ 0xFFU;
    }

private:
    float doubt_;
    std::array<std::size_t, 3> axes_{};
    std::array<float, 3> origin_{};
    std::array<float, 3> slopes_{};
};

/// Gives the leaves whose boxes a ray meets, one at a time.
class LeafWalk {
public:
    HWY_INLINE LeafWalk(std::span<const BvhNode> nodes, const WalkedRay& ray) : nodes_(nodes), slabs_(ray) {}

    template <class Visit> HWY_INLINE void run(float limit, const Visit& visit) const {
        // The entry distance above the child, so that integers order them. The farthest are at the bottom.
        std::array<std::uint64_t, BvhNode::stackSize> stack;
        std::size_t count = 0;
        for (std::uint32_t child = 0;;) {
            if (BvhNode::isLeaf(child)) {
                // Even an empty lane can pass the test of a ray that overflows it.
                limit = child != BvhNode::none ? visit(child & ~BvhNode::leafBit, limit) : limit;
            } else if (descend(child, limit, stack, count)) {
                continue;
            }
            do {
                if (count == 0) {
                    return;
                }
                --count;
            } while (std::bit_cast<float>(static_cast<std::uint32_t>(stack[count] >> 32U)) > limit);
            child = static_cast<std::uint32_t>(stack[count]);
        }
    }

private:
    /// Replaces `child` with its nearest child that is met, if any is, and stacks the others.
    HWY_INLINE bool descend(std::uint32_t& child, float limit, std::span<std::uint64_t> stack,
                            std::size_t& count) const {
        const BvhNode& node = nodes_[child];
        BvhNode::Lanes entries;
        unsigned met = slabs_(node, limit, entries);
        if (met == 0) {
            return false;
        }
        const auto take = [&] {
            const auto lane = static_cast<std::size_t>(std::countr_zero(met));
            met &= met - 1;
            return std::uint64_t{std::bit_cast<std::uint32_t>(entries[lane])} << 32U | node.children[lane];
        };
        std::uint64_t nearest = take();
        for (const std::size_t first = count; met != 0; ++count) {
            const std::uint64_t next = take();
            std::uint64_t other = std::max(nearest, next);
            nearest = std::min(nearest, next);
            for (std::size_t i = first; i < count; ++i) {
                const std::uint64_t held = stack[i];
                stack[i] = std::max(held, other);
                other = std::min(held, other);
            }
            stack[count] = other;
        }
        child = static_cast<std::uint32_t>(nearest);
        return true;
    }

    std::span<const BvhNode> nodes_;
    SlabTest slabs_;
};

void walkToBoxes(std::span<const BvhNode> nodes, const WalkedRay& ray, CandidateVisitor<std::uint32_t> visit) {
    LeafWalk(nodes, ray).run(ray.limit, [&](std::uint32_t leaf, float /*limit*/) { return visit(leaf); });
}

struct LeafVisitor {
    std::span<const TriangleBvh::Leaf> leaves;
    EdgeTest edges;
    CandidateVisitor<const TriangleId&> visit;

    HWY_INLINE float operator()(std::uint32_t number, float limit) const {
        const TriangleBvh::Leaf& leaf = leaves[number];
        hwy::Prefetch(&leaf.ids[1]);
        hwy::Prefetch(&leaf.ids[5]);
        for (unsigned met = edges(leaf); met != 0 && limit >= 0; met &= met - 1) {
            const TriangleId& id = leaf.ids[static_cast<std::size_t>(std::countr_zero(met))];
            if (id.part == BvhNode::none) {
                break;
            }
            limit = visit(id);
        }
        return limit;
    }
};

void walkToTriangles(const TriangleBvh& bvh, const WalkedRay& ray, CandidateVisitor<const TriangleId&> visit) {
    LeafWalk(bvh.nodes(), ray).run(ray.limit, LeafVisitor{bvh.leaves(), EdgeTest(ray), visit});
}

} // namespace twofold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twofold::simd {
namespace {
HWY_EXPORT(walkToBoxes);
HWY_EXPORT(walkToTriangles);
} // namespace

void walkBoxes(std::span<const BvhNode> nodes, const WalkedRay& ray, CandidateVisitor<std::uint32_t> visit) {
    if (!nodes.empty()) {
        HWY_DYNAMIC_DISPATCH(walkToBoxes)(nodes, ray, visit);
    }
}

void walkTriangles(const TriangleBvh& bvh, const WalkedRay& ray, CandidateVisitor<const TriangleId&> visit) {
    HWY_DYNAMIC_DISPATCH(walkToTriangles)(bvh, ray, visit);
}

} // namespace twofold::simd
#endif
