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
struct Material;

/// A place in `Model::nodes`.
using NodeIndex = std::uint32_t;
/// Drives a node of a model.
using ModelChannel = BasicChannel<NodeIndex>;
/// Drives nodes of a model.
using ModelClip = BasicClip<NodeIndex>;
/// Its joints are nodes of a model.
using ModelSkin = BasicSkin<NodeIndex>;

/// A node as plain data. `Node` documents the parts that they share.
struct ModelNode {
    std::string name{};
    std::vector<NodeIndex> children{};
    /// The rest pose, in the file's precision.
    DTransform transform{};
    std::shared_ptr<Mesh> mesh{};
    /// Replaces the material of each of the mesh's primitives.
    std::shared_ptr<Material> material{};
    glm::vec4 tint{1};
    bool visible = true;
    std::optional<Lens> camera{};
    std::optional<Light> light{};
    /// A place in `Model::skins`.
    std::optional<std::size_t> skin{};
    std::vector<float> morphWeights{};
    /// If there are any, the mesh is drawn once at each, in the node's space.
    std::vector<Transform> instances{};
    /// A file's `extras`, as JSON text.
    std::string extras{};
    /// Whether its file gives it more than is listed here, so that a collapse must keep it even unnamed and empty.
    bool pinned = false;
    /// Its index in the file that it was read from. It survives a collapse, so that saving can patch that file.
    std::optional<NodeIndex> origin{};
    /// Which file that was, as in `SourceId::file`.
    std::uint32_t originFile = 0;

    /// `origin` and `originFile` together.
    [[nodiscard]] SourceId source() const { return {origin.value_or(SourceId::none), originFile}; }

    bool operator==(const ModelNode&) const = default;
};

/// Another look for a model, as in KHR_materials_variants. See `showVariant`.
struct MaterialVariant {
    /// One primitive's other material.
    struct Change {
        std::shared_ptr<Mesh> mesh{};
        /// A place in the mesh's primitives.
        std::size_t primitive = 0;
        std::shared_ptr<Material> material{};
    };

    std::string name{};
    std::vector<Change> changes{};
};

/// A time in one of a model's clips. Past the end, the last keys hold.
struct Moment {
    std::size_t clip = 0;
    double time = 0;
};

/// A hierarchy as plain data, with indices for handles and in double precision: what a file holds. It is loaded once
/// and added to scenes any number of times. Each node has at most one parent, and there are no cycles.
/// Its functions, and those that pose or measure it, trust that: `validate` one that you built or edited.
struct Model {
    std::vector<ModelNode> nodes{};
    std::vector<ModelSkin> skins{};
    std::vector<ModelClip> clips{};
    /// The roots of each scene. Scenes may share roots, and a node may be in none.
    std::vector<std::vector<NodeIndex>> scenes{};
    std::size_t defaultScene = 0;
    /// Other glTF readers do not normalise a quaternion that a file rounded to a few digits, such as (0.707, 0, 0,
    /// 0.707), so it scales its node by a few parts in 10,000. With this set, as it is for a file, the model's matrices
    /// do the same, and a collapse looks unchanged in those readers. A `Scene` always normalises.
    bool rotationsAsWritten = false;
    /// Saving keeps a loaded file's variants as the file has them, and writes no others.
    std::vector<MaterialVariant> variants{};

    /// The default scene's roots; in a model with no scenes, every node without a parent.
    [[nodiscard]] std::vector<NodeIndex> roots() const;
    /// Every node without a parent, in a scene or not.
    [[nodiscard]] std::vector<NodeIndex> allRoots() const;
    /// Each node's parent.
    [[nodiscard]] std::vector<std::optional<NodeIndex>> parents() const;
    /// `tops` and all below them, each node directly followed by its subtree.
    [[nodiscard]] std::vector<NodeIndex> depthFirst(std::span<const NodeIndex> tops) const;
    /// The nodes on the default scene's longest path.
    [[nodiscard]] std::size_t depth() const { return depth(roots()); }
    /// The nodes on the longest path down from any of `tops`.
    [[nodiscard]] std::size_t depth(std::span<const NodeIndex> tops) const;

    /// Each node's local transform at `moment`, or at rest. Throws Error if there is no such clip.
    [[nodiscard]] std::vector<DTransform> transforms(std::optional<Moment> moment = {}) const;
    /// `transform.matrix()`, but for `rotationsAsWritten`.
    [[nodiscard]] glm::dmat4 localMatrix(const DTransform& transform) const;
    /// Each node's world matrix at `moment`, or at rest. Throws Error, naming the node, if one overflows.
    [[nodiscard]] std::vector<glm::dmat4> worldMatrices(std::optional<Moment> moment = {}) const;

    /// Throws Error, naming the node, for an index out of range, a second parent, a cycle, a number that is not
    /// finite, a track of the wrong width, or a skin that does not cover its mesh's influences.
    void validate() const;
};

} // namespace twofold
