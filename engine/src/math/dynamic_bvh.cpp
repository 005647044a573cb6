#include "math/dynamic_bvh.hpp"

#include <algorithm>
#include <utility>

namespace twofold {
namespace {

/// The area, and then the edges, which tell boxes along one line apart.
std::pair<float, float> extentOf(const Bounds& box) {
    const glm::vec3 size = box.max - box.min;
    return {halfArea(box), size.x + size.y + size.z};
}

/// The lane whose box grows least by taking in `box`, or the smallest of those.
std::size_t leastGrowingLane(const BvhNode& node, const Bounds& box) {
    std::size_t best = 0;
    std::array<float, 3> least{};
    for (std::size_t lane = 0, count = node.size(); lane < count; ++lane) {
        Bounds grown = node.at(lane).box;
        const auto [area, edges] = extentOf(grown);
        grown.include(box);
        const auto [newArea, newEdges] = extentOf(grown);
        if (const std::array growth{newArea - area, newEdges - edges, area}; lane == 0 || growth < least) {
            least = growth;
            best = lane;
        }
    }
    return best;
}

Bounds boundsOfItems(std::span<const BvhItem> items) {
    Bounds box;
    for (const BvhItem& item : items) {
        box.include(item.box);
    }
    return box;
}

} // namespace

void DynamicBvh::reserve(std::size_t items) {
    const auto grow = [](auto& array, std::size_t needed) {
        if (needed > array.capacity()) {
            array.reserve(std::max(needed, 2 * array.capacity()));
        }
    };
    // Nodes are freed only when empty, and after any amount of churn they still average over two children.
    grow(nodes_, items / 2 + 16);
    grow(parents_, items / 2 + 16);
    grow(holders_, items);
}

void DynamicBvh::insert(const BvhItem& item) {
    holders_.resize(std::max(holders_.size(), std::size_t{item.id} + 1), BvhNode::none);
    ++size_;
    std::uint32_t node = nodes_.empty() ? newNode() : 0;
    for (std::uint32_t next = 0; !BvhNode::isLeaf(next);) {
        node = next;
        next = nodes_[node].children[leastGrowingLane(nodes_[node], item.box)];
    }
    BvhItem child{item.box, BvhNode::leafBit | item.id};
    while (nodes_[node].size() == BvhNode::width) {
        if (node == 0) {
            // The root must stay node 0, so its children move down a level.
            node = newNode();
            for (std::size_t lane = 0; lane < BvhNode::width; ++lane) {
                link(node, lane, nodes_[0].at(lane));
            }
            fill(0, std::array{BvhItem{nodes_[node].bounds(), node}});
        }
        child = split(node, child);
        const std::uint32_t parent = parents_[node];
        link(parent, laneOf(node, parent), {nodes_[node].bounds(), node});
        node = parent;
    }
    link(node, nodes_[node].size(), child);
    refitAbove(node);
}

void DynamicBvh::insert(std::span<const BvhItem> items) {
    if (items.size() <= BvhNode::width || items.size() < size_ / 2) {
        for (const BvhItem& item : items) {
            insert(item);
        }
        return;
    }
    std::vector<BvhItem> all;
    all.reserve(size_ + items.size());
    all.assign(items.begin(), items.end());
    for (std::uint32_t id = 0; id < holders_.size(); ++id) {
        if (const std::uint32_t node = holders_[id]; node != BvhNode::none) {
            all.push_back({nodes_[node].at(laneOf(BvhNode::leafBit | id, node)).box, id});
        }
    }
    const std::size_t lastId = std::ranges::max(items, {}, &BvhItem::id).id;
    holders_.resize(std::max(holders_.size(), lastId + 1), BvhNode::none);
    nodes_.reserve(all.size() / 4);
    buildBvh(all, 1, [](std::span<const BvhItem> leaf) { return leaf[0].id; }, nodes_);
    parents_.assign(nodes_.size(), BvhNode::none);
    firstFree_ = BvhNode::none;
    size_ = all.size();
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        for (std::size_t lane = 0, count = nodes_[node].size(); lane < count; ++lane) {
            link(node, lane, nodes_[node].at(lane));
        }
    }
}

void DynamicBvh::remove(std::uint32_t id) {
    if (!contains(id)) {
        return;
    }
    --size_;
    std::uint32_t child = BvhNode::leafBit | id;
    std::uint32_t node = std::exchange(holders_[id], BvhNode::none);
    while (node != 0 && nodes_[node].size() == 1) {
        child = node;
        node = std::exchange(parents_[child], firstFree_);
        firstFree_ = child;
    }
    BvhNode& holder = nodes_[node];
    const std::size_t last = holder.size() - 1;
    holder.set(laneOf(child, node), holder.at(last));
    holder.set(last, {{}, BvhNode::none});
    refitAbove(node);
}

void DynamicBvh::clear() {
    nodes_.clear();
    parents_.clear();
    holders_.clear();
    firstFree_ = BvhNode::none;
    size_ = 0;
}

DynamicBvh::Overlap DynamicBvh::overlapOf(const BvhNode& node, const Frustum& frustum) {
    // For each lane, the least distance inside any plane of the corner that is most inside it, and least inside it.
    BvhNode::Lanes most{};
    BvhNode::Lanes least{};
    for (const glm::vec4& plane : frustum.planes) {
        const auto takeCorner = [&](BvhNode::Lanes& distances, bool inner) {
            const BvhNode::Lanes& x = node.sides[(plane.x > 0) == inner ? 3 : 0];
            const BvhNode::Lanes& y = node.sides[(plane.y > 0) == inner ? 4 : 1];
            const BvhNode::Lanes& z = node.sides[(plane.z > 0) == inner ? 5 : 2];
            for (std::size_t lane = 0; lane < BvhNode::width; ++lane) {
                const float distance = plane.x * x[lane] + plane.y * y[lane] + plane.z * z[lane] + plane.w;
                distances[lane] = distance < distances[lane] ? distance : distances[lane];
            }
        };
        takeCorner(most, true);
        takeCorner(least, false);
    }
    Overlap overlap{0, 0};
    for (std::size_t lane = 0; lane < BvhNode::width; ++lane) {
        overlap.touching |= (most[lane] >= 0 ? 1U : 0U) << lane;
        overlap.inside |= (least[lane] >= 0 ? 1U : 0U) << lane;
    }
    return overlap;
}

std::uint32_t DynamicBvh::newNode() {
    if (firstFree_ != BvhNode::none) {
        const std::uint32_t node = firstFree_;
        firstFree_ = parents_[node];
        return node;
    }
    nodes_.emplace_back();
    parents_.push_back(BvhNode::none);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
}

std::size_t DynamicBvh::laneOf(std::uint32_t child, std::uint32_t node) const {
    const auto& children = nodes_[node].children;
    return static_cast<std::size_t>(std::ranges::find(children, child) - children.begin());
}

void DynamicBvh::link(std::uint32_t node, std::size_t lane, const BvhItem& child) {
    nodes_[node].set(lane, child);
    (BvhNode::isLeaf(child.id) ? holders_[child.id & ~BvhNode::leafBit] : parents_[child.id]) = node;
}

void DynamicBvh::fill(std::uint32_t node, std::span<const BvhItem> children) {
    nodes_[node] = {};
    for (std::size_t lane = 0; lane < children.size(); ++lane) {
        link(node, lane, children[lane]);
    }
}

/// Shares a full node's children, and one more, with a new node, which it returns.
BvhItem DynamicBvh::split(std::uint32_t node, const BvhItem& extra) {
    std::array<BvhItem, BvhNode::width + 1> children;
    for (std::size_t lane = 0; lane < BvhNode::width; ++lane) {
        children[lane] = nodes_[node].at(lane);
    }
    children.back() = extra;

    // Each side gets three at least, which keeps the depth logarithmic.
    auto best = children;
    std::size_t kept = 0;
    std::pair<float, float> least;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(children, {}, [&](const BvhItem& child) { return child.box.center()[axis]; });
        for (const std::size_t count : {5U, 4U, 6U, 3U}) {
            const auto [area, edges] = extentOf(boundsOfItems(std::span(children).first(count)));
            const auto [otherArea, otherEdges] = extentOf(boundsOfItems(std::span(children).subspan(count)));
            if (const std::pair cost(area + otherArea, edges + otherEdges); kept == 0 || cost < least) {
                least = cost;
                best = children;
                kept = count;
            }
        }
    }
    const std::uint32_t sibling = newNode();
    fill(node, std::span(best).first(kept));
    fill(sibling, std::span(best).subspan(kept));
    return {nodes_[sibling].bounds(), sibling};
}

void DynamicBvh::refitAbove(std::uint32_t node) {
    for (; node != 0; node = parents_[node]) {
        BvhNode& parent = nodes_[parents_[node]];
        parent.set(laneOf(node, parents_[node]), {nodes_[node].bounds(), node});
    }
}

} // namespace twofold
