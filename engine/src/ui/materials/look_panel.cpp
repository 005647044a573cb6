#include <twofold/ui/look_panel.hpp>

#include "scene/assets/look_settings.hpp"
#include "ui/materials/image_browser.hpp"
#include "ui/widgets.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/render/apply_look.hpp>
#include <twofold/ui/widget_step.hpp>

#include <cmath>

namespace twofold::ui {
namespace {

using detail::LookSetting;

/// Draws a setting's row, and returns whether it was edited.
struct SettingRow {
    const LookSetting* setting;
    ImageBrowser* browser;

    bool operator()(bool* flag) const { return checkRow(setting->label, *flag); }
    bool operator()(glm::vec3* color) const { return colorRow(setting->label, *color); }
    bool operator()(float* number) const {
        const auto [least, most, scale] = setting->range;
        if (scale == LookSetting::Scale::Linear) {
            return sliderRow(setting->label, *number, least, most);
        }
        if (scale == LookSetting::Scale::Angle) {
            const bool edited = angleRow(setting->label, *number, glm::degrees(least), glm::degrees(most));
            *number = edited ? std::clamp(*number, least, most) : *number;
            return edited;
        }
        if (scale == LookSetting::Scale::Limit) {
            return limitRow(setting->label, *number);
        }
        return least < 0 ? dragRow(setting->label, *number, 0.05F) : magnitudeRow(setting->label, *number, least, most);
    }
    bool operator()(LookSetting::SharedImage* image) const {
        const WidgetRow row(setting->label);
        if (quietButton("Open...")) {
            browser->open("Choose an environment", true);
        }
        ImGui::SameLine();
        ImGui::TextUnformatted(*image ? (*image)->encoded.name.c_str() : "None yet");
        return false;
    }
    template <class Choice> bool operator()(Choice* choice) const {
        std::string labels;
        for (const detail::ChoiceName& name : detail::choiceNames(*choice)) {
            labels.append(name.label).push_back('\0');
        }
        return choiceRow(setting->label, *choice, labels.c_str());
    }
};

/// Where the sky's sun stands in the world.
glm::vec3 towardsSunOf(const Look& look) {
    return glm::angleAxis(look.environmentRotation, glm::vec3(0, 1, 0)) * skyOf(look).towardsSun;
}

/// The root whose directional light shines from the sky's sun, or null.
Node sunOf(const Scene& scene, const Look& look) {
    const glm::vec3 towardsSun = towardsSunOf(look);
    for (const Node root : scene.roots()) {
        const std::optional<Light> light = root.light();
        if (light && light->type == LightType::Directional &&
            glm::distance(root.rotation() * glm::vec3(0, 0, 1), towardsSun) < 1e-3F) {
            return root;
        }
    }
    return {};
}

void matchSun(Node sun, const Look& look) {
    sun.setRotation(glm::angleAxis(look.environmentRotation, glm::vec3(0, 1, 0)) *
                    glm::angleAxis(-look.sunElevation, glm::vec3(1, 0, 0)));
    sun.setLight(skyOf(look).sunlight());
}

/// The sky is only the dim part of daylight, so choosing it adds a sun, which follows it until the user turns that.
void followSky(Scene& scene, const Look& before, const Look& after) {
    const bool isNew = before.environment != EnvironmentKind::Sky;
    if (after.environment != EnvironmentKind::Sky ||
        (!isNew && towardsSunOf(before) == towardsSunOf(after) && before.haze == after.haze)) {
        return;
    }
    if (const Node sun = sunOf(scene, before)) {
        matchSun(sun, after);
    } else if (isNew) {
        matchSun(scene.add({.name = "Sky's sun"}), after);
    }
}

} // namespace

struct LookPanel::State {
    explicit State(History* history) : step(history) {}

    bool editSection(const detail::LookSection& section) {
        bool edited = false;
        if (section.usualAmount > 0) {
            float& amount = *std::get<float*>(section.settings.front().value);
            const bool wasOn = amount > 0;
            const bool isOn = effectSwitch(section.title, amount, section.usualAmount);
            edited = isOn != wasOn;
            if (!isOn) {
                return edited;
            }
        } else {
            heading(section.title);
        }
        for (const LookSetting& setting : section.settings) {
            if (setting.hasEffect) {
                edited |= std::visit(SettingRow{&setting, &browser}, setting.value);
                tooltip(setting.help);
            }
        }
        return edited;
    }

    void loadEnvironment(Scene& scene, const std::filesystem::path& file) {
        try {
            Look look = scene.look() ? *scene.look() : Look();
            look.showEnvironment |= look.environment != EnvironmentKind::Panorama;
            look.environment = EnvironmentKind::Panorama;
            look.environmentImage = loadEnvironmentImage(file);
            step.open("Set environment");
            scene.setLook(makeLook(std::move(look)));
        } catch (const Error& error) {
            failure = error.what();
        }
    }

    WidgetStep step;
    ImageBrowser browser;
    std::optional<std::filesystem::path> dropped;
    std::string failure;
    /// What the settings were last given.
    std::shared_ptr<const Look> shown;
};

LookPanel::LookPanel(History* history) : state_(std::make_unique<State>(history)) {}
LookPanel::~LookPanel() = default;
LookPanel::LookPanel(LookPanel&& other) noexcept = default;
LookPanel& LookPanel::operator=(LookPanel&& other) noexcept = default;

void LookPanel::draw(Scene& scene, RenderSettings& settings, const PanelPlace& place) {
    if (const Panel panel{"Look", place}) {
        const Look before = scene.look() ? *scene.look() : Look();
        Look look = before;
        bool edited = false;
        for (const detail::LookSection& section : detail::sectionsOf(look)) {
            ImGui::PushID(section.title);
            edited |= state_->editSection(section);
            ImGui::PopID();
        }
        if (edited) {
            state_->step.open("Edit look");
            if (look.environment != before.environment) {
                look.showEnvironment = look.environment != EnvironmentKind::Studio;
            }
            followSky(scene, before, look);
            scene.setLook(makeLook(std::move(look)));
        }
    }
    update(scene, settings);
}

void LookPanel::update(Scene& scene, RenderSettings& settings) {
    State& state = *state_;
    for (const auto& file : {state.browser.draw(), std::exchange(state.dropped, std::nullopt)}) {
        if (file) {
            state.loadEnvironment(scene, *file);
        }
    }
    ImGui::PushID("Look");
    failurePopup(state.failure);
    ImGui::PopID();
    state.step.closeWhenIdle();
    if (const std::shared_ptr<const Look> look = scene.look(); look != state.shown) {
        applyLook(look ? *look : Look(), settings, scene.origin(), state.shown.get());
        state.shown = look;
    }
}

void LookPanel::dropImage(const std::filesystem::path& file) {
    state_->dropped = file;
}

} // namespace twofold::ui
