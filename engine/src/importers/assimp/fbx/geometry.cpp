#include "importers/assimp/fbx/document.hpp"

#include <fmt/format.h>

namespace twofold::importers {
namespace {

/// Assimp drops colours, normals and texture coordinates that are given for each polygon or for all, or by index for
/// each vertex. They are given for each corner instead.
void mapByCorner(FbxRecords& records, const FbxRecord& geometry, FbxRecord& layer, std::string_view indexName) {
    const std::string mapping = layer["MappingInformationType"].text();
    const bool indexed = layer["ReferenceInformationType"].text().starts_with("Index");
    const bool byVertex = mapping.starts_with("ByVert") || mapping == "ByControlPoint";
    if ((mapping == "ByVertice" && !indexed) || (!byVertex && mapping != "ByPolygon" && mapping != "AllSame")) {
        return;
    }
    const std::vector<double> lookup = indexed ? layer[indexName].array() : std::vector<double>();
    std::vector<std::int32_t> indices;
    std::size_t polygon = 0;
    for (const double corner : geometry["PolygonVertexIndex"].array()) {
        // A polygon's last corner is stored as -1 - index.
        const auto vertex = static_cast<std::size_t>(corner < 0 ? -1 - corner : corner);
        const std::size_t slot = byVertex ? vertex : (mapping == "ByPolygon" ? polygon : 0);
        indices.push_back(slot < lookup.size() ? static_cast<std::int32_t>(lookup[slot])
                                               : static_cast<std::int32_t>(slot));
        polygon += corner < 0 ? 1 : 0;
    }
    layer.setChild(records.make({"MappingInformationType", {records.makeText("ByPolygonVertex")}}));
    layer.setChild(records.make({"ReferenceInformationType", {records.makeText("IndexToDirect")}}));
    layer.setChild(records.makeArray(indexName, indices));
}

/// Without a layer that assigns materials, a mesh has its node's first one. Assimp would make it grey.
void assignFirstMaterial(FbxRecords& records, FbxRecord& geometry) {
    const std::string_view zero = records.makeInteger(0);
    const auto textRecord = [&](std::string_view name, std::string_view text) {
        return records.make({name, {records.makeText(text)}});
    };
    geometry.children.push_back(records.make(
        {"LayerElementMaterial",
         {zero},
         {textRecord("MappingInformationType", "AllSame"), textRecord("ReferenceInformationType", "IndexToDirect"),
          records.makeArray("Materials", std::vector<std::int32_t>{0})}}));
    FbxRecord* element = records.make(
        {"LayerElement", {}, {textRecord("Type", "LayerElementMaterial"), records.make({"TypedIndex", {zero}})}});
    geometry.children.push_back(records.make({"Layer", {zero}, {element}}));
}

void repairMesh(FbxRecords& records, const FbxObject& mesh, Warnings& warnings) {
    const std::map<std::string_view, std::string_view> indexNames{
        {"LayerElementColor", "ColorIndex"}, {"LayerElementNormal", "NormalsIndex"}, {"LayerElementUV", "UVIndex"}};
    FbxRecord& geometry = *mesh.record;
    for (FbxRecord* layer : geometry.children) {
        if (const auto index = indexNames.find(layer->name); index != indexNames.end()) {
            mapByCorner(records, geometry, *layer, index->second);
        }
    }
    if (geometry.child("LayerElementMaterial") == nullptr) {
        assignFirstMaterial(records, geometry);
    }
    const auto hasAny = [&](const char* layer, const char* list) {
        return std::ranges::any_of(geometry[layer][list].array(), [](double n) { return n != 0; });
    };
    if (geometry.child("LayerElementNormal") == nullptr && hasAny("LayerElementSmoothing", "Smoothing")) {
        warnings.add("a mesh has smoothing groups but no normals, and is drawn flat; export it with normals");
    }
    if (hasAny("LayerElementHole", "Hole")) {
        warnings.add("faces that are marked as holes are drawn; triangulate the mesh before exporting");
    }
    if (geometry["PreviewDivisionLevels"].integer() > 0 && geometry["Smoothness"].integer() > 0) {
        warnings.add("a subdivision surface is drawn as its control mesh; apply the subdivision before exporting");
    }
}

/// Assimp gives every instance of a geometry the materials of the first, so each other list of them gets a copy.
void separateInstances(FbxDocument& document, FbxObject& mesh) {
    std::map<std::vector<FbxObject*>, FbxObject*> byMaterials;
    for (const FbxObject::Link& link : std::exchange(mesh.parents, {})) {
        FbxObject*& own = byMaterials[link.object->childrenOf("Material")];
        if (own == nullptr) {
            own = byMaterials.size() == 1 ? &mesh : &document.duplicate(mesh);
        }
        link.record->values.at(1) = own->record->values[0];
        own->parents.push_back(link);
    }
}

/// Leaves each channel one shape, with the normals that Assimp insists on.
void repairBlendShape(FbxDocument& document, FbxObject& channel, Warnings& warnings) {
    FbxRecords& records = document.records;
    const std::vector<FbxObject*> shapes = channel.childrenOf("Shape");
    for (const FbxObject::Link& link : channel.children) {
        if (link.object->is("Shape") && link.object != shapes.back()) {
            std::erase(records.root().child("Connections")->children, link.record);
            warnings.add(
                fmt::format("the blend shape {} is played without its in-between shapes", inQuotes(channel.name)));
        }
    }
    if (!shapes.empty() && shapes.back()->record->child("Normals") == nullptr) {
        FbxRecord& shape = *shapes.back()->record;
        const std::vector<double> zeros(shape["Vertices"].array().size());
        shape.children.push_back(records.makeArray("Normals", zeros));
    }
}

MeshNotes noteDeformers(const FbxObject& mesh, Warnings& warnings) {
    MeshNotes notes;
    for (const FbxObject* deformer : mesh.childrenOf("Deformer")) {
        for (const FbxObject* channel : deformer->childrenOf("BlendShapeChannel")) {
            const FbxRecord* stated = channel->record->child("DeformPercent");
            const double percent = stated != nullptr ? stated->number() : channel->number("DeformPercent").value_or(0);
            notes.targets.push_back(channel->id);
            notes.restWeights.push_back(static_cast<float>(percent / 100));
        }
        for (const FbxObject* cluster : deformer->childrenOf("Cluster")) {
            const std::vector<double> matrix = (*cluster->record)["Transform"].array();
            if (const std::vector<FbxObject*> bones = cluster->childrenOf("Model");
                matrix.size() == 16 && !bones.empty()) {
                notes.inverseBinds.emplace(bones[0]->id, glm::make_mat4(matrix.data()));
            }
        }
        const std::string skinning = (*deformer->record)["SkinningType"].text();
        if (skinning == "DualQuaternion" || skinning == "Blend") {
            warnings.add("a skin that uses dual quaternions is blended linearly");
        } else if (!deformer->is("Skin") && !deformer->is("BlendShape")) {
            warnings.add(fmt::format("a deformer of the type {} is left out", inQuotes(deformer->subclass)));
        }
    }
    return notes;
}

} // namespace

void repairFbxGeometry(FbxDocument& document, FileNotes& notes, Warnings& warnings) {
    for (FbxObject* channel : document.all("BlendShapeChannel")) {
        repairBlendShape(document, *channel, warnings);
    }
    for (FbxObject* geometry : document.all("Geometry")) {
        if (geometry->is("Mesh")) {
            repairMesh(document.records, *geometry, warnings);
            separateInstances(document, *geometry);
        }
    }
    for (FbxObject* geometry : document.all("Geometry")) {
        const std::vector<FbxObject*> owners = geometry->parentsOf("Model");
        const std::vector<double> vertices = (*geometry->record)["Vertices"].array();
        const double error = roundingError(vertices);
        for (const FbxObject* owner : owners) {
            notes.nodes[owner->id].vertexError = error;
            geometry->name = geometry->name.empty() ? owner->name : geometry->name;
        }
        if (owners.empty() || geometry->is("Line")) {
            continue;
        }
        if (!geometry->is("Mesh")) {
            warnings.add(fmt::format("{} is left out, as its type is {}; convert it to polygons before exporting",
                                     inQuotes(owners[0]->name), inQuotes(geometry->subclass)));
        } else if (!vertices.empty() && (*geometry->record)["PolygonVertexIndex"].array().empty()) {
            warnings.add(fmt::format("{} is left out, as it has vertices but no faces", inQuotes(owners[0]->name)));
        }
        notes.meshes[geometry->id] = noteDeformers(*geometry, warnings);
    }
}

} // namespace twofold::importers
