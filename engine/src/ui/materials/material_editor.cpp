#include "ui/materials/material_editor.hpp"

#include "ui/widgets.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/math/color.hpp>
#include <twofold/scene/mesh.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace twofold::ui {
namespace {

bool editFactor(const detail::MaterialParameter& row, float& value) {
    if (row.is(&Material::anisotropyRotation)) {
        return angleRow(row.label, value, -180, 180);
    }
    if (row.is(&Material::attenuationDistance)) {
        return limitRow(row.label, value);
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
    return !row.is(&Material::alphaCutoff) && (row.enabledBy == row.factor || isEnabled(row, material));
}

/// What the table of parameters does not describe.
bool editDrawing(Material& material, const Mesh& mesh) {
    const auto has = [&](Topology topology) {
        return std::ranges::count(mesh.primitives(), topology, &Primitive::topology) > 0;
    };
    bool edited = choiceRow("Alpha", material.alphaMode, "Opaque\0Mask\0Blend\0Add\0");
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

/// A factor of zero would hide the texture that it multiplies, so it becomes one.
void setTexture(Material& material, const detail::MaterialParameter& row, std::shared_ptr<Texture> texture) {
    (material.*row.map.slot).texture = std::move(texture);
    const auto reveal = [&]<class Value>(Value Material::* factor) {
        if (material.*factor == Value(0) && !row.map.channels.empty()) {
            material.*factor = Value(1);
        }
    };
    std::visit(reveal, row.factor);
}

bool editSampling(TextureSlot& slot, std::size_t texCoordSets) {
    bool edited = false;
    rowLabel("UV set");
    if (ImGui::BeginCombo("##set", std::to_string(slot.texCoordSet).c_str())) {
        for (std::uint32_t set = 0; set < std::max<std::size_t>(texCoordSets, 1); ++set) {
            if (ImGui::Selectable(std::to_string(set).c_str(), set == slot.texCoordSet)) {
                slot.texCoordSet = set;
                edited = true;
            }
        }
        ImGui::EndCombo();
    }
    if (slot.texCoordSet >= texCoordSets) {
        wrappedText("The mesh lacks these texture coordinates, so it shows one texel.", warningColor);
    }
    edited |= dragRow("Offset", slot.offset, 0.002F);
    edited |= angleRow("Rotation", slot.rotation, -180, 180);
    edited |= dragRow("Scale", slot.scale, 0.01F);
    edited |= choiceRow("Wrap U", slot.sampler.wrapU, "Repeat\0Mirror\0Clamp\0");
    edited |= choiceRow("Wrap V", slot.sampler.wrapV, "Repeat\0Mirror\0Clamp\0");
    edited |= choiceRow("Magnify", slot.sampler.magnify, "Nearest\0Linear\0");
    edited |= choiceRow("Minify", slot.sampler.minify, "Nearest\0Linear\0");
    edited |= choiceRow("Mipmaps", slot.sampler.mipmaps, "None\0Nearest\0Linear\0");
    return edited;
}

std::string shownName(const std::shared_ptr<Material>& material) {
    return !material ? "(default)" : material->name.empty() ? "(unnamed)" : material->name;
}

std::string shownName(const Texture& texture) {
    const EncodedImage* encoded = texture.encoded();
    return fmt::format("{}{} x {}", encoded != nullptr ? encoded->name + "\n" : "", texture.image().size.x,
                       texture.image().size.y);
}

/// A row whose list opens below it. `shown` is drawn as it is, where ImGui would read `##` as its own.
bool beginListRow(const char* label, const std::string& shown) {
    rowLabel(label);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float height = ImGui::GetFrameHeight();
    const ImVec4 clip(start.x, start.y, start.x + ImGui::GetContentRegionAvail().x - height, start.y + height);
    ImDrawList& panel = *ImGui::GetWindowDrawList();
    const bool isOpen = ImGui::BeginCombo(fmt::format("##{}", label).c_str(), "", ImGuiComboFlags_HeightLarge);
    panel.AddText(ImGui::GetFont(), ImGui::GetFontSize(), {start.x + padding.x, start.y + padding.y},
                  ImGui::GetColorU32(ImGuiCol_Text), shown.c_str(), nullptr, 0, &clip);
    return isOpen;
}

} // namespace

void MaterialEditor::draw(Node node, std::span<const Node> selection) {
    thumbnails_.dropDead();
    choosePrimitive(node);
    chooseMaterial(node);
    const std::shared_ptr<Material> material = materialOf(node, primitive_);
    if (!material) {
        if (quietButton("Give it a material")) {
            step_.open("Add material");
            assignMaterial(node, primitive_, distinctCopy({}, materialsInScene(node)));
        }
        return;
    }
    if (selection.size() > 1 &&
        quietButton(fmt::format("Assign to the {} selected nodes", selection.size()).c_str(), {-FLT_MIN, 0})) {
        step_.open("Assign material");
        assignMaterial(selection, material);
    }

    dropTarget_ = {material, detail::materialMaps.front()};
    Material edited = *material;
    bool changed = false;
    for (const detail::MaterialParameter& row : detail::materialParameters) {
        if (hasEffect(row, edited)) {
            ImGui::PushID(row.name.data(), row.name.data() + row.name.size());
            changed |= editParameter(node, {material, &row}, edited);
            ImGui::PopID();
        }
    }
    const float indent = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + indent);
    ImGui::BeginGroup();
    changed |= editDrawing(edited, *node.mesh());
    rowLabel("Name");
    changed |= textField("##name", "", edited.name);
    ImGui::EndGroup();
    if (changed) {
        step_.open("Edit material");
        *material = std::move(edited);
    }
}

void MaterialEditor::choosePrimitive(Node node) {
    const std::size_t count = node.mesh()->primitives().size();
    primitive_ = primitive_ < count ? primitive_ : 0;
    if (count > 1 && beginListRow("Primitive", fmt::format("{} of {}", primitive_ + 1, count))) {
        for (std::size_t index = 0; index < count; ++index) {
            const std::string text = fmt::format("{}: {}", index + 1, shownName(materialOf(node, index)));
            primitive_ = listItem(static_cast<int>(index), text, index == primitive_) ? index : primitive_;
        }
        ImGui::EndCombo();
    }
}

void MaterialEditor::chooseMaterial(Node node) {
    const std::shared_ptr<Material> current = materialOf(node, primitive_);
    if (!beginListRow("Material", shownName(current))) {
        tooltip("Assign another, make a new one, or make this one unique");
        return;
    }
    if (ImGui::IsWindowAppearing()) {
        sceneMaterials_ = materialsInScene(node);
    }
    const auto assign = [&](const char* stepName, const std::shared_ptr<Material>& material) {
        step_.open(stepName);
        assignMaterial(node, primitive_, material);
    };
    if (ImGui::Selectable("New material")) {
        assign("Add material", distinctCopy({}, sceneMaterials_));
    }
    const auto use = std::ranges::find(sceneMaterials_, current, &MaterialUse::material);
    if (use != sceneMaterials_.end() && use->users > 1 &&
        ImGui::Selectable(fmt::format("Make unique ({} users)", use->users).c_str())) {
        assign("Make material unique", distinctCopy(*current, sceneMaterials_));
    }
    ImGui::Separator();
    const float side = ImGui::GetTextLineHeight();
    for (int index = 0; const auto& [material, users, userName] : sceneMaterials_) {
        ImGui::PushID(index++);
        const glm::vec4 color = toSrgb(material->baseColor);
        const bool clicked = material->baseColorMap.texture
                                 ? thumbnails_.button(material->baseColorMap.texture, side)
                                 : ImGui::ColorButton("##color", {color.r, color.g, color.b, 1},
                                                      ImGuiColorEditFlags_NoTooltip, {side, side});
        ImGui::SameLine();
        const std::string text = shownName(material) + (userName.empty() ? "" : fmt::format(" (on {})", userName));
        if (listItem(0, text, material == current) || clicked) {
            assign("Assign material", material);
            ImGui::CloseCurrentPopup();
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

bool MaterialEditor::editParameter(Node node, const Target& target, Material& edited) {
    const detail::MaterialParameter& row = *target.row;
    const bool hasSlot = row.map.slot != nullptr;
    const std::shared_ptr<Texture> texture = hasSlot ? (edited.*row.map.slot).texture : nullptr;
    const float side = ImGui::GetFrameHeight();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    if (hasSlot && ImGui::IsMouseHoveringRect(start, {start.x + ImGui::GetContentRegionAvail().x, start.y + side}) &&
        !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId)) {
        dropTarget_ = target;
    }
    if (!hasSlot) {
        ImGui::Dummy({side, side});
    } else if (thumbnails_.button(texture, side)) {
        sceneTextures_ = texturesOf(materialsInScene(node));
        ImGui::OpenPopup("Slot");
    } else {
        tooltip(texture ? shownName(*texture).c_str() : "Choose a texture, or drop an image here");
    }
    ImGui::SameLine();
    ImGui::BeginGroup();
    bool changed = false;
    if (row.belongsToMap() && !texture) {
        rowLabel(row.label);
        ImGui::TextDisabled("No texture");
    } else {
        changed = std::visit([&](auto factor) { return editFactor(row, edited.*factor); }, row.factor);
        tooltip(fmt::format("{}{}", row.path, texture ? ", which multiplies its texture" : "").c_str());
    }
    ImGui::EndGroup();

    if (hasSlot && ImGui::IsPopupOpen("Slot")) {
        ImGui::SetNextWindowSize({20 * ImGui::GetFontSize(), 0});
        ImGui::SetNextWindowPos(
            {std::max(start.x - 21 * ImGui::GetFontSize(), 0.0F),
             std::clamp(ImGui::GetIO().DisplaySize.y - 36 * ImGui::GetFontSize(), 0.0F, std::max(start.y, 0.0F))});
        if (ImGui::BeginPopup("Slot")) {
            dropTarget_ = target;
            changed |= editSlot(node, target, edited);
            ImGui::EndPopup();
        }
    }
    return changed;
}

bool MaterialEditor::editSlot(Node node, const Target& target, Material& edited) {
    const detail::MaterialMap& map = target.row->map;
    TextureSlot& slot = edited.*map.slot;
    bool changed = false;
    ImGui::TextUnformatted(std::string(map.path.substr(map.path.find('/') + 1)).c_str());
    bool browse = thumbnails_.button(slot.texture, 7 * ImGui::GetFontSize());
    ImGui::SameLine();
    ImGui::BeginGroup();
    browse |= ImGui::Button("Open image...");
    if (slot.texture) {
        ImGui::SameLine();
        changed = quietButton("Clear");
        ImGui::TextWrapped("%s", shownName(*slot.texture).c_str());
    }
    ImGui::TextDisabled("%s", fmt::format("{}{}{}", map.kind == detail::MapKind::Color ? "sRGB" : "Linear",
                                          map.channels.empty() ? "" : ", reads ", map.channels)
                                  .c_str());
    ImGui::EndGroup();
    if (changed) {
        slot = {};
    }
    if (browse) {
        browsedFor_ = target;
        browser_.open("Choose a texture", false);
    }
    if (slot.texture) {
        changed |= editSampling(slot, node.mesh()->primitives()[primitive_].texCoords.size());
    }
    if (std::shared_ptr<Texture> chosen = chooseSceneTexture()) {
        setTexture(edited, *target.row, std::move(chosen));
        changed = true;
    }
    return changed;
}

std::shared_ptr<Texture> MaterialEditor::chooseSceneTexture() {
    if (sceneTextures_.empty()) {
        return nullptr;
    }
    heading("The scene's textures");
    constexpr std::size_t columns = 5;
    const float side = 3 * ImGui::GetFontSize();
    const float rows = sceneTextures_.size() > columns ? 2.3F : 1;
    std::shared_ptr<Texture> chosen;
    if (ImGui::BeginChild("Textures", {0, rows * (side + ImGui::GetStyle().ItemSpacing.y)})) {
        for (std::size_t index = 0; index < sceneTextures_.size(); ++index) {
            if (index % columns != 0) {
                ImGui::SameLine();
            }
            ImGui::PushID(static_cast<int>(index));
            chosen = thumbnails_.button(sceneTextures_[index], side) ? sceneTextures_[index] : chosen;
            tooltip(shownName(*sceneTextures_[index]).c_str());
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    return chosen;
}

void MaterialEditor::loadInto(const Target& target, const std::filesystem::path& file) {
    if (!target.material) {
        failure_ = "To use an image as a texture, first select a mesh that has a material.";
        return;
    }
    try {
        std::shared_ptr<Texture> texture = loadTexture(file);
        step_.open("Set texture");
        setTexture(*target.material, *target.row, std::move(texture));
    } catch (const Error& error) {
        failure_ = error.what();
    }
}

void MaterialEditor::finishFrame() {
    if (const std::optional<std::filesystem::path> chosen = browser_.draw()) {
        loadInto(std::exchange(browsedFor_, {}), *chosen);
    }
    if (const std::optional<std::filesystem::path> dropped = std::exchange(dropped_, std::nullopt)) {
        loadInto(dropTarget_, *dropped);
    }
    dropTarget_ = {};
    ImGui::PushID("Materials");
    failurePopup(failure_);
    ImGui::PopID();
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId)) {
        sceneMaterials_.clear();
        sceneTextures_.clear();
    }
    step_.closeWhenIdle();
}

} // namespace twofold::ui
