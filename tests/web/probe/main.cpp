// The program of page.test.mjs. It prints what it hears, and does what the keys 1 to 7 ask.

#include <twofold/base/asset_path.hpp>
#include <twofold/twofold.hpp>

#include <imgui.h>

#include <array>
#include <fstream>
#include <iostream>

using namespace twofold;

namespace {

struct Farewell {
    Farewell() = default;
    Farewell(const Farewell&) = delete;
    Farewell& operator=(const Farewell&) = delete;
    ~Farewell() { std::cout << "destroyed\n"; }
};

void printInput(const Input& input) {
    for (int key = static_cast<int>(Key::Space); key <= static_cast<int>(Key::Menu); ++key) {
        if (input.pressed(static_cast<Key>(key)) || input.released(static_cast<Key>(key))) {
            std::cout << (input.held(static_cast<Key>(key)) ? "down " : "up ") << key << '\n';
        }
    }
    for (int button = 0; button <= static_cast<int>(GamepadButton::RightTrigger); ++button) {
        if (input.pressed(static_cast<GamepadButton>(button))) {
            std::cout << "pad " << button << ' ' << input.stick(GamepadSide::Left).y << '\n';
        }
    }
}

/// The compiler cannot make a loop of it.
std::uint32_t depthOf(std::uint32_t left) { // NOLINT(misc-no-recursion)
    static auto* volatile const next = depthOf;
    return left == 0 ? 0 : 1 + next(left - 1);
}

void printState(App& app, const Frame& frame, const char* text) {
    const glm::vec3 eye = app.camera().position();
    const glm::vec3 target = app.controls().orbit.target;
    std::cout << "state {\"eye\": [" << eye.x << ", " << eye.y << ", " << eye.z << "], \"target\": [" << target.x
              << ", " << target.y << ", " << target.z << "], \"size\": [" << app.windowSize().x << ", "
              << app.windowSize().y << "], \"frame\": " << frame.index
              << ", \"dragging\": " << frame.input.held(MouseButton::Left) << R"(, "text": ")" << text << "\"}\n";
}

} // namespace

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): the page must show what escapes.
    std::string greeting;
    bool rests = false;
    App app(argc, argv, {.title = "<b>Probe</b>", .flags = {{"--greeting", &greeting}, {"--rest", &rests}}});
    const Farewell farewell;
    app.setRestWhenIdle(rests);
    app.scene().add({.mesh = shapes::cube()});
    app.camera().setPosition({0, 0, 4});
    std::cout << greeting << ' ' << std::ifstream(assetPath("assets/linked/note é.txt")).rdbuf();

    std::array<char, 64> text{};
    std::vector<std::vector<char>> hoard;
    const auto update = [&](const Frame& frame) {
        const Input& input = frame.input;
        printInput(input);
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({120, 40});
        ImGui::Begin("Probe", nullptr, ImGuiWindowFlags_NoDecoration);
        ImGui::InputText("##text", text.data(), text.size());
        ImGui::End();

        if (input.pressed(Key::Digit1)) {
            printState(app, frame, text.data());
        } else if (input.pressed(Key::Digit2)) {
            app.load("<img src=x>.glb");
        } else if (input.pressed(Key::Digit3)) {
            for (;;) {
                hoard.emplace_back().reserve(std::size_t{256} << 20U);
            }
        } else if (input.pressed(Key::Digit4)) {
            app.quit();
        } else if (input.pressed(Key::Digit5)) {
            gltf::save(app.scene(), "cube.glb");
            app.loadInBackground("cube.glb", [](const gltf::Asset& asset) {
                std::cout << "loaded " << asset.model.nodes.size() << '\n';
            });
        } else if (input.pressed(Key::Digit6)) {
            app.setCursorCaptured(true);
            app.setFullScreen(true);
        } else if (input.pressed(Key::Digit7)) {
            std::cout << depthOf(UINT32_MAX);
        }
    };
    app.run(update);
    std::cout << "run again\n";
    return app.run(update) + 7;
}
