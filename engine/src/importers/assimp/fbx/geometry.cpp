#include "importers/assimp/fbx/document.hpp"

#include <fmt/format.h>

namespace twofold::importers {
namespace {

/// Assimp drops colours, normals and texture coordinates that are given for each polygon or for all, or by index for
/// each vertex. They are given for each corner instead.
void mapByCorner(FbxRecords& records, const FbxRecord& geometry, FbxRecord& layer, std::string_view indexName) {
    const std::string mapping = records.text(layer.child("MappingInformationType"));
    const bool indexed = records.text(layer.child("ReferenceInformationType")).starts_with("Index");
    const bool byVertex = mapping.starts_with("ByVert") || mapping == "ByControlPoint";
    if ((mapping == "ByVertice" && !indexed) || (!byVertex && mapping != "ByPolygon" && mapping != "AllSame")) {
        return;
    }
    const std::vector<double> lookup = records.array(indexed ? layer.child(indexName) : nullptr);
    std::vector<std::int32_t> indices;
    std::size_t polygon = 0;
    for (const double corner : records.array(geometry.child("PolygonVertexIndex"))) {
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

void repairMesh(FbxRecords& records, const FbxObject& mesh, GltfBuilder& gltf) {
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
        return geometry.child(layer) != nullptr &&
               std::ranges::any_of(records.array(geometry.child(layer)->child(list)), [](double n) { return n != 0; });
    };
    if (geometry.child("LayerElementNormal") == nullptr && hasAny("LayerElementSmoothing", "Smoothing")) {
        gltf.warn("a mesh has smoothing groups but no normals, and is drawn flat; export it with normals");
    }
    if (hasAny("LayerElementHole", "Hole")) {
        gltf.warn("faces that are marked as holes are drawn; triangulate the mesh before exporting");
    }
    if (records.integer(geometry.child("PreviewDivisionLevels")) > 0 &&
        records.integer(geometry.child("Smoothness")) > 0) {
        gltf.warn("a subdivision surface is drawn as its control mesh; apply the subdivision before exporting");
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
void repairBlendShape(FbxDocument& document, FbxObject& channel, GltfBuilder& gltf) {
    FbxRecords& records = document.records;
    const std::vector<FbxObject*> shapes = channel.childrenOf("Shape");
    for (const FbxObject::Link& link : channel.children) {
        if (link.object->is("Shape") && link.object != shapes.back()) {
            std::erase(records.root().child("Connections")->children, link.record);
            gltf.warn(
                fmt::format("the blend shape {} is played without its in-between shapes", inQuotes(channel.name)));
        }
    }
    if (!shapes.empty() && shapes.back()->record->child("Normals") == nullptr) {
        FbxRecord& shape = *shapes.back()->record;
        const std::vector<double> zeros(records.array(shape.child("Vertices")).size());
        shape.children.push_back(records.makeArray("Normals", zeros));
    }
}

MeshNotes noteDeformers(const FbxDocument& document, const FbxObject& mesh, GltfBuilder& gltf) {
    const FbxRecords& records = document.records;
    MeshNotes notes;
    for (const FbxObject* deformer : mesh.childrenOf("Deformer")) {
        for (const FbxObject* channel : deformer->childrenOf("BlendShapeChannel")) {
            const FbxRecord* stated = channel->record->child("DeformPercent");
            const double percent = stated != nullptr ? records.number(stated)
                                                     : document.number(channel->record, "DeformPercent").value_or(0);
            notes.targets.push_back(channel->id);
            notes.restWeights.push_back(static_cast<float>(percent / 100));
        }
        for (const FbxObject* cluster : deformer->childrenOf("Cluster")) {
            const std::vector<double> matrix = records.array(cluster->record->child("Transform"));
            if (const std::vector<FbxObject*> bones = cluster->childrenOf("Model");
                matrix.size() == 16 && !bones.empty()) {
                notes.inverseBinds.emplace(bones[0]->id, glm::make_mat4(matrix.data()));
            }
        }
        const std::string skinning = records.text(deformer->record->child("SkinningType"));
        if (skinning == "DualQuaternion" || skinning == "Blend") {
            gltf.warn("a skin that uses dual quaternions is blended linearly");
        } else if (!deformer->is("Skin") && !deformer->is("BlendShape")) {
            gltf.warn(fmt::format("a deformer of the type {} is left out", inQuotes(deformer->subclass)));
        }
    }
    return notes;
}

} // namespace

void repairFbxGeometry(FbxDocument& document, FileNotes& notes, GltfBuilder& gltf) {
    for (FbxObject* channel : document.all("BlendShapeChannel")) {
        repairBlendShape(document, *channel, gltf);
    }
    for (FbxObject* geometry : document.all("Geometry")) {
        if (geometry->is("Mesh")) {
            repairMesh(document.records, *geometry, gltf);
            separateInstances(document, *geometry);
        }
    }
    for (FbxObject* geometry : document.all("Geometry")) {
        const std::vector<FbxObject*> owners = geometry->parentsOf("Model");
        const std::vector<double> vertices = document.records.array(geometry->record->child("Vertices"));
        const double error = roundingError(vertices);
        for (const FbxObject* owner : owners) {
            notes.nodes[owner->id].vertexError = error;
            geometry->name = geometry->name.empty() ? owner->name : geometry->name;
        }
        if (owners.empty() || geometry->is("Line")) {
            continue;
        }
        if (!geometry->is("Mesh")) {
            gltf.warn(fmt::format("{} is left out, as its type is {}; convert it to polygons before exporting",
                                  inQuotes(owners[0]->name), inQuotes(geometry->subclass)));
        } else if (!vertices.empty() && document.records.array(geometry->record->child("PolygonVertexIndex")).empty()) {
            gltf.warn(fmt::format("{} is left out, as it has vertices but no faces", inQuotes(owners[0]->name)));
        }
        notes.meshes[geometry->id] = noteDeformers(document, *geometry, gltf);
    }
}

} // namespace twofold::importers
