#include "importers/assimp/translation.hpp"

#include "math/finite.hpp"

#include <twofold/math/svd.hpp>
#include <twofold/math/two_level.hpp>

#include <fmt/core.h>

#include <set>

namespace twofold::importers {
namespace {

/// Assimp spreads an FBX node's pivots and turns over a chain of nodes above it, each named with this.
constexpr std::string_view pivotMark = "_$AssimpFbx$_";

bool isPivot(const aiNode& node) {
    return std::string_view(node.mName.C_Str()).find(pivotMark) != std::string_view::npos;
}

/// Assimp reports an FBX's units and axes but, unlike COLLADA's, does not apply them.
glm::dmat4 fbxToWorld(Translation& translation) {
    const aiMetadata& settings = *translation.scene.mMetaData;
    float centimetres = 1;
    double preciseCentimetres = 0;
    if (!settings.Get("UnitScaleFactor", preciseCentimetres)) {
        settings.Get("UnitScaleFactor", centimetres);
        preciseCentimetres = centimetres;
    }
    translation.metresPerUnit = preciseCentimetres / 100;
    glm::dmat3 axes(0);
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = row;
        int sign = 1;
        settings.Get(name, axis);
        settings.Get(name + "Sign", sign);
        axes[std::clamp(axis, 0, 2)][row++] = sign < 0 ? -1 : 1;
    }
    if (glm::determinant(axes) == 0) {
        translation.warn("its three axes are not distinct, so Y is taken as up");
        axes = glm::dmat3(1);
    }
    return glm::dmat4(axes * translation.metresPerUnit);
}

class NodeTranslator {
public:
    explicit NodeTranslator(Translation& translation) : to_(translation) {
        for (const aiAnimation* clip : std::span(to_.scene.mAnimations, to_.scene.mNumAnimations)) {
            for (const aiNodeAnim* channel : std::span(clip->mChannels, clip->mNumChannels)) {
                animated_.emplace(channel->mNodeName.C_Str());
            }
        }
    }

    void run() {
        const aiNode& root = *to_.scene.mRootNode;
        const glm::dmat4 above = to_.format == Format::Fbx ? fbxToWorld(to_) : glm::dmat4(1);
        to_.json["scenes"][0]["nodes"] = Json::array();
        to_.json["scene"] = 0;
        const bool needed = root.mNumMeshes > 0 || root.mNumChildren == 0 || to_.format == Format::Gltf1 ||
                            above * toGlm(root.mTransformation) != glm::dmat4(1);
        if (needed) {
            waiting_.push_back({.node = &root, .above = above});
        } else {
            addChildren(root, std::nullopt, glm::dmat4(1));
        }
        while (!waiting_.empty()) {
            const Waiting next = waiting_.back();
            waiting_.pop_back();
            place(next);
        }
    }

private:
    struct Waiting {
        const aiNode* node;
        std::optional<std::size_t> parent{};
        glm::dmat4 parentWorld{1};
        /// What is folded into the node's own matrix.
        glm::dmat4 above{1};
        glm::dquat postRotation{1, 0, 0, 0};
    };

    [[nodiscard]] bool moves(const aiNode& node) const { return animated_.contains(node.mName.C_Str()); }

    void addChildren(const aiNode& node, std::optional<std::size_t> parent, const glm::dmat4& world) {
        for (std::size_t i = node.mNumChildren; i-- > 0;) {
            if (node.mChildren[i]->mName.C_Str() != morphHolder) {
                waiting_.push_back({node.mChildren[i], parent, world});
            }
        }
    }

    /// Skips to the node that a chain of still pivots belongs to. Keys that Assimp gives that node include the chain.
    [[nodiscard]] Waiting pastStillPivots(const Waiting& start) const {
        const std::string_view name = start.node->mName.C_Str();
        const std::string_view owner = name.substr(0, name.find(pivotMark));
        Waiting end = start;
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

    std::size_t add(Json node, std::optional<std::size_t> parent) {
        const std::size_t index = to_.append("nodes", std::move(node));
        (parent ? to_.json["nodes"][*parent]["children"] : to_.json["scenes"][0]["nodes"]).push_back(index);
        return index;
    }

    /// glTF lets clips drive only position, rotation and scale, so shear that moves takes three nodes.
    void addMoving(PlacedNode& placed, const glm::dmat4& matrix, std::optional<std::size_t> parent) {
        const bool sheared =
            shear(glm::dmat3(matrix)) > roundingShear || to_.collada.shearedKeys.contains(placed.source->mName.C_Str());
        DTransform rest = DTransform::fromMatrix(matrix);
        rest = sheared || rest.isPlain() ? rest : nearestTrs(glm::mat4(matrix)).transform.as<double>();
        const auto turn = [](const glm::dquat& rotation) { return listOf(xyzw(glm::normalize(rotation))); };
        placed.self = placed.outer =
            add({{"translation", listOf(rest.position)}, {"rotation", turn(rest.rotation)}}, parent);
        if (sheared) {
            add({{"rotation", turn(rest.scaleOrientation)}, {"scale", listOf(rest.scale)}}, placed.outer);
            placed.self = add({{"rotation", turn(glm::conjugate(rest.scaleOrientation))}}, placed.outer + 1);
        } else {
            to_.json["nodes"][placed.self]["scale"] = listOf(rest.scale);
        }
    }

    void place(const Waiting& waiting) {
        const auto [node, parent, parentWorld, above, postRotation] = pastStillPivots(waiting);
        const std::string name = node->mName.C_Str();
        const glm::dmat4 matrix = above * toGlm(node->mTransformation);
        requireFinite(matrix, fmt::format(R"(the transform of "{}")", io::printable(to_.shownName(name))));
        const glm::dmat4 world = parentWorld * matrix;
        PlacedNode placed{.source = node, .postRotation = postRotation, .worldPosition = world[3]};
        if (moves(*node)) {
            addMoving(placed, matrix, parent);
        } else {
            Json still = Json::object();
            if (matrix != glm::dmat4(1)) {
                still["matrix"] = listOf(matrix);
            }
            placed.self = placed.outer = add(std::move(still), parent);
        }
        const bool madeUp = isPivot(*node) || (node == to_.scene.mRootNode && to_.format != Format::Gltf1);
        if (const std::string shown = to_.shownName(name); !madeUp && !shown.empty()) {
            to_.json["nodes"][placed.self]["name"] = shown;
        }
        to_.byName.emplace(name, to_.nodes.size());
        to_.nodes.push_back(placed);
        addChildren(*node, placed.self, world);
    }

    Translation& to_;
    std::set<std::string> animated_;
    std::vector<Waiting> waiting_;
};

} // namespace

void translateNodes(Translation& translation) {
    NodeTranslator(translation).run();
}

} // namespace twofold::importers
