// A lamp-lit room at dusk: a sky, shadows from point lights, fabric, glass and fire, in an HDR frame with effects.

#include "room.hpp"

#include <twofold/ui/render_panel.hpp>

using namespace twofold;

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Effects"});
    Scene& scene = app.scene();
    const Node hearth = Room(scene).build();
    app.camera().setLens({.viewAngle = 0.82F, .farPlane = 200}).setPosition({1.9F, 1.25F, 3.1F});
    app.controls().orbit = {.target = {-0.6F, 1.1F, -1}, .moveSpeed = 2};

    RenderSettings& settings = app.renderer().settings();
    settings.pointLightShadows = true;
    settings.shadowDistance = 12;
    settings.exposure = 1.3F;
    settings.effects = {.hdr = true,
                        .toneMapping = ToneMapping::Aces,
                        .bloom = {.strength = 0.07F},
                        .ambientOcclusion = {.strength = 1.5F, .radius = 0.7F},
                        .fog = {.density = 0.006F, .color = {0.2F, 0.11F, 0.12F}, .start = 7, .background = 0}};
    Sky sky{.towardsSun = {-0.16F, 0.025F, -1}, .intensity = 6, .haze = 1.5F};
    const Node sun = scene.add();
    sky.apply(settings, sun);

    ParticleEmitter fire({.node = hearth,
                          .extent = {0.15F, 0.02F, 0.55F},
                          .rate = 500,
                          .lifetime = 0.6F,
                          .lifetimeSpread = 0.3F,
                          .velocity = {0, 0.25F, 0},
                          .velocitySpread = 0.1F,
                          .gravity = {0, 0.7F, 0},
                          .sizes = {0.14F, 0.09F, 0.01F},
                          .colors = {{1, 0.45F, 0.1F, 0}, {1.6F, 0.4F, 0.05F, 0.5F}, {1, 0.1F, 0.01F, 0.3F}}});
    fire.advance(1);

    return app.run([&](const Frame& frame) {
        fire.advance(frame.delta);
        app.renderer().draw(fire);

        ui::renderPanel(app);
        if (const ui::Panel panel("Light", ui::Corner::BottomLeft); panel) {
            ImGui::SliderFloat("Sun's shadow distance", &settings.shadowDistance, 1, 100, "%.0f",
                               ImGuiSliderFlags_AlwaysClamp);
            ImGui::SliderFloat("Sun's height", &sky.towardsSun.y, -0.1F, 1);
            if (ImGui::IsItemDeactivatedAfterEdit()) {
                sky.apply(settings, sun);
            }
        }
    });
}
