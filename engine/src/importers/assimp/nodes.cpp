#include "importers/assimp/translation.hpp"

#include "io/gltf/extensions.hpp"

#include <twofold/math/svd.hpp>
#include <twofold/math/two_level.hpp>

#include <fmt/format.h>

namespace twofold::importers {
namespace {

/// Assimp spreads an FBX node's pivots and turns over a chain of nodes above it, each named with this.
constexpr std::string_view pivotMark = "_$AssimpFbx$_";

bool isPivot(const aiNode& node) {
    return std::string_view(node.mName.C_Str()).find(pivotMark) != std::string_view::npos;
}

/// The name of the node that a pivot belongs to, or else the node's own.
std::string ownerOf(const aiNode& node) {
    const std::string name = node.mName.C_Str();
    return name.substr(0, name.find(pivotMark));
}

/// The most that `matrix` stretches any of its axes.
double stretchOf(const glm::dmat4& matrix) {
    return std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
}

class NodeTranslator {
public:
    explicit NodeTranslator(Translation& to) : to_(to) {
        for (const aiAnimation* clip : std::span(to_.scene.mAnimations, to_.scene.mNumAnimations)) {
            for (const aiNodeAnim* channel : std::span(clip->mChannels, clip->mNumChannels)) {
                animated_.emplace(channel->mNodeName.C_Str());
            }
        }
    }

    void run() {
        const aiNode& root = *to_.scene.mRootNode;
        const bool needed = root.mNumMeshes > 0 || root.mNumChildren == 0 || to_.format == Format::Gltf1 ||
                            matrixOf(root) != glm::dmat4(1);
        if (needed) {
            pending_.push_back({.node = &root});
        } else {
            addChildren({.node = &root});
        }
        while (!pending_.empty()) {
            const PendingNode next = pending_.back();
            pending_.pop_back();
            place(next);
        }
        if (worstError_ > positionTolerance) {
            to_.warnings.add(
                fmt::format("the vertices of {} move by about {:.3g} mm, as Assimp reads coordinates only to "
                            "the precision of 32-bit floats; export it nearer to the origin, or as OBJ or PLY",
                            inQuotes(to_.shownName(worstNode_)), 1000 * worstError_));
        }
        if (anyHidden_ && !anyShown_) {
            to_.warnings.add("nothing is visible, as the file hides every node that has a mesh");
        }
    }

private:
    struct PendingNode {
        const aiNode* node;
        std::optional<std::size_t> parent{};
        glm::dmat4 parentWorld{1};
        /// How far rounding has moved the parent, in the world.
        double error = 0;
        bool hidden = false;
        /// Of the node that this is a pivot of.
        std::optional<std::size_t> compensator{};
        /// What is folded into the node's own matrix.
        glm::dmat4 above{1};
        glm::dquat postRotation{1, 0, 0, 0};
    };

    [[nodiscard]] bool moves(const aiNode& node) const { return animated_.contains(node.mName.C_Str()); }

    /// Only some versions of Assimp put an FBX's units and axes in its root.
    [[nodiscard]] glm::dmat4 matrixOf(const aiNode& node) const {
        return to_.format == Format::Fbx && &node == to_.scene.mRootNode
                   ? glm::dmat4(to_.notes.axes * to_.notes.metresPerUnit)
                   : toGlm(node.mTransformation);
    }

    /// `inherited` is the parent, with all else as its children start.
    void addChildren(PendingNode inherited) {
        const aiNode& parent = *inherited.node;
        for (std::size_t i = parent.mNumChildren; i-- > 0;) {
            inherited.node = parent.mChildren[i];
            if (inherited.node->mName.C_Str() != morphHolder) {
                pending_.push_back(inherited);
            }
        }
    }

    /// Skips to the node that a chain of still pivots belongs to. Keys that Assimp gives that node include the chain.
    [[nodiscard]] PendingNode pastStillPivots(const PendingNode& start) const {
        const std::string owner = ownerOf(*start.node);
        PendingNode end = start;
        while (isPivot(*end.node) && !moves(*end.node) && end.node->mNumChildren == 1) {
            const glm::dmat4 matrix = toGlm(end.node->mTransformation);
            if (std::string_view(end.node->mName.C_Str()).ends_with("_PostRotation")) {
                end.postRotation = glm::quat_cast(matrix);
            }
            end.above *= matrix;
            end.node = end.node->mChildren[0];
            if (end.node->mName.C_Str() == owner) {
                return end;
            }
        }
        return start;
    }

    std::size_t add(std::optional<std::size_t> parent, std::initializer_list<Json::Member> members = {}) {
        return addNode(to_.builder, Json::object(members), parent);
    }

    /// glTF lets clips drive only position, rotation and scale, so shear that moves takes three nodes.
    void addMoving(PlacedNode& placed, const glm::dmat4& matrix, std::optional<std::size_t> parent) {
        placed.sheared =
            shear(glm::dmat3(matrix)) > roundingShear || to_.notes.shearedKeys.contains(placed.source->mName.C_Str());
        DTransform rest = DTransform::fromMatrix(matrix);
        rest = placed.sheared || rest.isPlain() ? rest : nearestTrs(glm::mat4(matrix)).transform.as<double>();
        const auto turn = [](const glm::dquat& rotation) { return listOf(gltf::unitXyzw(rotation)); };
        placed.self = placed.outer =
            add(parent, {{"translation", listOf(rest.position)}, {"rotation", turn(rest.rotation)}});
        if (placed.sheared) {
            add(placed.outer, {{"rotation", turn(rest.scaleOrientation)}, {"scale", listOf(rest.scale)}});
            placed.self = add(placed.outer + 1, {{"rotation", turn(glm::conjugate(rest.scaleOrientation))}});
        } else {
            to_.node(placed.self)["scale"] = listOf(rest.scale);
        }
    }

    void place(const PendingNode& pending) {
        PendingNode at = pastStillPivots(pending);
        const aiNode& node = *at.node;
        const std::string name = node.mName.C_Str();
        const NodeNotes& notes = notesOn(to_.notes.nodes, ownerOf(node));
        glm::dmat4 matrix = at.above * matrixOf(node);
        requireFinite(matrix, "the transform of " + inQuotes(to_.shownName(ownerOf(node))));

        // Scale compensation surrounds a node with all its pivots, and is folded into it where nothing moves.
        const bool first = pending.node->mParent == nullptr || ownerOf(*pending.node->mParent) != ownerOf(node);
        const bool last = !isPivot(node);
        const bool folds = first && last && !moves(node) && !notes.compensationMoves;
        const ScaleCompensation compensation = notes.compensation.value_or(ScaleCompensation());
        const DTransform outer =
            first ? DTransform{.position = compensation.offset, .scale = compensation.outerScale} : DTransform{};
        const DTransform inner{.scale = last ? compensation.innerScale : glm::dvec3(1)};
        const glm::dmat4 compensated = outer.matrix() * matrix * inner.matrix();
        if (notes.compensation && first && !folds) {
            at.compensator = at.parent =
                add(at.parent, {{"translation", listOf(outer.position)}, {"scale", listOf(outer.scale)}});
        }
        matrix = notes.compensation && folds ? compensated : matrix;

        const glm::dmat4 world = at.parentWorld * compensated;
        PlacedNode placed{.source = &node, .postRotation = at.postRotation, .worldPosition = world[3]};
        if (moves(node)) {
            addMoving(placed, matrix, at.parent);
        } else {
            placed.self = placed.outer =
                matrix != glm::dmat4(1) ? add(at.parent, {{"matrix", listOf(matrix)}}) : add(at.parent);
        }
        if (last && notes.compensation && !folds) {
            placed.compensator = at.compensator;
            if (notes.compensationMoves || compensation.innerScale != glm::dvec3(1)) {
                placed.self = add(placed.self, {{"scale", listOf(inner.scale)}});
            }
        }
        const bool madeUp = isPivot(node) || (&node == to_.scene.mRootNode && to_.format != Format::Gltf1);
        if (const std::string shown = to_.shownName(name); !madeUp && !shown.empty()) {
            to_.node(placed.self)["name"] = shown;
        }
        at.error += first ? stretchOf(at.parentWorld) * notes.positionError : 0;
        if (const double error = at.error + (stretchOf(world) * notes.vertexError);
            node.mNumMeshes > 0 && error > worstError_) {
            worstError_ = error;
            worstNode_ = name;
        }
        applyVisibility(placed, last ? notes.visibility : Visibility::Shown, at.hidden);
        to_.byName.emplace(name, to_.nodes.size());
        to_.nodes.push_back(placed);
        addChildren({&node, placed.self, world, at.error, at.hidden, at.compensator});
    }

    /// `hidden` tells whether an ancestor is, and then whether the node's children are.
    void applyVisibility(PlacedNode& placed, Visibility visibility, bool& hidden) {
        const bool hasMesh = placed.source->mNumMeshes > 0;
        const bool onlyMesh = visibility == Visibility::MeshHidden && hasMesh;
        placed.meshHolder = onlyMesh ? add(placed.self) : placed.self;
        if (visibility == Visibility::Hidden || onlyMesh) {
            to_.builder.extensionOf(to_.node(placed.meshHolder), gltf::extension::visibility)["visible"] = false;
        }
        hidden = hidden || visibility == Visibility::Hidden;
        if (hasMesh) {
            (hidden || onlyMesh ? anyHidden_ : anyShown_) = true;
        }
    }

    Translation& to_;
    std::set<std::string> animated_;
    std::vector<PendingNode> pending_;
    double worstError_ = 0;
    std::string worstNode_;
    bool anyHidden_ = false;
    bool anyShown_ = false;
};

} // namespace

glm::dmat4 geometricTransformOf(const aiNode& node) {
    const std::string start = node.mName.C_Str() + std::string(pivotMark) + "Geometric";
    glm::dmat4 matrix(1);
    for (const aiNode* above = node.mParent;
         above != nullptr && std::string_view(above->mName.C_Str()).starts_with(start); above = above->mParent) {
        matrix = toGlm(above->mTransformation) * matrix;
    }
    return matrix;
}

void translateNodes(Translation& to) {
    NodeTranslator(to).run();
}

} // namespace twofold::importers
