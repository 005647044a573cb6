#include "importers/convert.hpp"

#include "importers/assimp/completeness.hpp"
#include "importers/assimp/gltf1.hpp"
#include "importers/assimp/library.hpp"
#include "importers/assimp/translation.hpp"

#include <fmt/core.h>

namespace twofold::importers {
namespace {

/// One line of JSON with the warnings and the size, and then the GLB.
std::string convertHere(const AssimpLibrary& library, Format format, SideFiles& files) {
    std::string content = files.read(files.model());
    ColladaNotes notes;
    std::vector<std::string> warnings;
    if (format == Format::Collada) {
        notes = prepareCollada(content);
    } else if (format == Format::Gltf1) {
        prepareGltf1(content, warnings);
    } else if (format == Format::Ply) {
        preparePly(content);
    } else if (format == Format::Stl) {
        prepareStl(content);
    } else if (format == Format::Obj || (format == Format::Fbx && !content.starts_with("Kaydara"))) {
        makePlainUtf8(content);
    }
    const aiScene& scene = library.read(std::move(content), format, files, warnings);
    const bool holdsOnlyMeshes = format != Format::Collada && format != Format::Fbx;
    if (scene.mRootNode == nullptr || (holdsOnlyMeshes && !scene.HasMeshes())) {
        throw Error("there is no geometry in it");
    }

    Translation translation{scene, format, files, std::move(notes), std::move(warnings)};
    translateNodes(translation);
    translateMeshes(translation);
    translateCamerasAndLights(translation);
    translateClips(translation);
    std::ranges::transform(translation.warnings, translation.warnings.begin(), io::validUtf8);
    return Json{{"warnings", translation.warnings}, {"bytes", files.bytesRead()}}.dump() + '\n' + translation.glb();
}

} // namespace

Converted convert(const std::filesystem::path& path, Format format, const std::filesystem::path& resourceRoot) {
    try {
        const AssimpLibrary library;
        io::Bytes reply = runInChild([&](Allowance& allowance) {
            SideFiles files(path, resourceRoot, allowance);
            return convertHere(library, format, files);
        });
        const std::string_view line = io::asText(reply).substr(0, io::asText(reply).find('\n') + 1);
        const Json report = Json::parse(line);
        reply.erase(reply.begin(), reply.begin() + std::ssize(line));
        return {std::move(reply), report["warnings"].get<std::vector<std::string>>(), report["bytes"]};
    } catch (const Error& error) {
        throw Error(fmt::format("cannot be read as {}: {}", namesOf(format).name, error.what()));
    }
}

} // namespace twofold::importers
