#include <twofold/ui/properties_panel.hpp>

#include "scene/assets/material_parameters.hpp"
#include "ui/timeline/morph_sliders.hpp"
#include "ui/widgets.hpp"

#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>

#include <algorithm>
#include <cmath>

namespace twofold::ui {
namespace {

bool editFactor(const detail::MaterialParameter& row, float& value) {
    if (row.is(&Material::anisotropyRotation)) {
        return angleRow(row.label, value, -180, 180);
    }
    if (row.is(&Material::attenuationDistance)) { // 0 stands for no limit, as in a light's range
        float distance = std::isinf(value) ? 0 : value;
        const bool edited = magnitudeRow(row.label, distance, 0);
        if (edited) {
            value = distance > 0 ? distance : detail::unbounded;
        }
        return edited;
    }
    const bool isBounded = std::isfinite(row.least) && std::isfinite(row.most);
    return isBounded ? sliderRow(row.label, value, row.least, row.most)
                     : magnitudeRow(row.label, value, std::max(row.least, 0.0F));
}

/// A colour's alpha has a row of its own.
template <glm::length_t Length> bool editFactor(const detail::MaterialParameter& row, glm::vec<Length, float>& value) {
    glm::vec3 color(value);
    const bool edited = colorRow(row.label, color);
    std::copy_n(&color.x, 3, &value.x);
    return edited;
}

/// A row is hidden while it could change nothing.
bool hasEffect(const detail::MaterialParameter& row, const Material& material) {
    if (row.is(&Material::emissiveStrength)) {
        return material.emissive != glm::vec3(0);
    }
    if (row.is(&Material::thickness)) {
        return material.transmission > 0 || material.diffuseTransmission > 0 || material.thickness > 0;
    }
    if (row.is(&Material::dispersion)) {
        return material.transmission > 0 && material.thickness > 0;
    }
    if (row.is(&Material::iridescenceThicknessMinimum) && !material.iridescenceThicknessMap.texture) {
        return false;
    }
    return !row.is(&Material::alphaCutoff) && (row.enabledBy == row.factor || isEnabled(row, material)) &&
           (!row.belongsToMap() || (material.*row.map.slot).texture);
}

bool editMaterial(Material& material, const Mesh& mesh) {
    const auto has = [&](Topology topology) {
        return std::ranges::count(mesh.primitives(), topology, &Primitive::topology) > 0;
    };
    bool edited = false;
    for (const detail::MaterialParameter& row : detail::materialParameters) {
        if (hasEffect(row, material)) {
            ImGui::PushID(row.name.data(), row.name.data() + row.name.size());
            edited |= std::visit([&](auto factor) { return editFactor(row, material.*factor); }, row.factor);
            const bool hasMap = row.map.slot != nullptr && (material.*row.map.slot).texture;
            tooltip((std::string(row.path) + (hasMap ? ", which multiplies its texture" : "")).c_str());
            ImGui::PopID();
        }
    }
    edited |= choiceRow("Alpha", material.alphaMode, "Opaque\0Mask\0Blend\0Add\0");
    if (material.alphaMode != AlphaMode::Opaque) {
        edited |= sliderRow("Opacity", material.baseColor.a);
    }
    if (material.alphaMode == AlphaMode::Mask) {
        edited |= sliderRow("Cutoff", material.alphaCutoff);
    }
    edited |= checkRow("Two-sided", material.doubleSided);
    edited |= checkRow("Unlit", material.unlit);
    edited |= choiceRow("Billboard", material.billboard, "None\0Face camera\0Upright\0");
    if (has(Topology::Lines) || has(Topology::LineLoop) || has(Topology::LineStrip)) {
        edited |= sliderRow("Line width", material.lineWidth, 1, 32, "%.3g px");
    }
    if (has(Topology::Points)) {
        edited |= sliderRow("Point size", material.pointSize, 1, 32, "%.3g px");
    }
    return edited;
}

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
    edited |= magnitudeRow("Near", lens.nearPlane, 1e-18F, std::fmin(0.99F * lens.farPlane, 1e18F));
    edited |= magnitudeRow("Far", lens.farPlane, std::fmax(1.01F * lens.nearPlane, 1e-18F));
    return edited;
}

std::vector<std::shared_ptr<Material>> materialsOf(Node node) {
    if (node.material()) {
        return {node.material()};
    }
    std::vector<std::shared_ptr<Material>> materials;
    for (const Primitive& primitive : node.mesh()->primitives()) {
        if (primitive.material && std::ranges::find(materials, primitive.material) == materials.end()) {
            materials.push_back(primitive.material);
        }
    }
    return materials;
}

} // namespace

void PropertiesPanel::draw(Node node, const PanelPlace& place) {
    if (const Panel panel{"Properties", place}; panel && node) {
        ImGui::PushID(std::to_string(node.id()).c_str());
        morphSliders(node, step_);
        drawContents(node);
        ImGui::PopID();
    }
    step_.closeWhenIdle();
}

void PropertiesPanel::drawContents(Node node) {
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
    if (node.mesh()) {
        drawMaterials(node);
    } else if (!node.camera() && !node.light()) {
        ImGui::TextDisabled("This node has no mesh, light or camera.");
    }
}

void PropertiesPanel::drawMaterials(Node node) {
    const std::vector<std::shared_ptr<Material>> materials = materialsOf(node);
    if (materials.empty()) {
        if (quietButton("Give it a material")) {
            step_.open("Add material");
            node.setMaterial(makeMaterial());
        }
        return;
    }
    const auto nameAt = [&](std::size_t index) {
        return materials[index]->name.empty() ? "Material " + std::to_string(index + 1) : materials[index]->name;
    };
    material_ = material_ < materials.size() ? material_ : 0;
    rowLabel("Material");
    if (materials.size() == 1) {
        ImGui::TextUnformatted(nameAt(0).c_str());
    } else if (ImGui::BeginCombo("##material", nameAt(material_).c_str())) {
        for (std::size_t index = 0; index < materials.size(); ++index) {
            material_ = listItem(static_cast<int>(index), nameAt(index), index == material_) ? index : material_;
        }
        ImGui::EndCombo();
    }
    tooltip("An edit shows on every node that shares this material");

    if (Material edited = *materials[material_]; editMaterial(edited, *node.mesh())) {
        step_.open("Edit material");
        *materials[material_] = std::move(edited);
    }
}

} // namespace twofold::ui
