#include "support/geometry.hpp"

#include <twofold/math/simd.hpp>
#include <twofold/math/svd.hpp>

#include <algorithm>
#include <array>
#include <numbers>

namespace twofold::test {
namespace {

/// Every kind of matrix that is hard for an SVD, in turn.
glm::dmat3 hardMatrix(Dice& dice, std::size_t kind) {
    const glm::dvec3 s = dice.vector(0.2, 3);
    const auto turned = [&](const glm::dvec3& scales) { return dice.turn() * diagonal(scales) * dice.turn(); };
    switch (kind % 12) {
    case 0:
        return turned({s.x, s.x, s.z});
    case 1:
        return turned({s.x, s.x, s.x});
    case 2:
        return turned({s.x, s.y, 0});
    case 3:
        return turned({s.x, 0, 0});
    case 4:
        return glm::dmat3(0);
    case 5:
        return glm::dmat3(1) + dice.matrix() * std::pow(10, dice.between(-16, -2));
    case 6:
        return dice.matrix() * std::pow(10, dice.between(-20, 20));
    case 7:
        return dice.matrix() * diagonal(glm::pow(glm::dvec3(10), dice.vector(-20, 20)));
    case 8:
        return diagonal(glm::pow(glm::dvec3(10), dice.vector(-20, 20))) * dice.matrix();
    case 9:
        return turned({s.x, -s.x * (1 + std::pow(10, dice.between(-15, -3))), s.z});
    case 10:
        return glm::dmat3(glm::round(dice.vector()), glm::round(dice.vector()), glm::round(dice.vector()));
    default:
        return dice.matrix();
    }
}

template <class T> class SvdTest : public testing::Test {
protected:
    using Matrix = glm::mat<3, 3, T>;
    static constexpr double bound = std::same_as<T, float> ? 2e-6 : 1e-12;

    ~SvdTest() override { simd::useTarget(simd::targets().front()); }

    /// Checks the one-at-a-time SVD, then the batch on each target.
    template <class Check>
    static void forEachWay(const std::vector<Matrix>& matrices, const std::vector<Matrix>& hints, Check check) {
        std::vector<BasicSvd<T>> results(matrices.size());
        for (std::size_t i = 0; i < matrices.size() && !HasFailure(); ++i) {
            check(i, svd(matrices[i], hints.empty() ? Matrix(1) : hints[i]));
        }
        for (const std::string_view target : simd::targets()) {
            SCOPED_TRACE(target);
            simd::useTarget(target);
            simd::svd(matrices, results, hints);
            for (std::size_t i = 0; i < matrices.size() && !HasFailure(); ++i) {
                check(i, results[i]);
            }
        }
    }

    static void expectRight(const Matrix& matrix, const BasicSvd<T>& parts, std::size_t index) {
        const glm::dmat3 u(parts.u);
        const glm::dmat3 v(parts.v);
        EXPECT_LE(gap(u * diagonal(parts.s) * glm::transpose(v), matrix), bound) << "matrix " << index;
        for (const glm::dmat3& rotation : {u, v}) {
            EXPECT_LE(gap(glm::transpose(rotation) * rotation, glm::dmat3(1)), bound) << "matrix " << index;
            EXPECT_GT(glm::determinant(rotation), 0.99) << "matrix " << index;
        }
    }

    Dice dice{2026};
};
using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(SvdTest, Precisions);

TYPED_TEST(SvdTest, RebuildsEveryHardKindFromProperRotations) {
    std::vector<typename TestFixture::Matrix> matrices;
    std::vector<typename TestFixture::Matrix> hints;
    for (std::size_t i = 0; i < 6007; ++i) {
        matrices.emplace_back(hardMatrix(this->dice, i));
        hints.emplace_back(this->dice.turn());
    }
    const auto check = [&](std::size_t i, const auto& parts) { this->expectRight(matrices[i], parts, i); };
    this->forEachWay(matrices, {}, check);
    this->forEachWay(matrices, hints, check);
}

TYPED_TEST(SvdTest, WithoutShearVIsExactlyTheIdentityAndScalesKeepTheirAxes) {
    std::vector<typename TestFixture::Matrix> matrices;
    std::vector<glm::dvec3> scales;
    for (std::size_t i = 0; i < 1001; ++i) {
        scales.push_back(i % 3 == 0 ? glm::dvec3(2) : glm::exp(this->dice.vector(-4, 4)));
        matrices.emplace_back(this->dice.turn() * diagonal(scales.back()));
    }
    this->forEachWay(matrices, {}, [&](std::size_t i, const auto& parts) {
        EXPECT_EQ(parts.v, typename TestFixture::Matrix(1));
        EXPECT_TRUE(isNear(glm::dvec3(parts.s) / scales[i], glm::dvec3(1), this->bound));
    });
}

TYPED_TEST(SvdTest, DiagonalMatricesComeBackAsTheyAre) {
    const std::vector<glm::dvec3> scales{{2, 3, 5}, {1, -1, 1}, {-4, 2, 1}, {2, 1, 0}, {0, 0, 0}, {1e20, 1, 1e-20}};
    std::vector<typename TestFixture::Matrix> matrices(scales.size());
    std::ranges::transform(scales, matrices.begin(),
                           [](const glm::dvec3& s) { return typename TestFixture::Matrix(diagonal(s)); });
    this->forEachWay(matrices, {}, [&](std::size_t i, const auto& parts) {
        EXPECT_EQ(parts.s, (glm::vec<3, TypeParam>(scales[i]))) << "matrix " << i;
        EXPECT_EQ(parts.u, typename TestFixture::Matrix(1)) << "matrix " << i;
    });
}

TYPED_TEST(SvdTest, TheUnitShearHasTheGoldenRatioAsAScale) {
    this->forEachWay({{1, 0, 0, 1, 1, 0, 0, 0, 1}}, {}, [&](std::size_t, const auto& parts) {
        const double golden = std::numbers::phi;
        EXPECT_TRUE(isNear(parts.s, {1 / golden, golden, 1}, this->bound));
    });
}

TYPED_TEST(SvdTest, NoEquivalentAnswerIsNearerTheHint) {
    std::vector<typename TestFixture::Matrix> matrices;
    std::vector<typename TestFixture::Matrix> hints;
    for (std::size_t i = 0; i < 501; ++i) {
        matrices.emplace_back(this->dice.matrix());
        hints.emplace_back(this->dice.turn());
    }
    this->forEachWay(matrices, hints, [&](std::size_t i, const auto& parts) {
        const glm::dmat3 cosines(glm::transpose(hints[i]) * parts.v);
        std::array order{0, 1, 2};
        do {
            EXPECT_LE(std::abs(cosines[order[0]].x) + std::abs(cosines[order[1]].y) + std::abs(cosines[order[2]].z),
                      cosines[0].x + cosines[1].y + cosines[2].z + 1e-5);
        } while (std::ranges::next_permutation(order).found);
        const int negatives = (parts.s.x < 0) + (parts.s.y < 0) + (parts.s.z < 0);
        EXPECT_EQ(negatives, glm::determinant(glm::dmat3(matrices[i])) < 0 ? 1 : 0);
    });
}

TYPED_TEST(SvdTest, TwoEqualScalesAddNoTwist) {
    const glm::dmat3 tilt = glm::mat3_cast(glm::angleAxis(0.4, glm::normalize(glm::dvec3(0, 1, 2))));
    const typename TestFixture::Matrix matrix(this->dice.turn() * diagonal({3, 1, 1}) * glm::transpose(tilt));
    this->forEachWay({matrix}, {}, [&](std::size_t, const auto& parts) { EXPECT_LE(gap(parts.v, tilt), 1e-5); });
}

TYPED_TEST(SvdTest, FollowsScalesThatCrossAndPassThroughZero) {
    const glm::dmat3 v = glm::mat3_cast(glm::angleAxis(0.5, glm::normalize(glm::dvec3(1, 2, 3))));
    BasicSvd<TypeParam> parts;
    for (int step = 0; step <= 200; ++step) {
        const double t = step / 200.0;
        const glm::dmat3 u = glm::mat3_cast(glm::angleAxis(9 * t, glm::dvec3(0, 1, 0)));
        const glm::dvec3 scales(2 - 4 * t, 1, 0.3 + t);
        parts = svd(typename TestFixture::Matrix(u * diagonal(scales) * glm::transpose(v)), parts);
        ASSERT_TRUE(isNear(parts.s, scales)) << "step " << step;
        ASSERT_LE(gap(parts.u, u), 1e-3) << "step " << step;
    }
}

TYPED_TEST(SvdTest, RefusesWhatIsNotFinite) {
    std::vector<typename TestFixture::Matrix> matrices(1, typename TestFixture::Matrix(1));
    matrices[0][1][2] = std::numeric_limits<TypeParam>::quiet_NaN();
    std::vector<BasicSvd<TypeParam>> results(1);
    EXPECT_THROW(static_cast<void>(svd(matrices[0])), Error);
    EXPECT_THROW(simd::svd(matrices, results), Error);
}

TEST(Shear, IsTheLargestCosineBetweenNonZeroColumns) {
    EXPECT_NEAR(shear(glm::dmat3(1, 0, 0, 1, 1, 0, 0, 0, 1)), std::sqrt(0.5), 1e-15);
    EXPECT_NEAR(shear(glm::mat3(1e-30, 0, 0, 1e30, 1e30, 0, 0, 0, 0)), std::sqrt(0.5), 1e-6);
    EXPECT_EQ(shear(diagonal({2, 0, -3})), 0);
}

} // namespace
} // namespace twofold::test
