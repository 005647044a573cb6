#include "importers/assimp/translation.hpp"

#include "importers/common/primitives.hpp"

#include <fmt/format.h>

#include <numeric>

namespace twofold::importers {
namespace {

/// Assimp's own triangulation drops the polygons that it fails on. A mesh without faces is a point cloud.
Shapes<std::uint32_t> shapesOf(const aiMesh& mesh, Warnings& warnings) {
    Shapes<std::uint32_t> shapes;
    std::vector<glm::dvec3> polygon;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mFaces != nullptr ? mesh.mNumFaces : 0)) {
        polygon.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            polygon.emplace_back(toGlm(mesh.mVertices[vertexIndexOf(index, mesh.mNumVertices)]));
        }
        addFace<std::uint32_t>(shapes, {face.mIndices, face.mNumIndices}, polygon, warnings);
    }
    if (shapes == Shapes<std::uint32_t>()) {
        shapes[0].resize(mesh.mNumVertices);
        std::iota(shapes[0].begin(), shapes[0].end(), 0U);
    }
    return shapes;
}

/// A morph target as Assimp has it.
struct BlendShape {
    template <class Source>
    explicit BlendShape(const Source& source)
        : name(source.mName.C_Str()), vertices(source.mNumVertices), positions(source.mVertices),
          normals(source.mNormals) {}

    std::string name;
    unsigned vertices;
    const aiVector3D* positions;
    const aiVector3D* normals;
};

std::vector<BlendShape> blendShapesOf(const Translation& to, const aiMesh& mesh) {
    const std::vector<std::string>& targets = notesOn(to.notes.meshes, mesh.mName.C_Str()).targets;
    std::vector<BlendShape> shapes;
    if (to.format == Format::Fbx) { // some versions of Assimp list them in no fixed order
        const std::span all(mesh.mAnimMeshes, mesh.mNumAnimMeshes);
        for (const std::string& id : targets) {
            const auto found = std::ranges::find_if(all, [&](const aiAnimMesh* shape) {
                return std::string_view(shape->mName.C_Str()).find(id) != std::string_view::npos;
            });
            shapes.push_back(found != all.end() ? BlendShape(**found) : BlendShape(mesh));
        }
    }
    if (to.format == Format::Fbx || targets.empty()) {
        return shapes;
    }
    // A geometry is a mesh for each of its materials, and again for each other way that they are bound.
    const auto partsOf = [&](std::string_view id) {
        std::vector<const aiMesh*> parts;
        std::copy_if(to.scene.mMeshes, to.scene.mMeshes + to.scene.mNumMeshes, std::back_inserter(parts),
                     [&](const aiMesh* part) { return part->mName.C_Str() == id; });
        return parts;
    };
    const std::vector<const aiMesh*> own = partsOf(mesh.mName.C_Str());
    const auto place = static_cast<std::size_t>(std::ranges::find(own, &mesh) - own.begin());
    for (const std::string& id : targets) {
        const std::vector<const aiMesh*> parts = partsOf(id);
        if (parts.empty()) {
            throw Error(fmt::format("the morph target {} is missing", inQuotes(id)));
        }
        shapes.emplace_back(*parts[place % parts.size()]);
    }
    return shapes;
}

/// All of its attributes but the skin's.
Primitive verticesOf(const Translation& to, const aiMesh& mesh) {
    // Empty if `values` is null.
    const auto convert = [&](const auto* values, const auto& valueOf) {
        std::vector<decltype(valueOf(*values))> result(values != nullptr ? mesh.mNumVertices : 0);
        std::transform(values, values + result.size(), result.begin(), valueOf);
        return result;
    };
    const auto position = [](const aiVector3D& point) {
        requireFinite(toGlm(point), "a vertex");
        return toGlm(point);
    };
    const auto direction = [](const aiVector3D& vector) { return unitOrZero(toGlm(vector)); };
    Primitive primitive{.positions = convert(mesh.mVertices, position), .normals = convert(mesh.mNormals, direction)};
    // Up to the first gap, which Assimp 6 may leave.
    for (const aiVector3D* set :
         std::span(std::begin(mesh.mTextureCoords), std::ranges::find(mesh.mTextureCoords, nullptr))) {
        primitive.texCoords.push_back(convert(set, [](const aiVector3D& uv) { return gltfTexCoord(uv.x, uv.y); }));
    }
    for (const aiColor4D* set : mesh.mColors) {
        if (primitive.colors.empty()) {
            primitive.colors =
                convert(set, [](const aiColor4D& color) { return linearVertexColor(glm::make_vec4(&color.r)); });
        }
    }
    const bool relative = notesOn(to.notes.meshes, mesh.mName.C_Str()).relative;
    for (const BlendShape& shape : blendShapesOf(to, mesh)) {
        if (shape.vertices != mesh.mNumVertices) {
            throw Error(fmt::format("the morph target {} has {} vertices, but its mesh has {}", inQuotes(shape.name),
                                    shape.vertices, mesh.mNumVertices));
        }
        MorphTarget& target = primitive.morphTargets.emplace_back(MorphTarget{convert(shape.positions, position)});
        if (!relative) {
            target.normals = convert(mesh.HasNormals() ? shape.normals : nullptr, direction);
            std::ranges::transform(target.positions, primitive.positions, target.positions.begin(), std::minus());
            std::ranges::transform(target.normals, primitive.normals, target.normals.begin(), std::minus());
        }
    }
    return primitive;
}

/// The one skin that glTF allows all of a node's primitives.
class SkinBuilder {
public:
    SkinBuilder(Translation& to, const PlacedNode& owner) : to_(to), owner_(owner) {}

    std::vector<Influences> influencesOf(const aiMesh& mesh) {
        std::vector<std::vector<std::pair<float, std::uint16_t>>> weights(mesh.mNumVertices);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const std::uint16_t joint = jointFor(*bone, notesOn(to_.notes.meshes, mesh.mName.C_Str()));
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                if (weight.mWeight > 0) {
                    weights.at(weight.mVertexId).emplace_back(weight.mWeight, joint);
                }
            }
        }
        std::vector<Influences> sets;
        for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
            if (weights[vertex].empty()) {
                weights[vertex].emplace_back(1, ownJoint());
            }
            std::ranges::sort(weights[vertex], {},
                              [](const auto& each) { return std::pair(-each.first, each.second); });
            for (std::size_t i = 0; i < weights[vertex].size(); ++i) {
                if (i / 4 == sets.size()) {
                    sets.push_back(
                        {std::vector(weights.size(), glm::u16vec4(0)), std::vector(weights.size(), glm::vec4(0))});
                }
                const auto lane = static_cast<int>(i % 4);
                std::tie(sets[i / 4].weights[vertex][lane], sets[i / 4].joints[vertex][lane]) = weights[vertex][i];
            }
        }
        return sets;
    }

    std::size_t write() {
        const std::size_t matrices = gltf::addInverseBindMatrices(to_.builder, skin_);
        return to_.builder.append(
            "skins", Json::object({{"joints", Json::array(skin_.joints)}, {"inverseBindMatrices", matrices}}));
    }

private:
    /// For vertices that no bone moves, which stay with the mesh's node.
    std::uint16_t ownJoint() { return jointFor(owner_.self, glm::mat4(1)); }

    std::uint16_t jointFor(const aiBone& bone, const MeshNotes& notes) {
        const auto [found, end] = to_.byName.equal_range(bone.mName.C_Str());
        if (found == end || std::next(found) != end) {
            to_.warnings.add(fmt::format("a skin uses the bone {}, but {} nodes have that name",
                                         inQuotes(to_.shownName(bone.mName.C_Str())), std::distance(found, end)));
        }
        const auto noted = notes.inverseBinds.find(bone.mName.C_Str());
        const glm::dmat4 inverseBind = noted != notes.inverseBinds.end()
                                           ? noted->second * geometricTransformOf(*owner_.source)
                                           : toGlm(bone.mOffsetMatrix);
        return found != end ? jointFor(to_.nodes[found->second].self, inverseBind) : ownJoint();
    }

    std::uint16_t jointFor(std::size_t node, const glm::mat4& inverseBind) {
        const auto [first, end] = places_.equal_range(node);
        for (auto entry = first; entry != end; ++entry) {
            if (skin_.inverseBindMatrices[entry->second] == inverseBind) {
                return entry->second;
            }
        }
        if (skin_.joints.size() > UINT16_MAX) {
            throw Error("a skin has more than 65,536 joints");
        }
        // A skin lists a node once, so a second binding goes through a child.
        const bool needsChild = first != end || node == owner_.self;
        skin_.joints.push_back(static_cast<NodeIndex>(needsChild ? addNode(to_.builder, Json::object(), node) : node));
        skin_.inverseBindMatrices.push_back(inverseBind);
        return places_.emplace(node, skin_.joints.size() - 1)->second;
    }

    Translation& to_;
    const PlacedNode& owner_;
    ModelSkin skin_;
    std::multimap<std::size_t, std::uint16_t> places_;
};

/// Assimp has a mesh for each material, and these `parts` become one.
std::size_t addMesh(Translation& to, std::span<const aiMesh* const> parts, std::size_t morphTargets,
                    std::optional<SkinBuilder>& skin, MaterialConverter& materials) {
    Json json;
    for (const aiMesh* mesh : parts) {
        const MeshNotes& notes = notesOn(to.notes.meshes, mesh->mName.C_Str());
        const std::string name = to.shownName(mesh->mName.C_Str());
        Shapes<std::uint32_t> shapes = shapesOf(*mesh, to.warnings);
        Primitive vertices = verticesOf(to, *mesh);
        vertices.morphTargets.resize(morphTargets);
        vertices.influences = skin ? skin->influencesOf(*mesh) : std::vector<Influences>();
        for (std::size_t kind = 0; kind < shapes.size(); ++kind) {
            if (!shapes[kind].empty()) {
                json["primitives"].append(materials.addPrimitive(indexed(vertices, std::move(shapes[kind]), kind + 1),
                                                                 mesh->mMaterialIndex, name, notes.doubleSided, false));
            }
        }
        if (!name.empty() && !json.contains("name")) {
            json["name"] = name;
        }
        if (morphTargets > 0 && notes.restWeights.size() == morphTargets) {
            json["weights"] = Json::array(notes.restWeights);
        }
    }
    return to.builder.append("meshes", std::move(json));
}

} // namespace

void translateMeshes(Translation& to) {
    MaterialConverter materials = materialsOf(to);
    std::map<std::vector<const aiMesh*>, std::size_t> meshes;
    for (PlacedNode& node : to.nodes) {
        std::vector<const aiMesh*> parts;
        std::optional<SkinBuilder> skin;
        for (const unsigned index : std::span(node.source->mMeshes, node.source->mNumMeshes)) {
            if (const aiMesh& mesh = *to.scene.mMeshes[index]; mesh.HasPositions()) {
                parts.push_back(&mesh);
                node.morphTargets = std::max(node.morphTargets, blendShapesOf(to, mesh).size());
                if (mesh.HasBones() && !skin) {
                    skin.emplace(to, node);
                }
            }
        }
        if (parts.empty()) {
            continue;
        }
        if (skin || !meshes.contains(parts)) {
            meshes[parts] = addMesh(to, parts, node.morphTargets, skin, materials);
        }
        to.node(node.meshHolder)["mesh"] = meshes[parts];
        if (skin) {
            to.node(node.meshHolder)["skin"] = skin->write();
        }
    }
}

} // namespace twofold::importers
