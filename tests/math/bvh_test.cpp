#include "support/geometry.hpp"

#include "math/dynamic_bvh.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <map>

namespace twofold::test {
namespace {

int depthOf(const DynamicBvh& bvh) {
    int deepest = 0;
    for (std::vector<std::pair<std::uint32_t, int>> waiting{{0, 1}}; !waiting.empty();) {
        const auto [node, depth] = waiting.back();
        waiting.pop_back();
        deepest = std::max(deepest, depth);
        for (const std::uint32_t child : bvh.nodes()[node].children) {
            if (!BvhNode::isLeaf(child)) {
                waiting.emplace_back(child, depth + 1);
            }
        }
    }
    return deepest;
}

std::vector<std::uint32_t> idsIn(const DynamicBvh& bvh, const Frustum& frustum) {
    std::vector<std::uint32_t> ids;
    bvh.forEachIn(frustum, [&](std::uint32_t id) { ids.push_back(id); });
    std::ranges::sort(ids);
    return ids;
}

BvhItem randomItem(Dice& dice, std::size_t id) {
    const glm::vec3 corner(dice.between(-50, 50), dice.between(-5, 5), dice.between(-50, 50));
    const glm::vec3 size(dice.between(0, dice.chance(0.02) ? 60 : 2), dice.between(0, 2), dice.between(0, 2));
    return {{corner, corner + size}, static_cast<std::uint32_t>(id)};
}

TEST(DynamicBvh, FindsWhatBruteForceFindsAsItemsComeAndGo) {
    Dice dice(3);
    DynamicBvh bvh;
    std::map<std::uint32_t, Bounds> boxes;
    std::size_t found = 0;
    for (int round = 0; round < 60; ++round) {
        std::map<std::uint32_t, BvhItem> added;
        for (std::size_t edits = dice.below(round % 10 == 5 ? 3000 : 200); edits > 0; --edits) {
            const BvhItem item = randomItem(dice, dice.below(2000));
            bvh.remove(item.id);
            if (boxes.erase(item.id) == 0 || dice.chance(0.3)) {
                added[item.id] = item;
            }
        }
        std::vector<BvhItem> items;
        for (const auto& [id, item] : added) {
            items.push_back(item);
            boxes[id] = item.box;
        }
        bvh.insert(items);
        ASSERT_EQ(bvh.size(), boxes.size());

        const glm::mat4 view = glm::lookAt(randomItem(dice, 0).box.min, glm::vec3(0), glm::vec3(0, 1, 0));
        Frustum frustum = Frustum::fromMatrix(glm::perspective(1.0F, 1.5F, 0.1F, 60.0F) * view);
        frustum.planes[dice.below(6)] *= dice.chance(0.5) ? 0.0F : 1.0F;
        std::vector<std::uint32_t> expected;
        for (const auto& [id, box] : boxes) {
            if (frustum.mayContain(box)) {
                expected.push_back(id);
            }
        }
        ASSERT_EQ(idsIn(bvh, frustum), expected);
        ASSERT_EQ(idsIn(bvh, {}).size(), boxes.size());
        found += expected.size();
        if (round == 30) {
            std::ranges::for_each(boxes, [&](const auto& entry) { bvh.remove(entry.first); });
            boxes.clear();
        }
    }
    EXPECT_GT(found, 5000U);
}

TEST(DynamicBvh, StaysShallowWhateverTheBoxes) {
    const std::array<float (*)(float), 4> layouts{[](float i) { return i; }, [](float) { return 1.0F; },
                                                  [](float i) { return std::pow(1.04F, i); },
                                                  [](float i) { return (i - 1000) * 3e35F; }};
    for (const auto layout : layouts) {
        std::vector<BvhItem> items;
        DynamicBvh oneByOne;
        for (std::uint32_t id = 0; id < 2000; ++id) {
            const glm::vec3 point(layout(static_cast<float>(id)));
            items.push_back({{point, point}, id});
            oneByOne.insert(items.back());
        }
        DynamicBvh atOnce;
        atOnce.insert(items);
        EXPECT_LE(depthOf(oneByOne), 7);
        EXPECT_LE(depthOf(atOnce), 24);
        EXPECT_EQ(idsIn(oneByOne, {}).size(), items.size());
        EXPECT_EQ(idsIn(atOnce, {}), idsIn(oneByOne, {}));
    }
}

TEST(DynamicBvh, ChurnStaysWithinWhatWasReserved) {
    Dice dice(4);
    DynamicBvh bvh;
    bvh.reserve(500);
    bvh.insert(randomItem(dice, 0));
    const BvhNode* storage = bvh.nodes().data();
    for (int edit = 0; edit < 50000; ++edit) {
        const BvhItem item = randomItem(dice, dice.below(500));
        bvh.remove(item.id);
        bvh.insert(item);
    }
    EXPECT_EQ(bvh.nodes().data(), storage);
    bvh.clear();
    EXPECT_TRUE(idsIn(bvh, {}).empty());
}

} // namespace
} // namespace twofold::test
