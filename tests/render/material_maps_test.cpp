// Each map of an extension does what its factor does, by the channel and in the colour space that glTF gives it.

#include "render/lit_test.hpp"

#include <twofold/scene/shader.hpp>

namespace twofold::test {
namespace {

struct MaterialMaps : LitTest {
    MaterialMaps() {
        surroundWith(0.3F);
        addLight({.intensity = 1}, {0, 0, 5}, {0.3F, 0, -1});
        Primitive tile = square();
        tile.normals.assign(4, {0, 0, 1});
        node = scene.add({.mesh = makeMesh(tile)});
    }

    glm::u8vec4 look(Material material) {
        material.baseColor = {0.1F, 0.1F, 0.1F, 1};
        node.setMaterial(makeMaterial(std::move(material)));
        return centerPixel();
    }

    void expectAlike(const Material& mapped, const Material& plain, const Material& unmapped) {
        EXPECT_TRUE(isNear(look(mapped), look(plain)));
        EXPECT_FALSE(isNear(look(mapped), look(unmapped), 4));
    }

    Node node;
};

TEST_F(MaterialMaps, SpecularIsInAlphaAndItsColourIsSrgb) {
    expectAlike({.specularMap = {plainTexture({255, 255, 255, 51})}}, {.specular = 0.2F}, {});
    expectAlike({.specularColorMap = {plainTexture({128, 255, 0, 0})}}, {.specularColor = srgb(128 / 255.0F, 1, 0)},
                {});
}

TEST_F(MaterialMaps, AMapReadsAnyOfEightSetsOfCoordinates) {
    Image halves = Image::filled({2, 1}, white);
    halves.pixels[1] = green;
    const std::shared_ptr<Texture> texture = makeTexture(halves);
    for (std::uint32_t set = 0; set < 8; ++set) {
        Primitive tile = square();
        tile.texCoords.assign(8, std::vector(4, glm::vec2(0.25F, 0.5F)));
        tile.texCoords[set].assign(4, {0.75F, 0.5F});
        node.setMesh(makeMesh(tile));
        node.setMaterial(makeMaterial({.baseColorMap = {.texture = texture, .texCoordSet = set}, .unlit = true}));
        EXPECT_TRUE(isNear(centerPixel(), green)) << "set " << set;
    }
}

TEST_F(MaterialMaps, TheCoatIsInRedAndItsRoughnessInGreen) {
    const Material coated{.clearcoat = 1, .clearcoatRoughness = 0.5F};
    Material mapped = coated;
    mapped.clearcoatMap.texture = plainTexture({51, 255, 255, 255});
    expectAlike(mapped, {.clearcoat = 0.2F, .clearcoatRoughness = 0.5F}, coated);
    mapped = coated;
    mapped.clearcoatRoughnessMap.texture = plainTexture({255, 51, 255, 255});
    expectAlike(mapped, {.clearcoat = 1, .clearcoatRoughness = 0.1F}, coated);
}

TEST_F(MaterialMaps, TheCoatsNormalMapTurnsItsHighlightTowardsTheLight) {
    // The light comes from 16.7° towards −X, so a coat tilted half as far mirrors it.
    Material coated{.roughness = 1, .clearcoat = 1, .clearcoatRoughness = 0.15F};
    const int smooth = look(coated).r;
    coated.clearcoatNormalMap.texture = plainTexture({109, 128, 254, 255});
    EXPECT_GT(look(coated).r, smooth + 100);
    coated.clearcoatNormalScale = 0;
    EXPECT_NEAR(look(coated).r, smooth, 1);
}

TEST_F(MaterialMaps, AShadersOwnTexturesComeBeforeTheLeastImportantMaps) {
    const TextureSlot map{plainTexture(white)};
    Material material{.baseColorMap = map,
                      .metallicRoughnessMap = map,
                      .normalMap = map,
                      .occlusionMap = map,
                      .emissiveMap = map,
                      .clearcoat = 1,
                      .transmission = 0.1F,
                      .transmissionMap = map,
                      .specularMap = map,
                      .clearcoatMap = map};
    material.shader = makeShader({.fragmentText = R"(#include <twofold/fragment.glsl>
        uniform sampler2D a, b, c, clearcoatMap;
        void main() { outputColor(texture(a, uv) * texture(b, uv) * texture(c, uv) * texture(clearcoatMap, uv)); })"});
    for (const char* name : {"a", "b", "c"}) {
        material.uniforms[name] = UniformTexture{map.texture};
    }
    material.uniforms["clearcoatMap"] = UniformTexture{plainTexture(green)};
    EXPECT_TRUE(isNear(look(material), green));
    EXPECT_THAT(renderer.shaderErrors(), testing::IsEmpty());
}

} // namespace
} // namespace twofold::test
