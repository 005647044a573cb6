// Volume, dispersion, sheen, iridescence, anisotropy and diffuse transmission, against optics worked out here.

#include "render/allocation_count.hpp"
#include "render/lit_test.hpp"

#include <twofold/render/render_target.hpp>
#include <twofold/scene/skin.hpp>

#include <complex>

namespace twofold::test {
namespace {

struct MaterialLayers : LitTest {
    /// Every material gives this off, which keeps dark ones in the range where tone mapping is a subtraction.
    static constexpr float glow = 0.1F;
    const glm::vec3 toViewer{0, 0, 1};
    const glm::vec4 soot{0, 0, 0, 1};
    std::shared_ptr<Material> material = makeMaterial();
    Node tile = scene.add({.material = material});

    MaterialLayers() { leanTo(toViewer); }

    void use(Material chosen) const {
        chosen.emissive = glm::vec3(glow);
        *material = std::move(chosen);
    }

    static Primitive squareWithNormal(const glm::vec3& normal) {
        Primitive primitive = square();
        primitive.normals.assign(4, normal);
        return primitive;
    }

    void leanTo(const glm::vec3& normal) const { tile.setMesh(makeMesh(squareWithNormal(normal))); }

    /// Turned from the viewer towards +X.
    static glm::vec3 turned(float degrees) {
        return {std::sin(glm::radians(degrees)), 0, std::cos(glm::radians(degrees))};
    }

    static glm::vec3 lightOf(const glm::u8vec4& pixel) {
        const glm::vec4 encoded = glm::vec4(pixel) / 255.0F;
        return glm::vec3(srgb(encoded.r, encoded.g, encoded.b)) + 0.04F - glow;
    }

    static void expectLight(const glm::u8vec4& pixel, const glm::vec3& expected, float bound = 0.008F) {
        for (int channel = 0; channel < 3; ++channel) {
            EXPECT_NEAR(lightOf(pixel)[channel], expected[channel], bound) << "in channel " << channel;
        }
    }

    /// Calls `add(direction, solidAngle)` over the hemisphere round `normal`, which is at right angles to Y.
    template <class Add> static void overHemisphere(const glm::vec3& normal, const Add& add) {
        constexpr int steps = 64;
        for (int i = 0; i < steps * steps; ++i) {
            const int ring = i / steps;
            const float height = (static_cast<float>(ring) + 0.5F) / steps;
            const float around = 2 * pi * static_cast<float>(i % steps) / steps;
            const glm::vec3 level =
                (std::cos(around) * glm::vec3(0, 1, 0)) + (std::sin(around) * glm::cross(normal, glm::vec3(0, 1, 0)));
            add((height * normal) + (std::sqrt(1 - (height * height)) * level), 2 * pi / steps / steps);
        }
    }
};

TEST_F(MaterialLayers, ASolidAbsorbsByBeersLawOverItsScaledThicknessHoweverItIsBatched) {
    use({.specular = 0,
         .transmission = 1,
         .thickness = 0.5F,
         .attenuationDistance = 2,
         .attenuationColor = {0.1F, 0.5F, 1}});
    settings.background = {0.46F, 0.46F, 0.46F, 1}; // what a radiance of 0.5 shows as
    const auto expectDepth = [&](const glm::u8vec4& pixel, float depth) {
        expectLight(pixel, 0.5F * glm::exp(glm::log(material->attenuationColor) * depth / 2.0F));
    };
    tile.setScale({1, 1, 3});
    expectDepth(centerPixel(), 1.5F);

    Primitive skinned = squareWithNormal(toViewer);
    skinned.influences = {{.joints = {4, {0, 0, 0, 0}}, .weights = {4, {1, 0, 0, 0}}}};
    const auto figure = makeMesh(skinned);
    for (const bool crowd : {false, true}) {
        for (const Node node : scene.nodes()) {
            scene.remove(node);
        }
        constexpr int columns = side; // enough meshes for a multi-draw
        const auto centerOf = [](int column) { return (static_cast<float>((2 * column) + 1) / columns) - 1; };
        for (int i = 0; i < columns; ++i) {
            const Node node = scene.add({.position = {centerOf(i), 0, 0}, .scale = {1.0F / columns, 1, i + 1}});
            if (crowd) {
                scene.add({.mesh = figure, .material = material})
                    .setSkin(std::make_shared<Skin>(Skin{.joints = {node}, .inverseBindMatrices = {glm::mat4(1)}}));
            } else {
                node.setMesh(makeMesh(squareWithNormal(toViewer))).setMaterial(material);
            }
        }
        const Image image = draw();
        EXPECT_EQ(renderer.statistics().drawCalls, 1U);
        expectDepth(at(image, centerOf(0), 0), 0.5F);
        expectDepth(at(image, centerOf(5), 0), 3);
    }
}

TEST_F(MaterialLayers, ASolidBendsEachColourBySnellsLaw) {
    // A wall covers the half of the view where x is negative.
    scene.add({.mesh = makeMesh(square()), .material = makeMaterial({.unlit = true}), .position = {-1, 0, -3}});
    leanTo(turned(45));
    for (const float dispersion : {0.0F, 10.0F}) {
        use({.roughness = 0, .specular = 0, .transmission = 1, .thickness = 2, .dispersion = dispersion});
        const Image image = draw();
        for (int channel = 0; channel < 3; ++channel) {
            // An Abbe number of 2 puts the indices of red and blue a quarter apart.
            const float ior = 1.5F + (dispersion > 0 ? 0.125F * static_cast<float>(channel - 1) : 0);
            const float edge = 2 * std::sin((pi / 4) - std::asin(std::sin(pi / 4) / ior));
            EXPECT_GT(at(image, edge - (3.0F / side), 0)[channel], 200);
            EXPECT_LT(at(image, edge + (3.0F / side), 0)[channel], 130);
        }
    }
}

/// The specification's sheen BRDF, times the cosine of the light's angle.
float charlie(const glm::vec3& normal, const glm::vec3& toViewer, const glm::vec3& toLight, float roughness) {
    const float alpha = roughness * roughness;
    const auto blend = [&](float rough, float smooth) { return std::lerp(rough, smooth, (1 - alpha) * (1 - alpha)); };
    const auto curve = [&](float x) {
        return (blend(21.5473F, 25.3245F) /
                (1 + (blend(3.82987F, 3.32435F) * std::pow(x, blend(0.19823F, 0.16801F))))) -
               (blend(1.97760F, 1.27393F) * x) - blend(4.32054F, 4.85967F);
    };
    const auto lambda = [&](float x) { return std::exp(x < 0.5F ? curve(x) : (2 * curve(0.5F)) - curve(1 - x)); };
    const float facing = glm::dot(normal, toViewer);
    const float tilt = std::acos(std::min(glm::dot(normal, glm::normalize(toViewer + toLight)), 1.0F));
    return (2 + (1 / alpha)) * std::pow(std::sin(tilt), 1 / alpha) / (2 * pi) /
           (4 * facing * (1 + lambda(facing) + lambda(glm::dot(normal, toLight))));
}

TEST_F(MaterialLayers, SheenReflectsItsBrdfAndTakesThatFromWhatIsUnderIt) {
    const glm::vec3 color{1, 0.5F, 0};
    const Node sun = addLight({.intensity = 2, .castsShadows = false}, {});
    for (const auto& [degrees, roughness] : {std::pair(20.0F, 1.0F), {60.0F, 0.6F}, {75.0F, 0.3F}}) {
        const glm::vec3 normal = turned(degrees);
        leanTo(normal);
        use({.baseColor = soot, .specular = 0, .sheenColor = color, .sheenRoughness = roughness});
        surroundWith(0);
        sun.setVisible(true);
        expectLight(centerPixel(), 2 * charlie(normal, toViewer, toViewer, roughness) * color);

        float albedo = 0;
        overHemisphere(normal, [&, rough = roughness](const glm::vec3& toLight, float solidAngle) {
            albedo += charlie(normal, toViewer, toLight, rough) * solidAngle;
        });
        surroundWith(0.5F);
        sun.setVisible(false);
        expectLight(centerPixel(), 0.5F * albedo * color, 0.012F);
        material->baseColor = glm::vec4(1);
        expectLight(centerPixel(), 0.5F * (1.0F - (albedo * (1.0F - color))), 0.012F);
    }
}

/// Wyman, Sloan and Shirley's fit (2013) to the CIE's matching functions, in linear sRGB.
glm::dvec3 colorOfWavelength(double nanometres) {
    const auto lobe = [&](double peak, double below, double above) {
        return std::exp(-0.5 * std::pow((nanometres - peak) / (nanometres < peak ? below : above), 2));
    };
    const glm::dvec3 xyz{(1.056 * lobe(599.8, 37.9, 31)) + (0.362 * lobe(442, 16, 26.7)) -
                             (0.065 * lobe(501.1, 20.4, 26.2)),
                         (0.821 * lobe(568.8, 46.9, 40.5)) + (0.286 * lobe(530.9, 16.3, 31.1)),
                         (1.217 * lobe(437, 11.8, 36)) + (0.681 * lobe(459, 26, 13.8))};
    return xyz * glm::dmat3(3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.2040, 1.0570);
}

/// Sums the waves of both polarisations in a film on glass, one wavelength at a time.
glm::vec3 filmOnGlass(double ior, double nanometres, double degrees) {
    const glm::dvec3 indices{1, ior, 1.5};
    const glm::dvec3 sines = std::sin(glm::radians(degrees)) / indices;
    const glm::dvec3 cosines = glm::sqrt(1.0 - (sines * sines));
    glm::dvec3 reflected(0);
    glm::dvec3 total(0);
    for (int wavelength = 380; wavelength <= 780; wavelength += 5) {
        const std::complex delay = std::polar(1.0, 4 * glm::pi<double>() * ior * cosines.y * nanometres / wavelength);
        for (const glm::dvec3 admittance : {indices * cosines, indices / cosines}) {
            const double upper = (admittance.x - admittance.y) / (admittance.x + admittance.y);
            const double lower = (admittance.y - admittance.z) / (admittance.y + admittance.z);
            reflected +=
                std::norm((upper + (lower * delay)) / (1.0 + (upper * lower * delay))) * colorOfWavelength(wavelength);
            total += colorOfWavelength(wavelength);
        }
    }
    return glm::max(reflected / total, 0.0);
}

TEST_F(MaterialLayers, AThinFilmHasTheColourOfItsInterferingWaves) {
    surroundWith(1.5F);
    for (const float degrees : {0.0F, 40.0F}) {
        leanTo(turned(degrees));
        for (const auto& [ior, nanometres] :
             {std::pair(2.0F, 0.0F), {2.0F, 70.0F}, {2.0F, 200.0F}, {2.0F, 260.0F}, {1.22F, 110.0F}, {1.3F, 400.0F}}) {
            SCOPED_TRACE(testing::Message() << degrees << " degrees, " << nanometres << " nm");
            use({.baseColor = soot,
                 .roughness = 0,
                 .iridescence = 1,
                 .iridescenceIor = ior,
                 .iridescenceThicknessMaximum = nanometres});
            expectLight(centerPixel(), 1.5F * filmOnGlass(ior, nanometres, degrees), 1.5F * 0.015F);
        }
    }
}

TEST_F(MaterialLayers, AnisotropyWidensTheHighlightAlongItsDirection) {
    const Node sun = addLight({.intensity = 0.5F, .castsShadows = false}, {});
    const glm::vec2 alpha{std::lerp(0.16F, 1.0F, 0.25F), 0.16F};
    Primitive withTangents = squareWithNormal(toViewer);
    withTangents.tangents.assign(4, {0, 1, 0, 1});
    for (const float tangentAngle : {0.0F, pi / 2}) {
        for (const float rotation : {0.0F, 0.6F, 2.0F}) {
            use({.metallic = 1, .roughness = 0.4F, .anisotropy = 0.5F, .anisotropyRotation = rotation});
            const glm::vec3 toLight = glm::normalize(glm::vec3(0.4F, 0.3F, 1));
            sun.setRotation(glm::quat(toViewer, toLight));
            // GGX and Smith's shadowing, by slopes in units of the roughness.
            const float angle = tangentAngle + rotation;
            const auto slopeOf = [&](const glm::vec3& direction) {
                return glm::vec2(glm::angleAxis(-angle, toViewer) * direction) / direction.z;
            };
            const glm::vec3 halfway = glm::normalize(toLight + toViewer);
            const float facets = 1 / (pi * alpha.x * alpha.y * std::pow(halfway.z, 4.0F) *
                                      std::pow(1 + std::pow(glm::length(slopeOf(halfway) / alpha), 2.0F), 2.0F));
            const float unshadowed = 2 / (1 + std::hypot(1.0F, glm::length(slopeOf(toLight) * alpha)));
            const float once = 0.5F * facets * unshadowed / 4;
            // Later bounces add about 4% at this roughness.
            expectLight(centerPixel(), glm::vec3(1.04F * once));
        }
        tile.setMesh(makeMesh(withTangents));
    }
}

TEST_F(MaterialLayers, ALeafPassesOnItsShareOfTheLightBehindItWithoutShadowingItself) {
    const glm::vec3 color{1, 0.5F, 0};
    use({.baseColor = {0, 0.4F, 0.8F, 1},
         .specular = 0,
         .doubleSided = true,
         .diffuseTransmission = 0.25F,
         .diffuseTransmissionColor = color});
    settings.shadowMapSize = 256;
    const Node sun = addLight({.intensity = pi}, {}, turned(60));
    expectLight(centerPixel(), 0.25F * color * 0.5F);
    sun.setRotation(glm::quat(toViewer, turned(60)));
    expectLight(centerPixel(), 0.75F * glm::vec3(material->baseColor) * 0.5F);
    sun.setVisible(false);
    surroundWith(0.5F);
    expectLight(centerPixel(), 0.5F * glm::mix(glm::vec3(material->baseColor), color, 0.25F));
}

const Material everyLayer{.transmission = 0.3F,
                          .thickness = 0.2F,
                          .attenuationDistance = 1,
                          .attenuationColor = {0.1F, 0.1F, 0.1F},
                          .sheenColor = {1, 1, 1},
                          .sheenRoughness = 1,
                          .iridescence = 1,
                          .iridescenceIor = 2,
                          .anisotropy = 1,
                          .diffuseTransmission = 1};

TEST_F(MaterialLayers, AWhiteFurnaceGainsNoEnergyUnderEveryLayerAtOnce) {
    surroundWith(0.5F);
    settings.background = {0.46F, 0.46F, 0.46F, 1};
    tile.setMesh(shapes::sphere(1));
    use(everyLayer);
    material->attenuationColor = glm::vec3(1);
    material->diffuseTransmission = 0.5F;
    for (const float metallic : {0.0F, 1.0F}) {
        material->metallic = metallic;
        const Image image = draw();
        // A film takes some colours away, but the brightest comes through whole.
        for (const float x : {0.0F, 0.4F, 0.7F, 0.9F}) {
            const glm::vec3 light = lightOf(at(image, x, 0));
            EXPECT_NEAR(std::max({light.r, light.g, light.b}), 0.5F, 0.008F);
        }
    }
}

TEST_F(MaterialLayers, EachMapDoesWhatItsFactorDoes) {
    surroundWith(0.3F);
    settings.background = {0.26F, 0.26F, 0.26F, 1};
    addLight({.intensity = 1, .castsShadows = false}, {}, -glm::normalize(glm::vec3(1, 0.2F, 0.3F)));
    leanTo(turned(40));
    Material base = everyLayer;
    base.baseColor = {0.3F, 0.3F, 0.3F, 1};
    base.thickness = 1;
    use(base);
    material->thickness = 0.2F;
    material->sheenColor = srgb(1, 0.6F, 0.2F);
    material->sheenRoughness = 0.6F;
    material->iridescence = 0.6F;
    material->iridescenceThicknessMaximum = 160;
    material->anisotropy = 0.6F;
    material->anisotropyRotation = pi / 4;
    material->diffuseTransmission = 0.6F;
    material->diffuseTransmissionColor = srgb(0.2F, 0.6F, 1);
    const glm::u8vec4 byFactors = centerPixel();

    use(base);
    const std::initializer_list<std::pair<TextureSlot Material::*, glm::vec4>> texels{
        {&Material::thicknessMap, {255, 51, 255, 255}},
        {&Material::sheenColorMap, {255, 153, 51, 0}},
        {&Material::sheenRoughnessMap, {255, 255, 255, 153}},
        {&Material::iridescenceMap, {153, 255, 255, 255}},
        {&Material::iridescenceThicknessMap, {255, 51, 255, 255}},
        {&Material::anisotropyMap, {255, 255, 153, 255}},
        {&Material::diffuseTransmissionMap, {255, 255, 255, 153}},
        {&Material::diffuseTransmissionColorMap, {51, 153, 255, 0}}};
    for (const auto& [slot, texel] : texels) {
        ((*material).*slot).texture = plainTexture(texel);
    }
    EXPECT_TRUE(isNear(centerPixel(), byFactors));
    for (const auto& [slot, texel] : texels) {
        ((*material).*slot).texture = plainTexture(white);
        EXPECT_FALSE(isNear(centerPixel(), byFactors));
        ((*material).*slot).texture = plainTexture(texel);
    }
    EXPECT_THAT(renderer.warnings(), testing::IsEmpty());
}

TEST_F(MaterialLayers, MapsBeyondTheTextureUnitsAreLeftOutWithOneWarning) {
    const TextureSlot map{plainTexture(white)};
    use({.name = "busy",
         .baseColorMap = map,
         .metallicRoughnessMap = map,
         .normalMap = map,
         .occlusionMap = map,
         .emissiveMap = map,
         .clearcoat = 1,
         .specularMap = map,
         .specularColorMap = map,
         .clearcoatMap = map,
         .clearcoatRoughnessMap = map,
         .clearcoatNormalMap = map,
         .thicknessMap = map,
         .sheenColor = {1, 1, 1},
         .sheenColorMap = map,
         .sheenRoughnessMap = map});
    const RenderTarget target({1, 1});
    target.bind();
    std::size_t allocations = 0;
    for (int frame = 0; frame < 4; ++frame) {
        const std::size_t before = allocationCount();
        renderer.render(scene, camera, {.size = {1, 1}});
        allocations = allocationCount() - before;
    }
    EXPECT_EQ(allocations, 0U);
    ASSERT_EQ(renderer.warnings().size(), 1U);
    EXPECT_THAT(renderer.warnings()[0], testing::StartsWith("material \"busy\""));
    EXPECT_THAT(renderer.warnings()[0], testing::EndsWith("without its sheenColorTexture, sheenRoughnessTexture"));
}

} // namespace
} // namespace twofold::test
