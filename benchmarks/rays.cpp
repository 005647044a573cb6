#include "works.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>

#include <embree3/rtcore.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <random>

namespace twofold::bench {
namespace {

/// Embree at its best: all the triangles in the world, in one geometry.
class EmbreeScene {
public:
    explicit EmbreeScene(const Scene& scene) {
        for (std::vector<Node> waiting = scene.roots(); !waiting.empty();) {
            const Node node = waiting.back();
            waiting.pop_back();
            if (node.isVisible()) {
                add(node);
                std::ranges::copy(node.children(), std::back_inserter(waiting));
            }
        }
        const std::size_t vertexCount = vertices_.size();
        vertices_.emplace_back(); // Embree reads past the last.
        RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, vertices_.data(), 0,
                                   sizeof(glm::vec3), vertexCount);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, indices_.data(), 0,
                                   3 * sizeof(std::uint32_t), triangleCount());
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_.get(), geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene_.get());
    }

    [[nodiscard]] std::size_t triangleCount() const { return indices_.size() / 3; }

    /// The distance to the nearest hit, or -1.
    [[nodiscard]] float cast(const Ray& ray) const {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        RTCRayHit query{};
        query.ray = {ray.origin.x,
                     ray.origin.y,
                     ray.origin.z,
                     0,
                     ray.direction.x,
                     ray.direction.y,
                     ray.direction.z,
                     0,
                     INFINITY,
                     ~0U,
                     0,
                     0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene_.get(), &context, &query);
        return query.hit.geomID != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar : -1;
    }

private:
    void add(Node node) {
        const std::shared_ptr<Mesh> mesh = node.mesh();
        auto first = static_cast<std::uint32_t>(vertices_.size());
        std::ranges::copy(worldVertices(node), std::back_inserter(vertices_));
        for (const Primitive& primitive : mesh ? mesh->primitives() : std::span<const Primitive>()) {
            std::vector<std::uint32_t> indices(primitive.positions.size());
            std::iota(indices.begin(), indices.end(), 0U);
            if (const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive.indices)) {
                indices.assign(narrow->begin(), narrow->end());
            } else if (const auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive.indices)) {
                indices = *wide;
            }
            for (std::size_t copy = 0; copy < std::max<std::size_t>(node.instances().size(), 1); ++copy) {
                if (primitive.topology == Topology::Triangles) {
                    std::ranges::transform(indices, std::back_inserter(indices_), [&](auto i) { return first + i; });
                }
                first += static_cast<std::uint32_t>(primitive.positions.size());
            }
        }
    }

    std::vector<glm::vec3> vertices_;
    std::vector<std::uint32_t> indices_;
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

glm::vec3 anyIn(const Bounds& box, std::mt19937& random) {
    std::uniform_real_distribution<float> share(0, 1);
    return box.min + box.size() * glm::vec3{share(random), share(random), share(random)};
}

const Bounds aroundOrigin{glm::vec3(-1), glm::vec3(1)};

/// Rays from all around the scene, to points all through its box.
std::vector<Ray> raysThrough(const Scene& scene) {
    std::mt19937 random(8);
    const Bounds box = bounds(scene);
    std::vector<Ray> rays(20'000);
    for (Ray& ray : rays) {
        ray.origin = box.center() + box.diagonal() * glm::normalize(anyIn(aroundOrigin, random));
        ray.direction = glm::normalize(anyIn(box, random) - ray.origin);
    }
    return rays;
}

/// If `editsEvery` is not zero, the scene is edited after that many rays, as a game's is between frames.
void raceRays(const std::string& work, Scene& scene, std::size_t editsEvery, Results& results) {
    const std::vector<Ray> rays = raysThrough(scene);
    const EmbreeScene embree(scene);
    const Node marker = scene.add();
    std::vector<float> own(rays.size());
    std::vector<float> peer(rays.size());
    // Embree hits back faces too.
    const RayCastOptions options{.backFaces = true};
    const auto castAll = [&] {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            if (editsEvery != 0 && i % editsEvery == 0) {
                marker.setPosition(rays[i].origin);
            }
            const std::optional<RayHit> hit = castRay(scene, rays[i], options);
            own[i] = hit ? hit->distance : -1;
        }
    };
    const std::array<Contender, 2> contenders{
        {{"twofold", castAll}, {"embree", [&] {
                                    std::ranges::transform(rays, peer.begin(),
                                                           [&](const Ray& ray) { return embree.cast(ray); });
                                }}}};
    // Embree works in floats and is not watertight by default, so a ray that grazes an edge may differ.
    const auto compare = [&] {
        const auto differs = [](float a, float b) { return std::abs(a - b) > 1e-4F * std::abs(b) ? 1 : 0; };
        requireSame(std::inner_product(own.begin(), own.end(), peer.begin(), 0, std::plus(), differs) <= 4, work,
                    "embree");
    };
    const double firstTime = secondsFor(castAll);
    contenders[1].run();
    compare();
    fmt::print("{}: {} triangles; {} of {} rays hit, in {:.0f} ms the first time\n", work, embree.triangleCount(),
               std::ranges::count_if(own, [](float distance) { return distance >= 0; }), rays.size(), 1e3 * firstTime);
    race(work, contenders, results);
    compare();
}

/// One mesh, turned and stretched.
Scene bumpyRing() {
    Primitive ring = shapes::torus(1, 0.4F, 400)->primitives()[0];
    for (glm::vec3& position : ring.positions) {
        position += 0.04F * glm::sin(17.0F * glm::vec3(position.y, position.z, position.x));
    }
    Scene scene;
    scene.add({.mesh = makeMesh(ring), .rotation = glm::quat(glm::vec3(0.3F, 0.5F, 0.2F)), .scale = {1, 1.5F, 2}});
    return scene;
}

/// Three hundred different meshes that overlap.
Scene heapOfParts() {
    std::mt19937 random(9);
    Scene scene;
    for (int i = 0; i < 300; ++i) {
        scene.add({.mesh = i % 2 == 0 ? shapes::torus(0.5F, 0.1F, 24) : shapes::sphere(0.2F, 24),
                   .position = 3.0F * anyIn(aroundOrigin, random),
                   .rotation = glm::quat(3.0F * anyIn(aroundOrigin, random)),
                   .scale = glm::exp(anyIn(aroundOrigin, random))});
    }
    return scene;
}

Scene chosenModel() {
    const char* path = std::getenv("TWOFOLD_RAYS_MODEL");
    if (path == nullptr) {
        return heapOfParts();
    }
    Scene scene;
    scene.place(gltf::load(path, {.decodeImages = false}).model);
    return scene;
}

} // namespace

void rays(Results& results) {
    Scene model = chosenModel();
    raceRays("rays", model, 0, results);
    model = chosenModel();
    raceRays("rays/edited", model, 100, results);
    model = bumpyRing();
    raceRays("rays/one-mesh", model, 0, results);
}

} // namespace twofold::bench
