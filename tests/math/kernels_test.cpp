// Each kernel, on each target that this CPU has, against a plain loop. No count is a whole number of vectors.

#include "support/geometry.hpp"

#include <twofold/math/simd.hpp>

#include <algorithm>
#include <numeric>

namespace twofold::test {
namespace {

using simd::Slot;

class Kernels : public testing::TestWithParam<std::string_view> {
protected:
    Kernels() { simd::useTarget(GetParam()); }
    ~Kernels() override { simd::useTarget(simd::targets().front()); }

    glm::vec4 vector() { return {glm::vec3(dice.vector()), dice.between(-1, 1)}; }
    glm::mat4 matrix() { return {vector(), vector(), vector(), vector()}; }

    static constexpr std::array<std::size_t, 6> counts{0, 1, 3, 17, 67, 203};
    Dice dice{7};
};
INSTANTIATE_TEST_SUITE_P(EachTarget, Kernels, testing::ValuesIn(simd::targets()));

TEST_P(Kernels, TheTargetInUseIsNamed) {
    EXPECT_EQ(simd::target(), GetParam());
    EXPECT_THROW(simd::useTarget("MMX"), Error);
}

TEST_P(Kernels, PropagateMultipliesDownTheHierarchy) {
    for (const std::size_t count : counts) {
        for (const bool oriented : {false, true}) {
            std::vector<Slot> parents(1);
            std::vector<glm::vec3> positions(1);
            std::vector<glm::quat> rotations(1);
            std::vector<glm::vec3> scales(1);
            std::vector<glm::quat> orientations(oriented ? 1 : 0);
            std::vector<glm::dmat4> expected(1, glm::dmat4(1));
            for (std::size_t slot = 1; slot <= count; ++slot) {
                Transform local = dice.transform().as<float>();
                local.rotation *= 1.5F;
                if (oriented) {
                    orientations.push_back(local.scaleOrientation = glm::quat(dice.rotation()));
                }
                // From slot 120 on, a crowd with one parent.
                parents.push_back(static_cast<Slot>(slot >= 120 ? 5 : dice.chance(0.3) ? slot - 1 : dice.below(slot)));
                positions.push_back(local.position);
                rotations.push_back(local.rotation);
                scales.push_back(local.scale);
                expected.push_back(expected[parents.back()] * expectedMatrix(local));
            }
            const simd::Locals locals{parents, positions, rotations, scales, orientations};
            std::vector<Affine> swept(count + 1);
            simd::propagate(locals, 1, swept);
            for (std::size_t slot = 0; slot <= count; ++slot) {
                ASSERT_LE(gap(swept[slot].matrix(), expected[slot]), 5e-6) << "slot " << slot;
            }

            std::vector<Slot> slots(count);
            std::iota(slots.begin(), slots.end(), 1);
            std::vector<Affine> listed(count + 1);
            simd::propagate(locals, slots, listed);
            EXPECT_EQ(listed, swept);
        }
    }
}

/// Whether all eight corners are outside one plane of clip space.
bool isOutOfView(const Bounds& box, const glm::dmat4& toClip) {
    for (int side = 0; side < 6; ++side) {
        if (std::ranges::all_of(box.corners(), [&](const glm::vec3& corner) {
                const glm::dvec4 clip = toClip * glm::dvec4(corner, 1);
                return clip[side / 2] * (side % 2 == 0 ? 1 : -1) > clip.w;
            })) {
            return true;
        }
    }
    return false;
}

TEST_P(Kernels, CullKeepsWhatMayShowAndSortsItByWinding) {
    const glm::mat4 toClip = glm::perspective(0.7F, 1.3F, 0.5F, 6.0F) * glm::translate(glm::mat4(1), {0, 0, -3});
    const Bounds box{{-0.1, 0, -0.2}, {0.3, 0.2, 0.1}};
    for (const std::size_t count : counts) {
        std::vector<Affine> worlds;
        std::vector<Slot> slots;
        std::vector<Slot> plain;
        std::vector<Slot> mirrored;
        for (Slot slot = 0; slots.size() < count; ++slot) {
            const glm::dmat4 world = expectedMatrix(dice.transform()) * expectedMatrix(dice.transform());
            worlds.push_back(Affine::fromMatrix(world));
            if (dice.chance(0.7)) {
                slots.push_back(slot);
                const bool isOut = isOutOfView(box, glm::dmat4(toClip) * world);
                EXPECT_EQ(Frustum::fromMatrix(toClip).mayContain(box, world), !isOut);
                if (!isOut) {
                    (glm::determinant(world) < 0 ? mirrored : plain).push_back(slot);
                }
            }
        }
        std::vector<Slot> room(2 * count);
        const simd::Visible visible = simd::cull(worlds, slots, box, Frustum::fromMatrix(toClip),
                                                 {std::span(room).first(count), std::span(room).last(count)});
        EXPECT_EQ(std::vector(visible.plain.begin(), visible.plain.end()), plain);
        EXPECT_EQ(std::vector(visible.mirrored.begin(), visible.mirrored.end()), mirrored);
    }
}

TEST_P(Kernels, WriteInstancesFillsItsBlockAndNoMore) {
    std::vector<Affine> worlds;
    std::vector<glm::vec4> tints;
    for (int i = 0; i < 40; ++i) {
        worlds.push_back({{vector(), vector(), vector()}});
        tints.push_back(vector());
    }
    for (const std::size_t count : counts) {
        std::vector<Slot> slots(count);
        std::ranges::generate(slots, [&] { return static_cast<Slot>(dice.below(worlds.size())); });
        std::vector<simd::Instance> block(count + 1);
        simd::writeInstances(worlds, tints, slots, std::span(block).first(count));
        for (std::size_t i = 0; i < count; ++i) {
            ASSERT_EQ(block[i].world, worlds[slots[i]]);
            ASSERT_EQ(block[i].tint, tints[slots[i]]);
        }
        EXPECT_EQ(block.back().world, Affine{});
    }
}

TEST_P(Kernels, VectorsAddAndMultiplyInPlace) {
    for (const std::size_t count : counts) {
        std::vector<glm::vec4> a(count);
        std::vector<glm::vec4> b(count);
        std::ranges::generate(a, [&] { return vector(); });
        std::ranges::generate(b, [&] { return vector(); });
        const glm::mat4 m = matrix();
        std::vector<glm::vec4> sums = a;
        std::vector<glm::vec4> products = a;
        simd::add(sums, b, sums);
        simd::multiply(m, products, products);
        for (std::size_t i = 0; i < count; ++i) {
            ASSERT_EQ(sums[i], a[i] + b[i]);
            ASSERT_LE(glm::distance(products[i], m * a[i]), 1e-6);
        }
    }
}

TEST_P(Kernels, MatricesMultiplyIntoEitherInput) {
    for (const std::size_t count : counts) {
        std::vector<glm::mat4> a(count);
        std::vector<glm::mat4> b(count);
        std::ranges::generate(a, [&] { return matrix(); });
        std::ranges::generate(b, [&] { return matrix(); });
        std::vector<glm::mat4> intoA = a;
        std::vector<glm::mat4> intoB = b;
        simd::multiply(intoA, b, intoA);
        simd::multiply(a, intoB, intoB);
        EXPECT_EQ(intoA, intoB);
        for (std::size_t i = 0; i < count; ++i) {
            ASSERT_LE(gap(intoA[i], a[i] * b[i]), 1e-6);
        }
    }
}

TEST_P(Kernels, UnequalLengthsAreRefused) {
    std::vector<glm::vec4> two(2);
    std::vector<glm::vec4> three(3);
    EXPECT_EQ(errorOf([&] { simd::add(two, two, three); }), "sums: 3 given, but 2 needed");
}

} // namespace
} // namespace twofold::test
