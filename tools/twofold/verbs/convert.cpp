#include "batch.hpp"
#include "streams.hpp"
#include "verb.hpp"

namespace twofold::command {
namespace {

Result convertFile(const Files& files, const Job& job) {
    const gltf::Asset asset = loadGeometry(job.in, files.resourceRoot);
    Result result{.warnings = asset.warnings};
    const std::vector<std::string> unsaved = writeGltf(job.out, [&](const std::filesystem::path& out) {
        const gltf::SaveResult saved = gltf::save(asset.model, asset, out);
        result.json = fmt::format(R"("bytes": {})", saved.totalBytes);
        return saved.warnings;
    });
    result.warnings.insert(result.warnings.end(), unsaved.begin(), unsaved.end());
    return result;
}

void runConvert(const Files& files) {
    runJobs(files, gltfJobs(files, "conversion"),
            [&](const Job& job, const OnMainThread&) { return convertFile(files, job); });
}

} // namespace

void addConvert(cli::App& app) {
    cli::App& verb = *app.add_subcommand("convert", "Write any format as glTF, with its hierarchy as it is");
    addGltfFiles(verb, options<Files>(verb, runConvert));
    verb.footer(R"(Examples:
  twofold convert model.fbx model.glb              convert it
  twofold convert model.gltf model.glb             pack it, with its buffers and images
  twofold convert art/*.obj --out-dir build        convert many
  twofold convert model.dae - | twofold info -     pass it on as a .glb)");
}

} // namespace twofold::command
