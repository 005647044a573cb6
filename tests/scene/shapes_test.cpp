#include <twofold/math/error.hpp>
#include <twofold/scene/shapes.hpp>

#include <glm/gtc/constants.hpp>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>

namespace twofold {
namespace {

std::vector<std::array<std::size_t, 3>> shapeTriangles(const Primitive& primitive) {
    std::vector<std::array<std::size_t, 3>> triangles;
    const auto collect = [&](const auto* indices) {
        for (std::size_t i = 0; indices != nullptr && i < indices->size(); i += 3) {
            triangles.push_back({(*indices)[i], (*indices)[i + 1], (*indices)[i + 2]});
        }
    };
    collect(std::get_if<std::vector<std::uint16_t>>(&primitive.indices));
    collect(std::get_if<std::vector<std::uint32_t>>(&primitive.indices));
    return triangles;
}

/// By the divergence theorem, about a point off centre: right only for a closed surface that faces outwards.
double enclosedVolume(const std::shared_ptr<Mesh>& mesh) {
    const Primitive& primitive = mesh->primitives()[0];
    const auto corner = [&](std::size_t index) { return glm::dvec3(primitive.positions[index]) + glm::dvec3(3, 5, 7); };
    double volume = 0;
    for (const auto [a, b, c] : shapeTriangles(primitive)) {
        volume += glm::dot(corner(a), glm::cross(corner(b), corner(c))) / 6;
    }
    return volume;
}

TEST(Shapes, EncloseTheVolumesOfTheirSolids) {
    const auto pi = glm::pi<double>();
    EXPECT_NEAR(enclosedVolume(shapes::cube(2)), 8, 1e-6);
    EXPECT_NEAR(enclosedVolume(shapes::sphere(2)) / (4 * pi * 8 / 3), 1, 0.01);
    EXPECT_NEAR(enclosedVolume(shapes::cylinder(2, 3)) / (pi * 4 * 3), 1, 0.01);
    EXPECT_NEAR(enclosedVolume(shapes::cone(2, 3)) / (pi * 4), 1, 0.01);
    EXPECT_NEAR(enclosedVolume(shapes::torus(3, 1)) / (2 * pi * pi * 3), 1, 0.02);
    EXPECT_NEAR(enclosedVolume(shapes::cylinder(1, 1, 3)), 3 * std::sqrt(3.0) / 4, 1e-5);
}

TEST(Shapes, MoreVerticesThanSixteenBitsCountStillFormTheSolid) {
    const auto sphere = shapes::sphere(1, 364);
    ASSERT_GT(sphere->primitives()[0].positions.size(), 65'536U);
    EXPECT_NEAR(enclosedVolume(sphere), 4 * glm::pi<double>() / 3, 1e-3);
}

TEST(Shapes, AreCentredAndAsLargeAsAsked) {
    for (const auto& [mesh, size] : {
             std::pair(shapes::cube(2), glm::vec3(2)),
             std::pair(shapes::sphere(2), glm::vec3(4)),
             std::pair(shapes::plane(2), glm::vec3(2, 0, 2)),
             std::pair(shapes::cylinder(2, 3), glm::vec3(4, 3, 4)),
             std::pair(shapes::cone(2, 3), glm::vec3(4, 3, 4)),
             std::pair(shapes::torus(3, 1), glm::vec3(8, 2, 8)),
         }) {
        EXPECT_LT(glm::distance(mesh->bounds().size(), size), 1e-5F) << mesh->name();
        EXPECT_LT(glm::length(mesh->bounds().center()), 1e-5F) << mesh->name();
    }
}

TEST(Shapes, HaveUnitNormalsThatAgreeWithTheirFacesAndUnmirroredTextures) {
    for (const auto& mesh :
         {shapes::cube(), shapes::sphere(), shapes::plane(), shapes::cylinder(), shapes::cone(1, 3), shapes::torus()}) {
        SCOPED_TRACE(mesh->name());
        const Primitive& primitive = mesh->primitives()[0];
        const std::vector<glm::vec3>& points = primitive.positions;
        const std::vector<glm::vec2>& uv = primitive.texCoords.at(0);
        for (const auto [a, b, c] : shapeTriangles(primitive)) {
            const glm::vec3 face = glm::normalize(glm::cross(points[b] - points[a], points[c] - points[a]));
            for (const std::size_t corner : {a, b, c}) {
                ASSERT_NEAR(glm::length(primitive.normals.at(corner)), 1, 1e-6);
                ASSERT_GT(glm::dot(primitive.normals[corner], face), 0.98F);
                ASSERT_EQ(uv[corner], glm::clamp(uv[corner], 0.0F, 1.0F));
            }
            // Counter-clockwise from outside is a negative area where v points down.
            ASSERT_LT(glm::determinant(glm::mat2(uv[b] - uv[a], uv[c] - uv[a])), 0);
        }
    }
}

TEST(Shapes, RefuseImpossibleSizes) {
    EXPECT_THROW((void)shapes::cube(0), Error);
    EXPECT_THROW((void)shapes::plane(std::numeric_limits<float>::quiet_NaN()), Error);
    EXPECT_THROW((void)shapes::sphere(1, 2), Error);
    EXPECT_THROW((void)shapes::cylinder(1, -1), Error);
    EXPECT_THROW((void)shapes::cone(std::numeric_limits<float>::infinity()), Error);
    EXPECT_THROW((void)shapes::torus(1, 0), Error);
}

} // namespace
} // namespace twofold
