// A shared library that holds the engine, beside its own stb_image and its own OpenGL loader.

#include <glad/gl.h>

#include <twofold/gl/context.hpp>
#include <twofold/importers/importers.hpp>
#include <twofold/twofold.hpp>

#define STBI_ONLY_PNG
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#include <cstdio>
#include <memory>

#ifndef CONSUMERS_OWN_IMGUI
#error "Twofold does not use this project's imgui target"
#endif

namespace {

constexpr int side = 64;

bool expect(const char* what, const glm::ivec3& seen, const glm::ivec3& wanted) {
    if (seen != wanted) {
        std::fprintf(stderr, "%s is %d %d %d\n", what, seen.r, seen.g, seen.b);
    }
    return seen == wanted;
}

} // namespace

bool play() {
    twofold::App app({.size = {side, side}, .frames = 3, .screenshot = "game.png"});
    if (gladLoadGL(twofold::gl::loader()) == 0) {
        return false;
    }
    twofold::Scene source;
    source.add({.mesh = twofold::shapes::cube(),
                .material = twofold::makeMaterial({.baseColor = {0, 0, 0, 1}, .emissive = {1, 0, 0}, .specular = 0})});
    twofold::gltf::save(source, "cube.glb");
    app.place(twofold::importers::load("cube.glb"));

    app.run([](const twofold::Frame&) {
        ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, {8, 8}, IM_COL32(0, 255, 0, 255));
        // State that would hide the cube, if the engine trusted what it finds.
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 1, 1);
        glDepthFunc(GL_NEVER);
        glUseProgram(0);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    });

    glm::ivec2 size(0);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(stbi_load("game.png", &size.x, &size.y, nullptr, 3),
                                                           stbi_image_free);
    if (!pixels || size != glm::ivec2(side)) {
        return false;
    }
    // Which channels are bright.
    const auto at = [&](std::ptrdiff_t place) {
        const stbi_uc* pixel = pixels.get() + (place * (side + 1) * 3);
        return glm::ivec3(pixel[0], pixel[1], pixel[2]) / 128;
    };
    return expect("the cube", at(side / 2), {1, 0, 0}) && expect("ImGui's square", at(4), {0, 1, 0});
}
