#pragma once

#include <twofold/math/transform.hpp>
#include <twofold/scene/clip.hpp>
#include <twofold/scene/lens.hpp>
#include <twofold/scene/light.hpp>
#include <twofold/scene/skin.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace twofold {

class Mesh;
struct Look;
struct Material;

/// An index into `Model::nodes`.
using NodeIndex = std::uint32_t;
/// A channel whose target is a node of a model.
using ModelChannel = BasicChannel<NodeIndex>;
/// A pointer channel whose target is a material or a node of a model.
using ModelPointerChannel = BasicPointerChannel<NodeIndex>;
/// A clip whose targets are nodes of a model.
using ModelClip = BasicClip<NodeIndex>;
/// A skin whose joints are nodes of a model.
using ModelSkin = BasicSkin<NodeIndex>;

/// A node as plain data. The members that a `Node` also has are documented there.
struct ModelNode {
    std::string name{};
    std::vector<NodeIndex> children{};
    /// The local transform in the rest pose, in double precision.
    DTransform transform{};
    std::shared_ptr<Mesh> mesh{};
    /// Replaces the material of each of the mesh's primitives.
    std::shared_ptr<Material> material{};
    glm::vec4 tint{1};
    bool visible = true;
    std::optional<Lens> camera{};
    std::optional<Light> light{};
    /// An index into `Model::skins`.
    std::optional<std::size_t> skin{};
    std::vector<float> morphWeights{};
    /// If there are any instances, the mesh is drawn once at each of these transforms, relative to the node.
    std::vector<Transform> instances{};
    /// The node's glTF `extras`, as JSON text.
    std::string extras{};
    /// Whether the file gives the node data that this struct lacks, such as an unknown extension. A collapse keeps such
    /// a node even if it is empty and has no name.
    bool pinned = false;
    /// The node's index in the file that it was read from. It survives a collapse, so that saving can patch that file.
    std::optional<NodeIndex> origin{};
    /// Identifies that file, as `SourceId::file` does.
    std::uint32_t originFile = 0;

    /// `origin` and `originFile` together.
    [[nodiscard]] SourceId source() const { return {origin.value_or(SourceId::none), originFile}; }

    bool operator==(const ModelNode&) const = default;
};

/// A named set of alternative materials for a model, as in KHR_materials_variants. See `showVariant`.
struct MaterialVariant {
    /// The material that the variant gives to one primitive.
    struct Change {
        std::shared_ptr<Mesh> mesh{};
        /// An index into the mesh's primitives.
        std::size_t primitive = 0;
        std::shared_ptr<Material> material{};
    };

    std::string name{};
    std::vector<Change> changes{};
};

/// A time in one of a model's clips, in seconds. Past the clip's end, its last keyframes hold.
struct Moment {
    std::size_t clip = 0;
    double time = 0;
};

/// What a file holds: a hierarchy as plain data, in double precision and with indices in place of handles. Load it
/// once, and add it to scenes as often as you like with `Scene::place`.
///
/// Each node has at most one parent, and there are no cycles. The functions that read, pose or measure a model assume
/// this, so call `validate` on a model that you have built or edited.
struct Model {
    std::vector<ModelNode> nodes{};
    std::vector<ModelSkin> skins{};
    std::vector<ModelClip> clips{};
    /// The roots of each scene. Scenes may share roots, and a node may be in none.
    std::vector<std::vector<NodeIndex>> scenes{};
    std::size_t defaultScene = 0;
    /// Whether the model's matrices use its quaternions without normalising them. Loading a file turns this on.
    ///
    /// Other glTF readers do not normalise a quaternion that a file rounded to a few digits, such as (0.707, 0, 0,
    /// 0.707), so it scales its node by a few parts in 10,000. Reading it as they do makes a collapsed file look
    /// unchanged in them. A `Scene` always normalises.
    bool rotationsAsWritten = false;
    /// Edits to these are not saved: a loaded file keeps the variants that it had, and no others are written.
    std::vector<MaterialVariant> variants{};
    /// How the default scene is lit and shown. If this is null, saving leaves the loaded file's look as it is.
    std::shared_ptr<const Look> look{};

    /// The default scene's roots. In a model with no scenes, these are all the nodes that have no parent.
    [[nodiscard]] std::vector<NodeIndex> roots() const;
    /// Every node that has no parent, whether or not it is in a scene.
    [[nodiscard]] std::vector<NodeIndex> allRoots() const;
    /// Each node's parent.
    [[nodiscard]] std::vector<std::optional<NodeIndex>> parents() const;
    /// Lists `tops` and their descendants in depth-first order, with parents before their children.
    [[nodiscard]] std::vector<NodeIndex> depthFirst(std::span<const NodeIndex> tops) const;
    /// The number of nodes on the default scene's longest path from a root to a leaf.
    [[nodiscard]] std::size_t depth() const { return depth(roots()); }
    /// The number of nodes on the longest path down from any of `tops`.
    [[nodiscard]] std::size_t depth(std::span<const NodeIndex> tops) const;

    /// Each node's local transform at `moment`, or at rest. Throws Error if there is no such clip.
    [[nodiscard]] std::vector<DTransform> transforms(std::optional<Moment> moment = {}) const;
    /// The same as `transform.matrix()`, except that it follows `rotationsAsWritten`.
    [[nodiscard]] glm::dmat4 localMatrix(const DTransform& transform) const;
    /// Each node's world matrix at `moment`, or at rest. Throws Error, naming the node, if one overflows.
    [[nodiscard]] std::vector<glm::dmat4> worldMatrices(std::optional<Moment> moment = {}) const;

    /// Throws Error, naming the node, for an index out of range, a second parent, a cycle, a number that is not
    /// finite, a track of the wrong width, or a skin that does not cover its mesh's influences.
    void validate() const;
};

} // namespace twofold
