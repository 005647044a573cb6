#include <twofold/io/gltf.hpp>

#include "io/gltf/extensions.hpp"
#include "io/gltf/look_extras.hpp"
#include "io/gltf/read/reader.hpp"

#include <fmt/format.h>

namespace twofold::gltf {
namespace {

void checkExtensions(Reader& reader, bool carryUnknown) {
    bool lacksTextures = false;
    for (const std::string& name : reader.document.extensionsRequired) {
        if (name == extension::basisu) {
            lacksTextures = true;
        } else if (!isSupported(name) && (!carryUnknown || encodesGeometry(name))) {
            throw Error(fmt::format("extensionsRequired names {}, which this build of Twofold cannot read; export the "
                                    "file without it",
                                    printable(name)));
        }
    }
    if (lacksTextures && !carryUnknown) {
        reader.warnings.add(fmt::format("{} cannot be decoded, so the model is drawn without its KTX2 textures, but "
                                        "saving keeps them",
                                        extension::basisu));
    }
    for (const std::string& name : reader.document.extensionsUsed) {
        if (!isSupported(name) && !carryUnknown && !(lacksTextures && name == extension::basisu)) {
            reader.warnings.add(fmt::format("{} is not drawn, but saving keeps it", printable(name)));
        }
    }
}

} // namespace

Asset load(const std::filesystem::path& path, const LoadOptions& options) {
    return load(Document::open(path, options.resourceRoot), options);
}

Asset load(const Document& document, const LoadOptions& options) {
    return namingFile(document.path(), [&] {
        Reader reader{document.data()};
        for (const std::string& warning : document.data().warnings) {
            reader.warnings.add(warning);
        }
        checkExtensions(reader, options.carryUnknownExtensions);
        std::vector<WantedImage> wantedImages = readMaterials(reader);
        readMeshes(reader, stageOf(options.progress, 0.1, 0.35));
        readCameras(reader);
        readLights(reader);
        readSkins(reader);

        Model model{.skins = reader.originals.skins, .rotationsAsWritten = true};
        readNodes(reader, model);
        readScenes(reader, model);
        readClips(reader, model, !options.carryUnknownExtensions, stageOf(options.progress, 0.4, 0.5));
        readVariants(reader, model);
        model.look = reader.originals.look =
            readLook(reader.root["scenes"], model.defaultScene, options.decodeImages, reader.warnings);
        checkUnreadParts(reader);
        model.validate();

        if (options.decodeImages) {
            readImages(reader, model, std::move(wantedImages), stageOf(options.progress, 0.5, 0.95));
            convertSpecularGlossinessTextures(reader, stageOf(options.progress, 0.95, 1));
        }
        for (auto& [shared, asLoaded] : reader.originals.materials) {
            asLoaded = *shared;
        }
        reportProgress(options.progress, 1);
        return Asset{document, std::move(model), reader.warnings.messages(document.path()),
                     std::make_shared<const Originals>(std::move(reader.originals))};
    });
}

} // namespace twofold::gltf
