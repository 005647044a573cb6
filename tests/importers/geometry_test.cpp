// Precision and triangulation.

#include "importers/imported_file.hpp"

#include <iomanip>
#include <numbers>
#include <sstream>

namespace twofold::test {
namespace {

std::string digitsOf(const glm::dvec3& point) {
    std::ostringstream text;
    text << std::setprecision(17) << point.x << ' ' << point.y << ' ' << point.z << '\n';
    return text.str();
}

/// Each `cornersEach` of `points` are a face.
std::string objOf(const Points& points, std::size_t cornersEach = 3) {
    std::string text;
    for (std::size_t i = 1; i <= points.size(); ++i) {
        text += "v " + digitsOf(points[i - 1]);
        for (std::size_t back = cornersEach; i % cornersEach == 0 && back > 0; --back) {
            text += (back == cornersEach ? "f -" : "-") + std::to_string(back) + (back > 1 ? ' ' : '\n');
        }
    }
    return text;
}

Points triangleAt(const glm::dvec3& place, double size = 1) {
    return {place + glm::dvec3(0.11, 0.13, 0.02), place + glm::dvec3(size, 0.21, 0.05),
            place + glm::dvec3(0.42, size, 0.61)};
}

Points sortedByX(Points points) {
    std::ranges::sort(points, {}, [](const glm::dvec3& point) { return point.x; });
    return points;
}

const glm::dvec3 mapPlace(451200, 6203400, 40);

TEST_F(Import, MapCoordinatesKeepATenthOfAMillimetre) {
    const Points points = triangleAt(mapPlace);
    const std::string header =
        " 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\nend_header\n";
    std::string stl = "solid\nfacet normal 0 0 1\nouter loop\n";
    std::string ply = "ply\nformat ascii" + replaced(header, "double y", "float y");
    for (const glm::dvec3& point : points) {
        stl += "vertex " + digitsOf(point);
        ply += digitsOf(point);
    }
    const std::string binary = "ply\nformat binary_little_endian" + header +
                               bytesOf<double>({points[0].x, points[0].y, points[0].z, points[1].x, points[1].y,
                                                points[1].z, points[2].x, points[2].y, points[2].z});
    for (const std::string& content : {objOf(points), stl + "endloop\nendfacet\nendsolid", ply, binary}) {
        const gltf::Asset asset = open("in", content);
        EXPECT_THAT(asset.warnings, IsEmpty());
        EXPECT_EQ(asset.model.nodes.size(), 1U);
        EXPECT_TRUE(arePoints(worldVertices(asset.model), points, 1e-4));
        EXPECT_TRUE(arePoints(worldVertices(collapsed("in")), points, 1e-4));
    }
}

TEST_F(Import, PartsThatLieFarApartEachGetAnOrigin) {
    const std::string file = "o near\n" + objOf(triangleAt({1500, 0, 0})) + "o far\n" + objOf(triangleAt(mapPlace));
    const Model model = open("in.obj", file).model;
    EXPECT_THAT(namesOf(model), ElementsAre("near", "far"));
    EXPECT_EQ(model.nodes[0].transform, DTransform());
    const Points points = worldVertices(model);
    EXPECT_TRUE(arePoints({points.begin() + 3, points.end()}, triangleAt(mapPlace), 1e-4));
}

TEST_F(Import, AMeshThatSpansKilometresIsSplit) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> within(0, 1);
    for (const glm::dvec3& start : {glm::dvec3(0), mapPlace}) {
        Points points;
        for (int i = 0; i < 200; ++i) {
            const glm::dvec3 place(200 * i + within(random), 40'000 * within(random), 900 * within(random));
            std::ranges::copy(triangleAt(start + place, 1 + (1900 * within(random))), std::back_inserter(points));
        }
        const gltf::Asset asset = open("in.obj", "o terrain\n" + objOf(points));
        EXPECT_THAT(asset.warnings, IsEmpty());
        EXPECT_EQ(asset.model.roots().size(), 1U);
        for (const Model& model : {asset.model, collapsed("in.obj")}) {
            EXPECT_TRUE(arePoints(sortedByX(worldVertices(model)), sortedByX(points), 1e-4));
        }
    }
}

TEST_F(Import, PrecisionThatCannotBeKeptIsNamed) {
    const std::string huge = objOf(triangleAt({0, 0, 0}, 100'000.123));
    EXPECT_THAT(open("in.obj", huge).warnings, ElementsAre(HasSubstr("vertices move by up to")));
    const gltf::Asset inMillimetres = open("in.obj", "# File units = millimeters\n" + huge);
    EXPECT_THAT(inMillimetres.warnings, IsEmpty());
    EXPECT_EQ(inMillimetres.model.nodes.at(0).transform, DTransform());

    const std::string facet = bytesOf<float>({0, 0, 1, 0, 6203400, 0, 9, 6203400, 0, 0, 6203409, 0}) + "  ";
    const gltf::Asset rounded = open("in.stl", std::string(80, ' ') + bytesOf<int>({1}) + facet);
    EXPECT_THAT(rounded.warnings, ElementsAre(HasSubstr("only 0.5 units")));
    EXPECT_LT(glm::length(firstPrimitive(rounded.model).positions.at(0)), 10);
}

/// Its area, by the shoelace formula, must be covered once, by triangles that all face its way.
void expectFilled(const gltf::Asset& asset, const Points& polygon) {
    double area = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        area += glm::cross(polygon[i], polygon[(i + 1) % polygon.size()]).z / 2;
    }
    const glm::dvec2 areas = frontAndBackArea(firstPrimitive(asset.model));
    EXPECT_NEAR(areas[area > 0 ? 0 : 1], std::abs(area), 1e-5 * std::abs(area));
    EXPECT_NEAR(areas[area > 0 ? 1 : 0], 0, 1e-5 * std::abs(area));
    EXPECT_THAT(asset.warnings, IsEmpty());
}

TEST_F(Import, ConcavePolygonsAreFilledExactly) {
    std::mt19937 random(2);
    for (std::size_t round = 0; round < 100; ++round) {
        // A star, or a skyline on a grid, whose corners repeat and line up.
        const std::size_t count = round < 98 ? 4 + (round / 2) : 20'000;
        Points polygon;
        for (std::size_t i = 0; i < count; ++i) {
            const auto step = static_cast<double>(i);
            const double angle = 2 * std::numbers::pi * step / static_cast<double>(count);
            const auto size = static_cast<double>(1 + (random() % 4));
            polygon.push_back(round % 2 == 0 ? size * glm::dvec3(std::cos(angle), std::sin(angle), 0)
                                             : glm::dvec3(std::floor(step / 2), size, 0));
        }
        if (round % 2 == 1) {
            polygon.insert(polygon.end(), {{polygon.back().x + 1, 0, 0}, {-1, 0, 0}});
        }
        SCOPED_TRACE(round);
        expectFilled(open("in.obj", objOf(polygon, polygon.size())), polygon);
    }
}

TEST_F(Import, APolygonMayTouchItselfButIsNamedIfItCrosses) {
    const Points keyhole{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}, {0, 0, 0},
                         {1, 1, 0}, {1, 3, 0}, {3, 3, 0}, {3, 1, 0}, {1, 1, 0}};
    expectFilled(open("in.obj", objOf(keyhole, keyhole.size())), keyhole);
    const Points crossed{{0, 0, 0}, {9, 0, 0}, {9, 9, 0}, {4, -3, 0}, {0, 9, 0}};
    EXPECT_THAT(open("in.obj", objOf(crossed, crossed.size())).warnings, ElementsAre(HasSubstr("crosses itself")));
}

} // namespace
} // namespace twofold::test
