#include "hierarchy.hpp"

#include <twofold/scene/node_group.hpp>
#include <twofold/scene/scene.hpp>

#include <algorithm>

namespace twofold::bench {
namespace {

class TwofoldHierarchy : public Hierarchy {
public:
    explicit TwofoldHierarchy(const Shape& shape) : shape_(&shape), nodes_(shape.parents.size()) {
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            add(node, shape.parents[node]);
        }
        all_ = NodeGroup(nodes_);
    }

    void apply(const Step& step) override {
        for (const auto [leaf, parent] : step.replaced) {
            scene_.remove(nodes_[leaf]);
            add(leaf, parent);
        }
        for (const auto [leaf, parent] : step.reparented) {
            scene_.setParent(nodes_[leaf], nodes_[parent]);
        }
        if (step.turned.empty()) {
            all_.setRotations(step.rotations);
        } else {
            turned_.resize(step.turned.size());
            std::ranges::transform(step.turned, turned_.begin(), [&](std::uint32_t node) { return nodes_[node]; });
            scene_.setRotations(turned_, step.rotations);
        }
        scene_.update();
    }

    [[nodiscard]] glm::mat4 world(std::uint32_t node) const override { return nodes_[node].worldMatrix(); }

private:
    void add(std::uint32_t node, std::uint32_t parent) {
        const Transform& local = shape_->locals[node];
        nodes_[node] = scene_.add({.parent = parent == noParent ? Node{} : nodes_[parent],
                                   .position = local.position,
                                   .rotation = local.rotation,
                                   .scale = local.scale});
    }

    const Shape* shape_;
    Scene scene_;
    std::vector<Node> nodes_;
    NodeGroup all_;
    std::vector<Node> turned_;
};

/// A plain loop over parent indices. It takes only steps that turn every node.
class FlatGlmHierarchy : public Hierarchy {
public:
    explicit FlatGlmHierarchy(const Shape& shape) : shape_(&shape), worlds_(shape.parents.size()) {}

    void apply(const Step& step) override {
        for (std::size_t node = 0; node < worlds_.size(); ++node) {
            const glm::mat4 local = composed(shape_->locals[node], step.rotations[node]);
            const std::uint32_t parent = shape_->parents[node];
            worlds_[node] = parent == noParent ? local : worlds_[parent] * local;
        }
    }

    [[nodiscard]] glm::mat4 world(std::uint32_t node) const override { return worlds_[node]; }

private:
    const Shape* shape_;
    std::vector<glm::mat4> worlds_;
};

} // namespace

std::unique_ptr<Hierarchy> inTwofold(const Shape& shape) {
    return std::make_unique<TwofoldHierarchy>(shape);
}

std::unique_ptr<Hierarchy> inFlatGlm(const Shape& shape) {
    return std::make_unique<FlatGlmHierarchy>(shape);
}

std::vector<glm::quat> randomRotations(std::size_t count, std::mt19937& random) {
    std::normal_distribution<float> normal;
    std::vector<glm::quat> rotations(count);
    std::ranges::generate(rotations, [&] {
        return glm::normalize(glm::quat{normal(random), normal(random), normal(random), normal(random)});
    });
    return rotations;
}

Shape makeShape(std::vector<std::uint32_t> parents) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> any(-1, 1);
    Shape shape{std::move(parents), {}};
    for (const glm::quat& rotation : randomRotations(shape.parents.size(), random)) {
        shape.locals.push_back({{any(random), any(random), any(random)}, rotation, glm::vec3(1 + any(random) / 50)});
    }
    return shape;
}

Shape fourWayTree(std::uint32_t nodes) {
    std::vector<std::uint32_t> parents{noParent};
    for (std::uint32_t node = 1; node < nodes; ++node) {
        parents.push_back((node - 1) / 4);
    }
    return makeShape(std::move(parents));
}

} // namespace twofold::bench
