#pragma once

// Measuring how far apart two posed meshes are.

#include <twofold/scene/mesh.hpp>

#include <map>

namespace twofold::command {

/// What is worked out once about a mesh.
struct Shape {
    explicit Shape(std::shared_ptr<const Mesh> source);

    std::shared_ptr<const Mesh> mesh;
    /// Hashes of the numbers of vertices and the indices; of the positions, in order and in any order; and of all that
    /// decides where a vertex is.
    std::uint64_t layout = 0;
    std::uint64_t positions = 0;
    std::uint64_t unorderedPositions = 0;
    std::uint64_t geometry = 0;
    /// Around the vertices that each joint moves, and around those that none does.
    std::vector<Bounds> jointBoxes;
    Bounds rigidBox;
    /// The longest offset of each morph target.
    std::vector<double> morphReaches;
};

/// One copy of a mesh at one moment.
struct PosedShape {
    const Shape* shape = nullptr;
    /// Of what is not skinned.
    glm::dmat4 world{1};
    std::vector<glm::dmat4> joints{};
    std::vector<float> morphWeights{};

    [[nodiscard]] std::vector<glm::dvec3> worldVertices() const;
};

class ShapeComparer {
public:
    /// Returns the farthest that a vertex of one is from its counterpart in the other, or any number up to `floor` if
    /// that is no more. Where an exporter has reordered, split or welded vertices, a counterpart is the nearest vertex.
    [[nodiscard]] double distance(const PosedShape& a, const PosedShape& b, double floor);

private:
    /// For the vertices of one shape, the vertex of another that was last found to be nearest.
    std::map<std::pair<const Shape*, const Shape*>, std::vector<std::size_t>> lastNearest_;
};

} // namespace twofold::command
