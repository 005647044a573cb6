// Needs an asset, Assimp, OpenAL, libsndfile and OpenGL, and fails unless each of them works.

#include <twofold/app/app.hpp>
#include <twofold/audio/audio.hpp>
#include <twofold/base/asset_path.hpp>
#include <twofold/importers/importers.hpp>

#include <array>

int main() {
    using namespace twofold;
    const std::array arguments{"shipped", "--frames", "1", "--size", "64x64"};
    App app(arguments.size(), arguments.data());
    app.place(importers::load(assetPath("assets/triangle.dae")));

    Audio audio({.output = AudioOutput::Loopback});
    audio.play(Sound::generate(1, [](float) { return 0.25F; }));
    std::array<glm::vec2, 1000> mix{};
    audio.mix(mix);
    return mix.back().x > 0.2F ? app.run() : 1;
}
