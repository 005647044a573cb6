#pragma once

#include "io/gltf/document_data.hpp"
#include "io/gltf/originals.hpp"
#include "io/gltf/warnings.hpp"

#include <twofold/io/gltf_imports.hpp>

#include <set>

namespace twofold::gltf {

struct SaveContext;

/// A loaded file with the lists of imported files appended to its own, so that a save patches them all as one file.
/// It points into those files.
struct CombinedFile {
    /// Leaves out the imports that `model` takes nothing from.
    CombinedFile(const Asset& base, const Imports& imports, const Model& model, const SaveContext& context);

    DocumentData document;
    Originals originals;
    Warnings warnings;

private:
    void append(const Asset& asset);
    void appendRootMembers(const DocumentData& file);
};

/// Gives the nodes that came from imported files the digits that those have, wherever they were not edited.
void restoreImportedPrecision(Model& model, const Imports& imports);

/// The names of the extensions that `json` has objects of, at any depth.
[[nodiscard]] std::set<std::string> extensionsIn(const Json& json);

} // namespace twofold::gltf
