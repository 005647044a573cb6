#pragma once

#include "render/picture_test.hpp"

#include <glm/gtc/constants.hpp>

namespace twofold::test {

const float pi = glm::pi<float>();

/// In `Shading::Lit`, and in the dark until a test brings its own light.
class LitTest : public PictureTest {
protected:
    RenderSettings& settings = renderer.settings();
    /// Lambert's white surface, and no more.
    std::shared_ptr<Material> matte = makeMaterial({.specular = 0});

    LitTest() {
        settings.shading = Shading::Lit;
        surroundWith(0);
    }

    void surroundWith(float radiance) {
        settings.environment = makeEnvironment(HdrImage::filled({2, 1}, glm::vec3(radiance)));
    }

    /// From 0.08 to 0.8, Khronos PBR Neutral only subtracts 0.04.
    static glm::vec4 shown(const glm::vec3& radiance) { return 255.0F * toSrgb({radiance - 0.04F, 1}); }
    static glm::vec4 shown(float radiance) { return shown(glm::vec3(radiance)); }

    /// The node's −Z points along `direction`.
    Node addLight(const Light& light, const glm::vec3& position, const glm::vec3& direction = {0, 0, -1}) {
        return scene.add(
            {.position = position, .rotation = glm::quat({0, 0, -1}, glm::normalize(direction)), .light = light});
    }
};

} // namespace twofold::test
