#include "importers/assimp/materials.hpp"

#include <twofold/math/color.hpp>

#include <fmt/core.h>

#include <numeric>
#include <unordered_map>

namespace twofold::importers {
namespace {

/// One attribute of every vertex.
struct Column {
    std::string name;
    std::size_t width;
    std::optional<std::size_t> target{};
    std::vector<float> values{};
};

template <class ValueOf> Column columnOf(const aiMesh& mesh, std::string name, const ValueOf& valueOf) {
    Column column{std::move(name), static_cast<std::size_t>(decltype(valueOf(0U))::length())};
    column.values.reserve(column.width * mesh.mNumVertices);
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
        const auto value = valueOf(vertex);
        column.values.insert(column.values.end(), glm::value_ptr(value), glm::value_ptr(value) + column.width);
    }
    return column;
}

/// Zero for one that has no direction.
glm::vec3 unitOrZero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : glm::dvec3(0);
}

/// The indices of its points, lines and triangles.
std::array<std::vector<std::uint32_t>, 3> cornersOf(const aiMesh& mesh) {
    std::array<std::vector<std::uint32_t>, 3> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mFaces != nullptr ? mesh.mNumFaces : 0)) {
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) {
                throw Error(fmt::format("a face uses vertex {}, but there are only {}", index, mesh.mNumVertices));
            }
            corners.at(face.mNumIndices - 1).push_back(index);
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

/// Points `indices` at one copy of each distinct vertex, and returns where those copies are in `columns`. Assimp gives
/// each corner its own vertex, and its own step for joining them overlooks colours and bones.
std::vector<std::uint32_t> weld(std::span<const Column> columns, std::vector<std::uint32_t>& indices) {
    const auto row = [](const Column& column, std::uint32_t vertex) {
        return io::asText(std::as_bytes(std::span(column.values).subspan(vertex * column.width, column.width)));
    };
    const auto hash = [&](std::uint32_t vertex) {
        std::size_t sum = 0;
        for (const Column& column : columns) {
            sum = (31 * sum) + std::hash<std::string_view>()(row(column, vertex));
        }
        return sum;
    };
    const auto same = [&](std::uint32_t a, std::uint32_t b) {
        return std::ranges::all_of(columns, [&](const Column& column) { return row(column, a) == row(column, b); });
    };
    std::unordered_map<std::uint32_t, std::uint32_t, decltype(hash), decltype(same)> places(indices.size() / 3, hash,
                                                                                            same);
    std::vector<std::uint32_t> kept;
    for (std::uint32_t& index : indices) {
        const auto [entry, isNew] = places.try_emplace(index, static_cast<std::uint32_t>(kept.size()));
        if (isNew) {
            kept.push_back(index);
        }
        index = entry->second;
    }
    return kept;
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
    std::vector<Shape> shapes;
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        shapes.emplace_back(*shape);
    }
    const auto morph = to.collada.morphs.find(mesh.mName.C_Str());
    if (morph == to.collada.morphs.end()) {
        return shapes;
    }
    // A geometry is a mesh for each of its materials, and again for each other way that they are bound.
    const auto partsOf = [&](std::string_view id) {
        std::vector<const aiMesh*> parts;
        std::copy_if(to.scene.mMeshes, to.scene.mMeshes + to.scene.mNumMeshes, std::back_inserter(parts),
                     [&](const aiMesh* part) { return part->mName.C_Str() == id; });
        return parts;
    };
    const std::vector<const aiMesh*> own = partsOf(morph->first);
    const auto place = static_cast<std::size_t>(std::ranges::find(own, &mesh) - own.begin());
    for (const std::string& id : morph->second.targets) {
        const std::vector<const aiMesh*> parts = partsOf(id);
        if (parts.empty()) {
            throw Error(fmt::format(R"(the morph target "{}" is missing)", io::printable(id)));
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
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto [found, end] = to_.byName.equal_range(bone->mName.C_Str());
            if (found == end || std::next(found) != end) {
                to_.warn(fmt::format(R"(a skin uses the bone "{}", but {} nodes have that name)",
                                     io::printable(bone->mName.C_Str()), std::distance(found, end)));
            }
            const std::size_t joint =
                found != end ? jointFor(to_.nodes[found->second].self, toGlm(bone->mOffsetMatrix)) : ownJoint();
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
                columns.push_back({fmt::format("{}_{}", name, set), 4, {}, std::vector<float>(4 * pulls.size())});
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
        return to_.append("skins", {{"joints", joints_}, {"inverseBindMatrices", to_.addFloats(numbers, 16)}});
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
        joints_.push_back(needsChild ? to_.append("nodes", Json::object()) : node);
        if (needsChild) {
            to_.json["nodes"][node]["children"].push_back(joints_.back());
        }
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
    explicit MeshTranslator(Translation& translation) : to_(translation), materials_(translation) {}

    void dress(PlacedNode& node) {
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
            to_.json["nodes"][node.self]["mesh"] = *mesh;
            if (skin) {
                to_.json["nodes"][node.self]["skin"] = skin->write();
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
            auto corners = cornersOf(mesh);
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
                    json["primitives"].push_back(primitiveOf(columns, std::move(corners[kind]), kind));
                    json["primitives"].back()["material"] = materials_.indexFor(mesh);
                }
            }
            if (mesh.mName.length > 0) {
                json.emplace("name", io::validUtf8(mesh.mName.C_Str()));
            }
            if (const auto morph = to_.collada.morphs.find(mesh.mName.C_Str());
                morph != to_.collada.morphs.end() && targets > 0 && morph->second.rest.size() == targets) {
                json["weights"] = morph->second.rest;
            }
        }
        return json.contains("primitives") ? std::optional(to_.append("meshes", std::move(json))) : std::nullopt;
    }

    [[nodiscard]] std::vector<Column> columnsOf(const aiMesh& mesh, std::span<const std::uint32_t> triangles,
                                                std::size_t targets) const {
        std::vector<Column> columns;
        const auto add = [&](std::string name, const auto& valueOf) {
            columns.push_back(columnOf(mesh, std::move(name), valueOf));
        };
        const auto finite = [](float number) { return std::isfinite(number) ? number : 0; };
        add("POSITION", [&](unsigned i) { return toGlm(mesh.mVertices[i]); });
        // An STL's normals say only what its winding does, when they are right.
        const bool hasNormals = mesh.HasNormals() && to_.format != Format::Stl;
        const std::vector<glm::vec3> normals = hasNormals ? normalsOf(mesh, triangles) : std::vector<glm::vec3>();
        if (hasNormals) {
            add("NORMAL", [&](unsigned i) { return normals[i]; });
        }
        for (unsigned set = 0; set < mesh.GetNumUVChannels(); ++set) {
            const aiVector3D* places = mesh.mTextureCoords[set];
            add(fmt::format("TEXCOORD_{}", set),
                [&](unsigned i) { return glm::vec2(finite(places[i].x), 1 - finite(places[i].y)); });
        }
        if (const aiColor4D* colors = mesh.mColors[0]) {
            const auto unit = [&](float number) { return std::clamp(finite(number), 0.0F, 1.0F); };
            add("COLOR_0", [&](unsigned i) {
                return glm::min(srgb(unit(colors[i].r), unit(colors[i].g), unit(colors[i].b), unit(colors[i].a)), 1.0F);
            });
        }
        const auto morph = to_.collada.morphs.find(mesh.mName.C_Str());
        const bool relative = morph != to_.collada.morphs.end() && morph->second.relative;
        const std::vector<Shape> shapes = shapesOf(to_, mesh);
        for (std::size_t target = 0; target < targets; ++target) {
            const Shape* shape = target < shapes.size() ? &shapes[target] : nullptr;
            if (shape != nullptr && shape->vertices != mesh.mNumVertices) {
                throw Error(fmt::format(R"(the morph target "{}" has {} vertices, but its mesh has {})",
                                        io::printable(shape->name), shape->vertices, mesh.mNumVertices));
            }
            add("POSITION", [&](unsigned i) {
                return shape == nullptr ? glm::vec3(0)
                                        : toGlm(shape->positions[i] - (relative ? aiVector3D() : mesh.mVertices[i]));
            });
            columns.back().target = target;
            if (hasNormals && !relative && shape != nullptr && shape->normals != nullptr) {
                add("NORMAL", [&](unsigned i) {
                    return unitOrZero(toGlm(shape->normals[i])) - unitOrZero(toGlm(mesh.mNormals[i]));
                });
                columns.back().target = target;
            }
        }
        return columns;
    }

    /// `kind` is 0 for points, 1 for lines and 2 for triangles.
    Json primitiveOf(std::span<const Column> columns, std::vector<std::uint32_t> indices, std::size_t kind) {
        Json json{{"mode", kind == 2 ? 4 : kind}};
        const std::vector<std::uint32_t> kept = kind == 0 ? indices : weld(columns, indices);
        if (kind != 0) {
            json["indices"] = to_.addWholes(indices, 1);
        }
        for (const Column& column : columns) {
            std::vector<float> values;
            values.reserve(kept.size() * column.width);
            for (const std::uint32_t vertex : kept) {
                std::copy_n(&column.values[vertex * column.width], column.width, std::back_inserter(values));
            }
            (column.target ? json["targets"][column.target.value_or(0)] : json["attributes"])[column.name] =
                column.name.starts_with("JOINTS")
                    ? to_.addWholes(std::vector<std::uint32_t>(values.begin(), values.end()), column.width)
                    : to_.addFloats(values, column.width, column.name == "POSITION");
        }
        return json;
    }

    Translation& to_;
    MaterialTranslator materials_;
    std::map<std::vector<unsigned>, std::optional<std::size_t>> meshes_;
};

} // namespace

void translateMeshes(Translation& translation) {
    MeshTranslator translator(translation);
    for (PlacedNode& node : translation.nodes) {
        translator.dress(node);
    }
}

} // namespace twofold::importers
