#include "hierarchy.hpp"

#include <OgreNode.h>

#include <glm/gtc/type_ptr.hpp>

namespace twofold::bench {
namespace {

/// Ogre's transform hierarchy alone, which spares it a scene node's bounds and a scene manager's lists.
class BareNode : public Ogre::Node {
    Ogre::Node* createChildImpl() override { return nullptr; }
    Ogre::Node* createChildImpl(const Ogre::String& /*name*/) override { return nullptr; }
};

class OgreHierarchy : public Hierarchy {
public:
    explicit OgreHierarchy(const Shape& shape) : shape_(&shape), nodes_(shape.parents.size()) {
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            add(node, shape.parents[node]);
        }
    }

    void apply(const Step& step) override {
        for (const auto [leaf, parent] : step.replaced) {
            add(leaf, parent);
        }
        for (const auto [leaf, parent] : step.reparented) {
            nodes_[leaf]->getParent()->removeChild(nodes_[leaf].get());
            nodes_[parent]->addChild(nodes_[leaf].get());
        }
        forEachTurn(step,
                    [&](std::uint32_t node, const glm::quat& q) { nodes_[node]->setOrientation(q.w, q.x, q.y, q.z); });
        root_._update(true, false);
        // Ogre builds a matrix when it is asked for. After a few turns it is let off, as it cannot say which changed.
        for (std::size_t node = 0; step.turned.empty() && node < nodes_.size(); ++node) {
            nodes_[node]->_getFullTransform();
        }
    }

    [[nodiscard]] glm::mat4 world(std::uint32_t node) const override {
        return glm::transpose(glm::make_mat4(nodes_[node]->_getFullTransform()[0]));
    }

private:
    /// Destroying the node that this replaces takes it from its parent.
    void add(std::uint32_t node, std::uint32_t parent) {
        const auto& [position, rotation, scale, orientation] = shape_->locals[node];
        nodes_[node] = std::make_unique<BareNode>();
        nodes_[node]->setPosition(position.x, position.y, position.z);
        nodes_[node]->setOrientation(rotation.w, rotation.x, rotation.y, rotation.z);
        nodes_[node]->setScale(scale.x, scale.y, scale.z);
        (parent == noParent ? root_ : *nodes_[parent]).addChild(nodes_[node].get());
    }

    const Shape* shape_;
    BareNode root_;
    std::vector<std::unique_ptr<BareNode>> nodes_;
};

} // namespace

std::unique_ptr<Hierarchy> inOgre(const Shape& shape) {
    return std::make_unique<OgreHierarchy>(shape);
}

} // namespace twofold::bench
