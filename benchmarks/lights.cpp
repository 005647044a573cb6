// A floor under 1,000 small point lights, against the same floor under 16 of them.

#include "works.hpp"

#include <twofold/app/headless_context.hpp>
#include <twofold/render/render_target.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/shapes.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <cstdlib>
#include <random>

namespace twofold::bench {
namespace {

constexpr int pictureWidth = 960;
constexpr int pictureHeight = 540;

/// Each has a renderer of its own, as two programs would.
class LitFloor {
public:
    explicit LitFloor(int lights) {
        scene_.add({.mesh = shapes::plane(100)});
        std::mt19937 random(14);
        std::uniform_real_distribution<float> across(-48, 48);
        std::uniform_real_distribution<float> channel(0.2F, 1);
        for (int i = 0; i < lights; ++i) {
            const glm::vec3 position{across(random), 0.8F, across(random)};
            places_.push_back(position);
            const glm::vec3 color{channel(random), channel(random), channel(random)};
            scene_.add({.position = position,
                        .light = Light{.type = LightType::Point, .color = color, .intensity = 2, .range = 3}});
        }
        camera_.setAspectRatio(float{pictureWidth} / pictureHeight).setPosition({0, 75, 95}).lookAt({0, 0, 10});
        renderer_.settings() = {.samples = 1, .environmentIntensity = 0, .shadows = false};
    }

    void draw() {
        target_.bind();
        renderer_.render(scene_, camera_, {.size = target_.size()});
        glFinish();
    }

    /// Whether the floor is bright under each light, all of which must be in view.
    [[nodiscard]] bool showsEveryLight() {
        draw();
        const Image picture = target_.read();
        return std::ranges::all_of(places_, [&](const glm::vec3& place) {
            const glm::ivec2 pixel = camera_.worldToScreen({place.x, 0, place.z}, picture.size).value_or(glm::vec2(-1));
            return glm::clamp(pixel, glm::ivec2(0), picture.size - 1) == pixel && picture.at(pixel.x, pixel.y).g > 80;
        });
    }

private:
    Scene scene_;
    std::vector<glm::vec3> places_;
    Camera camera_;
    Renderer renderer_;
    RenderTarget target_{{pictureWidth, pictureHeight}};
};

} // namespace

void lights(Results& results) {
    if (std::getenv("GALLIUM_NOOP") != nullptr) {
        throw std::runtime_error("lights needs GALLIUM_NOOP unset");
    }
    const HeadlessContext context;
    LitFloor many(1000);
    LitFloor few(16);
    requireSame(many.showsEveryLight() && few.showsEveryLight(), "lights", "16-lights");
    const std::vector<Contender> contenders{{"twofold", [&] { many.draw(); }}, {"16-lights", [&] { few.draw(); }}};
    race("lights", contenders, results, 9);
}

} // namespace twofold::bench
