#include "render/allocation_count.hpp"
#include "render/picture_test.hpp"

#include <twofold/render/render_target.hpp>
#include <twofold/scene/shader.hpp>

#include <fstream>
#include <random>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class CustomShaders : public PictureTest {
protected:
    static inline const glm::vec4 magenta{255, 0, 255, 255};

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("twofold-shaders-" + std::to_string(std::random_device()()));
    std::chrono::seconds saves{0};

    ~CustomShaders() override { std::filesystem::remove_all(folder); }

    /// A second after the last save, however coarse the file system's clock.
    std::filesystem::path save(const std::string& name, const std::string& text) {
        const std::filesystem::path path = folder / name;
        std::filesystem::create_directories(path.parent_path());
        std::ofstream(path) << text;
        std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + ++saves);
        return path;
    }

    static std::string painting(const std::string& color, const std::string& declarations = "") {
        return "#include <twofold/fragment.glsl>\n" + declarations + "\nvoid main() { outputColor(" + color + "); }\n";
    }

    static std::string moving(const std::string& edit) {
        return "#include <twofold/vertex.glsl>\nvoid main() { Vertex v = toWorld(meshVertex()); " + edit +
               "; outputVertex(v); }";
    }

    std::shared_ptr<Material> addSquare(const ShaderOptions& options, Uniforms uniforms = {}) {
        const auto material = makeMaterial({.shader = makeShader(options), .uniforms = std::move(uniforms)});
        scene.add({.mesh = makeMesh(square()), .material = material});
        return material;
    }

    /// The sun slants, so that a ball's shadow falls beside it on the wall.
    void addSunAndWall() {
        renderer.settings().shading = Shading::Lit;
        scene.add({.light = Light{.type = LightType::Directional, .intensity = 3}}).yaw(-glm::quarter_pi<float>());
        scene.add({.mesh = makeMesh(square()), .position = {0, 0, -1}, .tint = {0.3F, 0.3F, 0.3F, 1}});
    }
};

TEST_F(CustomShaders, EachKindOfUniformArrives) {
    const std::string declarations = "uniform bool b; uniform int i; uniform float f[3]; uniform vec2 v2; "
                                     "uniform vec3 color; uniform vec4 v4; uniform mat3 m3; uniform mat4 m4;";
    const std::string test = "b && i == 7 && f[0] == 2.0 && f[1] == 0.5 && f[2] == 0.25 && v2.y == 2.0 && "
                             "color.z == 3.0 && v4.w == 4.0 && m3[2][2] == 5.0 && m4[3][3] == 6.0";
    addSquare({.fragmentText = painting(test + " ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1)", declarations)},
              {{"b", true},
               {"i", 7},
               {"f[0]", 2},
               {"f[1]", 0.5},
               {"f[2]", 0.25F},
               {"v2", glm::vec2(1, 2)},
               {"color", glm::vec3(1, 2, 3)},
               {"v4", glm::vec4(1, 2, 3, 4)},
               {"m3", glm::mat3(5)},
               {"m4", glm::mat4(6)},
               {"unread", 1}});
    EXPECT_TRUE(isNear(centerPixel(), green));
    EXPECT_THAT(renderer.shaderErrors(), IsEmpty());
}

TEST_F(CustomShaders, MaterialsThatShareAShaderDoNotShareUniforms) {
    if (gl::features().es) {
        GTEST_SKIP() << "a uniform cannot have an initialiser in GLSL ES";
    }
    const auto shader =
        makeShader({.fragmentText = painting("paint * texture(picture, uv)", "uniform vec4 paint = vec4(0, 0, 1, 1); "
                                                                             "uniform sampler2D picture;")});
    const Uniforms given{{"paint", glm::vec4(1)}, {"picture", UniformTexture{plainTexture(red)}}};
    const auto mesh = makeMesh(square());
    scene.add({.mesh = mesh, .material = makeMaterial({.shader = shader, .uniforms = given}), .position = {-1, 0, 0}});
    scene.add({.mesh = mesh, .material = makeMaterial({.shader = shader}), .position = {1, 0, 0}});
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, -0.5F, 0), red));
    EXPECT_TRUE(isNear(at(image, 0.5F, 0), blue));
}

TEST_F(CustomShaders, TexturesAreUprightAndReadAsColourOrData) {
    const auto texture = makeTexture({{1, 2}, {{128, 128, 128, 255}, black}});
    const Sampler sharp{.magnify = Filter::Nearest};
    const auto material = addSquare(
        {.fragmentText = painting("vec4(texture(a, uv).r, texture(b, uv).r, materialSurface().baseColor.b, 1)",
                                  "uniform sampler2D a, b;")},
        {{"a", UniformTexture{texture, sharp}}, {"b", UniformTexture{texture, sharp, false}}});
    material->baseColorMap.texture = plainTexture({0, 0, 40, 255});
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, 0, 0.5F), {128, 188, 40, 255}));
    EXPECT_TRUE(isNear(at(image, 0, -0.5F), {0, 0, 40, 255}));
}

TEST_F(CustomShaders, TenTexturesFitAndAnEleventhIsReported) {
    std::string declarations;
    std::string sum = "vec4(0)";
    for (char name = 'a'; name <= 'k'; ++name) {
        declarations += std::string("uniform sampler2D ") + name + ";";
        sum += std::string(" + texture(") + name + ", uv)";
    }
    const auto material = addSquare({.fragmentText = painting(sum, declarations)});
    for (char name = 'a'; name <= 'j'; ++name) {
        material->uniforms[{name}] = UniformTexture{plainTexture(name == 'j' ? green : black)};
    }
    EXPECT_TRUE(isNear(centerPixel(), green));
    EXPECT_THAT(renderer.shaderErrors(), IsEmpty());
    material->uniforms["k"] = UniformTexture{};
    draw();
    EXPECT_THAT(renderer.shaderErrors(), ElementsAre(HasSubstr("no texture unit is left for \"k\"")));
}

TEST_F(CustomShaders, AUniformOfTheWrongTypeIsReportedUntilItIsMended) {
    if (gl::features().es) {
        GTEST_SKIP() << "a uniform cannot have an initialiser in GLSL ES";
    }
    const auto material = addSquare({.fragmentText = painting("paint", "uniform vec4 paint = vec4(1);")},
                                    {{"paint", glm::vec3(1, 0, 0)}});
    EXPECT_TRUE(isNear(centerPixel(), white));
    EXPECT_THAT(renderer.shaderErrors(),
                ElementsAre(HasSubstr("\"paint\" is declared as vec4, but the material gives it a vec3")));
    material->uniforms["paint"] = glm::vec4(1, 0, 0, 1);
    EXPECT_TRUE(isNear(centerPixel(), red));
    EXPECT_THAT(renderer.shaderErrors(), IsEmpty());
}

TEST_F(CustomShaders, AVertexStageKeepsInstancesMorphsAndSkins) {
    Primitive primitive = square();
    primitive.morphTargets = {{.positions = std::vector(4, glm::vec3(2, 0, 0))}};
    primitive.influences = {{std::vector(4, glm::u16vec4(0)), std::vector(4, glm::vec4(1, 0, 0, 0))}};
    const Node joint = scene.add({.scale = glm::vec3(0.125F)});
    const auto material = makeMaterial({.shader = makeShader({.vertexText = moving("v.position.y += 0.5")})});
    scene.add({.mesh = makeMesh(primitive), .material = material, .tint = {1, 0, 0, 1}})
        .setSkin(std::make_shared<Skin>(Skin{.joints = {joint}, .inverseBindMatrices = {glm::mat4(1)}}))
        .setMorphWeights({1})
        .setInstances({{}, {.position = {-1, -1, 0}}});
    const Image image = draw();
    EXPECT_EQ(covered(image), 2 * 64);
    EXPECT_TRUE(isNear(at(image, 0.25F, 0.5F), red));
    EXPECT_TRUE(isNear(at(image, -0.75F, -0.5F), red));
    EXPECT_EQ(renderer.statistics().drawCalls, 1U);
}

TEST_F(CustomShaders, AShaderIsLitAndCastsShadowsLikeTheMaterialThatItImitates) {
    addSunAndWall();
    const Node ball = scene.add({.mesh = shapes::sphere(0.3F), .position = {-0.5F, 0, 0}});
    ball.setMaterial(makeMaterial({.baseColor = {1, 0.5F, 0, 1}, .metallic = 1}));
    const Image plain = draw();
    EXPECT_LT(at(plain, 0.5F, 0).r + 20, at(plain, 0.5F, 0.8F).r);

    ball.setPosition({-0.5F, 50, 0});
    ball.setMaterial(makeMaterial({.shader = makeShader({
                                       .vertexText = moving("v.position.y -= 50.0"),
                                       .fragmentText = R"(#include <twofold/fragment.glsl>
        void main() {
            Surface surface = materialSurface();
            surface.baseColor = vec3(1, 0.5, 0);
            surface.metallic = 1.0;
            outputSurface(surface);
        })",
                                   })}));
    const Image custom = draw();
    for (const glm::vec2 place :
         {glm::vec2(-0.5F, 0), glm::vec2(-0.6F, 0.1F), glm::vec2(0.5F, 0), glm::vec2(0, 0.8F)}) {
        EXPECT_TRUE(isNear(at(custom, place.x, place.y), at(plain, place.x, place.y), 2));
    }
}

TEST_F(CustomShaders, WhatAShaderDiscardsCastsNoShadow) {
    addSunAndWall();
    const Image empty = draw();
    const auto shader = makeShader({.fragmentText = R"(#include <twofold/fragment.glsl>
        void main() {
            Surface surface = materialSurface();
            outputSurface(surface);
            if (surface.position.y > 0.0) discard;
        })"});
    scene.add({.mesh = shapes::sphere(0.4F), .material = makeMaterial({.shader = shader}), .position = {-0.5F, 0, 0}});
    const Image image = draw();
    EXPECT_TRUE(isNear(at(image, 0.5F, 0.2F), at(empty, 0.5F, 0.2F)));
    EXPECT_LT(at(image, 0.5F, -0.2F).r + 20, at(empty, 0.5F, -0.2F).r);
}

TEST_F(CustomShaders, DisplacementDecidesWhatMayBeCulled) {
    const auto shader = makeShader({.vertexText = moving("v.position.x -= 5.0")});
    const auto material = makeMaterial({.shader = shader});
    scene.add({.mesh = makeMesh(square()), .material = material, .position = {6.5F, 0, 0}});
    scene.add({.mesh = makeMesh(square()), .material = material, .position = {7.5F, 0, 0}});
    EXPECT_EQ(covered(draw()), side * side / 4);
    EXPECT_EQ(renderer.statistics().culled, 0U);
    shader->setOptions({.vertexText = shader->options().vertexText, .displacement = 5});
    EXPECT_EQ(covered(draw()), side * side / 4);
    EXPECT_EQ(renderer.statistics().culled, 1U);
}

TEST_F(CustomShaders, SavedFilesReloadAndTheLastGoodProgramOutlivesAnError) {
    save("parts/red.glsl", "const vec4 paint = vec4(1, 0, 0, 1);");
    save("parts/paint.glsl", "#include \"red.glsl\"");
    addSquare({.fragmentFile = save("a.frag", painting("paint", "#include \"parts/paint.glsl\""))});
    EXPECT_TRUE(isNear(centerPixel(), red));

    save("parts/red.glsl", "\n\nconst vec4 paint = nonsense;");
    EXPECT_TRUE(isNear(centerPixel(), red));
    EXPECT_THAT(renderer.shaderErrors(), ElementsAre(HasSubstr("parts/red.glsl:3: ")));

    save("parts/paint.glsl", "#include \"green.glsl\"");
    EXPECT_TRUE(isNear(centerPixel(), red));
    EXPECT_THAT(renderer.shaderErrors(), ElementsAre(HasSubstr("parts/paint.glsl:1: there is no shader file")));

    save("parts/green.glsl", "const vec4 paint = vec4(0, 1, 0, 1);");
    EXPECT_TRUE(isNear(centerPixel(), green));
    EXPECT_THAT(renderer.shaderErrors(), IsEmpty());
}

TEST_F(CustomShaders, AShaderThatNeverCompiledIsMagentaUntilItDoes) {
    // The engine has a file of this name too.
    const auto material = addSquare({.fragmentFile = folder / "material.frag"});
    EXPECT_TRUE(isNear(centerPixel(), magenta));
    EXPECT_THAT(renderer.shaderErrors(), ElementsAre(HasSubstr("material.frag")));
    save("material.frag", painting("vec4(0, 0, 1, 1)"));
    EXPECT_TRUE(isNear(centerPixel(), blue));

    material->shader = makeShader({.vertexText = "\nvoid main() { oops }"});
    EXPECT_TRUE(isNear(centerPixel(), magenta));
    EXPECT_THAT(renderer.shaderErrors(), ElementsAre(HasSubstr("vertexText:2: ")));
    material->shader = nullptr;
    EXPECT_TRUE(isNear(centerPixel(), white));
    EXPECT_THAT(renderer.shaderErrors(), IsEmpty());
}

TEST_F(CustomShaders, ImpossibleOptionsAreRefused) {
    EXPECT_THAT([] { return makeShader({.vertexFile = "a", .vertexText = "b"}); }, failsWith("both a file and text"));
    EXPECT_THAT([] { return makeShader({.displacement = -1}); }, failsWith("displacement"));
}

TEST_F(CustomShaders, AWatchedShaderWithChangingUniformsAllocatesNothing) {
    const auto material = addSquare(
        {.fragmentFile =
             save("a.frag", painting("time * texture(picture, uv)", "uniform float time; uniform sampler2D picture;"))},
        {{"picture", UniformTexture{plainTexture(red)}}});
    const RenderTarget target({side, side});
    target.bind();
    const auto frame = [&](double time) {
        const std::size_t before = allocationCount();
        material->uniforms["time"] = time;
        renderer.render(scene, camera, {.size = target.size()});
        const bool faultless = renderer.shaderErrors().empty();
        return std::pair(faultless, allocationCount() - before);
    };
    EXPECT_GT(frame(0).second, 0U);
    frame(0.5);
    EXPECT_EQ(frame(1), std::pair(true, std::size_t{0}));
    EXPECT_TRUE(isNear(at(target.read(), 0, 0), red));
}

} // namespace
} // namespace twofold::test
