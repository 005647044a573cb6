#include <twofold/importers/importers.hpp>

#include "importers/convert.hpp"
#include "io/gltf/collapse.hpp"

#include <fmt/core.h>

namespace twofold::importers {
namespace {

struct Opened {
    gltf::Asset asset;
    std::uint64_t bytes = 0;
};

Opened openAny(const std::filesystem::path& path, const gltf::LoadOptions& options) {
    std::optional<Format> format = foreignFormatOf(path);
    if (!format) {
        try {
            gltf::Asset asset = gltf::load(path, options);
            const std::uint64_t bytes = asset.document.totalBytes();
            return {std::move(asset), bytes};
        } catch (const Error&) {
            if (!io::namingFile(path, [&] { return isGltf1(path); })) {
                throw;
            }
            format = Format::Gltf1;
        }
    }
    Converted converted = io::namingFile(path, [&] { return convert(path, *format, options.resourceRoot); });
    gltf::Asset asset = gltf::load(gltf::Document::parse(std::move(converted.glb), path), options);
    asset.converted = true;
    for (const std::string& warning : converted.warnings) {
        asset.warnings.push_back(io::aboutFile(path, warning));
    }
    return {std::move(asset), converted.sourceBytes};
}

} // namespace

#ifndef TWOFOLD_ASSIMP_LIBRARY
Converted convert(const std::filesystem::path& /*path*/, Format format, const std::filesystem::path& /*resourceRoot*/) {
    throw Error(
        fmt::format("is {}, which needs Assimp; install libassimp-dev and libpugixml-dev, and build Twofold again",
                    namesOf(format).name));
}
#endif

std::vector<std::string> fileEndings() {
    std::vector<std::string> endings{".glb"};
#ifdef TWOFOLD_ASSIMP_LIBRARY
    for (const FormatNames& names : formatNames) {
        endings.emplace_back(names.ending);
    }
#else
    endings.emplace_back(".gltf");
#endif
    return endings;
}

gltf::Asset load(const std::filesystem::path& path, const gltf::LoadOptions& options) {
    return openAny(path, options).asset;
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
