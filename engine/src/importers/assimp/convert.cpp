#include "importers/convert.hpp"

#include "importers/assimp/child_process.hpp"
#include "importers/assimp/gltf1.hpp"
#include "importers/assimp/library.hpp"
#include "importers/assimp/translation.hpp"

namespace twofold::importers {
namespace {

/// One line of JSON with the warnings and the size, and then the GLB.
std::string convertHere(const AssimpLibrary& library, Format format, SideFiles& files) {
    std::string content = files.read(files.model());
    GltfBuilder gltf;
    FileNotes notes;
    if (format == Format::Gltf1) {
        prepareGltf1(content, gltf);
    } else {
        notes = format == Format::Collada ? prepareCollada(content, gltf) : prepareFbx(content, gltf);
    }
    const aiScene& scene = library.read(std::move(content), format, files, gltf);
    if (scene.mRootNode == nullptr || (format == Format::Gltf1 && !scene.HasMeshes())) {
        throw Error("there is no geometry in it");
    }

    Translation translation{scene, format, files, notes, gltf};
    translateNodes(translation);
    translateMeshes(translation);
    translateCamerasAndLights(translation);
    translateClips(translation);
    return (Json{{"warnings", gltf.warnings()}, {"bytes", files.bytesRead()}}.dump() + '\n').append(asText(gltf.glb()));
}

} // namespace

Converted convertWithAssimp(const std::filesystem::path& path, Format format,
                            const std::filesystem::path& resourceRoot) {
    const AssimpLibrary library;
    Bytes reply = runInChild([&](Allowance& allowance) {
        SideFiles files(path, resourceRoot);
        files.onInput = [&](std::uint64_t bytes) { allowance.growFor(bytes); };
        return convertHere(library, format, files);
    });
    const std::string_view line = asText(reply).substr(0, asText(reply).find('\n') + 1);
    const Json report = Json::parse(line);
    reply.erase(reply.begin(), reply.begin() + std::ssize(line));
    return {std::move(reply), report["warnings"].get<std::vector<std::string>>(), report["bytes"]};
}

} // namespace twofold::importers
