// Any bytes are either refused in one line, or load into a model that a scene takes and plays.

#include "fuzzing.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/scene/posed_vertices.hpp>

#include <optional>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::byte* data, std::size_t size) {
    using namespace twofold;
    static const fuzz::Scratch scratch;
    const std::filesystem::path file = scratch.folder / "in.glb";

    std::optional<gltf::Asset> asset;
    try {
        asset = gltf::load(gltf::Document::parse({data, data + size}, file));
    } catch (const Error& error) {
        fuzz::requireFitMessage(error.what(), file);
        return 0;
    }
    for (const std::string& warning : asset->warnings) {
        fuzz::requireFitMessage(warning, file);
    }

    // From here on any exception is a finding.
    Scene scene;
    std::ignore = scene.place(asset->model);
    std::ignore = bounds(scene);
    for (std::size_t clip = 0; clip < asset->model.clips.size(); ++clip) {
        std::ignore = PosedModel(asset->model, Moment{clip, asset->model.clips[clip].duration() / 3});
    }
    return 0;
}
