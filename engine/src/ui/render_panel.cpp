#include <twofold/ui/render_panel.hpp>

#include "ui/widgets.hpp"

#include <twofold/app/app.hpp>

namespace twofold::ui {
namespace {

void editBloom(Bloom& bloom) {
    if (effectSwitch("Bloom", bloom.strength, 0.05F)) {
        magnitudeRow("Share", bloom.strength, 1e-3F, 1);
        sliderRow("Spread", bloom.radius);
        sliderRow("Threshold", bloom.threshold, 0, 10);
    }
}

void editAmbientOcclusion(AmbientOcclusion& occlusion) {
    if (effectSwitch("Ambient occlusion", occlusion.strength, 1)) {
        sliderRow("Strength", occlusion.strength, 0.1F, 4);
        magnitudeRow("Radius", occlusion.radius);
    }
}

void editFog(Fog& fog) {
    if (effectSwitch("Fog", fog.density, 0.02F)) {
        magnitudeRow("Density", fog.density);
        colorRow("Colour", fog.color);
        sliderRow("Falloff", fog.heightFalloff, 0, 4);
        tooltip("How fast the fog thins out with height");
        sliderRow("On sky", fog.background);
        tooltip("How much the fog covers the background");
    }
}

} // namespace

void renderPanel(RenderSettings& settings, const PanelPlace& place) {
    const Panel panel("Rendering", place);
    if (!panel) {
        return;
    }
    Effects& effects = settings.effects;
    magnitudeRow("Exposure", settings.exposure, 1e-9F, 1e9F);
    choiceRow("Tone map", effects.toneMapping, "PBR Neutral\0AgX\0ACES\0None\0");
    ImGui::Checkbox("Shadows", &settings.shadows);
    ImGui::SameLine();
    ImGui::Checkbox("Of point lights too", &settings.pointLightShadows);
    ImGui::Checkbox("HDR", &effects.hdr);
    tooltip("Blend in linear light, as every effect also does");
    ImGui::Checkbox("Order-independent transparency", &effects.orderIndependentTransparency);
    editBloom(effects.bloom);
    editAmbientOcclusion(effects.ambientOcclusion);
    editFog(effects.fog);
}

void renderPanel(App& app, const PanelPlace& place) {
    renderPanel(app.renderer().settings(), place);
}

} // namespace twofold::ui
