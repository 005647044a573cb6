#include "works.hpp"

#include <twofold/math/simd.hpp>

#include <Eigen/SVD>

#include <algorithm>
#include <random>

namespace twofold::bench {
namespace {

struct EigenParts {
    Eigen::Matrix3f u;
    Eigen::Vector3f s;
    Eigen::Matrix3f v;
};

/// Eigen's scales are positive and sorted; Twofold's must also rebuild the matrix to its stated accuracy.
bool agree(const glm::mat3& matrix, const Svd& own, const EigenParts& peer) {
    std::array sizes{std::abs(own.s.x), std::abs(own.s.y), std::abs(own.s.z)};
    std::ranges::sort(sizes, std::greater());
    const glm::mat3 error = own.matrix() - matrix;
    return (Eigen::Vector3f(sizes.data()) - peer.s).norm() <= 1e-5F * peer.s.norm() &&
           Eigen::Matrix3f(&error[0][0]).norm() <= 2e-6F * peer.s.norm();
}

} // namespace

void svd(Results& results) {
    std::mt19937 random(6);
    std::uniform_real_distribution<float> any(-1, 1);
    const auto column = [&] { return glm::vec3{any(random), any(random), any(random)}; };
    std::vector<glm::mat3> matrices(65'536);
    std::ranges::generate(matrices, [&] { return glm::mat3{column(), column(), column()}; });

    std::vector<Svd> own(matrices.size());
    std::vector<EigenParts> peer(matrices.size());
    const auto withEigen = [](const glm::mat3& matrix) {
        const Eigen::Matrix3f entries(&matrix[0][0]);
        const Eigen::JacobiSVD<Eigen::Matrix3f> parts(entries, Eigen::ComputeFullU | Eigen::ComputeFullV);
        return EigenParts{parts.matrixU(), parts.singularValues(), parts.matrixV()};
    };
    const std::array<Contender, 2> contenders{
        {{"twofold", [&] { simd::svd(matrices, own); }},
         {"eigen", [&] { std::ranges::transform(matrices, peer.begin(), withEigen); }}}};
    contenders[1].run();
    for (const std::string_view target : simd::targets()) {
        simd::useTarget(target);
        contenders[0].run();
        for (std::size_t i = 0; i < matrices.size(); ++i) {
            requireSame(agree(matrices[i], own[i], peer[i]), "svd", "eigen");
        }
        const bool isBest = target == simd::targets().front();
        race(isBest ? "svd" : "svd/" + std::string(target), contenders, results, isBest ? 15 : 5);
    }
    simd::useTarget(simd::targets().front());
}

} // namespace twofold::bench
