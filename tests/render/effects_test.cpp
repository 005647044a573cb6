#include "render/allocation_count.hpp"
#include "render/lit_test.hpp"

#include <twofold/base/error.hpp>
#include <twofold/render/render_target.hpp>

#include <filesystem>
#include <fstream>

namespace twofold::test {
namespace {

class HdrFrame : public LitTest {
protected:
    Effects& effects = settings.effects;

    HdrFrame() { settings.shadows = false; }

    Node addPane(const Material& material, const glm::vec3& position = glm::vec3(0), float halfSide = 1) {
        return scene.add({.mesh = makeMesh(square()),
                          .material = makeMaterial(material),
                          .position = position,
                          .scale = glm::vec3(halfSide)});
    }

    static Material glowing(const glm::vec3& light) { return {.emissive = light, .specular = 0}; }
    static Material unlit(const glm::vec4& color) {
        return {.baseColor = color, .alphaMode = color.a < 1 ? AlphaMode::Blend : AlphaMode::Opaque, .unlit = true};
    }
    static Material custom(const std::string& fragment) { return {.shader = makeShader({.fragmentText = fragment})}; }

    static glm::vec4 linear(const glm::u8vec4& pixel) {
        const glm::vec4 stored = glm::vec4(pixel) / 255.0F;
        return srgb(stored.r, stored.g, stored.b);
    }
    static glm::vec4 encoded(const glm::vec3& color) { return 255.0F * toSrgb({color, 1}); }

    static float gap(const glm::vec4& a, const glm::vec4& b) {
        const glm::vec4 apart = glm::abs(a - b);
        return std::max({apart.r, apart.g, apart.b, apart.a});
    }

    static float gap(const Image& a, const Image& b) {
        float widest = 0;
        for (std::size_t i = 0; i < a.pixels.size(); ++i) {
            widest = std::max(widest, gap(a.pixels[i], b.pixels[i]));
        }
        return widest;
    }

    /// Draws both frames, and leaves the HDR one selected.
    float gapBetweenFrames() {
        effects.hdr = false;
        const Image plain = draw();
        effects.hdr = true;
        return gap(plain, draw());
    }

    static PostPass pass(const std::string& body) {
        return {.shader = makeShader({.fragmentText = "#include <twofold/post.glsl>\n" + body})};
    }
};

TEST_F(HdrFrame, MatchesThePlainOneOnLitUnlitAndBackground) {
    settings.exposure = 1.5F;
    addPane(glowing({3, 1, 0.2F}), {-0.5F, 0.5F, 0}, 0.25F);
    addPane(unlit({1, 0.9F, 0.01F, 1}), {0.5F, 0.5F, 0}, 0.25F);
    for (const glm::vec4& background : {glm::vec4(1), glm::vec4(0.02F, 0.3F, 0.9F, 1), glm::vec4(0)}) {
        settings.background = background;
        EXPECT_LE(gapBetweenFrames(), 1) << background.a;
    }
    settings.toneMapUnlit = true;
    EXPECT_LE(gapBetweenFrames(), 1);
    settings.background = {0.02F, 0.3F, 0.9F, 0.5F};
    EXPECT_LE(gap(centerPixel(), 255.0F * toSrgb(settings.background)), 1);
}

TEST_F(HdrFrame, BlendsInLinearLightAndKeepsAlpha) {
    effects.hdr = true;
    addPane(unlit({1, 1, 1, 0.5F}));
    EXPECT_LE(gap(centerPixel(), encoded(glm::vec3(0.5F))), 1);
    settings.background = glm::vec4(0);
    EXPECT_LE(gap(centerPixel(), {255, 255, 255, 127.5F}), 1);
}

TEST_F(HdrFrame, KeepsTheEdgeOfAVeryBrightSurfaceSmooth) {
    effects.hdr = true;
    settings.samples = 4;
    // Its right edge halves a column of pixels.
    addPane(glowing(glm::vec3(50)), {-2 + 1.0F / side, 0, 0}, 2);
    const Image image = draw();
    EXPECT_EQ(image.at(side / 2 + 1, 9), glm::u8vec4(black));
    EXPECT_GE(image.at(side / 2 - 1, 9).r, 254);
    EXPECT_NEAR(linear(image.at(side / 2, 9)).r, 0.5F, 0.01F);
}

TEST_F(HdrFrame, ShowsTheBackgroundThroughGlassUnderEachToneMapping) {
    effects.hdr = true;
    settings.background = {0.02F, 0.03F, 0.05F, 1};
    addPane({.roughness = 0, .specular = 0, .transmission = 1});
    for (const ToneMapping mapping : {ToneMapping::Neutral, ToneMapping::Agx, ToneMapping::Aces, ToneMapping::None}) {
        effects.toneMapping = mapping;
        EXPECT_LE(gap(centerPixel(), encoded(settings.background)), 2) << static_cast<int>(mapping);
    }
}

TEST_F(HdrFrame, FillsAViewportAndATexture) {
    effects.bloom.strength = 0.3F;
    addPane(glowing({4, 2, 1}), {0.4F, 0.4F, 0}, 0.2F);
    const Image whole = draw();

    const RenderTarget target({100, 90});
    target.bind();
    renderer.render(scene, camera, {.size = {side, side}, .origin = {20, 10}});
    EXPECT_EQ(gap(whole, readPixels({.size = {side, side}, .origin = {20, 10}})), 0);

    const auto texture = makeTexture(Image::filled({side, side}, black));
    renderer.renderToTexture(scene, camera, texture);
    effects = {};
    Material screen = unlit(glm::vec4(1));
    screen.baseColorMap.texture = texture;
    addPane(screen, {0, 0, 1});
    EXPECT_LE(gap(whole, draw()), 1);
}

TEST_F(HdrFrame, ToneMapsGreyAsThePublishedCurvesDo) {
    addPane(glowing(glm::vec3(0.18F)));
    effects.toneMapping = ToneMapping::None;
    EXPECT_LE(gap(centerPixel(), encoded(glm::vec3(0.18F))), 1);
    // AgX puts middle grey at half of the display's signal, which has a gamma of 2.2.
    effects.toneMapping = ToneMapping::Agx;
    EXPECT_LE(gap(centerPixel(), encoded(glm::vec3(std::pow(0.5F, 2.2F)))), 2);
    // ACES shows it at about a tenth of white.
    effects.toneMapping = ToneMapping::Aces;
    settings.exposure = 0.6F;
    EXPECT_LE(gap(centerPixel(), encoded(glm::vec3(0.104F))), 2);
}

TEST_F(HdrFrame, BloomMovesLightAndAddsNone) {
    effects.toneMapping = ToneMapping::None;
    // 16 pixels, off the pyramid's grid, in a picture whose levels are odd.
    constexpr int odd = 75;
    addPane(glowing(glm::vec3(0.9F)), glm::vec3(3.0F / odd, -1.0F / odd, 0), 4.0F / odd);
    // The faint rim of the glow is lost in eight bits, so the light is summed before that, into one pixel.
    PostPass sum = pass(R"(void main() {
        pixel = vec4(0, 0, 0, 1);
        for (int i = 0; i < 75 * 75 && gl_FragCoord.x + gl_FragCoord.y < 1.5; ++i) {
            pixel.rgb += sceneColor((vec2(i % 75, i / 75) + 0.5) / 75.0).rgb / 32.0;
        }
    })");
    sum.beforeToneMapping = true;
    for (const Bloom& bloom : {Bloom{.strength = 0.5F}, Bloom{.strength = 1, .threshold = 0.3F, .limit = 0.4F}}) {
        effects.bloom = bloom;
        effects.passes = {sum};
        EXPECT_LE(gap(renderer.renderToImage(scene, camera, {odd, odd}).at(0, odd - 1), encoded(glm::vec3(0.45F))), 1);
        effects.passes.clear();
        EXPECT_GT(covered(renderer.renderToImage(scene, camera, {odd, odd})), 200);
    }
    effects.bloom.threshold = 1;
    EXPECT_EQ(covered(renderer.renderToImage(scene, camera, {odd, odd})), 16);
}

TEST_F(HdrFrame, OcclusionDarkensACornerButNotAPlaneNorDirectLight) {
    effects.toneMapping = ToneMapping::None;
    effects.ambientOcclusion = {.radius = 1, .resolution = 1};
    const auto gapFromOcclusion = [&] {
        effects.ambientOcclusion.strength = 0;
        const Image without = draw();
        effects.ambientOcclusion.strength = 1;
        return gap(without, draw());
    };
    surroundWith(0.8F);
    addPane(*matte, glm::vec3(0), 4).setRotation(glm::angleAxis(pi / 4, glm::vec3(0, 1, 0)));
    EXPECT_LE(gapFromOcclusion(), 1);
    camera.setViewAngle(0.5F);
    EXPECT_LE(gapFromOcclusion(), 1);

    // At the foot of a wall, the wall hides half of the sky.
    camera.setOrthographic(2);
    addPane(*matte, glm::vec3(0), 4).setRotation(glm::angleAxis(-pi / 4, glm::vec3(0, 1, 0)));
    const Image corner = draw();
    EXPECT_NEAR(linear(at(corner, 0.05F, 0)).g / 0.8F, 0.55F, 0.1F);
    EXPECT_NEAR(linear(at(corner, 0.9F, 0)).g / 0.8F, 1, 0.02F);

    surroundWith(0);
    addLight({.type = LightType::Directional, .intensity = 2}, glm::vec3(0));
    EXPECT_EQ(gapFromOcclusion(), 0);
    EXPECT_GT(centerPixel().g, 100);
}

TEST_F(HdrFrame, FogMatchesASumAlongTheRay) {
    effects.toneMapping = ToneMapping::None;
    addPane(unlit({1, 0, 0, 1}), glm::vec3(0), 20);
    Fog& fog = effects.fog;
    fog = {.density = 0.2F, .color = {0, 1, 0}, .start = 1, .height = 0.5F};
    camera.setPosition({0, 1, 5}).lookAt({0.5F, 0, 0});
    for (const bool perspective : {false, true}) {
        if (perspective) {
            camera.setViewAngle(1);
        }
        for (const float falloff : {0.0F, 0.7F}) {
            fog.heightFalloff = falloff;
            const Image image = draw();
            for (const glm::ivec2& pixel : {glm::ivec2(3, 5), glm::ivec2(40, 30), glm::ivec2(60, 55)}) {
                const glm::vec2 center = glm::vec2(pixel) + 0.5F;
                const glm::vec3 direction = camera.screenToRay(center, glm::vec2(side)).direction;
                const glm::vec3 eye = camera.screenToWorld(center, glm::vec2(side), 0);
                const float step = (-eye.z / direction.z - fog.start) / 1000;
                float opticalDepth = 0;
                for (int i = 0; i < 1000; ++i) {
                    const float y = eye.y + direction.y * (fog.start + (static_cast<float>(i) + 0.5F) * step);
                    opticalDepth += step * fog.density * std::exp(-falloff * (y - fog.height));
                }
                const float clear = std::exp(-opticalDepth);
                EXPECT_LE(gap(image.at(pixel.x, pixel.y), encoded({clear, 1 - clear, 0})), 1) << perspective << falloff;
            }
        }
    }
}

TEST_F(HdrFrame, FogCoversTheBackgroundAsMuchAsAsked) {
    effects.toneMapping = ToneMapping::None;
    settings.background = {1, 0, 0, 1};
    effects.fog = {.density = 0.01F, .color = {0, 1, 0}, .background = 0.25F};
    EXPECT_LE(gap(centerPixel(), encoded({0.75F, 0.25F, 0})), 1);
    settings.showEnvironment = true;
    EXPECT_LE(gap(centerPixel(), encoded({0, 0.25F, 0})), 1);
}

TEST_F(HdrFrame, TransparencyDoesNotDependOnOrder) {
    effects.hdr = true;
    settings.samples = 4;
    settings.background = {0, 0, 1, 1};
    // Two panes that cross, so that no order is right, and whose centres decide which is drawn first.
    const Node first = addPane(unlit({1, 0, 0, 0.5F})).setRotation(glm::angleAxis(0.7F, glm::vec3(0, 1, 0)));
    addPane(unlit({0, 1, 0, 0.5F})).setRotation(glm::angleAxis(-0.7F, glm::vec3(0, 1, 0)));
    addPane(unlit(glm::vec4(1)), {0, 0.75F, 2}, 0.25F);
    const auto gapBetweenOrders = [&] {
        first.setPosition({0, 0, 1e-3F});
        const Image one = draw();
        first.setPosition({0, 0, -1e-3F});
        return gap(one, draw());
    };
    EXPECT_GT(gapBetweenOrders(), 30);
    effects.orderIndependentTransparency = true;
    EXPECT_LE(gapBetweenOrders(), 1);

    const Image image = draw();
    const glm::vec4 left = linear(at(image, -0.5F, 0));
    const glm::vec4 right = linear(at(image, 0.5F, 0));
    EXPECT_NEAR(left.b, 0.25F, 0.01F);
    EXPECT_NEAR(left.r + left.g, 0.75F, 0.01F);
    EXPECT_GT(left.r, left.g);
    EXPECT_GT(right.g, right.r);
    EXPECT_EQ(at(image, 0, 0.75F), glm::u8vec4(white));
}

TEST_F(HdrFrame, AdditiveMeshesAndDebugLinesAreLinear) {
    settings.background = {0.25F, 0, 0, 1};
    addPane({.baseColor = {0.5F, 0.5F, 0, 0.5F}, .alphaMode = AlphaMode::Add, .unlit = true}, glm::vec3(0), 0.25F);
    effects.hdr = true;
    for (const bool anyOrder : {false, true}) {
        effects.orderIndependentTransparency = anyOrder;
        const float y = 0.5F - 1.0F / side;
        renderer.lines().line({-1, y, 0}, {1, y, 0}, {0.1F, 0.2F, 0.9F, 1});
        const Image image = draw();
        EXPECT_LE(gap(at(image, 0, 0), encoded({0.5F, 0.25F, 0})), 1);
        EXPECT_LE(gap(at(image, 0, y), encoded({0.1F, 0.2F, 0.9F})), 1);
    }
}

TEST_F(HdrFrame, CustomShadersDrawAsOnThePlainOne) {
    addPane(custom(R"(#include <twofold/lighting.glsl>
        out vec4 pixel;
        void main() {
            Surface surface = defaultSurface(vec3(0), vec3(0, 0, 1));
            surface.emissive = vec3(4, 1, 0.3);
            pixel = encodePixel(toneMap(shade(surface)), 1.0);
        })"),
            {-0.5F, 0, 0}, 0.25F);
    addPane(custom(R"(void paint(out vec4 color) { color = vec4(1, 0.5, 0.03, 1); }
        layout(location = 0) out highp vec4 result;
        void main() { paint(result); })"),
            {0.5F, 0, 0}, 0.25F);
    EXPECT_LE(gapBetweenFrames(), 1);
    EXPECT_EQ(renderer.shaderErrors(), std::vector<std::string>());

    effects.toneMapping = ToneMapping::None;
    const Image clipped = draw();
    EXPECT_LE(gap(at(clipped, -0.5F, 0), encoded({1, 1, 0.3F})), 1);
    EXPECT_LE(gap(at(clipped, 0.5F, 0), {255, 127.5F, 7.65F, 255}), 1);
}

TEST_F(HdrFrame, ACustomShadersOutputMayLieInABranchOrUnderItsLayout) {
    addPane(custom(R"(#ifdef SHOW_NORMAL
out vec4 unused;
void main() { unused = vec4(1); }
#else
layout(location = 0)
out vec4 result;
void main() { result = vec4(0.2, 0.5, 1, 1); }
#endif)"),
            {0, 0, 0}, 0.5F);
    EXPECT_LE(gapBetweenFrames(), 1);
    EXPECT_EQ(renderer.shaderErrors(), std::vector<std::string>());
}

TEST_F(HdrFrame, AGlowOverTheBackgroundIsToneMapped) {
    addPane({.emissive = {4, 1, 0.3F}, .alphaMode = AlphaMode::Add}, {0, 0, 0}, 0.5F);
    EXPECT_LE(gapBetweenFrames(), 1);
}

TEST_F(HdrFrame, PostPassesReadLightColourAndDepthInOrder) {
    addPane(glowing({8, 4, 0}), {0.5F, 0.5F, 1}, 0.25F);
    effects.toneMapping = ToneMapping::None;
    effects.passes = {pass("void main() { pixel = vec4(1.0 - sceneColor(uv).rgb, 1); }"),
                      pass("uniform float k; void main() { pixel = vec4(k * sceneColor(uv).rgb, 1); }")};
    effects.passes[1].beforeToneMapping = true;
    effects.passes[1].uniforms["k"] = 0.2F;
    EXPECT_LE(gap(at(draw(), 0.5F, 0.5F), encoded({0, 0.2F, 1})), 1);

    effects.passes = {pass("void main() { pixel = vec4(scenePosition(uv).xy, 0.1 * sceneDepth(uv), 1); }")};
    for (const int samples : {1, 4}) {
        settings.samples = samples;
        const glm::vec3 center(0.5F + 1.0F / side, 0.5F - 1.0F / side, 0.4F);
        EXPECT_LE(gap(at(draw(), 0.5F, 0.5F), encoded(center)), 1);
    }
    camera.setViewAngle(1);
    const glm::ivec2 pixel(camera.worldToScreen({0.5F, 0.5F, 1}, glm::vec2(side)).value_or(glm::vec2(0)));
    const glm::vec3 point = camera.screenToWorld(glm::vec2(pixel) + 0.5F, glm::vec2(side), 4);
    EXPECT_LE(gap(draw().at(pixel.x, pixel.y), encoded({point.x, point.y, 0.4F})), 1);
}

TEST_F(HdrFrame, APostPassReloadsAndReportsItsErrors) {
    const std::filesystem::path file = std::filesystem::path(testing::TempDir()) / "twofold_post_pass.frag";
    const auto save = [&](const char* body) { std::ofstream(file) << "#include <twofold/post.glsl>\n" << body; };
    save("void main() { mistake; }");
    effects.passes.push_back({.shader = makeShader({.fragmentFile = file})});
    EXPECT_EQ(centerPixel(), glm::u8vec4(black));
    ASSERT_EQ(renderer.shaderErrors().size(), 1U);
    EXPECT_NE(renderer.shaderErrors()[0].find("twofold_post_pass.frag:2"), std::string::npos);

    save("void main() { pixel = vec4(0, 1, 0, 1); }");
    EXPECT_EQ(centerPixel(), glm::u8vec4(green));
    EXPECT_TRUE(renderer.shaderErrors().empty());

    save("void main() {");
    EXPECT_EQ(centerPixel(), glm::u8vec4(green));
    EXPECT_EQ(renderer.shaderErrors().size(), 1U);
    effects.passes.clear();
    EXPECT_TRUE(renderer.shaderErrors().empty());
    std::filesystem::remove(file);
}

TEST_F(HdrFrame, ASettledFrameAllocatesNothing) {
    addPane(*matte);
    addPane(unlit({1, 0, 0, 0.5F}), {0, 0, 1});
    settings.samples = 4;
    effects = {.bloom = {.strength = 0.1F},
               .ambientOcclusion = {.strength = 1},
               .fog = {.density = 0.1F},
               .orderIndependentTransparency = true,
               .passes = {pass("void main() { pixel = sceneColor(uv); }")}};
    EXPECT_TRUE(renderer.prepare(scene, camera));
    const RenderTarget target({side, side});
    target.bind();
    const auto drawTwoViews = [&] {
        renderer.render(scene, camera, {.size = {side, side}});
        renderer.render(scene, camera, {.size = {20, 30}});
    };
    drawTwoViews();
    drawTwoViews();
    const std::size_t before = allocationCount();
    drawTwoViews();
    EXPECT_EQ(allocationCount(), before);
}

TEST_F(HdrFrame, RefusesNumbersOutOfRange) {
    for (const Effects& wrong : {Effects{.bloom = {.strength = 2}}, Effects{.ambientOcclusion = {.resolution = 0}},
                                 Effects{.fog = {.density = -1}}, Effects{.fog = {.height = NAN}}}) {
        effects = wrong;
        EXPECT_THROW(draw(), Error);
    }
}

} // namespace
} // namespace twofold::test
