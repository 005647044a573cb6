#pragma once

#include "scene/assets/material_parameters.hpp"
#include "ui/materials/assignment.hpp"
#include "ui/materials/image_browser.hpp"
#include "ui/materials/thumbnails.hpp"

#include <twofold/ui/widget_step.hpp>

namespace twofold::ui {

/// The part of the Properties panel that chooses a node's materials and edits them.
class MaterialEditor {
public:
    explicit MaterialEditor(History* history) : step_(history) {}

    /// `node` has a mesh. The material can be given to all of `selection` too.
    void draw(Node node, std::span<const Node> selection);
    /// Call it once in each frame, after the panel has ended.
    void finishFrame();
    /// See `PropertiesPanel::dropImage`.
    void dropImage(const std::filesystem::path& file) { dropped_ = file; }

private:
    /// A texture slot of one material.
    struct Target {
        std::shared_ptr<Material> material{};
        const detail::MaterialParameter* row = nullptr;
    };

    void choosePrimitive(Node node);
    void chooseMaterial(Node node);
    /// Returns whether it changed `edited`, which is a copy of the target's material.
    bool editParameter(Node node, const Target& target, Material& edited);
    bool editSlot(Node node, const Target& target, Material& edited);
    /// Returns the one that was clicked, or null.
    std::shared_ptr<Texture> chooseSceneTexture();
    void loadInto(const Target& target, const std::filesystem::path& file);

    WidgetStep step_;
    std::size_t primitive_ = 0;
    /// What the open list shows, as it was when that opened.
    std::vector<MaterialUse> sceneMaterials_;
    std::vector<std::shared_ptr<Texture>> sceneTextures_;
    Thumbnails thumbnails_;
    ImageBrowser browser_;
    Target browsedFor_;
    Target dropTarget_;
    std::optional<std::filesystem::path> dropped_;
    std::string failure_;
};

} // namespace twofold::ui
