// Any bytes, as an OBJ, PLY or STL, as an MTL or as a texture, are either refused in one line or load into a model that
// a scene takes.

#include "fuzzing.hpp"

#include <twofold/importers/importers.hpp>
#include <twofold/scene/posed_vertices.hpp>

#include <fstream>

namespace {

void write(const std::filesystem::path& file, std::string_view bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
}

/// Those go to Assimp, whose crashes are expected and contained.
bool mayNeedAssimp(std::string_view bytes) {
    std::string letters;
    for (const char letter : bytes.substr(0, 4096)) {
        if (letter > ' ') {
            letters += static_cast<char>(letter | 0x20);
        }
    }
    return letters.find("fbx") != std::string::npos || letters.find("collada") != std::string::npos ||
           letters.starts_with('{') || bytes.starts_with("glTF");
}

void check(const std::filesystem::path& file) {
    using namespace twofold;
    std::optional<gltf::Asset> asset;
    try {
        asset = importers::load(file, {.decodeImages = false});
    } catch (const Error& error) {
        const std::string_view message = error.what();
        fuzz::requireFitMessage(message, file);
        // Any other refusal is the glTF reader's, of what the importer wrote.
        fuzz::require(message.find("cannot be read as") != std::string_view::npos ||
                          message.find("Twofold does not read") != std::string_view::npos,
                      message);
        return;
    }
    for (const std::string& warning : asset->warnings) {
        fuzz::requireFitMessage(warning, file);
    }
    Scene scene;
    std::ignore = scene.place(asset->model);
    std::ignore = bounds(scene);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const twofold::fuzz::Scratch scratch;
    const std::string_view bytes(data, size);
    if (bytes.empty() || mayNeedAssimp(bytes)) {
        return -1;
    }
    const std::string painted = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\nmtllib ";
    [[maybe_unused]] static const bool prepared = [&] {
        write(scratch.folder / "library.obj", painted + "in.obj");
        write(scratch.folder / "texture.obj", painted + "texture.mtl");
        write(scratch.folder / "texture.mtl", "newmtl paint\nmap_Kd in.obj\nbump in.obj\nmap_Pr in.obj");
        write(scratch.folder / "red.png", {"\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\0\xFF", 21}); // a TGA
        return true;
    }();

    // Content tells a PLY and an STL in text, but a binary STL may need its name.
    write(scratch.folder / "in.obj", bytes);
    write(scratch.folder / "in.stl", bytes);
    check(scratch.folder / "in.obj");
    if (bytes.find("newmtl") != std::string_view::npos) {
        check(scratch.folder / "library.obj");
    } else if (bytes.find('\0') != std::string_view::npos && !bytes.starts_with("ply")) {
        check(scratch.folder / "in.stl");
        check(scratch.folder / "texture.obj");
    }
    return 0;
}
