#include "diff/shape.hpp"

#include "diff/kd_tree.hpp"

#include "base/hash.hpp"

#include <twofold/scene/posed_vertices.hpp>

namespace twofold::command {
namespace {

void addList(Hash& hash, const auto& list) {
    hash.add(list.size());
    hash.addBytes(std::as_bytes(std::span(list)));
}

void addIndices(Hash& hash, std::monostate /*none*/) {
    hash.add(0);
}

template <class Index> void addIndices(Hash& hash, const std::vector<Index>& indices) {
    for (const std::uint32_t index : indices) {
        hash.add(index);
    }
}

void includeInJointBoxes(const Primitive& primitive, std::vector<Bounds>& boxes) {
    const auto include = [&](std::size_t joint, std::size_t vertex) {
        boxes.resize(std::max(boxes.size(), joint + 1));
        boxes[joint].include(primitive.positions[vertex]);
    };
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        bool isWeighted = false;
        for (const Influences& set : primitive.influences) {
            for (int i = 0; i < 4; ++i) {
                if (set.weights[vertex][i] != 0) {
                    include(set.joints[vertex][i], vertex);
                    isWeighted = true;
                }
            }
        }
        if (!isWeighted) {
            include(0, vertex);
        }
    }
}

/// At least the most that the matrix stretches a direction.
double stretchOf(const glm::dmat4& matrix) {
    return glm::length(glm::dvec3(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])));
}

/// An upper bound for two poses of one geometry, which visits no vertex.
double distanceBound(const PosedShape& a, const PosedShape& b) {
    const Shape& shape = *a.shape;
    double morphed = 0;
    double morphedApart = 0;
    for (std::size_t target = 0; target < shape.morphReaches.size(); ++target) {
        const auto weightIn = [&](const PosedShape& posed) -> double {
            return target < posed.morphWeights.size() ? posed.morphWeights[target] : 0;
        };
        morphed += std::abs(weightIn(a)) * shape.morphReaches[target];
        morphedApart += std::abs(weightIn(a) - weightIn(b)) * shape.morphReaches[target];
    }
    const auto boundIn = [&](const Bounds& box, const glm::dmat4& first, const glm::dmat4& second) {
        if (box.empty()) {
            return 0.0;
        }
        const glm::dmat4 difference = first - second;
        double farthest = 0;
        for (const glm::vec3& corner : box.corners()) {
            farthest = std::max(farthest, glm::length(difference * glm::dvec4(corner, 1)));
        }
        return farthest + (stretchOf(difference) * morphed) + (stretchOf(second) * morphedApart);
    };
    // A skinned vertex is a weighted mean of what its joints make of it.
    double bound = boundIn(a.joints.empty() ? shape.mesh->bounds() : shape.rigidBox, a.world, b.world);
    for (std::size_t joint = 0; joint < std::min({shape.jointBoxes.size(), a.joints.size(), b.joints.size()});
         ++joint) {
        bound = std::max(bound, boundIn(shape.jointBoxes[joint], a.joints[joint], b.joints[joint]));
    }
    return bound;
}

/// The directed Hausdorff distance, or `floor` if that is more.
double farthestFromNearest(std::span<const glm::dvec3> from, std::span<const glm::dvec3> to, double floor,
                           std::vector<std::size_t>& lastNearest) {
    constexpr double unlimited = std::numeric_limits<double>::infinity();
    if (to.empty()) {
        return from.empty() ? floor : unlimited;
    }
    const auto pointOf = [](const glm::dvec3& vertex) { return std::array{vertex.x, vertex.y, vertex.z}; };
    lastNearest.resize(from.size());
    std::optional<KdTree<3>> tree;
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (glm::distance(from[i], to[lastNearest[i]]) <= floor) {
            continue;
        }
        if (!tree) {
            std::vector<KdTree<3>::Point> points(to.size());
            std::ranges::transform(to, points.begin(), pointOf);
            tree.emplace(std::move(points));
        }
        const auto [index, squared] = tree->nearest(pointOf(from[i]), unlimited);
        lastNearest[i] = index < to.size() ? index : 0;
        floor = std::max(floor, std::sqrt(squared));
    }
    return floor;
}

} // namespace

Shape::Shape(std::shared_ptr<const Mesh> source) : mesh(std::move(source)) {
    Hash ofLayout;
    Hash ofPositions;
    Hash ofGeometry;
    for (const Primitive& primitive : mesh->primitives()) {
        ofLayout.add(primitive.positions.size());
        std::visit([&](const auto& indices) { addIndices(ofLayout, indices); }, primitive.indices);
        addList(ofPositions, primitive.positions);
        for (const glm::vec3& position : primitive.positions) {
            Hash own;
            own.add(position.x, position.y, position.z);
            unorderedPositions += own.value();
            rigidBox.include(primitive.influences.empty() ? Bounds{position, position} : Bounds{});
        }
        ofGeometry.add(ofPositions.value(), primitive.influences.size());
        for (const Influences& set : primitive.influences) {
            addList(ofGeometry, set.joints);
            addList(ofGeometry, set.weights);
        }
        if (!primitive.influences.empty()) {
            includeInJointBoxes(primitive, jointBoxes);
        }
        morphReaches.resize(std::max(morphReaches.size(), primitive.morphTargets.size()));
        for (std::size_t index = 0; const MorphTarget& target : primitive.morphTargets) {
            addList(ofGeometry, target.positions);
            for (const glm::vec3& offset : target.positions) {
                morphReaches[index] = std::max(morphReaches[index], glm::length(glm::dvec3(offset)));
            }
            ++index;
        }
    }
    layout = ofLayout.value();
    positions = ofPositions.value();
    geometry = ofGeometry.value();
}

std::vector<glm::dvec3> PosedShape::worldVertices() const {
    std::vector<glm::dvec3> vertices;
    for (const Primitive& primitive : shape->mesh->primitives()) {
        const bool isSkinned = !joints.empty() && !primitive.influences.empty();
        for (const glm::dvec3& position : posedPositions(primitive, morphWeights, joints)) {
            vertices.push_back(isSkinned ? position : glm::dvec3(world * glm::dvec4(position, 1)));
        }
    }
    return vertices;
}

double ShapeComparer::distance(const PosedShape& a, const PosedShape& b, double floor) {
    const Shape& first = *a.shape;
    const Shape& second = *b.shape;
    if (first.geometry == second.geometry && a.joints.empty() == b.joints.empty() && distanceBound(a, b) <= floor) {
        return 0;
    }
    const std::vector<glm::dvec3> was = a.worldVertices();
    const std::vector<glm::dvec3> now = b.worldVertices();
    const auto toNearest = [&](double least) {
        least = farthestFromNearest(was, now, least, lastNearest_[{&first, &second}]);
        return farthestFromNearest(now, was, least, lastNearest_[{&second, &first}]);
    };
    const bool hasSamePositions = first.positions == second.positions;
    const bool mayKeepOrder =
        hasSamePositions || (first.layout == second.layout && first.unorderedPositions != second.unorderedPositions);
    if (!mayKeepOrder || was.size() != now.size() || was.empty()) {
        return toNearest(floor);
    }
    std::vector<double> distances(was.size());
    std::ranges::transform(was, now, distances.begin(),
                           [](const glm::dvec3& from, const glm::dvec3& to) { return glm::distance(from, to); });
    const double farthest = std::ranges::max(distances);
    if (hasSamePositions || farthest <= floor) {
        return farthest;
    }
    // Faces that share no vertices have the same indices in any order. They were reordered if most vertices are far
    // from their counterparts, and yet all are much nearer to some vertex.
    const auto median = distances.begin() + (std::ssize(distances) / 2);
    std::ranges::nth_element(distances, median);
    const double muchNearer = *median / 20;
    if (muchNearer <= 0) {
        return farthest;
    }
    const double nearest = toNearest(std::min(floor, muchNearer));
    return nearest <= muchNearer ? nearest : farthest;
}

} // namespace twofold::command
