#include "render/allocation_count.hpp"
#include "render/gl_call_count.hpp"
#include "render/lit_test.hpp"

#include <twofold/render/render_target.hpp>
#include <twofold/scene/shader.hpp>

#include <random>

namespace twofold::test {
namespace {

/// A matte floor at y = 0, whose picture can be worked out by adding up every light at every pixel.
class ManyLights : public LitTest {
protected:
    struct Lamp {
        Node node;
        Light light;
        glm::vec3 position;
        glm::vec3 direction;
    };

    std::mt19937 random{14};
    Node floor = scene.add({.mesh = shapes::plane(60), .material = matte});
    std::vector<Lamp> lamps;

    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random); }
    glm::vec3 anyPlace(float lowest, float highest) {
        return glm::vec3{between(-20, 20), between(lowest, highest), between(-20, 20)};
    }

    void addLamp(Light light, float height) {
        light.color = glm::vec3{between(0.2F, 1), between(0.2F, 1), between(0.2F, 1)};
        light.outerConeAngle = between(0.3F, 1.5F);
        light.innerConeAngle = light.outerConeAngle * between(0, 0.8F);
        const glm::vec3 position = anyPlace(0.3F * height, height);
        const glm::vec3 direction = glm::normalize(glm::vec3{between(-1, 1), -1, between(-1, 1)});
        lamps.push_back({addLight(light, position, direction), light, position, direction});
    }

    void addRangedLamps(int count, float leastRange, float mostRange, float brightness) {
        for (int i = 0; i < count; ++i) {
            const float range = between(leastRange, mostRange);
            const LightType type = i % 3 == 0 ? LightType::Spot : LightType::Point;
            addLamp({.type = type, .intensity = brightness * range * range, .range = range}, 0.8F * range);
        }
    }

    /// As KHR_lights_punctual defines it.
    static glm::vec3 radianceFrom(const Lamp& lamp, const glm::vec3& point) {
        const Light& light = lamp.light;
        if (light.type == LightType::Directional) {
            return light.color * light.intensity * -lamp.direction.y / pi;
        }
        const float distance = glm::distance(lamp.position, point);
        if (light.range && distance >= *light.range) {
            return glm::vec3(0);
        }
        const glm::vec3 ray = (point - lamp.position) / distance;
        float share = light.range ? 1 - std::pow(distance / *light.range, 4.0F) : 1;
        if (light.type == LightType::Spot) {
            const float outer = std::cos(light.outerConeAngle);
            const float cone = (glm::dot(ray, lamp.direction) - outer) / (std::cos(light.innerConeAngle) - outer);
            share *= std::pow(std::clamp(cone, 0.0F, 1.0F), 2.0F);
        }
        return light.color * light.intensity * share * -ray.y / (distance * distance * pi);
    }

    /// Nothing for a pixel that misses the floor, or is bright enough to be compressed.
    [[nodiscard]] std::optional<glm::vec4> expectedAt(int x, int y) const {
        const Ray ray = camera.screenToRay(glm::vec2(x, y) + 0.5F, glm::vec2(side));
        const glm::vec3 point = ray.origin - ray.direction * ray.origin.y / ray.direction.y;
        if (ray.direction.y >= 0 || ray.origin.y < 1 || glm::length(point) > 29) {
            return std::nullopt;
        }
        glm::vec3 sum(0);
        for (const Lamp& lamp : lamps) {
            sum += radianceFrom(lamp, point);
        }
        const float darkest = std::min({sum.r, sum.g, sum.b, 0.08F});
        const glm::vec4 shade = 255.0F * toSrgb({sum - (darkest - darkest * darkest / 0.16F), 1});
        return std::max({sum.r, sum.g, sum.b}) < 0.75F ? std::optional(shade) : std::nullopt;
    }

    void expectTheSumOfAllLights() {
        const Image image = draw();
        int lit = 0;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                if (const std::optional<glm::vec4> expected = expectedAt(x, y)) {
                    ASSERT_TRUE(isNear(image.at(x, y), *expected, 2)) << x << ", " << y;
                    lit += expected->g > 20 ? 1 : 0;
                }
            }
        }
        EXPECT_GT(lit, side * side / 10);
    }

    void lookFrom(const glm::vec3& position, const Lens& lens) {
        camera = Camera(position, -position, {0, 1, 0}, lens);
    }

    void expectItFromAllKindsOfView() {
        lookFrom(anyPlace(15, 30), {});
        expectTheSumOfAllLights();
        // From among the lights, with no far plane.
        lookFrom(anyPlace(1.5F, 3), {.viewAngle = 1.5F,
                                     .aspectRatio = 1.7F,
                                     .nearPlane = 0.01F,
                                     .farPlane = std::numeric_limits<float>::infinity()});
        expectTheSumOfAllLights();
        lookFrom(anyPlace(20, 30), {.projection = Projection::Orthographic, .viewHeight = 25, .aspectRatio = 0.6F});
        expectTheSumOfAllLights();
    }
};

TEST_F(ManyLights, HundredsAllShineAsTheyComeMoveAndGo) {
    // The floor casts no shadow, since a wide spot light's map is too coarse to keep that off the floor itself.
    matte->alphaMode = AlphaMode::Blend;
    matte->alphaCutoff = 2;
    addRangedLamps(300, 1, 4, 0.15F);
    for (int round = 0; round < 2; ++round) {
        settings.shadows = round == 0;
        expectItFromAllKindsOfView();
        for (int i = 0; i < 40; ++i) {
            Lamp& moved = lamps[random() % lamps.size()];
            moved.position = anyPlace(moved.position.y, moved.position.y + 0.1F);
            moved.node.setPosition(moved.position);
            if (i % 2 == 0) {
                lamps.back().node.setVisible(false);
            } else {
                scene.remove(lamps.back().node);
            }
            lamps.pop_back();
        }
        addRangedLamps(60, 1, 4, 0.15F);
    }
}

TEST_F(ManyLights, ThoseWithALargeRangeOrNoneShineBesideSmallOnes) {
    addRangedLamps(40, 1, 3, 0.15F);
    addRangedLamps(60, 15, 40, 0.004F);
    for (int i = 0; i < 14; ++i) {
        addLamp({.intensity = 0.02F, .castsShadows = i % 2 == 0}, 1);
        addLamp({.type = i % 2 == 0 ? LightType::Point : LightType::Spot, .intensity = 2}, 10);
    }
    addLamp({.type = LightType::Point, .intensity = 9, .range = std::numeric_limits<float>::max()}, 10);
    expectItFromAllKindsOfView();
}

TEST_F(ManyLights, ThousandsShineInACustomShaderToo) {
    matte->shader = makeShader({.fragmentText = R"(
        #include <twofold/fragment.glsl>
        void main() { outputColor(vec4(toneMap(shade(materialSurface())), 1)); })"});
    addRangedLamps(3000, 0.5F, 1.2F, 0.2F);
    lookFrom({0, 70, 20}, {});
    expectTheSumOfAllLights();
    EXPECT_EQ(renderer.statistics().lights, 3000U);
}

TEST_F(ManyLights, TheBrightestSpotKeepsItsShadow) {
    addRangedLamps(100, 1, 2, 0.01F);
    lookFrom({0, 10, 10}, {});
    const Image unlit = draw();
    addLight({.type = LightType::Spot, .intensity = 100, .range = 30}, {0, 8, 0}, {0, -1, 0});
    EXPECT_GT(centerPixel().g, at(unlit, 0, 0).g + 100);
    scene.add({.mesh = shapes::cube(), .position = {0, 6, 0}});
    EXPECT_TRUE(isNear(centerPixel(), at(unlit, 0, 0)));
}

TEST_F(ManyLights, ACameraMovesAmongThemWithoutAllocating) {
    settings.shadows = false;
    addRangedLamps(200, 1, 4, 0.15F);
    const RenderTarget target({side, side});
    target.bind();
    const auto renderFrom = [&](const glm::vec3& position, float viewAngle) {
        lookFrom(position, {.viewAngle = viewAngle});
        renderer.render(scene, camera, {.size = {side, side}});
        return renderer.statistics().lights;
    };
    const std::size_t few = renderFrom({0, 10, 1}, 0.5F);
    renderFrom({0, 10, 1}, 0.5F);
    const GlCallCount count;
    const std::size_t before = allocationCount();
    const std::size_t many = renderFrom({0, 30, 30}, 1.5F);
    renderFrom({5, 1, 5}, 1.5F);
    EXPECT_EQ(allocationCount(), before);
    EXPECT_EQ(count.calls("glTexImage"), 0U);
    EXPECT_GT(many, 4 * few);
}

} // namespace
} // namespace twofold::test
