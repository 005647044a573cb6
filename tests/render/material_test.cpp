#include "render/picture_test.hpp"

namespace twofold::test {
namespace {

class Materials : public PictureTest {
protected:
    std::shared_ptr<Material> material = makeMaterial();
    Node node = scene.add({.mesh = makeMesh(square()), .material = material});

    /// Red and green above blue and white.
    void useQuadrants() {
        material->baseColorMap.texture = std::make_shared<Texture>(Image{{2, 2}, {red, green, blue, white}});
        material->baseColorMap.sampler.magnify = Filter::Nearest;
    }
};

// Linear 0.5 is 187.5 in sRGB, 0.25 is 137.0 and 0.125 is 99.1.

TEST_F(Materials, FactorTextureVertexColorAndTintMultiplyAsLinearLight) {
    Primitive primitive = square();
    primitive.colors.assign(4, {0.5F, 1, 1, 1});
    node.setMesh(makeMesh(primitive)).setTint({0.5F, 0.5F, 1, 1});
    material->baseColor = {0.5F, 1, 0.5F, 1};
    material->baseColorMap.texture = plainTexture({255, 255, 137, 255});
    EXPECT_TRUE(isNear(centerPixel(), {99.1F, 187.5F, 99.1F, 255}));
}

TEST_F(Materials, ANodesMaterialReplacesThoseOfItsPrimitives) {
    Primitive primitive = square();
    primitive.material = makeMaterial({.baseColor = {1, 0, 0, 1}});
    node.setMesh(makeMesh(primitive));
    EXPECT_TRUE(isNear(centerPixel(), white));
    node.setMaterial(nullptr);
    EXPECT_TRUE(isNear(centerPixel(), red));
}

TEST_F(Materials, TexturesStartAtTheTopLeft) {
    useQuadrants();
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, -0.5F, 0.5F), red));
    EXPECT_TRUE(isNear(at(image, 0.5F, 0.5F), green));
    EXPECT_TRUE(isNear(at(image, -0.5F, -0.5F), blue));
}

TEST_F(Materials, CoordinatesAreScaledThenRotatedThenOffset) {
    useQuadrants();
    // (u, v) becomes (v, 1 − u/2).
    material->baseColorMap.scale = {0.5F, 1};
    material->baseColorMap.rotation = glm::half_pi<float>();
    material->baseColorMap.offset = {0, 1};
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, -0.5F, 0.5F), blue));
    EXPECT_TRUE(isNear(at(image, 0.5F, 0.5F), blue));
    EXPECT_TRUE(isNear(at(image, 0.5F, -0.5F), white));
}

TEST_F(Materials, EachAxisWrapsAsItsSamplerSays) {
    useQuadrants();
    material->baseColorMap.scale = {2, 2};
    Sampler& sampler = material->baseColorMap.sampler;
    const auto farCorner = [&] { return std::pair(at(draw(), 0.25F, -0.25F), at(draw(), 0.75F, -0.75F)); };
    using Texels = std::pair<glm::u8vec4, glm::u8vec4>;
    EXPECT_EQ(farCorner(), Texels(red, white));
    sampler.wrapU = Wrap::MirroredRepeat;
    EXPECT_EQ(farCorner(), Texels(green, blue));
    sampler.wrapV = Wrap::Clamp;
    EXPECT_EQ(farCorner(), Texels(white, blue));
}

TEST_F(Materials, AMapReadsItsOwnSetOfCoordinatesOrTheOriginIfThatIsMissing) {
    useQuadrants();
    Primitive primitive = square();
    primitive.texCoords.emplace_back(4, glm::vec2(0.75F, 0.25F));
    node.setMesh(makeMesh(primitive));
    material->baseColorMap.texCoordSet = 1;
    EXPECT_TRUE(isNear(centerPixel(), green));
    material->baseColorMap.texCoordSet = 2;
    EXPECT_TRUE(isNear(centerPixel(), red));
}

TEST_F(Materials, MipmapsAverageLinearLight) {
    material->baseColorMap.texture = std::make_shared<Texture>(Image{{2, 2}, {white, black, black, white}});
    material->baseColorMap.sampler.minify = Filter::Nearest;
    material->baseColorMap.scale = {333, 333};
    EXPECT_TRUE(isNear(centerPixel(), {187.5F, 187.5F, 187.5F, 255}));
    material->baseColorMap.sampler.mipmaps = MipmapFilter::None;
    EXPECT_THAT(centerPixel().r, testing::AnyOf(0, 255));
}

TEST_F(Materials, AMaskCutsBelowItsCutoffExceptAmongNormals) {
    material->alphaMode = AlphaMode::Mask;
    material->baseColor.a = 0.5F;
    material->baseColorMap.texture = plainTexture({255, 255, 255, 128});
    material->alphaCutoff = 0.24F;
    EXPECT_TRUE(isNear(centerPixel(), white));
    material->alphaCutoff = 0.26F;
    EXPECT_TRUE(isNear(centerPixel(), black));
    renderer.settings().shading = Shading::Lit;
    EXPECT_TRUE(isNear(centerPixel(), black));
    renderer.settings().shading = Shading::Normals;
    EXPECT_TRUE(isNear(centerPixel(), shownNormal({0, 0, 1})));
}

TEST_F(Materials, BlendedNodesAreLaidFarthestFirstAndOnlyWhenLit) {
    *material = {.alphaMode = AlphaMode::Blend, .unlit = true};
    node.setTint({1, 0, 0, 0.5F}).setPosition({0, 0, 1});
    scene.add({.mesh = node.mesh(), .material = material, .position = {0, 0, -1}, .tint = {0, 0, 1, 0.5F}});
    scene.add({.mesh = makeMesh(square()), .material = material, .tint = {0, 1, 0, 0.5F}});
    EXPECT_TRUE(isNear(centerPixel(), red));
    renderer.settings().shading = Shading::Lit;
    EXPECT_TRUE(isNear(centerPixel(), {127.5F, 63.75F, 31.9F, 255}));
}

TEST_F(Materials, UnlitColorsAndTheBackgroundAreNotToneMapped) {
    renderer.settings() = {.background = srgb(1, 0.8F, 0.2F), .shading = Shading::Lit};
    *material = {.baseColor = srgb(0.2F, 1, 0.4F, 0.5F), .unlit = true};
    node.setScale(glm::vec3(0.5F));
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, 0, 0), {51, 255, 102, 255}, 0));
    EXPECT_TRUE(isNear(image.at(0, 0), {255, 204, 51, 255}, 0));
}

TEST_F(Materials, UnlitColorsAreToneMappedOnRequest) {
    renderer.settings() = {.shading = Shading::Lit, .toneMapUnlit = true};
    *material = {.baseColor = {0.54F, 0.54F, 0.54F, 1}, .unlit = true};
    // Below its knee, PBR Neutral takes 0.04 off; a linear 0.5 is 188 in sRGB.
    EXPECT_TRUE(isNear(at(draw(), 0, 0), {188, 188, 188, 255}, 1));
}

TEST_F(Materials, AnUnlitColorIsTheSameWithWhiteVertexColorsAsWithNone) {
    renderer.settings() = {.shading = Shading::Lit, .exposure = 1.7F};
    Primitive painted = square();
    painted.colors.assign(painted.positions.size(), glm::vec4(1));
    const auto withColors = makeMesh(painted);
    const auto withNone = node.mesh();
    for (const AlphaMode mode : {AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend}) {
        for (const bool toneMapped : {false, true}) {
            for (const float alpha : {0.4F, 0.9F}) {
                renderer.settings().toneMapUnlit = toneMapped;
                *material = {.baseColor = {0.9F, 0.3F, 0.002F, 0.8F}, .alphaMode = mode, .unlit = true};
                node.setTint({2, 0.5F, 1, alpha}).setMesh(withColors);
                const glm::vec4 expected = centerPixel();
                node.setMesh(withNone);
                EXPECT_TRUE(isNear(centerPixel(), expected, 1));
            }
        }
    }
}

TEST_F(Materials, AnEdgeOnAClearBackgroundKeepsItsColor) {
    renderer.settings().background = glm::vec4(0);
    renderer.settings().samples = 4;
    node.setPosition({-1 + 1.0F / side, 0, 0});
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, 0, 0), {255, 255, 255, 127.5F}));
    EXPECT_EQ(at(image, 0.5F, 0).a, 0);
}

TEST_F(Materials, TheStudioShowsFormAndHueFromEverySide) {
    renderer.settings().shading = Shading::Lit;
    material->baseColor = {0.8F, 0.1F, 0.1F, 1};
    node.setMesh(shapes::sphere(1));
    for (const glm::vec3 eye : {glm::vec3(0, 0, 5), glm::vec3(0, 0, -5), glm::vec3(-3, -4, 0)}) {
        camera.setPosition(eye).lookAt({0, 0, 0});
        const Image image = draw();
        const glm::ivec4 bright = at(image, 0, 0.9F);
        const glm::ivec4 dark = at(image, 0, -0.7F);
        EXPECT_GT(bright.r, dark.r + 50);
        EXPECT_GT(dark.r, 2 * dark.g);
        EXPECT_GT(dark.r, 60);
    }
}

TEST_F(Materials, BrightEmissionIsCompressedByPbrNeutral) {
    renderer.settings().shading = Shading::Lit;
    *material = {.baseColor = {0, 0, 0, 1}, .roughness = 1, .emissive = {1, 0, 0}, .emissiveStrength = 4};
    // A peak of 4 becomes 1 − 0.24²/3.48 = 0.9834, of which 1 − 1/(0.15 × 3.017 + 1) = 31.2% turns white.
    EXPECT_TRUE(isNear(centerPixel(), {253.1F, 150.3F, 150.3F, 255}));
}

TEST_F(Materials, ANormalMapLeansRightAndUpWithOrWithoutTangentsAndFollowsAMirror) {
    renderer.settings().shading = Shading::Normals;
    const glm::dvec3 texel(204, 166, 230);
    const glm::dvec3 lean = texel / 127.5 - 1.0;
    material->normalMap.texture = plainTexture({texel, 255});
    material->doubleSided = true;
    Primitive framed = square();
    framed.normals.assign(4, {0, 0, 1});
    framed.tangents.assign(4, {1, 0, 0, 1});
    for (const Primitive& primitive : {square(), framed}) {
        node.setMesh(makeMesh(primitive)).setScale({1, 1, 1});
        EXPECT_TRUE(isNear(centerPixel(), shownNormal(lean)));
        node.setScale({-1, 1, 1});
        EXPECT_TRUE(isNear(centerPixel(), shownNormal(lean * glm::dvec3(-1, 1, 1))));
        // Seen from behind, the whole normal is reversed.
        node.setScale({-1, 1, -1});
        EXPECT_TRUE(isNear(centerPixel(), shownNormal(lean * glm::dvec3(1, -1, 1))));
    }
}

TEST_F(Materials, OneTextureServesAsColorAndAsData) {
    material->baseColorMap.texture = plainTexture({128, 128, 255, 255});
    material->normalMap.texture = material->baseColorMap.texture;
    EXPECT_TRUE(isNear(centerPixel(), {128, 128, 255, 255}));
    renderer.settings().shading = Shading::Normals;
    EXPECT_TRUE(isNear(centerPixel(), shownNormal({0, 0, 1})));
}

TEST_F(Materials, TheFrameThatUploadsSeveralMapsLooksLikeTheNext) {
    renderer.settings().shading = Shading::Lit;
    useQuadrants();
    material->normalMap.texture = plainTexture({160, 128, 240, 255});
    material->emissive = glm::vec3(0.2F);
    material->emissiveMap.texture = plainTexture(green);
    const Image first = draw();
    EXPECT_TRUE(first == draw());
}

} // namespace
} // namespace twofold::test
