// Each effect, against the plain frame of the same scene: lit and shadowed shapes, some of them glowing or transparent.

#include "works.hpp"

#include <twofold/app/headless_context.hpp>
#include <twofold/render/render_target.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/shapes.hpp>

#include <fmt/format.h>
#include <glad/gl.h>

#include <array>
#include <cstdlib>

namespace twofold::bench {
namespace {

Scene courtyard() {
    Scene scene;
    scene.add({.mesh = shapes::plane(60)});
    const std::array meshes{shapes::cube(), shapes::sphere(0.5F, 24)};
    const std::array materials{makeMaterial({.baseColor = {0.7F, 0.3F, 0.2F, 1}}),
                               makeMaterial({.metallic = 1, .roughness = 0.3F}),
                               makeMaterial({.baseColor = {0.2F, 0.5F, 0.9F, 0.5F}, .alphaMode = AlphaMode::Blend}),
                               makeMaterial(), makeMaterial({.emissive = {8, 5, 2}})};
    constexpr std::size_t columns = 11;
    for (std::size_t i = 0; i < columns * columns; ++i) {
        const glm::vec3 cell(i % columns, 0, i / columns);
        scene.add({.mesh = meshes[i % meshes.size()],
                   .material = materials[i * 7 % 16 % materials.size()],
                   .position = 1.6F * cell + glm::vec3(-8, 0.5F, -12)});
    }
    return scene;
}

} // namespace

void effects(Results& results) {
    if (std::getenv("GALLIUM_NOOP") != nullptr) {
        throw std::runtime_error("effects needs GALLIUM_NOOP unset");
    }
    const HeadlessContext context;
    const Scene scene = courtyard();
    const RenderTarget target({960, 540});
    Camera camera;
    camera.setAspectRatio(960.0F / 540).setPosition({1, 5, 9}).lookAt({0, 0, -1});
    Renderer renderer;

    const PostPass vignette{.shader = makeShader({.fragmentText = R"(#include <twofold/post.glsl>
        void main() { pixel = sceneColor(uv) * vec4(vec3(1.0 - dot(uv - 0.5, uv - 0.5)), 1); })"})};
    const Effects all{.toneMapping = ToneMapping::Agx,
                      .bloom = {.strength = 0.05F},
                      .ambientOcclusion = {.strength = 1},
                      .fog = {.density = 0.03F, .heightFalloff = 0.3F},
                      .orderIndependentTransparency = true,
                      .passes = {vignette}};
    const std::vector<std::pair<std::string, Effects>> choices{
        {"twofold", {}},
        {"hdr", {.hdr = true}},
        {"agx", {.toneMapping = all.toneMapping}},
        {"bloom", {.bloom = all.bloom}},
        {"occlusion", {.ambientOcclusion = all.ambientOcclusion}},
        {"fog", {.fog = all.fog}},
        {"oit", {.orderIndependentTransparency = true}},
        {"post-pass", {.passes = all.passes}},
        {"all", all}};

    std::vector<Contender> contenders;
    std::vector<Image> pictures;
    for (const auto& choice : choices) {
        const auto draw = [&] {
            renderer.settings().effects = choice.second;
            target.bind();
            renderer.render(scene, camera, {.size = target.size()});
            glFinish();
        };
        draw();
        Image picture = target.read();
        if (std::ranges::find(pictures, picture.pixels, &Image::pixels) != pictures.end()) {
            throw std::runtime_error(fmt::format("effects: {} changes nothing in the picture", choice.first));
        }
        pictures.push_back(std::move(picture));
        contenders.push_back({choice.first, draw});
    }

    const std::size_t first = results.size();
    race("effects", contenders, results, 7);
    const double hdr = results[first].ratio;
    fmt::print("As a share of the plain frame, the HDR frame adds {:.0f}%. On top of that:\n", 100 * (hdr - 1));
    for (const Result& result : std::span(results).subspan(first + 1)) {
        fmt::print("  {:<12}{:>5.0f}%\n", result.peer, 100 * (result.ratio - hdr));
    }
}

} // namespace twofold::bench
