#include "importers/assimp/materials.hpp"

#include "importers/common/primitive_builder.hpp"
#include "importers/common/triangulate.hpp"

#include <fmt/format.h>

#include <numeric>

namespace twofold::importers {
namespace {

/// One attribute of every vertex.
struct Column {
    VertexAttribute attribute;
    std::vector<float> values{};
};

template <class ValueOf> Column columnOf(const aiMesh& mesh, std::string name, const ValueOf& valueOf) {
    Column column{{std::move(name), static_cast<std::size_t>(decltype(valueOf(0U))::length())}};
    column.values.reserve(column.attribute.width * mesh.mNumVertices);
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
        const auto value = valueOf(vertex);
        column.values.insert(column.values.end(), glm::value_ptr(value), glm::value_ptr(value) + value.length());
    }
    return column;
}

/// The indices of its points, lines and triangles. Assimp's own triangulation drops the polygons that it fails on.
std::array<std::vector<std::uint32_t>, 3> cornersOf(const aiMesh& mesh, GltfBuilder& gltf) {
    std::array<std::vector<std::uint32_t>, 3> corners;
    std::vector<glm::dvec3> polygon;
    std::vector<std::uint32_t> triangles;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mFaces != nullptr ? mesh.mNumFaces : 0)) {
        polygon.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) {
                throw Error(fmt::format("a face uses vertex {}, but there are only {}", index, mesh.mNumVertices));
            }
            polygon.emplace_back(toGlm(mesh.mVertices[index]));
            if (face.mNumIndices < 3) {
                corners[face.mNumIndices - 1].push_back(index);
            }
        }
        triangles.clear();
        if (polygon.size() >= 3 && !triangulate(polygon, triangles)) {
            gltf.warn(tangledPolygon);
        }
        for (const std::uint32_t place : triangles) {
            corners[2].push_back(face.mIndices[place]);
        }
    }
    return corners;
}

/// Unit normals, with a triangle's own where the file gives none.
std::vector<glm::vec3> normalsOf(const aiMesh& mesh, std::span<const std::uint32_t> triangles) {
    std::vector<glm::vec3> normals;
    for (const aiVector3D& normal : std::span(mesh.mNormals, mesh.mNumVertices)) {
        normals.push_back(unitOrZero(toGlm(normal)));
    }
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (glm::vec3& normal = normals[triangles[i]]; normal == glm::vec3(0)) {
            const auto corner = [&](std::size_t n) { return toGlm(mesh.mVertices[triangles[i - (i % 3) + n]]); };
            normal = unitOrZero(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        }
    }
    std::ranges::replace(normals, glm::vec3(0), glm::vec3(0, 1, 0));
    return normals;
}

/// Up to the first gap, which Assimp 6 may leave.
unsigned texCoordSetsOf(const aiMesh& mesh) {
    return static_cast<unsigned>(std::ranges::find(mesh.mTextureCoords, nullptr) - std::begin(mesh.mTextureCoords));
}

/// Its first set of them, or null.
const aiColor4D* colorsOf(const aiMesh& mesh) {
    const auto* found = std::ranges::find_if(mesh.mColors, [](const aiColor4D* set) { return set != nullptr; });
    return found != std::end(mesh.mColors) ? *found : nullptr;
}

/// A morph target as Assimp has it.
struct Shape {
    template <class Source>
    explicit Shape(const Source& source)
        : name(source.mName.C_Str()), vertices(source.mNumVertices), positions(source.mVertices),
          normals(source.mNormals) {}

    std::string name;
    unsigned vertices;
    const aiVector3D* positions;
    const aiVector3D* normals;
};

std::vector<Shape> shapesOf(const Translation& to, const aiMesh& mesh) {
    const std::vector<std::string>& targets = notesOn(to.notes.meshes, mesh.mName.C_Str()).targets;
    std::vector<Shape> shapes;
    if (to.format == Format::Fbx) { // some versions of Assimp list them in no fixed order
        const std::span all(mesh.mAnimMeshes, mesh.mNumAnimMeshes);
        for (const std::string& id : targets) {
            const auto found = std::ranges::find_if(all, [&](const aiAnimMesh* shape) {
                return std::string_view(shape->mName.C_Str()).find(id) != std::string_view::npos;
            });
            shapes.push_back(found != all.end() ? Shape(**found) : Shape(mesh));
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
            throw Error(fmt::format(R"(the morph target "{}" is missing)", printable(id)));
        }
        shapes.emplace_back(*parts[place % parts.size()]);
    }
    return shapes;
}

/// The one skin that glTF allows all of a node's primitives.
class SkinDraft {
public:
    SkinDraft(Translation& translation, const PlacedNode& owner) : to_(translation), owner_(owner) {}

    void addColumns(const aiMesh& mesh, std::vector<Column>& columns) {
        std::vector<std::map<std::size_t, double>> pulls(mesh.mNumVertices);
        const auto& inverseBinds = notesOn(to_.notes.meshes, mesh.mName.C_Str()).inverseBinds;
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto [found, end] = to_.byName.equal_range(bone->mName.C_Str());
            if (found == end || std::next(found) != end) {
                to_.gltf.warn(fmt::format(R"(a skin uses the bone "{}", but {} nodes have that name)",
                                          printable(to_.shownName(bone->mName.C_Str())), std::distance(found, end)));
            }
            const auto noted = inverseBinds.find(bone->mName.C_Str());
            const glm::dmat4 inverseBind = noted != inverseBinds.end()
                                               ? noted->second * geometricTransformOf(*owner_.source)
                                               : toGlm(bone->mOffsetMatrix);
            const std::size_t joint = found != end ? jointFor(to_.nodes[found->second].self, inverseBind) : ownJoint();
            for (const aiVertexWeight& pull : std::span(bone->mWeights, bone->mNumWeights)) {
                if (pull.mWeight > 0) {
                    pulls.at(pull.mVertexId)[joint] += pull.mWeight;
                }
            }
        }
        std::size_t most = 1;
        for (auto& vertex : pulls) {
            most = std::max(most, vertex.size());
            if (vertex.empty()) {
                vertex[ownJoint()] = 1;
            }
        }
        const std::size_t first = columns.size();
        for (std::size_t set = 0; 4 * set < most; ++set) {
            for (const char* name : {"JOINTS", "WEIGHTS"}) {
                columns.push_back({{fmt::format("{}_{}", name, set), 4}, std::vector<float>(4 * pulls.size())});
            }
        }
        for (std::size_t vertex = 0; vertex < pulls.size(); ++vertex) {
            std::vector<std::pair<std::size_t, double>> sorted(pulls[vertex].begin(), pulls[vertex].end());
            std::ranges::sort(sorted, std::greater(), [](const auto& pull) { return pull.second; });
            const double sum = std::accumulate(sorted.begin(), sorted.end(), 0.0,
                                               [](double total, const auto& pull) { return total + pull.second; });
            for (std::size_t i = 0; i < sorted.size(); ++i) {
                const std::size_t set = first + (2 * (i / 4));
                columns[set].values[(4 * vertex) + (i % 4)] = static_cast<float>(sorted[i].first);
                columns[set + 1].values[(4 * vertex) + (i % 4)] = static_cast<float>(sorted[i].second / sum);
            }
        }
    }

    std::size_t write() {
        const std::span numbers(glm::value_ptr(inverseBinds_.front()), 16 * inverseBinds_.size());
        return to_.gltf.append("skins",
                               {{"joints", joints_}, {"inverseBindMatrices", to_.gltf.addFloats(numbers, 16)}});
    }

private:
    /// For vertices that no bone moves, which stay with the mesh's node.
    std::size_t ownJoint() { return jointFor(owner_.self, glm::mat4(1)); }

    std::size_t jointFor(std::size_t node, glm::mat4 inverseBind) {
        inverseBind[0][3] = inverseBind[1][3] = inverseBind[2][3] = 0; // glTF allows no rounding here
        inverseBind[3][3] = 1;
        const auto [first, end] = places_.equal_range(node);
        for (auto entry = first; entry != end; ++entry) {
            if (inverseBinds_[entry->second] == inverseBind) {
                return entry->second;
            }
        }
        // A skin lists a node once, so a second binding goes through a child.
        const bool needsChild = first != end || node == owner_.self;
        joints_.push_back(needsChild ? to_.gltf.addNode(Json::object(), node) : node);
        inverseBinds_.push_back(inverseBind);
        return places_.emplace(node, joints_.size() - 1)->second;
    }

    Translation& to_;
    const PlacedNode& owner_;
    std::vector<std::size_t> joints_;
    std::vector<glm::mat4> inverseBinds_;
    std::multimap<std::size_t, std::size_t> places_;
};

class MeshTranslator {
public:
    explicit MeshTranslator(Translation& translation) : to_(translation), materials_(materialsOf(translation)) {}

    void attachMesh(PlacedNode& node) {
        const std::vector<unsigned> parts(node.source->mMeshes, node.source->mMeshes + node.source->mNumMeshes);
        std::optional<SkinDraft> skin;
        for (const unsigned part : parts) {
            const aiMesh& mesh = *to_.scene.mMeshes[part];
            node.morphTargets = std::max<std::size_t>(node.morphTargets, shapesOf(to_, mesh).size());
            if (mesh.HasBones() && !skin) {
                skin.emplace(to_, node);
            }
        }
        if (skin || !meshes_.contains(parts)) {
            meshes_[parts] = addMesh(parts, node.morphTargets, skin);
        }
        if (const std::optional<std::size_t> mesh = meshes_[parts]) {
            to_.gltf.json["nodes"][node.meshHolder]["mesh"] = *mesh;
            if (skin) {
                to_.gltf.json["nodes"][node.meshHolder]["skin"] = skin->write();
            }
        } else {
            node.morphTargets = 0;
        }
    }

private:
    std::optional<std::size_t> addMesh(std::span<const unsigned> parts, std::size_t targets,
                                       std::optional<SkinDraft>& skin) {
        Json json;
        for (const unsigned part : parts) {
            const aiMesh& mesh = *to_.scene.mMeshes[part];
            if (!mesh.HasPositions()) {
                continue;
            }
            const MeshNotes& notes = notesOn(to_.notes.meshes, mesh.mName.C_Str());
            auto corners = cornersOf(mesh, to_.gltf);
            std::vector<Column> columns = columnsOf(mesh, corners[2], targets);
            if (skin) {
                skin->addColumns(mesh, columns);
            }
            if (std::ranges::all_of(corners, [](const auto& list) { return list.empty(); })) { // a point cloud
                corners[0].resize(mesh.mNumVertices);
                std::iota(corners[0].begin(), corners[0].end(), 0U);
            }
            for (std::size_t kind = 0; kind < corners.size(); ++kind) {
                if (!corners[kind].empty()) {
                    json["primitives"].push_back(primitiveOf(columns, corners[kind], kind + 1));
                    json["primitives"].back()["material"] =
                        materials_.indexFor((2 * std::size_t{mesh.mMaterialIndex}) + (notes.doubleSided ? 1 : 0),
                                            {texCoordSetsOf(mesh), colorsOf(mesh) != nullptr});
                }
            }
            if (const std::string name = to_.shownName(mesh.mName.C_Str()); !name.empty()) {
                json.emplace("name", name);
            }
            if (targets > 0 && notes.restWeights.size() == targets) {
                json["weights"] = notes.restWeights;
            }
        }
        return json.contains("primitives") ? std::optional(to_.gltf.append("meshes", std::move(json))) : std::nullopt;
    }

    [[nodiscard]] std::vector<Column> columnsOf(const aiMesh& mesh, std::span<const std::uint32_t> triangles,
                                                std::size_t targets) const {
        std::vector<Column> columns;
        const auto add = [&](std::string name, const auto& valueOf) {
            columns.push_back(columnOf(mesh, std::move(name), valueOf));
        };
        add("POSITION", [&](unsigned i) { return toGlm(mesh.mVertices[i]); });
        const bool hasNormals = mesh.HasNormals();
        const std::vector<glm::vec3> normals = hasNormals ? normalsOf(mesh, triangles) : std::vector<glm::vec3>();
        if (hasNormals) {
            add("NORMAL", [&](unsigned i) { return normals[i]; });
        }
        for (unsigned set = 0; set < texCoordSetsOf(mesh); ++set) {
            const aiVector3D* places = mesh.mTextureCoords[set];
            add(fmt::format("TEXCOORD_{}", set), [&](unsigned i) { return gltfTexCoord(places[i].x, places[i].y); });
        }
        if (const aiColor4D* colors = colorsOf(mesh)) {
            add("COLOR_0",
                [&](unsigned i) { return linearVertexColor({colors[i].r, colors[i].g, colors[i].b, colors[i].a}); });
        }
        const bool relative = notesOn(to_.notes.meshes, mesh.mName.C_Str()).relative;
        const std::vector<Shape> shapes = shapesOf(to_, mesh);
        for (std::size_t target = 0; target < targets; ++target) {
            const Shape* shape = target < shapes.size() ? &shapes[target] : nullptr;
            if (shape != nullptr && shape->vertices != mesh.mNumVertices) {
                throw Error(fmt::format(R"(the morph target "{}" has {} vertices, but its mesh has {})",
                                        printable(shape->name), shape->vertices, mesh.mNumVertices));
            }
            add("POSITION", [&](unsigned i) {
                return shape == nullptr ? glm::vec3(0)
                                        : toGlm(shape->positions[i] - (relative ? aiVector3D() : mesh.mVertices[i]));
            });
            columns.back().attribute.target = target;
            if (hasNormals && !relative && shape != nullptr && shape->normals != nullptr) {
                add("NORMAL", [&](unsigned i) {
                    return unitOrZero(toGlm(shape->normals[i])) - unitOrZero(toGlm(mesh.mNormals[i]));
                });
                columns.back().attribute.target = target;
            }
        }
        return columns;
    }

    Json primitiveOf(std::span<const Column> columns, std::span<const std::uint32_t> indices,
                     std::size_t cornersPerShape) {
        std::vector<VertexAttribute> attributes;
        std::ranges::transform(columns, std::back_inserter(attributes), &Column::attribute);
        PrimitiveBuilder builder(std::move(attributes), cornersPerShape);
        std::vector<float> corner;
        for (const std::uint32_t vertex : indices) {
            corner.clear();
            for (const auto& [attribute, values] : columns) {
                std::copy_n(&values[vertex * attribute.width], attribute.width, std::back_inserter(corner));
            }
            builder.addCorner(corner);
        }
        return builder.write(to_.gltf);
    }

    Translation& to_;
    MaterialConverter materials_;
    std::map<std::vector<unsigned>, std::optional<std::size_t>> meshes_;
};

} // namespace

void translateMeshes(Translation& translation) {
    MeshTranslator translator(translation);
    for (PlacedNode& node : translation.nodes) {
        translator.attachMesh(node);
    }
}

} // namespace twofold::importers
