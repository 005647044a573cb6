#include "scene/queries/merged_bvh.hpp"

#include "math/finite.hpp"
#include "scene/assets/triangles.hpp"
#include "scene/nodes/scene_data.hpp"
#include "scene/queries/drawables.hpp"

namespace twofold::detail {
namespace {

/// The number of triangles to merge, or nothing if they would take too much memory: if there are millions, or if most
/// are copies, whose shared index stays in the cache where a merged one would not.
std::optional<std::size_t> trianglesToMerge(const Drawables& drawables) {
    constexpr std::uint64_t few = 250'000;
    constexpr std::uint64_t most = 2'000'000;
    std::uint64_t distinct = 0;
    std::uint64_t drawn = 0;
    for (const DrawableGroup& group : drawables.groups()) {
        const std::uint64_t count = group.mesh ? triangleCount(*group.mesh) : 0;
        distinct += count;
        drawn += count * group.nodes.size();
    }
    for (const PosedDrawable& posed : drawables.posed()) {
        drawn += triangleCount(*drawables.groups()[posed.group].mesh) *
                 std::max<std::uint64_t>(posed.attached->instances.size(), 1);
    }
    return drawn <= std::min(few + 2 * distinct, most) ? std::optional(static_cast<std::size_t>(drawn)) : std::nullopt;
}

MergedTriangles mergeTriangles(const SceneData& scene, const Drawables& drawables, std::size_t count) {
    std::vector<PosedMesh> poses;
    std::vector<PlacedPrimitive> parts;
    for (const DrawableGroup& group : drawables.groups()) {
        for (const Index node : group.nodes) {
            const glm::dmat4x3 toWorld = exactMatrix(scene.transforms.worlds()[scene.transforms.slot(node)]);
            for (const Primitive& primitive : group.mesh->primitives()) {
                parts.push_back({node, false, &primitive, group.material.get(), {}, toWorld});
            }
        }
    }
    for (const PosedDrawable& posed : drawables.posed()) {
        const auto placed = poses.emplace_back(scene, posed, drawables.groups()[posed.group]).primitives();
        parts.insert(parts.end(), placed.begin(), placed.end());
    }

    std::vector<TriangleBvh::Triangle> triangles;
    triangles.reserve(count);
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        forEachTriangleIn(*parts[part].primitive, [&](const std::array<std::uint32_t, 3>& vertices) {
            std::array<glm::vec3, 3> corners{};
            std::ranges::transform(parts[part].localCorners(vertices), corners.begin(),
                                   [&](const glm::dvec3& corner) { return glm::vec3(parts[part].inWorld(corner)); });
            if (isFinite(corners[0]) && isFinite(corners[1]) && isFinite(corners[2])) {
                triangles.push_back({{part, vertices}, corners});
            }
        });
    }
    return {std::move(poses), std::move(parts), TriangleBvh(triangles)};
}

} // namespace

void MergedBvh::noteCost(std::size_t cost, const SceneData& scene, const Drawables& drawables) {
    constexpr std::size_t never = std::numeric_limits<std::size_t>::max();
    if (goal_ == never) {
        return;
    }
    // Counting the triangles costs the number of meshes, so that waits too.
    if (cost_.fetch_add(cost) + cost < goal_ + 8 * (drawables.groups().size() + drawables.posed().size())) {
        return;
    }
    // While one thread builds it, the others go on without.
    const std::unique_lock alone(building_, std::try_to_lock);
    if (!alone || merged_) {
        return;
    }
    const std::optional<std::size_t> count = trianglesToMerge(drawables);
    goal_ = count ? patience_ * *count : never;
    if (count && cost_ >= goal_) {
        merged_ = std::make_unique<const MergedTriangles>(mergeTriangles(scene, drawables, *count));
        published_ = merged_.get();
    }
}

void MergedBvh::discard() {
    constexpr std::size_t mostPatience = 64;
    if (merged_) {
        patience_ = std::min(4 * patience_, mostPatience);
        published_ = nullptr;
        merged_.reset();
    }
    cost_.store(0, std::memory_order_relaxed);
    goal_.store(firstGoal, std::memory_order_relaxed);
}

} // namespace twofold::detail
