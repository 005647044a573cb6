#include "math/bvh.hpp"

#include <algorithm>
#include <optional>

namespace twofold {
namespace {

constexpr std::size_t binCount = 16;
/// A long run of items is split by a sample of it, which would fill this many leaves.
constexpr std::size_t sampledLeaves = 256;
/// Below this depth runs are halved, which bounds the depth whatever the boxes are.
constexpr int deepestSah = 20;

/// A `Bounds` in rows of four, which compilers keep in vectors.
struct WideBox {
    static constexpr float far = std::numeric_limits<float>::infinity();

    WideBox() = default;
    explicit WideBox(const Bounds& box)
        : min{box.min.x, box.min.y, box.min.z, 0}, max{box.max.x, box.max.y, box.max.z, 0} {}

    void include(const WideBox other) {
        for (std::size_t i = 0; i < 4; ++i) {
            min[i] = min[i] < other.min[i] ? min[i] : other.min[i];
            max[i] = max[i] > other.max[i] ? max[i] : other.max[i];
        }
    }
    [[nodiscard]] Bounds bounds() const { return {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}}; }

    alignas(16) std::array<float, 4> min{far, far, far, far};
    alignas(16) std::array<float, 4> max{-far, -far, -far, -far};
};

/// Items that will be one subtree.
struct ItemRun {
    ItemRun() = default;
    explicit ItemRun(std::span<BvhItem> all) : items(all) {
        for (const BvhItem& item : items) {
            box.include(item.box);
        }
    }

    std::span<BvhItem> items;
    Bounds box;
};

struct SahBin {
    WideBox box;
    std::size_t count = 0;

    void include(const SahBin& other) {
        box.include(other.box);
        count += other.count;
    }
    /// Items are tested eight at a time, so a ninth costs as much as a sixteenth.
    [[nodiscard]] float cost() const {
        const std::size_t tests = (count + BvhNode::width - 1) / BvhNode::width;
        return halfArea(box.bounds()) * static_cast<float>(static_cast<int>(tests));
    }
};

struct SplitPlane {
    int axis = 0;
    float position = 0;
};

float centerOn(int axis, const BvhItem& item) {
    return item.box.min[axis] * 0.5F + item.box.max[axis] * 0.5F;
}

std::optional<SplitPlane> cheapestPlane(std::span<const BvhItem> items, std::size_t leafSize) {
    const std::size_t step = (items.size() / (sampledLeaves * leafSize)) | 1U;
    Bounds centers;
    for (std::size_t i = 0; i < items.size(); i += step) {
        centers.include(items[i].box.min * 0.5F + items[i].box.max * 0.5F);
    }
    // Halves, so that no difference overflows.
    const glm::vec3 halfSize = glm::max(centers.max * 0.5F - centers.min * 0.5F, 1e-30F);
    const glm::vec3 scale = (binCount - 0.01F) / halfSize;
    std::array<std::array<SahBin, binCount>, 3> bins;
    for (std::size_t i = 0; i < items.size(); i += step) {
        const Bounds& box = items[i].box;
        const glm::ivec3 bin(((box.min * 0.5F + box.max * 0.5F) * 0.5F - centers.min * 0.5F) * scale);
        const SahBin one{WideBox(box), step};
        bins[0][static_cast<std::size_t>(bin.x)].include(one);
        bins[1][static_cast<std::size_t>(bin.y)].include(one);
        bins[2][static_cast<std::size_t>(bin.z)].include(one);
    }

    std::optional<SplitPlane> best;
    float least = std::numeric_limits<float>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        const std::array<SahBin, binCount>& row = bins[static_cast<std::size_t>(axis)];
        std::array<float, binCount> costsAbove{};
        SahBin above;
        for (std::size_t bin = binCount - 1; bin > 0; --bin) {
            above.include(row[bin]);
            costsAbove[bin] = above.cost();
        }
        // The cost of an empty side is NaN, which is never the least.
        SahBin below;
        for (std::size_t bin = 1; bin < binCount; ++bin) {
            below.include(row[bin - 1]);
            if (const float cost = below.cost() + costsAbove[bin]; cost < least) {
                least = cost;
                best = {axis, centers.min[axis] + 2 * static_cast<float>(bin) / scale[axis]};
            }
        }
    }
    return best;
}

/// Reorders two or more items, and returns how many go to the first side: never none or all.
std::size_t splitRun(const ItemRun& run, std::size_t leafSize, bool bySah) {
    const std::span<BvhItem> items = run.items;
    if (const std::optional<SplitPlane> plane = bySah ? cheapestPlane(items, leafSize) : std::nullopt) {
        // A partition without a branch, which would be mispredicted half the time.
        std::size_t below = 0;
        for (BvhItem& item : items) {
            const bool isBelow = centerOn(plane->axis, item) < plane->position;
            std::swap(item, items[below]);
            below += isBelow ? 1 : 0;
        }
        if (below != 0 && below != items.size()) {
            return below;
        }
    }
    const glm::vec3 size = run.box.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::span<BvhItem> upper = items.subspan(items.size() / 2);
    std::ranges::nth_element(items, upper.begin(), {}, [&](const BvhItem& item) { return centerOn(axis, item); });
    return items.size() / 2;
}

/// Divides a run among the children of one node, by splitting the largest part each time. Returns how many there are.
std::size_t divideRun(const ItemRun& whole, std::size_t leafSize, bool bySah,
                      std::array<ItemRun, BvhNode::width>& parts) {
    if (leafSize == 1 && whole.items.size() <= parts.size()) {
        for (std::size_t i = 0; i < whole.items.size(); ++i) {
            parts[i] = ItemRun(whole.items.subspan(i, 1));
        }
        return whole.items.size();
    }
    // Splitting what fits in one leaf, or one node, would only leave lanes empty.
    const std::size_t fits = leafSize == 1 ? BvhNode::width : leafSize;
    const auto priority = [&](const ItemRun& part) {
        const auto count = static_cast<float>(part.items.size());
        return std::pair(part.items.size() > fits, bySah ? halfArea(part.box) : count);
    };
    parts[0] = whole;
    std::size_t count = 1;
    for (; count < parts.size(); ++count) {
        const std::span<ItemRun> made = std::span(parts).first(count);
        ItemRun& largest = *std::ranges::max_element(made, {}, priority);
        if (largest.items.size() <= fits) {
            break;
        }
        const std::size_t below = splitRun(largest, leafSize, bySah);
        parts[count] = ItemRun(largest.items.subspan(below));
        largest = ItemRun(largest.items.first(below));
    }
    return count;
}

} // namespace

std::size_t BvhNode::size() const {
    return width - static_cast<std::size_t>(std::ranges::count(children, none));
}

Bounds BvhNode::bounds() const {
    Bounds box;
    for (std::size_t lane = 0; lane < width; ++lane) {
        box.include(at(lane).box);
    }
    return box;
}

void buildBvh(std::span<BvhItem> items, std::size_t leafSize,
              const std::function<std::uint32_t(std::span<const BvhItem>)>& makeLeaf, std::vector<BvhNode>& nodes) {
    struct Task {
        ItemRun run;
        std::uint32_t node = 0;
        int depth = 0;
    };
    nodes.assign(1, {});
    std::array<ItemRun, BvhNode::width> parts;
    for (std::vector<Task> waiting(items.empty() ? 0 : 1, {ItemRun(items)}); !waiting.empty();) {
        const Task task = waiting.back();
        waiting.pop_back();
        const std::size_t count = divideRun(task.run, leafSize, task.depth < deepestSah, parts);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const ItemRun& part = parts[lane];
            auto child = static_cast<std::uint32_t>(nodes.size());
            if (part.items.size() <= leafSize) {
                child = BvhNode::leafBit | makeLeaf(part.items);
            } else {
                nodes.emplace_back();
                waiting.push_back({part, child, task.depth + 1});
            }
            nodes[task.node].set(lane, {part.box, child});
        }
    }
}

} // namespace twofold
