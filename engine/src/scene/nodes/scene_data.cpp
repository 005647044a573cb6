#include "scene/nodes/scene_data.hpp"

#include <twofold/math/svd.hpp>

#include "math/finite.hpp"
#include "scene/animation/pointer_posing.hpp"

#include <fmt/format.h>

namespace twofold::detail {

SceneData::~SceneData() {
    // In a loop, as the chain may be long.
    while (identity.predecessor) {
        identity.predecessor = std::move(identity.predecessor->identity.predecessor);
    }
}

SceneData& SceneData::current() {
    SceneData* data = this;
    while (data->identity.successor != nullptr) {
        data = data->identity.successor;
    }
    return *data;
}

void SceneData::reset() {
    SceneIdentity kept = std::move(identity);
    std::destroy_at(this);
    std::construct_at(this)->identity = std::move(kept);
    ++identity.structureRevision;
    ++identity.epoch;
}

std::vector<Node> SceneData::handles(std::span<const Index> nodes) {
    std::vector<Node> result(nodes.size());
    std::ranges::transform(nodes, result.begin(), [&](Index node) { return handle(node); });
    return result;
}

std::vector<Node> SceneData::childrenOf(Index node) {
    std::vector<Node> children;
    for (Index child = tree.firstChild(node); child != world; child = tree.nextSibling(child)) {
        children.push_back(handle(child));
    }
    return children;
}

const Label& SceneData::labelOf(Index node) const {
    static const Label blank;
    return node < labels.size() ? labels[node] : blank;
}

void SceneData::setLabel(Index node, Label label) {
    if (node >= labels.size() && (label != Label{} || label.source)) {
        labels.reserve(contents.capacity());
        labels.resize(node + 1);
    }
    if (node < labels.size()) {
        labels[node] = std::move(label);
    }
}

const Attachments& SceneData::attachmentsOf(Index node) const {
    static const Attachments nothing;
    const auto found = attachments.find(node);
    return found == attachments.end() ? nothing : found->second;
}

std::optional<ModelNode> attachedParts(ModelNode node) {
    static const ModelNode blank;
    const auto clear = [&](auto... members) { ((node.*members = blank.*members), ...); };
    clear(&ModelNode::name, &ModelNode::children, &ModelNode::transform, &ModelNode::mesh, &ModelNode::material,
          &ModelNode::tint, &ModelNode::visible, &ModelNode::skin, &ModelNode::pinned, &ModelNode::origin,
          &ModelNode::originFile);
    return node == blank ? std::nullopt : std::optional(std::move(node));
}

ModelNode SceneData::restingCopy(Index node) {
    ModelNode copy = static_cast<const ModelNode&>(attachmentsOf(node));
    const Label& label = labelOf(node);
    const RestPose* rest = rests.find(node);
    copy.name = label.name;
    copy.transform = (rest != nullptr ? rest->transform : transforms.local(node)).as<double>();
    copy.mesh = contents[node].mesh;
    copy.material = contents[node].material;
    copy.tint = transforms.tints()[transforms.slot(node)];
    copy.visible = contents[node].visible;
    copy.pinned = contents[node].isPinned;
    copy.origin = label.source ? std::optional(label.source.index) : std::nullopt;
    copy.originFile = label.source.file;
    if (rest != nullptr) {
        copy.morphWeights = rest->morphWeights;
    }
    restProperties.applyTo(node, copy.visible, copy);
    return copy;
}

Node SceneData::addCopy(Scene& scene, const ModelNode& source, Node parent) {
    const auto [position, rotation, scale, scaleOrientation] = source.transform.as<float>();
    const Node added = scene.add({{},
                                  parent,
                                  source.mesh,
                                  source.material,
                                  position,
                                  rotation,
                                  scale,
                                  scaleOrientation,
                                  source.tint,
                                  source.visible});
    const Index node = knownIndexOf(added);
    contents[node].isPinned = source.pinned;
    setLabel(node, {.name = source.name, .source = source.source()});
    if (std::optional<ModelNode> parts = attachedParts(source)) {
        attachments[node] = {std::move(*parts)};
    }
    return added;
}

const std::shared_ptr<Mesh>& SceneData::drawnMesh(Index node) const {
    const std::shared_ptr<const VariantMesh>& variant = attachmentsOf(node).variant;
    return variant && variant->original == contents[node].mesh ? variant->drawn : contents[node].mesh;
}

void SceneData::setMorphWeights(Index node, std::span<const float> weights) {
    if (weights.size() != attachmentsOf(node).morphWeights.size()) {
        attachments[node].morphWeights.assign(weights.begin(), weights.end());
        nodeChanged(node);
    } else if (!weights.empty()) {
        // In place, as the draw list points at them.
        std::ranges::copy(weights, attachments[node].morphWeights.begin());
        poseChanged();
    }
}

void SceneData::resetPose() {
    resetAllPointers(*this);
    for (const RestPose& rest : rests.all()) {
        transforms.setLocal(rest.node, rest.transform);
        setMorphWeights(rest.node, rest.morphWeights);
    }
    rests.clear();
}

glm::dmat4 SceneData::exactWorld(Index node) const {
    glm::dmat4 matrix(1);
    for (; node != world; node = tree.parent(node)) {
        matrix = transforms.local(node).as<double>().matrix() * matrix;
    }
    return matrix;
}

glm::dmat4 SceneData::exactInverse(Index node) const {
    constexpr double flatCondition = 1e5;
    const glm::dmat4 matrix = exactWorld(node);
    const DSvd parts = svd(glm::dmat3(matrix));
    const glm::dvec3 sizes = glm::abs(parts.s);
    const auto [least, most] = std::minmax({sizes.x, sizes.y, sizes.z});
    if (least == 0 || most > flatCondition * least) {
        throw Error(fmt::format("{} is scaled flat ({:.3g} on one axis, {:.3g} on another), so nothing under it can "
                                "keep a pose in the world",
                                describe(node), least, most));
    }
    glm::dmat4 inverse(DSvd{parts.v, 1.0 / parts.s, parts.u}.matrix());
    inverse[3] = glm::dvec4(-(glm::dmat3(inverse) * glm::dvec3(matrix[3])), 1);
    return inverse;
}

void SceneData::attach(Index node, Index parent) {
    if (!journals.empty()) {
        const Index first = tree.firstChild(parent);
        for (const Index each : {node, parent, first, tree.links(first).previous}) {
            noteNode(each);
        }
    }
    tree.attach(node, parent);
}

void SceneData::detach(Index node) {
    if (!journals.empty()) {
        const Tree::Links& links = tree.links(node);
        for (const Index each : {node, links.parent, tree.firstChild(links.parent), links.previous, links.next}) {
            noteNode(each);
        }
    }
    tree.detach(node);
}

void SceneData::relink(Index node, Index parent) {
    detach(node);
    attach(node, parent);
    transforms.reparented({&node, 1});
    nodeChanged(node);
}

void SceneData::nodeChanged(Index node) {
    structureChanged();
    drawables.nodeChanged(node);
    transforms.reportEdit(node);
    if (drawCache.isCurrent) {
        // Dropped at once, so that it keeps no removed mesh alive.
        drawCache = {};
    }
}

std::string SceneData::describe(Index node) const {
    return labelOf(node).name.empty() ? "an unnamed node" : fmt::format("node \"{}\"", labelOf(node).name);
}

void SceneData::refuse(Node node) {
    if (node == Node{}) {
        throw Error("the node handle is null: it was never set, or comes from a search that found nothing");
    }
    throw Error(node ? "the node belongs to another scene" : "the node handle is stale: its node was removed");
}

} // namespace twofold::detail
