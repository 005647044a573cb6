// A grid of spheres, from smooth to rough in five materials, under a sun, a moving spot light and their shadows.
// Give it an equirectangular .hdr to use in place of the studio.

#include <twofold/twofold.hpp>

#include <array>

using namespace twofold;

namespace {

void addSpheres(Scene& scene) {
    const std::array rows{
        Material{.baseColor = srgb(1, 0.86F, 0.57F), .metallic = 1},
        Material{.baseColor = srgb(0.95F, 0.96F, 0.97F), .metallic = 1},
        Material{.baseColor = srgb(0.1F, 0.3F, 0.8F), .metallic = 1, .clearcoat = 1},
        Material{.baseColor = srgb(0.8F, 0.12F, 0.1F)},
        Material{.baseColor = srgb(0.75F, 0.97F, 0.88F), .transmission = 1},
    };
    const auto sphere = shapes::sphere(0.42F);
    float z = -2.4F;
    for (Material material : rows) {
        for (int column = 0; column <= 6; ++column) {
            material.roughness = static_cast<float>(column) / 6;
            const float x = 1.1F * static_cast<float>(column - 3);
            scene.add({.mesh = sphere, .material = makeMaterial(material), .position = {x, 0.42F, z}});
        }
        z += 1.2F;
    }
}

void addFloor(Scene& scene) {
    const glm::u8vec4 light(150, 150, 155, 255);
    const glm::u8vec4 dark(125, 125, 132, 255);
    const TextureSlot tiles{.texture = makeTexture({{2, 2}, {light, dark, dark, light}}),
                            .sampler = {.magnify = Filter::Nearest},
                            .scale = {9, 9}};
    scene.add({.mesh = shapes::plane(9), .material = makeMaterial({.baseColorMap = tiles, .roughness = 0.8F})});
}

} // namespace

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Materials"});
    RenderSettings& settings = app.renderer().settings();
    if (!app.arguments().empty()) {
        settings.environment = makeEnvironment(loadHdrImage(app.arguments().front()));
        settings.showEnvironment = true;
    }

    settings.environmentIntensity = 0.7F;

    Scene& scene = app.scene();
    addSpheres(scene);
    addFloor(scene);
    // A light shines along its node's −Z.
    scene.add({.light = Light{.color = {1, 0.95F, 0.88F}, .intensity = 2.6F}}).yaw(-1.75F).pitch(-0.7F);
    Node boom = scene.add();
    const Light spot{.type = LightType::Spot,
                     .color = {1, 0.6F, 0.3F},
                     .intensity = 70,
                     .innerConeAngle = 0.3F,
                     .outerConeAngle = 0.45F};
    scene.add({.parent = boom, .position = {0, 4, 4}, .light = spot}).pitch(-0.85F);

    app.camera().setPosition({0, 6, 6.4F}).lookAt({0, 0, 0});

    return app.run([&](const Frame& frame) {
        boom.setRotation(glm::angleAxis(1.2F + 0.4F * static_cast<float>(frame.time), glm::vec3(0, 1, 0)));
        if (const ui::Panel panel{"Light", ui::Corner::BottomLeft}) {
            ImGui::SliderFloat("Exposure", &settings.exposure, 0.1F, 4, "%.2f", ImGuiSliderFlags_Logarithmic);
            ImGui::SliderFloat("Environment", &settings.environmentIntensity, 0, 2, "%.2f");
            ImGui::SliderAngle("Turn", &settings.environmentRotation, -180, 180);
            ImGui::Checkbox("Show environment", &settings.showEnvironment);
            ImGui::Checkbox("Shadows", &settings.shadows);
        }
    });
}
