// The races of world matrices.

#include "hierarchy.hpp"
#include "works.hpp"

#include <twofold/math/simd.hpp>

#include <algorithm>

namespace twofold::bench {
namespace {

constexpr std::uint32_t treeSize = 100'000;

struct Peer {
    std::string name;
    std::unique_ptr<Hierarchy> (*make)(const Shape&);
};

/// Every node gets a new rotation from an array that the program has just filled, so one array serves every frame.
std::vector<Step> turningAll(const Shape& shape) {
    std::mt19937 random(2);
    return {{.rotations = randomRotations(shape.parents.size(), random)}};
}

/// Frames that each turn another hundredth of the four-way tree, and replace and reparent `churned` leaves.
std::vector<Step> turningFew(std::size_t churned) {
    constexpr std::uint32_t innerNodes = treeSize / 4;
    std::mt19937 random(3);
    const auto between = [&](std::uint32_t least, std::uint32_t end) {
        return std::uniform_int_distribution(least, end - 1)(random);
    };
    const auto anyMove = [&] { return Step::Move{between(innerNodes, treeSize), between(0, innerNodes)}; };
    std::vector<Step> steps(256);
    for (Step& step : steps) {
        std::generate_n(std::back_inserter(step.replaced), churned, anyMove);
        std::generate_n(std::back_inserter(step.reparented), churned, anyMove);
        std::generate_n(std::back_inserter(step.turned), treeSize / 100, [&] { return between(0, treeSize); });
        step.rotations = randomRotations(step.turned.size(), random);
    }
    return steps;
}

bool haveSameWorlds(const Hierarchy& a, const Hierarchy& b, const Shape& shape) {
    for (std::uint32_t node = 0; node < shape.parents.size(); ++node) {
        if (!areClose(a.world(node), b.world(node))) {
            return false;
        }
    }
    return true;
}

void raceOn(const std::string& work, const Shape& shape, std::span<const Step> steps, std::vector<Peer> peers,
            Results& results, std::span<const Contender> others = {}) {
    peers.insert(peers.begin(), {"twofold", inTwofold});
    std::vector<std::unique_ptr<Hierarchy>> copies;
    std::vector<Contender> contenders;
    for (const Peer& peer : peers) {
        Hierarchy& copy = *copies.emplace_back(peer.make(shape));
        for (const Step& step : steps.first(std::min<std::size_t>(steps.size(), 8))) {
            copy.apply(step);
        }
        requireSame(haveSameWorlds(*copies.front(), copy, shape), work, peer.name);
        contenders.push_back(
            {peer.name, [&copy, steps, next = std::size_t{0}]() mutable { copy.apply(steps[next++ % steps.size()]); }});
    }
    contenders.insert(contenders.end(), others.begin(), others.end());
    race(work, contenders, results);
}

template <class ParentOf> Shape shapeOf(std::uint32_t nodes, ParentOf parentOf) {
    std::vector<std::uint32_t> parents;
    parents.reserve(nodes);
    for (std::uint32_t node = 0; node < nodes; ++node) {
        parents.push_back(parentOf(node));
    }
    return makeShape(std::move(parents));
}

void raceThePlainLoop(const std::string& name, const Shape& shape, Results& results) {
    raceOn("propagate-all/" + name, shape, turningAll(shape), {{"glm-flat", inFlatGlm}}, results);
}

/// Turns every node of a four-way tree. One more peer only copies the rotations and writes the matrices.
void raceTheMemoryFloor(const std::string& work, std::uint32_t nodes, std::vector<Peer> peers, Results& results) {
    const Shape shape = fourWayTree(nodes);
    const std::vector<Step> steps = turningAll(shape);
    std::vector<glm::quat> rotations(nodes);
    std::vector<Affine> worlds(nodes);
    const Contender floor{"memory-floor", [&] {
                              std::ranges::copy(steps[0].rotations, rotations.begin());
                              std::ranges::fill(worlds, Affine{});
                          }};
    raceOn(work, shape, steps, std::move(peers), results, {&floor, 1});
}

} // namespace

void propagateAll(Results& results) {
    raceTheMemoryFloor("propagate-all", treeSize,
                       {{"filament", inFilament}, {"ogre", inOgre}, {"osg", inOsg}, {"glm-flat", inFlatGlm}}, results);
}

void propagateHuge(Results& results) {
    raceTheMemoryFloor("propagate-huge", 2'000'000, {{"glm-flat", inFlatGlm}}, results);
}

void propagateFew(Results& results) {
    raceOn("propagate-few", fourWayTree(treeSize), turningFew(0), {{"filament", inFilament}}, results);
}

void churn(Results& results) {
    raceOn("churn", fourWayTree(treeSize), turningFew(100), {{"ogre", inOgre}}, results);
}

void shapes(Results& results) {
    raceThePlainLoop("roots", shapeOf(treeSize, [](std::uint32_t) { return noParent; }), results);
    raceThePlainLoop("chain", shapeOf(2500, [](std::uint32_t node) { return node - 1; }), results);
    // A spine of 1,000 nodes, whose first few have most of the leaves.
    std::mt19937 random(4);
    const auto lopsided = [&](std::uint32_t node) {
        return node < 1000 ? node - 1 : std::geometric_distribution<std::uint32_t>(0.02)(random) % 1000;
    };
    raceThePlainLoop("lopsided", shapeOf(treeSize, lopsided), results);
    // Each rig is a root with limbs four joints long.
    const auto rigs = [](std::uint32_t node) {
        const std::uint32_t joint = node % 68;
        return joint == 0 ? noParent : node - (joint % 4 == 1 ? joint : 1);
    };
    raceThePlainLoop("rigs", shapeOf(4000 * 68, rigs), results);

    for (const std::string_view target : simd::targets()) {
        simd::useTarget(target);
        raceThePlainLoop(std::string(target), fourWayTree(treeSize), results);
    }
    simd::useTarget(simd::targets().front());
}

} // namespace twofold::bench
