#include <twofold/ui/properties_panel.hpp>

#include "ui/materials/material_editor.hpp"
#include "ui/timeline/morph_sliders.hpp"
#include "ui/widgets.hpp"

#include <twofold/scene/mesh.hpp>

#include <cmath>

namespace twofold::ui {
namespace {

bool editLight(Light& light) {
    bool edited = choiceRow("Light", light.type, "Sun\0Point\0Spot\0");
    edited |= colorRow("Colour", light.color);
    edited |= magnitudeRow("Intensity", light.intensity, 0);
    tooltip(light.type == LightType::Directional ? "In lux" : "In candela");
    if (float range = light.range.value_or(0); light.type != LightType::Directional) {
        if (magnitudeRow("Range", range, 0)) {
            light.range = range > 0 ? std::optional(range) : std::nullopt;
            edited = true;
        }
        tooltip("Where it has faded to nothing; 0 for no limit");
    }
    if (light.type == LightType::Spot) {
        edited |= angleRow("Inner cone", light.innerConeAngle, 0, 89);
        edited |= angleRow("Outer cone", light.outerConeAngle, 1, 90);
        // glTF wants the inner cone strictly inside the outer.
        if (light.innerConeAngle >= light.outerConeAngle) {
            light.innerConeAngle = 0.999F * light.outerConeAngle;
        }
    }
    return edited;
}

bool editLens(Lens& lens) {
    bool edited = projectionRow("Camera", lens);
    edited |= lens.projection == Projection::Orthographic ? magnitudeRow("Height", lens.viewHeight)
                                                          : angleRow("View angle", lens.viewAngle, 1, 170);
    if (float aspect = lens.aspectRatio.value_or(0); magnitudeRow("Aspect", aspect, 0, 100)) {
        lens.aspectRatio = aspect >= 0.01F ? std::optional(aspect) : std::nullopt;
        edited = true;
    }
    tooltip("Width over height, such as 1.778; 0 follows the picture's");
    edited |= magnitudeRow("Near", lens.nearPlane, 1e-18F, std::fmin(0.99F * lens.farPlane, 1e18F));
    edited |= magnitudeRow("Far", lens.farPlane, std::fmax(1.01F * lens.nearPlane, 1e-18F));
    return edited;
}

} // namespace

PropertiesPanel::PropertiesPanel(History* history)
    : step_(history), materials_(std::make_shared<MaterialEditor>(history)) {}

void PropertiesPanel::dropImage(const std::filesystem::path& file) {
    materials_->dropImage(file);
}

void PropertiesPanel::draw(Node node, const PanelPlace& place) {
    drawSelection({&node, 1}, place);
}

void PropertiesPanel::drawSelection(std::span<const Node> selection, const PanelPlace& place) {
    const Node node = selection.empty() ? Node() : selection.back();
    if (const Panel panel{"Properties", place}; panel && node) {
        ImGui::PushID(std::to_string(node.id()).c_str());
        morphSliders(node, step_);
        drawContents(node, selection);
        ImGui::PopID();
    }
    materials_->finishFrame();
    step_.closeWhenIdle();
}

void PropertiesPanel::drawContents(Node node, std::span<const Node> selection) {
    if (std::optional<Lens> lens = node.camera(); lens && editLens(*lens)) {
        step_.open("Edit camera");
        node.setCamera(lens);
    }
    ImGui::PushID("Light"); // A material has a colour too.
    if (std::optional<Light> light = node.light(); light && editLight(*light)) {
        step_.open("Edit light");
        node.setLight(light);
    }
    ImGui::PopID();
    if (node.mesh() && !node.mesh()->primitives().empty()) {
        materials_->draw(node, selection);
    } else if (!node.camera() && !node.light()) {
        ImGui::TextDisabled("This node has no mesh, light or camera.");
    }
}

} // namespace twofold::ui
