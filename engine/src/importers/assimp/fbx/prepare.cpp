#include "importers/assimp/fbx/document.hpp"
#include "importers/common/words.hpp"

#include <fmt/format.h>

namespace twofold::importers {
namespace {

void noteUnitsAndAxes(const FbxObject& settings, FileNotes& notes, Warnings& warnings) {
    notes.metresPerUnit = settings.number("UnitScaleFactor").value_or(1) / 100;
    glm::dmat3 axes(0);
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const double axis = settings.number(name).value_or(row);
        axes[axis >= 2 ? 2 : (axis >= 1 ? 1 : 0)][row++] = settings.number(name + "Sign").value_or(1) < 0 ? -1 : 1;
    }
    if (glm::determinant(axes) == 0) {
        warnings.add("its three axes are not distinct, so Y is taken as up");
    } else {
        notes.axes = axes;
    }
}

/// `Visibility` passes down to the children that do not opt out; `Show`, of a node or of its display layer, does not.
/// In glTF a hidden node hides all below it, so one with anything visible there hides only its own mesh.
void noteVisibility(FbxDocument& document, FileNotes& notes, Warnings& warnings) {
    const auto isOff = [](const FbxObject* object, const char* name) { return object->number(name) == 0; };
    const std::vector<FbxObject*> models = document.hierarchy();
    std::set<const FbxObject*> hidden;
    for (const FbxObject* model : models) {
        if (isOff(model, "Visibility")) {
            hidden.insert(model);
        }
        const std::vector<FbxObject*> children = model->childrenOf("Model");
        const bool hasLevels = model->is("LodGroup") && children.size() > 1;
        for (const FbxObject* child : children) {
            if ((hidden.contains(model) && !isOff(child, "Visibility Inheritance")) ||
                (hasLevels && child != children[0])) {
                hidden.insert(child);
            }
        }
        if (hasLevels) {
            warnings.add(fmt::format("only the first level of detail of {} is shown", inQuotes(model->name)));
        }
    }
    std::set<const FbxObject*> allHidden;
    for (const FbxObject* model : std::vector(models.rbegin(), models.rend())) {
        const bool hides = hidden.contains(model) || isOff(model, "Show") ||
                           std::ranges::any_of(model->parentsOf("DisplayLayer"),
                                               [&](const FbxObject* layer) { return isOff(layer, "Show"); });
        const std::vector<FbxObject*> children = model->childrenOf("Model");
        if (hides && std::ranges::all_of(children, [&](const FbxObject* child) { return allHidden.contains(child); })) {
            allHidden.insert(model);
            notes.nodes[model->id].visibility = Visibility::Hidden;
            // A child that only inherits it shows again with its parent.
            for (const FbxObject* child : children) {
                if (hidden.contains(model) && !isOff(child, "Visibility") && !isOff(child, "Show")) {
                    notes.nodes[child->id].visibility = Visibility::Shown;
                }
            }
        } else if (hides) {
            notes.nodes[model->id].visibility = Visibility::MeshHidden;
        }
    }
}

/// Assimp's versions disagree on whether its angle spans half of the view or all of it.
Lens fbxLens(const FbxObject& camera, double metresPerUnit) {
    const auto number = [&](const char* name, double absent) { return camera.number(name).value_or(absent); };
    const double aspect = number("AspectWidth", 1) / number("AspectHeight", 1);
    const double fromFilm = number("FilmWidth", 1) * 25.4 / 2 / number("FocalLength", 1); // inches and millimetres
    const double tangent =
        camera.number("FieldOfView") ? std::tan(glm::radians(number("FieldOfView", 0)) / 2) : fromFilm;
    const bool vertical = number("ApertureMode", 0) == 2 && camera.number("FieldOfView");
    return {.viewAngle = static_cast<float>(2 * std::atan(vertical || !(aspect > 0) ? tangent : tangent / aspect)),
            .aspectRatio = aspect > 0 ? std::optional(static_cast<float>(aspect)) : std::nullopt,
            .nearPlane = static_cast<float>(number("NearPlane", 0.1) * metresPerUnit),
            .farPlane = static_cast<float>(number("FarPlane", 100) * metresPerUnit)};
}

void noteModel(const FbxObject& model, FileNotes& notes, Warnings& warnings) {
    NodeNotes& node = notes.nodes[model.id];
    for (const char* name : {"Lcl Translation", "GeometricTranslation", "RotationOffset", "ScalingOffset"}) {
        const glm::dvec3 shift = model.vector(name).value_or(glm::dvec3(0));
        node.positionError += roundingError({&shift.x, 3});
    }
    for (const FbxObject* attribute : model.childrenOf("NodeAttribute")) {
        if (attribute->is("Camera")) {
            node.lens = fbxLens(*attribute, notes.metresPerUnit);
            if (attribute->number("CameraProjectionType") == 1) {
                warnings.add(fmt::format("the orthographic camera {} gets a perspective lens", inQuotes(model.name)));
            }
        }
    }
}

/// Assimp reads no wrap modes, nor the values of Maya's and 3ds Max's physical materials.
MaterialNotes noteMaterial(FbxRecords& records, const FbxObject& material, bool fromBlender) {
    MaterialNotes notes;
    for (const FbxObject* texture : material.childrenOf("Texture")) {
        // Assimp reads only the relative name.
        FbxRecord* whole = texture->record->child("FileName");
        if ((*texture->record)["RelativeFilename"].text().empty() && whole != nullptr) {
            texture->record->setChild(records.make({"RelativeFilename", whole->values}));
        }
        const auto wrap = [&](const char* name) { return texture->number(name) == 1 ? Wrap::Clamp : Wrap::Repeat; };
        notes.samplers[(*texture->record)["RelativeFilename"].text()] = {.wrapU = wrap("WrapModeU"),
                                                                         .wrapV = wrap("WrapModeV")};
    }
    for (const char* name : {"Maya|baseColor", "3dsMax|Parameters|base_color", "3dsMax|main|basecolor"}) {
        if (const std::optional<glm::dvec3> color = material.vector(name)) {
            notes.color = *color * material.number("Maya|base").value_or(1);
        }
    }
    const auto firstOf = [&](std::initializer_list<const char*> names) -> std::optional<float> {
        for (const char* name : names) {
            if (const std::optional<double> value = material.number(name)) {
                return static_cast<float>(*value);
            }
        }
        return std::nullopt;
    };
    notes.metallic = fromBlender ? firstOf({"ReflectionFactor"})
                                 : firstOf({"Maya|metalness", "3dsMax|Parameters|metalness", "3dsMax|main|metalness"});
    notes.roughness = firstOf(
        {"Maya|specularRoughness", "3dsMax|Parameters|roughness", "3dsMax|main|roughness", "3dsMax|main|glossiness"});
    if (notes.roughness && firstOf({"3dsMax|Parameters|roughness_inv", "3dsMax|main|useGlossiness"}) == 1) {
        notes.roughness = 1 - *notes.roughness;
    }
    return notes;
}

} // namespace

FileNotes prepareFbx(std::string& content, Warnings& warnings) {
    if (!content.starts_with("Kaydara")) {
        makePlainUtf8(content);
    }
    FbxDocument document(content);
    const FbxRecord& header = document.records.root()["FBXHeaderExtension"];
    if (const std::int64_t version = header["FBXVersion"].integer(); version > 0 && version < 7000) {
        throw Error(
            fmt::format("it is FBX {}, from before 2011; export it as a newer FBX, or as glTF 2.0", version / 1000));
    }
    FileNotes notes;
    notes.fromBlender = header["Creator"].text().starts_with("Blender");
    FbxRecord settings = document.records.root()["GlobalSettings"];
    noteUnitsAndAxes({&settings}, notes, warnings);
    noteVisibility(document, notes, warnings);
    for (const FbxObject* model : document.all("Model")) {
        noteModel(*model, notes, warnings);
    }
    for (const FbxObject* material : document.all("Material")) {
        notes.materials[material->id] = noteMaterial(document.records, *material, notes.fromBlender);
    }
    repairFbxGeometry(document, notes, warnings);
    noteFbxClips(document, notes, warnings);
    for (const FbxObject* object : document.all("")) {
        notes.names[object->id] = object->name;
    }
    content = document.records.write();
    return notes;
}

} // namespace twofold::importers
