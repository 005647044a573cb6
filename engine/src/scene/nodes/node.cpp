// A node's place in the hierarchy, and what it carries.

#include <twofold/scene/node.hpp>

#include "math/finite.hpp"
#include "scene/nodes/scene_data.hpp"

#include <utility>

namespace twofold {

using detail::Index;
using detail::SceneData;

Node::operator bool() const {
    return scene_ != nullptr && scene_->holds(*this);
}

SceneData& Node::scene() const {
    if (!*this) {
        SceneData::refuse(*this);
    }
    return *scene_;
}

SceneData& Node::sceneToEdit() const {
    scene().willEdit(index_);
    return *scene_;
}

Node Node::parent() const {
    SceneData& data = scene();
    return data.handle(data.tree.parent(index_));
}

Node Node::firstChild() const {
    SceneData& data = scene();
    return data.handle(data.tree.firstChild(index_));
}

Node Node::nextSibling() const {
    SceneData& data = scene();
    return data.handle(data.tree.nextSibling(index_));
}

std::vector<Node> Node::children() const {
    return scene().childrenOf(index_);
}

std::vector<Node> Node::subtree() const {
    SceneData& data = scene();
    return data.handles(data.tree.subtree(index_));
}

bool Node::isWithin(Node ancestor) const {
    const SceneData& data = scene();
    const Index goal = data.parentIndexOf(ancestor);
    Index step = index_;
    while (step != goal && step != detail::world) {
        step = data.tree.parent(step);
    }
    return step == goal;
}

std::string Node::name() const {
    return scene().labelOf(index_).name;
}

Node Node::setName(std::string name) const {
    sceneToEdit().setLabel(index_, {std::move(name), userId(), scene().labelOf(index_).source});
    scene_->structureChanged();
    return *this;
}

bool Node::isVisible() const {
    return scene().contents[index_].visible;
}

Node Node::setVisible(bool visible) const {
    if (std::exchange(sceneToEdit().contents[index_].visible, visible) != visible) {
        scene_->nodeChanged(index_);
    }
    return *this;
}

std::shared_ptr<Mesh> Node::mesh() const {
    return scene().contents[index_].mesh;
}

Node Node::setMesh(std::shared_ptr<Mesh> mesh) const {
    detail::Contents contents = sceneToEdit().contents[index_];
    contents.mesh = std::move(mesh);
    scene_->setContents(index_, std::move(contents));
    scene_->nodeChanged(index_);
    return *this;
}

std::shared_ptr<Material> Node::material() const {
    return scene().contents[index_].material;
}

Node Node::setMaterial(std::shared_ptr<Material> material) const {
    detail::Contents contents = sceneToEdit().contents[index_];
    contents.material = std::move(material);
    scene_->setContents(index_, std::move(contents));
    scene_->nodeChanged(index_);
    return *this;
}

glm::vec4 Node::tint() const {
    detail::TransformStore& store = scene().transforms;
    return store.tints()[store.slot(index_)];
}

Node Node::setTint(const glm::vec4& tint) const {
    requireFinite(tint, "the tint");
    detail::TransformStore& store = sceneToEdit().transforms;
    store.tints()[store.slot(index_)] = tint;
    return *this;
}

std::optional<Lens> Node::camera() const {
    return scene().attachmentsOf(index_).camera;
}

Node Node::setCamera(const std::optional<Lens>& lens) const {
    if (lens) {
        lens->validate();
    }
    if (std::exchange(sceneToEdit().attachments[index_].camera, lens).has_value() != lens.has_value()) {
        scene_->structureChanged();
    }
    return *this;
}

std::optional<Light> Node::light() const {
    return scene().attachmentsOf(index_).light;
}

Node Node::setLight(const std::optional<Light>& light) const {
    if (light) {
        light->validate();
    }
    if (std::exchange(sceneToEdit().attachments[index_].light, light).has_value() != light.has_value()) {
        scene_->nodeChanged(index_);
    }
    scene_->drawables.lightChanged();
    return *this;
}

std::shared_ptr<const Skin> Node::skin() const {
    return scene().attachmentsOf(index_).boundSkin;
}

Node Node::setSkin(std::shared_ptr<const Skin> skin) const {
    SceneData& data = sceneToEdit();
    if (skin && skin->joints.size() != skin->inverseBindMatrices.size()) {
        throw Error("a skin needs one inverse bind matrix for each joint");
    }
    if (skin && std::ranges::any_of(skin->joints, [&](Node joint) { return joint && !data.holds(joint); })) {
        throw Error("a joint of the skin belongs to another scene");
    }
    if (skin && !std::ranges::all_of(skin->inverseBindMatrices, isFinite<4, 4, float>)) {
        throw Error("an inverse bind matrix of the skin is not finite");
    }
    data.attachments[index_].boundSkin = std::move(skin);
    data.nodeChanged(index_);
    return *this;
}

std::vector<float> Node::morphWeights() const {
    return scene().attachmentsOf(index_).morphWeights;
}

Node Node::setMorphWeights(std::vector<float> weights) const {
    for (const float weight : weights) {
        requireFinite(weight, "a morph weight");
    }
    sceneToEdit().setMorphWeights(index_, weights);
    if (detail::RestPose* rest = scene_->rests.findToEdit(index_, Property::MorphWeights)) {
        rest->morphWeights = std::move(weights);
        scene_->restProperties.applyTo(index_, rest->morphWeights);
    }
    return *this;
}

std::vector<Transform> Node::instances() const {
    return scene().attachmentsOf(index_).instances;
}

Node Node::setInstances(std::vector<Transform> instances) const {
    std::ranges::for_each(instances, requireValid<float>);
    sceneToEdit().attachments[index_].instances = std::move(instances);
    scene_->nodeChanged(index_);
    return *this;
}

std::string Node::extras() const {
    return scene().attachmentsOf(index_).extras;
}

Node Node::setExtras(std::string json) const {
    sceneToEdit().attachments[index_].extras = std::move(json);
    return *this;
}

std::uint64_t Node::userId() const {
    return scene().labelOf(index_).userId;
}

Node Node::setUserId(std::uint64_t userId) const {
    sceneToEdit().setLabel(index_, {name(), userId, scene().labelOf(index_).source});
    return *this;
}

} // namespace twofold
