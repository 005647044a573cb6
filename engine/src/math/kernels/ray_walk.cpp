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

/// Sixteen roundings of a float, which is more than any coordinate or distance below gathers.
constexpr float rounding = 1e-6F;

HWY_INLINE float largestOf(const glm::vec3& vector) {
    return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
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
        const std::size_t z = longestAxis(ray.direction);
        axes_ = {static_cast<std::size_t>(z == 0), 2 - (z >> 1U), z};
        perDepth_ = 1 / floats(&ray.direction)[z];
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 3; ++i) {
            origin_[i] = floats(&ray.origin)[axes_[i]];
            slopes_[i] = floats(&ray.direction)[axes_[i]] * perDepth_;
        }
    }

    /// Returns a bit for each triangle that may be met. For each of those, it writes no more than its distance, or NaN.
    HWY_INLINE unsigned operator()(const TriangleBvh::Leaf& leaf, float limit, BvhNode::Lanes& entries) const {
        const Eight d;
        unsigned met = 0;
        for (std::size_t i = 0; i < BvhNode::width; i += hn::Lanes(d)) {
            const Corner a = shear(leaf.corners[0], i);
            const Corner b = shear(leaf.corners[1], i);
            const Corner c = shear(leaf.corners[2], i);
            const auto u = hn::MulSub(b.x, c.y, b.y * c.x);
            const auto v = hn::MulSub(c.x, a.y, c.y * a.x);
            const auto w = hn::MulSub(a.x, b.y, a.y * b.x);

            // A coordinate is off by `shift` at most, and an area by `error`, which overflows before any area does.
            const auto across =
                largest(hn::Abs(a.x) + hn::Abs(a.y), hn::Abs(b.x) + hn::Abs(b.y), hn::Abs(c.x) + hn::Abs(c.y));
            const auto size = across + largest(hn::Abs(a.z), hn::Abs(b.z), hn::Abs(c.z)) + hn::Set(d, doubt_);
            const auto shift = size * hn::Set(d, rounding);
            const auto error = hn::MulAdd((size + size) * (across + shift), hn::Set(d, rounding), hn::Set(d, 1e-37F));
            const auto beside = hn::Min(largest(u, v, w), hn::Neg(hn::Min(hn::Min(u, v), w))) > error;
            if ((bitsOf(d, hn::Not(beside)) << i & leaf.lanes) == 0) {
                continue;
            }

            // The depth is a mean of the corners' depths, weighted by the areas.
            const auto share = hn::Set(d, 1) / (hn::Abs(u) + hn::Abs(v) + hn::Abs(w));
            const auto depth =
                hn::MulAdd(hn::Abs(v) * share, b.z - a.z, hn::MulAdd(hn::Abs(w) * share, c.z - a.z, a.z));
            const auto spread = hn::Abs(b.z - a.z) + hn::Abs(c.z - a.z);
            const auto depthError = hn::MulAdd(error * share, spread * hn::Set(d, 3), shift + shift);
            const auto distance = depth * hn::Set(d, perDepth_);
            const auto margin = depthError * hn::Set(d, std::abs(perDepth_));
            hn::StoreU(distance - margin, d, &entries[i]);
            const auto outOfRange = hn::Or(distance - margin > hn::Set(d, limit), distance + margin < hn::Zero(d));
            met |= bitsOf(d, hn::Not(hn::Or(beside, outOfRange))) << i;
        }
        return met & leaf.lanes;
    }

private:
    struct Corner {
        hn::Vec<Eight> x;
        hn::Vec<Eight> y;
        hn::Vec<Eight> z;
    };

    HWY_INLINE static hn::Vec<Eight> largest(hn::Vec<Eight> a, hn::Vec<Eight> b, hn::Vec<Eight> c) {
        return hn::Max(hn::Max(a, b), c);
    }

    HWY_INLINE Corner shear(const std::array<BvhNode::Lanes, 3>& rows, std::size_t lane) const {
        const Eight d;
        const auto x = hn::Load(d, &rows[axes_[0]][lane]) - hn::Set(d, origin_[0]);
        const auto y = hn::Load(d, &rows[axes_[1]][lane]) - hn::Set(d, origin_[1]);
        const auto z = hn::Load(d, &rows[axes_[2]][lane]) - hn::Set(d, origin_[2]);
        return {hn::NegMulAdd(z, hn::Set(d, slopes_[0]), x), hn::NegMulAdd(z, hn::Set(d, slopes_[1]), y), z};
    }

    float doubt_;
    float perDepth_ = 0;
    std::array<std::size_t, 3> axes_{};
    std::array<float, 3> origin_{};
    std::array<float, 3> slopes_{};
};

HWY_INLINE std::size_t firstLane(unsigned lanes) {
    return static_cast<std::size_t>(std::countr_zero(lanes));
}

/// Most of a walk's time goes in waiting for memory.
template <class Value> HWY_INLINE void prefetch(const Value* value) {
    TWOFOLD_UNROLLED for (std::size_t offset = 0; offset < sizeof(Value); offset += 64) {
        hwy::Prefetch(reinterpret_cast<const char*>(value) + offset);
    }
}

/// Children that are met and not yet visited, the nearest on top.
class ChildStack {
public:
    /// Returns the nearest of the children in `met`, of which there is at least one, and stacks the others.
    HWY_INLINE std::uint32_t descend(const BvhNode& node, unsigned met, const BvhNode::Lanes& entries) {
        const unsigned others = met & (met - 1);
        if (others == 0) {
            return node.children[firstLane(met)];
        }
        if (!std::has_single_bit(others)) {
            pushSorted(node, met, entries);
            return waiting_[--count_].child;
        }
        const std::size_t a = firstLane(met);
        const std::size_t b = firstLane(others);
        const std::size_t swap = (a ^ b) * static_cast<std::size_t>(entries[b] < entries[a]);
        waiting_[count_++] = {node.children[b ^ swap], entries[b ^ swap]};
        return node.children[a ^ swap];
    }

    /// Returns false if none is left within `limit`.
    HWY_INLINE bool pop(float limit, std::uint32_t& child) {
        while (count_ > 0) {
            if (const Waiting& top = waiting_[--count_]; top.entry <= limit) {
                child = top.child;
                return true;
            }
        }
        return false;
    }

private:
    struct Waiting {
        std::uint32_t child;
        float entry;
    };

    HWY_INLINE void pushSorted(const BvhNode& node, unsigned met, const BvhNode::Lanes& entries) {
        // Each lane counts the lanes that are farther, which sorts them with no branch to mispredict. The bits of a
        // distance order as an integer, and the lane's number breaks ties. The lanes that were missed go on top.
        const hn::RebindToSigned<Eight> d;
        std::array<std::int32_t, BvhNode::width> keys;
        std::array<std::int32_t, BvhNode::width> places;
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < BvhNode::width; i += hn::Lanes(d)) {
            const auto lane = hn::Iota(d, static_cast<std::int32_t>(i));
            const auto isMet = hn::TestBit(hn::Set(d, static_cast<std::int32_t>(met)), hn::Set(d, 1) << lane);
            const auto distance = hn::And(hn::BitCast(d, hn::LoadU(Eight(), &entries[i])), hn::Set(d, 0x7FFFFFF8));
            hn::StoreU(hn::Or(hn::IfThenElse(isMet, distance, hn::Set(d, -8)), lane), d, &keys[i]);
        }
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < BvhNode::width; i += hn::Lanes(d)) {
            auto place = hn::Zero(d);
            TWOFOLD_UNROLLED for (const std::int32_t key : keys) {
                place = place - hn::VecFromMask(d, hn::Set(d, key) > hn::LoadU(d, &keys[i]));
            }
            hn::StoreU(place, d, &places[i]);
        }
        TWOFOLD_UNROLLED for (std::size_t lane = 0; lane < BvhNode::width; ++lane) {
            waiting_[count_ + static_cast<std::size_t>(places[lane])] = {node.children[lane], entries[lane]};
        }
        count_ += static_cast<std::size_t>(std::popcount(met));
    }

    std::array<Waiting, BvhNode::stackSize> waiting_;
    std::size_t count_ = 0;
};

/// `visit` takes a leaf's number and the ray's limit, and returns the new limit.
template <class Visit>
HWY_INLINE void walk(std::span<const BvhNode> nodes, std::span<const TriangleBvh::Leaf> leaves, const WalkedRay& ray,
                     const Visit& visit) {
    const SlabTest slabs(ray);
    ChildStack stack;
    float limit = ray.limit;
    std::uint32_t child = 0;
    do {
        while (!BvhNode::isLeaf(child)) {
            const BvhNode& node = nodes[child];
            BvhNode::Lanes entries;
            const unsigned met = slabs(node, limit, entries);
            for (unsigned lanes = met; lanes != 0; lanes &= lanes - 1) {
                const std::uint32_t next = node.children[firstLane(lanes)];
                if (!BvhNode::isLeaf(next)) {
                    prefetch(&nodes[next]);
                } else if (const std::uint32_t leaf = next & ~BvhNode::leafBit; leaf < leaves.size()) {
                    prefetch(&leaves[leaf].corners);
                }
            }
            child = met != 0 ? stack.descend(node, met, entries) : BvhNode::none;
        }
        // This also skips an empty lane, which can pass the test of a ray that overflows it.
        if (child != BvhNode::none) {
            limit = visit(child & ~BvhNode::leafBit, limit);
        }
    } while (stack.pop(limit, child));
}

void walkToBoxes(std::span<const BvhNode> nodes, const WalkedRay& ray, CandidateVisitor<std::uint32_t> visit) {
    walk(nodes, {}, ray, [&](std::uint32_t leaf, float /*limit*/) HWY_ATTR { return visit(leaf); });
}

void walkToTriangles(const TriangleBvh& bvh, const WalkedRay& ray,
                     CandidateVisitor<const TriangleBvh::Triangle&> visit) {
    const EdgeTest edges(ray);
    walk(bvh.nodes(), bvh.leaves(), ray, [&](std::uint32_t number, float limit) HWY_ATTR {
        const TriangleBvh::Leaf& leaf = bvh.leaves()[number];
        prefetch(&leaf.ids);
        BvhNode::Lanes entries;
        for (unsigned met = edges(leaf, limit, entries); met != 0 && limit >= 0;) {
            std::size_t nearest = firstLane(met);
            for (unsigned lanes = met & (met - 1); lanes != 0; lanes &= lanes - 1) {
                nearest = entries[firstLane(lanes)] < entries[nearest] ? firstLane(lanes) : nearest;
            }
            met ^= 1U << nearest;
            if (!(entries[nearest] > limit)) {
                limit = visit(leaf.at(nearest));
            }
        }
        return limit;
    });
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

void walkTriangles(const TriangleBvh& bvh, const WalkedRay& ray, CandidateVisitor<const TriangleBvh::Triangle&> visit) {
    HWY_DYNAMIC_DISPATCH(walkToTriangles)(bvh, ray, visit);
}

} // namespace twofold::simd
#endif
