#include "base/staged_file.hpp"
#include "io/gltf/write/combine.hpp"
#include "io/gltf/write/writer.hpp"

#include <twofold/scene/snapshot.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

Form formOf(const std::filesystem::path& out) {
    if (const std::optional<Form> form = formOfName(out)) {
        return *form;
    }
    throw Error("cannot be written: its name must end in .glb or .gltf");
}

/// Whether each of the base's nodes still has its index and its parent.
bool keepsHierarchy(const DocumentBuilder& builder, const Model& model, const NodeLayout& layout) {
    const Value nodes = builder.base.opened().root()["nodes"];
    std::vector<std::optional<NodeIndex>> expected(nodes.size()); // each one's parent, as a node of the model
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        for (const Value child : nodes.at(parent)["children"].elements()) {
            expected[child.indexInto(nodes)] = layout.modelNodes[parent];
        }
    }
    const std::vector<std::optional<NodeIndex>> parents = model.parents();
    for (std::size_t node = 0; node < expected.size(); ++node) {
        const std::optional<NodeIndex> now = layout.modelNodes[node];
        if (!now || layout.chains[*now].self != node || layout.chains[*now].top != node ||
            parents[*now] != expected[node]) {
            return false;
        }
    }
    return std::ranges::all_of(layout.commonRoots,
                               [&](const auto& root) { return std::ranges::min(root.children) >= nodes.size(); });
}

void warnOfMovedNodes(DocumentBuilder& builder, const Model& model, const NodeLayout& layout) {
    if (const std::vector<std::string> names = builder.unknownExtensions();
        !names.empty() && !keepsHierarchy(builder, model, layout)) {
        for (const std::string& name : names) {
            builder.warnings.add(fmt::format(
                "{} is kept as it was, but nodes were moved, removed or renumbered: if it points at nodes, check it",
                printable(name)));
        }
    }
}

/// Only the mappings on the base's own primitives are written.
void warnOfLostVariants(DocumentBuilder& builder, const Model& model, const Model& base) {
    const auto isSaved = [&](const MaterialVariant& variant, const MaterialVariant& loaded) {
        return variant.name == loaded.name &&
               std::ranges::equal(variant.changes, loaded.changes, [](const auto& a, const auto& b) {
                   return a.mesh == b.mesh && a.primitive == b.primitive && a.material == b.material &&
                          a.mesh->revision() == 0;
               });
    };
    const std::vector<MaterialVariant>& loaded = builder.originals.variants;
    const std::vector<MaterialVariant>& variants = model.variants.empty() ? base.variants : model.variants;
    for (std::size_t i = 0; i < std::max(variants.size(), loaded.size()); ++i) {
        if (i >= variants.size() || i >= loaded.size() || !isSaved(variants[i], loaded[i])) {
            builder.warnings.add(fmt::format("the variant \"{}\" is saved only as far as the loaded file has it, "
                                             "and not for a new or edited mesh",
                                             printable((i < variants.size() ? variants : loaded)[i].name)));
        }
    }
}

} // namespace

void requireWritable(const std::filesystem::path& out) {
    namingFile(out, [&] {
        formOf(out);
        const StagedFile trial(out, {});
    });
}

SaveResult saveValid(const Model& model, const Asset& base, const std::filesystem::path& out,
                     std::span<const NodeIndex> preferred, const Imports* imports, SaveContext context) {
    const Form form = formOf(out);
    if (!base.originals && base.document.totalBytes() > 0) {
        throw Error("cannot be written from an asset that `load` did not make");
    }
    const Originals nothing;
    const Originals& loaded = base.originals ? *base.originals : nothing;
    const auto combined = imports != nullptr ? std::make_unique<CombinedFile>(base, *imports, model, context) : nullptr;
    DocumentBuilder builder(combined ? combined->document : base.document.data(),
                            combined ? combined->originals : loaded, std::move(context));
    builder.warnings = combined ? combined->warnings : Warnings();
    const NodeLayout layout = layOut(model, builder.base, preferred);
    builder.reportProgress(0.1);
    const SavedParts saved = writeNodes(builder, model, layout);
    writeSkins(builder, model, layout);
    builder.reportProgress(0.4);
    writeClips(builder, model, layout, saved);
    builder.reportProgress(0.6);
    unlistMaterialExtensions(builder);
    warnOfMovedNodes(builder, model, layout);
    warnOfLostVariants(builder, model, base.model);
    if (builder.base.hasUnknownChunks) {
        builder.warnings.add("the loaded GLB has a chunk besides its JSON and its buffer, which is left out");
    }
    if (combined) {
        deduplicate(builder);
        builder.reportProgress(0.7);
    }
    pruneUnused(builder);
    // Some exporters write empty lists, which glTF forbids.
    builder.json.eraseIf([](std::string_view key, const Json& value) {
        return value.kind() == Json::Kind::Array && value.empty() && key != "extras";
    });
    const std::uint64_t totalBytes = writeFiles(builder, out, form);
    return {totalBytes, builder.warnings.messages(out)};
}

SaveResult save(const Model& model, const Asset& base, const std::filesystem::path& out, const SaveOptions& options) {
    return namingFile(out, [&] {
        model.validate();
        return saveValid(model, base, out, {}, nullptr, {.progress = options.progress});
    });
}

SaveResult save(const Model& model, const std::filesystem::path& out) {
    if (!model.scenes.empty()) {
        return save(model, Asset{}, out);
    }
    Model shown = model; // most viewers show nothing of a file without a scene
    namingFile(out, [&] { shown.validate(); });
    shown.scenes = {model.roots()};
    return save(shown, Asset{}, out);
}

SaveResult save(const Scene& scene, const std::filesystem::path& out) {
    return save(snapshot(scene).model, out);
}

SaveResult save(const Scene& scene, const Asset& base, const Placement& placed, const std::filesystem::path& out,
                const SaveOptions& options) {
    return namingFile(out, [&] {
        const MergedModel merged = mergeScene(scene, base, placed);
        merged.model.validate();
        return saveValid(merged.model, base, out, merged.placedNodes, nullptr, {.progress = options.progress});
    });
}

SaveResult save(const Scene& scene, const Imports& imports, const std::filesystem::path& out) {
    return save(scene, Asset{}, Placement{}, imports, out);
}

SaveResult save(const Scene& scene, const Asset& base, const Placement& placed, const Imports& imports,
                const std::filesystem::path& out) {
    return namingFile(out, [&] {
        MergedModel merged = mergeScene(scene, base, placed);
        restoreImportedPrecision(merged.model, imports);
        merged.model.validate();
        return saveValid(merged.model, base, out, merged.placedNodes, &imports);
    });
}

} // namespace twofold::gltf
