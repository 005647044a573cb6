#pragma once

#include "importers/assimp/fbx/records.hpp"
#include "importers/assimp/notes.hpp"

namespace twofold::importers {

struct FbxObject {
    struct Link {
        FbxObject* object;
        /// The property of the parent that the child is connected to, if any.
        std::string property;
        /// Of the connection.
        FbxRecord* record;
    };

    FbxRecord* record = nullptr;
    /// The name that Assimp sees, which is unique; the author's is `name`.
    std::string id{};
    std::string name{};
    /// Such as "Mesh" for a Geometry, or "Cluster" for a Deformer.
    std::string subclass{};
    std::vector<Link> children{};
    std::vector<Link> parents{};
    /// The record with the properties that the file gives its kind, if any.
    const FbxRecord* defaults = nullptr;

    /// `kind` is a record's name, such as "Model", or a subclass.
    [[nodiscard]] bool is(std::string_view kind) const { return record->name == kind || subclass == kind; }
    [[nodiscard]] std::vector<FbxObject*> childrenOf(std::string_view kind) const { return linked(children, kind); }
    [[nodiscard]] std::vector<FbxObject*> parentsOf(std::string_view kind) const { return linked(parents, kind); }
    // A property of its own, or else the default.
    [[nodiscard]] std::optional<double> number(std::string_view property) const;
    [[nodiscard]] std::optional<glm::dvec3> vector(std::string_view property) const;

private:
    [[nodiscard]] const FbxRecord* find(std::string_view property) const;
    static std::vector<FbxObject*> linked(const std::vector<Link>& links, std::string_view kind);
};

/// The objects of an FBX 7 file, their connections and their properties.
class FbxDocument {
public:
    explicit FbxDocument(std::string_view content);

    /// Those of that kind, or all if it is empty, in the file's order.
    [[nodiscard]] std::vector<FbxObject*> all(std::string_view kind);
    /// Each Model of the scene, after its parent.
    [[nodiscard]] std::vector<FbxObject*> hierarchy();
    /// Adds a copy under a new id, which shares the original's children and has no parent.
    FbxObject& duplicate(const FbxObject& original);

    FbxRecords records;

private:
    FbxObject& add(FbxRecord* record);

    std::deque<FbxObject> objects_;
    std::map<std::int64_t, FbxObject*> byId_;
    std::map<std::string, const FbxRecord*, std::less<>> templates_;
    std::int64_t lastMadeId_ = 0;
};

// The steps of `prepareFbx`.
void repairFbxGeometry(FbxDocument& document, FileNotes& notes, Warnings& warnings);
/// Also notes which nodes do not inherit scale, since that follows the clips.
void noteFbxClips(FbxDocument& document, FileNotes& notes, Warnings& warnings);

} // namespace twofold::importers
