#include <twofold/importers/importers.hpp>

#include "importers/assimp/convert.hpp"
#include "importers/readers/polygon_model.hpp"

#include <fmt/format.h>

namespace twofold::importers {
namespace {

#ifdef TWOFOLD_ASSIMP_LIBRARY
constexpr bool hasAssimp = true;
#else
constexpr bool hasAssimp = false;
#endif

#ifdef TWOFOLD_WEB
constexpr const char* cureWithoutAssimp =
    "a web page does not have that, so export it as glTF 2.0 (.glb), or convert it with Twofold on the desktop";
#else
constexpr const char* cureWithoutAssimp = "install libassimp-dev and libpugixml-dev, and build Twofold again";
#endif

Converted convert(const std::filesystem::path& path, std::optional<std::string_view> content, Format format,
                  const std::filesystem::path& resourceRoot) {
    const FormatNames& names = namesOf(format);
    if (names.needsAssimp && !hasAssimp) {
        throw Error(fmt::format("is {}, which needs Assimp; {}", names.name, cureWithoutAssimp));
    }
    try {
        SideFiles files(path, resourceRoot, content);
#ifdef TWOFOLD_ASSIMP_LIBRARY
        if (names.needsAssimp) {
            return convertWithAssimp(files, format);
        }
#endif
        return buildDocument(files, [&](DocumentBuilder& builder) {
            PolygonModel model = format == Format::Obj   ? readObj(files.read(path), files, builder.warnings)
                                 : format == Format::Ply ? readPly(files.read(path), builder.warnings)
                                                         : readStl(files.read(path), builder.warnings);
            buildMeshes(std::move(model), files, builder);
        });
    } catch (const Error& error) {
        throw Error(fmt::format("cannot be read as {}: {}", names.name, validUtf8(error.what())));
    }
}

struct Opened {
    gltf::Asset asset;
    std::uint64_t bytes = 0;
};

Opened openAny(const std::filesystem::path& path, const gltf::LoadOptions& options, std::optional<ByteView> held = {}) {
    const std::optional<std::string_view> content = held ? std::optional(asText(*held)) : std::nullopt;
    std::optional<Format> format = namingFile(path, [&] { return foreignFormatOf(path, content); });
    if (!format) {
        try {
            gltf::Asset asset =
                gltf::load(held ? gltf::Document::parse({held->begin(), held->end()}, path, options.resourceRoot)
                                : gltf::Document::open(path, options.resourceRoot),
                           options);
            const std::uint64_t bytes = asset.document.totalBytes();
            return {std::move(asset), bytes};
        } catch (const Error&) {
            if (!namingFile(path, [&] { return isGltf1(path, content); })) {
                throw;
            }
            format = Format::Gltf1;
        }
    }
    Converted converted = namingFile(path, [&] { return convert(path, content, *format, options.resourceRoot); });
    gltf::Asset asset = gltf::load(gltf::Document::parse(std::move(converted.glb), path), options);
    asset.converted = true;
    asset.warnings.insert(asset.warnings.end(), converted.warnings.begin(), converted.warnings.end());
    return {std::move(asset), converted.sourceBytes};
}

} // namespace

std::vector<std::string> fileEndings() {
    std::vector<std::string> endings{".glb"};
    for (const FormatNames& names : formatNames) {
        if (hasAssimp || !names.needsAssimp || names.ending == ".gltf") {
            endings.emplace_back(names.ending);
        }
    }
    return endings;
}

gltf::Asset load(const std::filesystem::path& path, const gltf::LoadOptions& options) {
    return openAny(path, options).asset;
}

gltf::Asset parse(std::span<const std::byte> bytes, const std::filesystem::path& path,
                  const gltf::LoadOptions& options) {
    return openAny(path, options, bytes).asset;
}

gltf::CollapseReport collapse(const std::filesystem::path& in, const std::filesystem::path& out,
                              const CollapseOptions& options, const std::filesystem::path& resourceRoot) {
    const Opened opened =
        openAny(in, {.resourceRoot = resourceRoot, .decodeImages = false, .carryUnknownExtensions = true});
    gltf::CollapseReport report = gltf::collapseValid(opened.asset, out, options);
    report.before.bytes = opened.bytes;
    return report;
}

} // namespace twofold::importers
