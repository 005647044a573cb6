// Two materials with GLSL of their own, which keep the engine's instancing, lights and shadows. Edit wave.vert or
// dissolve.frag while this runs.

#include <twofold/twofold.hpp>

#include <cmath>

using namespace twofold;

namespace {

/// A flat disc with enough vertices to bend.
std::shared_ptr<Mesh> pond(float radius) {
    constexpr std::uint32_t rings = 96;
    constexpr std::uint32_t spokes = 96;
    Primitive disc;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t spoke = 0; spoke < spokes; ++spoke) {
            const float angle = glm::two_pi<float>() * static_cast<float>(spoke) / spokes;
            const glm::vec3 outwards(std::cos(angle), 0, std::sin(angle));
            disc.positions.push_back(outwards * radius * (static_cast<float>(ring) / rings));
            if (ring < rings) {
                const std::uint32_t here = ring * spokes + spoke;
                const std::uint32_t next = ring * spokes + (spoke + 1) % spokes;
                indices.insert(indices.end(), {here, next, next + spokes, here, next + spokes, here + spokes});
            }
        }
    }
    disc.normals.assign(disc.positions.size(), {0, 1, 0});
    disc.indices = std::move(indices);
    return makeMesh(std::move(disc));
}

} // namespace

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Custom shader"});
    const std::filesystem::path folder = SHADER_FOLDER;

    constexpr float waveHeight = 0.05F;
    const auto water = makeMaterial({
        .baseColor = srgb(0.15F, 0.5F, 0.65F),
        .roughness = 0.3F,
        .shader = makeShader({.vertexFile = folder / "wave.vert", .displacement = waveHeight}),
        .uniforms = {{"height", waveHeight}},
    });
    app.scene().add({.mesh = pond(3.5F), .material = water});

    const auto burning = makeMaterial({
        .doubleSided = true,
        .shader = makeShader({.fragmentFile = folder / "dissolve.frag"}),
    });
    const auto ball = shapes::sphere(0.6F);
    for (const float x : {-1.5F, 0.0F, 1.5F}) {
        app.scene().add(
            {.mesh = ball, .material = burning, .position = {x, 1, 0}, .tint = srgb(0.8F, 0.6F + x / 6, 0.6F)});
    }

    app.scene().add({.light = Light{.type = LightType::Directional, .intensity = 3}}).yaw(0.7F).pitch(-1.0F);
    app.camera().setPosition({0, 3.2F, 5.2F}).lookAt({0, 0, 0});

    return app.run([&](const Frame& frame) {
        water->uniforms["time"] = frame.time;
        burning->uniforms["burnt"] = 0.35 + 0.35 * std::sin(frame.time);
    });
}
