// Lit frames of whole scenes, with no rasteriser: a large world, nodes that come and go, and many different meshes.

#include "rig.hpp"
#include "works.hpp"

#include <twofold/app/headless_context.hpp>
#include <twofold/gl/program.hpp>
#include <twofold/gl/vertex_array.hpp>
#include <twofold/render/render_target.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shapes.hpp>

#include <fmt/format.h>
#include <glad/gl.h>
#include <glm/gtc/type_ptr.hpp>

#include <random>

namespace twofold::bench {
namespace {

constexpr glm::ivec2 frameSize{1280, 720};

struct NoRasteriser {
    NoRasteriser() {
        if (std::getenv("GALLIUM_NOOP") == nullptr) {
            throw std::runtime_error("this work needs GALLIUM_NOOP=1");
        }
        target.bind();
    }

    HeadlessContext context;
    RenderTarget target{frameSize};
};

struct DrawnScene {
    DrawnScene() { camera.setAspectRatio(static_cast<float>(frameSize.x) / frameSize.y); }

    void draw() {
        renderer.render(scene, camera, {.size = frameSize});
        glFinish();
    }

    Scene scene;
    Camera camera;
    Renderer renderer;
};

/// Props of twelve kinds on a square grid around the origin, two metres apart, added in random order.
struct PropWorld : DrawnScene {
    explicit PropWorld(int count) : side(static_cast<int>(std::sqrt(count)) / 2 * 2) {
        for (std::size_t kind = 0; kind < 12; ++kind) {
            meshes.push_back(kind % 3 == 0 ? shapes::sphere() : shapes::cube());
            materials.push_back(makeMaterial({.baseColor = {static_cast<float>(kind) / 12, 0.5F, 0.5F, 1}}));
        }
        std::vector<glm::ivec2> cells;
        for (int i = 0; i < side * side; ++i) {
            cells.emplace_back(i % side - side / 2, i / side - side / 2);
        }
        std::ranges::shuffle(cells, random);
        for (const glm::ivec2& cell : cells) {
            props.push_back(add(cell));
        }
        Lens lens = camera.lens();
        lens.farPlane = 102;
        camera.setLens(lens).setPosition({0, 3, 0});
    }

    Node add(const glm::ivec2& cell) {
        const auto kind = static_cast<std::size_t>(std::abs(cell.x * 7 + cell.y * 5)) % meshes.size();
        return scene.add({.mesh = meshes[kind], .material = materials[kind], .position = {2 * cell.x, 0, 2 * cell.y}});
    }

    void turnAndDraw() {
        angle += 0.01F;
        camera.lookAt(camera.position() + glm::vec3(std::sin(angle), -0.1F, std::cos(angle)));
        draw();
    }

    int side;
    std::mt19937 random{7};
    std::vector<std::shared_ptr<Mesh>> meshes;
    std::vector<std::shared_ptr<Material>> materials;
    std::vector<Node> props;
    float angle = 0;
};

/// A box of a random size, so that no two are alike.
Primitive crookedBox(std::mt19937& random) {
    Primitive box = shapes::cube()->primitives().front();
    std::uniform_real_distribution<float> scale(0.5F, 1);
    const glm::vec3 size(scale(random), scale(random), scale(random));
    for (glm::vec3& position : box.positions) {
        position *= size;
    }
    return box;
}

/// One uniform, one bind and one draw for each mesh, with a lamp and no shadows.
class PlainLoop {
public:
    void add(const Primitive& primitive, const glm::vec3& position) {
        Object& object = objects_.emplace_back();
        object.positions.replace(std::as_bytes(std::span(primitive.positions)));
        object.normals.replace(std::as_bytes(std::span(primitive.normals)));
        const auto upload = [&]<class Index>(const std::vector<Index>* indices, gl::IndexType type) {
            if (indices != nullptr) {
                object.indices.replace(std::as_bytes(std::span(*indices)));
                object.array.setIndices(object.indices, type);
                object.count = static_cast<GLsizei>(indices->size());
                object.type = sizeof(Index) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
            }
        };
        upload(std::get_if<std::vector<std::uint16_t>>(&primitive.indices), gl::IndexType::Uint16);
        upload(std::get_if<std::vector<std::uint32_t>>(&primitive.indices), gl::IndexType::Uint32);
        object.array.setAttribute(object.positions, {.location = 0});
        object.array.setAttribute(object.normals, {.location = 1});
        object.model[3] = {position, 1};
    }

    /// Returns the number of triangles.
    std::size_t draw(const Camera& camera) {
        program_.set("worldToClip", camera.worldToClipMatrix()).use();
        glEnable(GL_DEPTH_TEST);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        std::size_t triangles = 0;
        for (const Object& object : objects_) {
            glUniformMatrix4fv(model_, 1, GL_FALSE, glm::value_ptr(object.model));
            glBindVertexArray(object.array.name());
            glDrawElements(GL_TRIANGLES, object.count, object.type, nullptr);
            triangles += static_cast<std::size_t>(object.count) / 3;
        }
        glFinish();
        return triangles;
    }

private:
    struct Object {
        gl::Buffer positions;
        gl::Buffer normals;
        gl::Buffer indices;
        gl::VertexArray array;
        GLsizei count = 0;
        GLenum type = 0;
        glm::mat4 model{1};
    };

    static gl::ShaderSource sourceOf(const std::string& text) {
        return gl::ShaderSource("plain", [&](std::string_view) { return std::optional(text); });
    }

    gl::Program program_{sourceOf(R"(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        uniform mat4 worldToClip, model;
        out float light;
        void main() { gl_Position = worldToClip * model * vec4(position, 1); light = (mat3(model) * normal).y; })"),
                         sourceOf("in float light;\nout vec4 color;\nvoid main() { color = vec4(light); }")};
    GLint model_ = glGetUniformLocation(program_.name(), "model");
    std::vector<Object> objects_;
};

} // namespace

void world(Results& results) {
    const NoRasteriser stage;
    PropWorld large(500'000);
    PropWorld small(20'000);
    large.turnAndDraw();
    small.turnAndDraw();
    const RenderStatistics seen = large.renderer.statistics();
    requireSame(seen.triangles == small.renderer.statistics().triangles, "world", "small-world");
    fmt::print("world: {} of {} props are in view\n", seen.instances, large.props.size());
    const std::array contenders{Contender{"twofold", [&] { large.turnAndDraw(); }, [&] { large.angle = 0; }},
                                Contender{"small-world", [&] { small.turnAndDraw(); }, [&] { small.angle = 0; }}};
    race("world", contenders, results);
}

void spawn(Results& results) {
    const NoRasteriser stage;
    for (const bool seesAll : {true, false}) {
        PropWorld changing(100'000);
        PropWorld still(100'000);
        for (PropWorld* each : {&changing, &still}) {
            each->renderer.settings().shadows = false;
            if (seesAll) {
                each->camera.lookAt({0, -1, -1})
                    .frame({glm::vec3(-each->side, 0, -each->side), glm::vec3(each->side, 1, each->side)});
            }
        }
        const auto replaceTen = [&] {
            for (int i = 0; i < 10; ++i) {
                Node& prop = changing.props[changing.random() % changing.props.size()];
                const glm::vec3 place = prop.position() / 2.0F;
                changing.scene.remove(prop);
                prop = changing.add({place.x, place.z});
            }
            changing.draw();
        };
        const std::string work = seesAll ? "spawn" : "spawn/few-in-view";
        replaceTen();
        still.draw();
        requireSame(changing.renderer.statistics().triangles == still.renderer.statistics().triangles, work,
                    "no-spawn");
        race(work, std::array{Contender{"twofold", replaceTen}, Contender{"no-spawn", [&] { still.draw(); }}}, results);
    }
}

void distinct(Results& results) {
    const NoRasteriser stage;
    DrawnScene own;
    PlainLoop plain;
    std::mt19937 random(3);
    std::vector<std::shared_ptr<Material>> materials;
    for (int i = 0; i < 200; ++i) {
        materials.push_back(makeMaterial({.baseColor = {static_cast<float>(i) / 200, 0.5F, 0.5F, 1}}));
    }
    for (int i = 0; i < 20'000; ++i) {
        Primitive box = crookedBox(random);
        box.material = materials[random() % materials.size()];
        const glm::vec3 position = 2 * glm::ivec3(i % 40, i / 40 % 20, i / 800);
        plain.add(box, position);
        own.scene.add({.mesh = makeMesh(std::move(box)), .position = position});
    }
    own.camera.lookAt({-0.45F, -0.35F, -1}).frame({glm::vec3(-1), glm::vec3(80, 40, 50)});
    own.draw();
    const RenderStatistics drawn = own.renderer.statistics();
    requireSame(drawn.triangles == plain.draw(own.camera), "distinct", "draw-per-mesh");
    fmt::print("distinct: {} draw calls, and {} for {} shadow maps\n", drawn.drawCalls, drawn.shadowDrawCalls,
               drawn.shadowMaps);
    // One mesh moves, so that the shadow map is drawn in each frame.
    const Node mover = own.scene.roots().front();
    race("distinct",
         std::array{Contender{"twofold",
                              [&] {
                                  mover.yaw(0.01F);
                                  own.draw();
                              }},
                    Contender{"draw-per-mesh", [&] { plain.draw(own.camera); }}},
         results);
}

void crowdDrawn(Results& /*results*/) {
    const NoRasteriser stage;
    DrawnScene own;
    const Model rig = makeRig();
    std::vector<ClipPlayer> players;
    for (int i = 0; i < 1000; ++i) {
        const Placement copy = own.scene.place(rig, own.scene.add({.position = 2 * glm::ivec3(i % 40, 0, i / 40)}));
        players.emplace_back(own.scene).play(copy.clips.front());
        players.back().seek(0.01 * i);
    }
    own.camera.lookAt({-0.45F, -0.35F, -1}).frame({glm::vec3(-1), glm::vec3(80, 2, 50)});
    const auto frames = [&] {
        for (int frame = 0; frame < 100; ++frame) {
            std::ranges::for_each(players, [](ClipPlayer& player) { player.advance(1.0 / 60); });
            own.draw();
        }
    };
    frames();
    const double seconds = secondsFor(frames) / 100;
    const RenderStatistics drawn = own.renderer.statistics();
    fmt::print(
        "crowd-drawn: {} characters in {} draw calls and {} for shadows, {:.2f} ms a frame with their animation\n",
        drawn.instances, drawn.drawCalls, drawn.shadowDrawCalls, 1e3 * seconds);
}

void blended(Results& results) {
    const NoRasteriser stage;
    DrawnScene own;
    std::mt19937 random(9);
    std::uniform_real_distribution<float> coordinate(-50, 50);
    const auto glass = makeMaterial({.baseColor = {1, 1, 1, 0.5F}, .alphaMode = AlphaMode::Blend});
    const auto cube = shapes::cube();
    std::vector<glm::vec3> places;
    for (int i = 0; i < 100'000; ++i) {
        places.emplace_back(coordinate(random), coordinate(random), coordinate(random));
        own.scene.add({.mesh = cube, .material = glass, .position = places.back()});
    }
    own.camera.lookAt({-0.45F, -0.35F, -1}).frame({glm::vec3(-51), glm::vec3(51)});
    own.draw();
    requireSame(own.renderer.statistics().instances == places.size(), "blended", "std-sort-alone");
    std::vector<std::pair<float, std::size_t>> order(places.size());
    const auto sortAlone = [&] {
        const glm::vec3 forward = own.camera.forwardDirection();
        for (std::size_t i = 0; i < places.size(); ++i) {
            order[i] = {-glm::dot(forward, places[i]), i};
        }
        std::ranges::sort(order);
    };
    race("blended", std::array{Contender{"twofold", [&] { own.draw(); }}, Contender{"std-sort-alone", sortAlone}},
         results);
}

} // namespace twofold::bench
