// The races of whole frames, from setting the rotations to glFinish.

#include "cubes.hpp"
#include "hierarchy.hpp"
#include "works.hpp"

#include <twofold/gl/context.hpp>
#include <twofold/render/render_target.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/node_group.hpp>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include <cstdlib>
#include <list>

namespace twofold::bench {
namespace {

/// One way of drawing, in a context and on a surface of its own.
class Stage {
public:
    Stage(DrawCubes (*make)(const Cubes&), const Cubes& cubes) {
        const EGLint profile =
            make == cubesInOsg ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
        const std::array wanted{EGL_SURFACE_TYPE,
                                EGL_PBUFFER_BIT,
                                EGL_RENDERABLE_TYPE,
                                EGL_OPENGL_BIT,
                                EGL_RED_SIZE,
                                8,
                                EGL_ALPHA_SIZE,
                                8,
                                EGL_DEPTH_SIZE,
                                24,
                                EGL_NONE};
        const std::array size{EGL_WIDTH, Cubes::pictureSize.x, EGL_HEIGHT, Cubes::pictureSize.y, EGL_NONE};
        const std::array version{EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 profile,
                                 EGL_NONE};
        EGLConfig config = nullptr;
        EGLint found = 0;
        eglInitialize(display_, nullptr, nullptr);
        eglBindAPI(EGL_OPENGL_API);
        eglChooseConfig(display_, wanted.data(), &config, 1, &found);
        surface_ = eglCreatePbufferSurface(display_, config, size.data());
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
        enter();
        gl::loadFunctions(eglGetProcAddress);
        draw_ = make(cubes);
    }

    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    ~Stage() {
        eglMakeCurrent(display_, surface_, surface_, context_);
        draw_ = {};
        eglDestroyContext(display_, context_);
        eglDestroySurface(display_, surface_);
    }

    void enter() const {
        if (eglMakeCurrent(display_, surface_, surface_, context_) == EGL_FALSE) {
            throw std::runtime_error("EGL gives no off-screen OpenGL 3.3 context");
        }
    }

    void draw(std::span<const glm::quat> rotations) const {
        draw_(rotations);
        glFinish();
    }

private:
    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLSurface surface_;
    EGLContext context_;
    DrawCubes draw_;
};

Cubes blockOfCubes() {
    constexpr int side = 32;
    Cubes cubes{.corners = Bounds{glm::vec3(-0.15F), glm::vec3(0.15F)}.corners(), .places = {}, .camera = {}};
    for (int i = 0; i < side * side * side; ++i) {
        cubes.places.push_back({.position = glm::ivec3(i % side, i / side % side, i / side / side)});
    }
    const glm::vec2 size(Cubes::pictureSize);
    cubes.camera.setAspectRatio(size.x / size.y).lookAt({-0.45F, -0.35F, -1}).frame({glm::vec3(-1), glm::vec3(side)});
    return cubes;
}

DrawCubes cubesInTwofold(const Cubes& cubes) {
    const auto mesh = makeMesh({.positions = {cubes.corners.begin(), cubes.corners.end()},
                                .indices = std::vector(Cubes::indices.begin(), Cubes::indices.end()),
                                .material = makeMaterial({.unlit = true})});
    const auto scene = std::make_shared<Scene>();
    std::vector<Node> nodes;
    nodes.reserve(cubes.places.size());
    for (const Transform& place : cubes.places) {
        nodes.push_back(scene->add({.mesh = mesh, .position = place.position}));
    }
    const auto renderer = std::make_shared<Renderer>();
    renderer->settings().background = {0, 0, 0, 1};
    renderer->settings().samples = 1;
    return [&cubes, scene, group = NodeGroup(nodes), renderer](std::span<const glm::quat> rotations) mutable {
        group.setRotations(rotations);
        renderer->render(*scene, cubes.camera, {.size = Cubes::pictureSize});
    };
}

/// Rounding may move an edge across a pixel's centre, for a few in a thousand of those that are covered.
bool isSamePicture(const Image& a, const Image& b) {
    std::size_t covered = 0;
    std::size_t different = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        covered += a.pixels[i].r == 255 ? 1 : 0;
        different += a.pixels[i].r != b.pixels[i].r ? 1 : 0;
    }
    return different * 500 < covered;
}

void raceFrames(const std::string& work, bool isRasterised, Results& results) {
    if ((std::getenv("GALLIUM_NOOP") == nullptr) != isRasterised) {
        throw std::runtime_error("frame-cpu needs GALLIUM_NOOP=1, and frame needs it unset");
    }
    const Cubes cubes = blockOfCubes();
    std::mt19937 random(5);
    const std::vector<glm::quat> rotations = randomRotations(cubes.places.size(), random);
    std::list<Stage> stages;
    std::vector<Contender> contenders;
    Image own;
    for (const auto& [name, make] : {std::pair<const char*, DrawCubes (*)(const Cubes&)>{"twofold", cubesInTwofold},
                                     {"osg", cubesInOsg},
                                     {"uniform-per-draw", cubesByUniformPerDraw},
                                     {"hand-instanced", cubesByHandInstancing}}) {
        const Stage& stage = stages.emplace_back(make, cubes);
        stage.draw(rotations);
        if (isRasterised) {
            const Image picture = readPixels({.size = Cubes::pictureSize});
            own = contenders.empty() ? picture : own;
            requireSame(isSamePicture(own, picture), work, name);
        }
        contenders.push_back({name, [&] { stage.draw(rotations); }, [&] { stage.enter(); }});
    }
    race(work, contenders, results, 9);
}

} // namespace

void frameCpu(Results& results) {
    raceFrames("frame-cpu", false, results);
}

void frame(Results& results) {
    raceFrames("frame", true, results);
}

} // namespace twofold::bench
