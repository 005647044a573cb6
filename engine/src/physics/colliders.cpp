// Jolt scales a shape only along its own axes, and a rotation inside a scale is silently wrong in sweeps. So shear is
// always baked into vertices.

#include "physics/colliders.hpp"

#include <twofold/scene/material.hpp>

#include "physics/rigid_pose.hpp"
#include "scene/assets/triangles.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>
#include <bit>
#include <numbers>

namespace twofold::detail {
namespace {

/// Half the thickness that a flat box or hull is given.
constexpr double leastHalfSize = 1e-3;
/// Jolt rounds edges by this much while it looks for contacts, which is faster. The contacts lie on the true faces.
constexpr float edgeRadius = 0.01F;

ShapeRef created(const JPH::ShapeSettings::ShapeResult& result) {
    if (result.HasError()) {
        throw Error(std::string("Jolt cannot make the collider: ") + result.GetError().c_str());
    }
    return result.Get().GetPtr();
}

ShapeRef hullShape(std::vector<glm::dvec3> points) {
    if (points.empty()) {
        return {};
    }
    const auto farthest = [&](const auto& distance) { return *std::ranges::max_element(points, {}, distance); };
    const glm::dvec3 a = farthest([&](const glm::dvec3& p) { return glm::distance(p, points[0]); });
    const glm::dvec3 ab = farthest([&](const glm::dvec3& p) { return glm::distance(p, a); }) - a;
    const glm::dvec3 ac = farthest([&](const glm::dvec3& p) { return glm::length(glm::cross(ab, p - a)); }) - a;
    const double size = glm::length(ab);
    if (glm::length(glm::cross(ab, ac)) <= 1e-6 * size * size || size < 1e-5) {
        return {};
    }
    const glm::dvec3 normal = glm::normalize(glm::cross(ab, ac));
    const auto height = [&](const glm::dvec3& p) { return std::abs(glm::dot(normal, p - a)); };
    const bool isFlat = height(farthest(height)) < std::min(leastHalfSize, 0.01 * size);

    // Jolt's builder takes a triangle of a millimetre for degenerate, so a small hull is built larger and scaled down.
    const double magnified = size < 0.25 ? 1 / size : 1;
    JPH::ConvexHullShapeSettings settings;
    for (const glm::dvec3& point : points) {
        const glm::dvec3 lift = isFlat ? normal * leastHalfSize : glm::dvec3(0);
        settings.mPoints.push_back(toJolt(glm::vec3((point + lift) * magnified)));
        if (isFlat) {
            settings.mPoints.push_back(toJolt(glm::vec3((point - lift) * magnified)));
        }
    }
    settings.mMaxConvexRadius = edgeRadius;
    settings.mMaxErrorConvexRadius = edgeRadius / 2;
    // Nearly coplanar faces can defeat the builder at a fine tolerance.
    settings.mHullTolerance = static_cast<float>(1e-5 * size * magnified);
    for (int attempt = 0; attempt < 4 && settings.Create().HasError(); ++attempt) {
        settings.ClearCachedResult();
        settings.mHullTolerance *= 8;
    }
    const ShapeRef hull = created(settings.Create());
    return magnified == 1 ? hull : ShapeRef(new JPH::ScaledShape(hull, toJolt(glm::vec3(glm::dvec3(1 / magnified)))));
}

/// At most 254 points around a capsule along Y. They lie 0.7% outside it, so that the faces sag as far inside.
std::vector<glm::dvec3> capsulePoints(double radius, double halfLength) {
    constexpr double pi = std::numbers::pi;
    std::vector<glm::dvec3> points;
    for (int ring = 0; ring <= 6; ++ring) {
        const double latitude = ring * pi / 12;
        const long count = std::max(1L, std::lround(29 * std::cos(latitude)));
        for (long i = 0; i < count; ++i) {
            const double longitude = 2 * pi * static_cast<double>(i) / static_cast<double>(count);
            const glm::dvec3 point = 1.007 * radius *
                                     glm::dvec3(std::cos(latitude) * std::cos(longitude), std::sin(latitude),
                                                std::cos(latitude) * std::sin(longitude));
            points.emplace_back(point.x, point.y + halfLength, point.z);
            points.emplace_back(point.x, -point.y - halfLength, point.z);
        }
    }
    return points;
}

ShapeRef meshShape(const Mesh& mesh, const glm::dmat3& matrix, bool isDoubleSided) {
    const std::size_t swap = isMirrored(matrix) ? 1 : 0;
    JPH::TriangleList triangles;
    for (const Primitive& primitive : mesh.primitives()) {
        const auto at = [&](std::uint32_t i) { return toJolt(glm::vec3(matrix * glm::dvec3(primitive.positions[i]))); };
        forEachTriangleIn(primitive, [&](const std::array<std::uint32_t, 3>& corners) {
            triangles.emplace_back(at(corners[0]), at(corners[1 + swap]), at(corners[2 - swap]));
        });
    }
    JPH::MeshShapeSettings settings(triangles);
    if (settings.mIndexedTriangles.empty()) {
        return {};
    }
    if (isDoubleSided) {
        // The backs get vertices of their own. Jolt takes an edge of four triangles for a ridge that bodies can catch
        // on.
        const JPH::VertexList vertices = settings.mTriangleVertices;
        const auto offset = static_cast<JPH::uint32>(vertices.size());
        settings.mTriangleVertices.insert(settings.mTriangleVertices.end(), vertices.begin(), vertices.end());
        for (const JPH::IndexedTriangle& front : JPH::IndexedTriangleList(settings.mIndexedTriangles)) {
            settings.mIndexedTriangles.emplace_back(front.mIdx[0] + offset, front.mIdx[2] + offset,
                                                    front.mIdx[1] + offset, 0U);
        }
    }
    return created(settings.Create());
}

/// Whether the vertices are the corners of their bounding box, all eight and no more.
bool isBoxMesh(const Mesh& mesh) {
    const std::array<glm::vec3, 8> corners = mesh.bounds().corners();
    unsigned seen = 0;
    for (const Primitive& primitive : mesh.primitives()) {
        for (const glm::vec3& position : primitive.positions) {
            seen |= 1U << static_cast<unsigned>(std::ranges::find(corners, position) - corners.begin());
        }
    }
    return seen == 0xFFU;
}

/// Of a single part, Jolt makes no compound.
ShapeRef flatCompound(std::span<const PlacedShape> parts) {
    JPH::StaticCompoundShapeSettings settings;
    for (const PlacedShape& part : parts) {
        const bool isTurned = glm::length(glm::vec3(part.rotation.x, part.rotation.y, part.rotation.z)) > 1e-7F;
        settings.AddShape(toJolt(part.position), isTurned ? toJolt(part.rotation) : JPH::Quat::sIdentity(),
                          part.shape.GetPtr());
    }
    return created(settings.Create());
}

} // namespace

PlacedShape primitiveShape(Collider collider, const Bounds& box, const glm::dmat4& matrix) {
    if (box.empty()) {
        return {};
    }
    glm::dvec3 half = glm::dvec3(box.size()) / 2.0;
    glm::dmat4 frame = matrix;
    frame[3] = matrix * glm::dvec4(box.center(), 1);
    if (collider != Collider::Box && half.y < std::max(half.x, half.z)) {
        const int longest = half.x >= half.z ? 0 : 2;
        std::swap(frame[1], frame[longest]);
        std::swap(half[1], half[longest]);
    }
    const auto [pose, stretch] = splitPose(frame);
    const glm::dvec3 scale = glm::abs(glm::dvec3(stretch[0].x, stretch[1].y, stretch[2].z));
    const auto isScale = [&, linear = stretch](const glm::dvec3& s) {
        return isSameStretch(linear, {s.x, 0, 0, 0, s.y, 0, 0, 0, std::copysign(s.z, linear[2].z)});
    };

    PlacedShape placed{{}, pose.position, pose.rotation};
    std::vector<glm::dvec3> points;
    if (collider == Collider::Box) {
        const glm::dvec3 size = half * scale;
        if (isScale(scale) && size.x * size.y + size.y * size.z + size.z * size.x > 0) {
            const JPH::Vec3 extent = toJolt(glm::vec3(glm::max(size, leastHalfSize)));
            placed.shape = new JPH::BoxShape(extent, std::min(edgeRadius, extent.ReduceMin() / 2));
            return placed;
        }
        const std::array<glm::vec3, 8> corners = Bounds{-half, half}.corners();
        points.assign(corners.begin(), corners.end());
    } else {
        const double radius = collider == Collider::Sphere ? half.y : std::max(half.x, half.z);
        if (const auto scaled = static_cast<float>(radius * scale.x); scaled > 0 && isScale(glm::dvec3(scale.x))) {
            if (const auto halfLength = static_cast<float>((half.y - radius) * scale.x); halfLength > 0) {
                placed.shape = new JPH::CapsuleShape(halfLength, scaled);
            } else {
                placed.shape = new JPH::SphereShape(scaled);
            }
            return placed;
        }
        points = capsulePoints(radius, half.y - radius);
    }
    for (glm::dvec3& point : points) {
        point = stretch * point;
    }
    placed.shape = hullShape(std::move(points));
    return placed;
}

ShapeRef compoundShape(std::vector<PlacedShape> parts) {
    std::erase_if(parts, [](const PlacedShape& part) { return part.shape == nullptr; });
    if (parts.empty()) {
        return {};
    }
    // Jolt has 32 bits to name a part and a triangle in it, which a terrain beside a thousand props would exceed. So
    // the simplest parts then go into a compound of their own.
    const auto bitsOf = [](const PlacedShape& part) { return part.shape->GetSubShapeIDBitsRecursive(); };
    std::ranges::sort(parts, {}, bitsOf);
    const auto widthOf = [](std::size_t value) { return static_cast<std::size_t>(std::bit_width(value)); };
    const auto fits = [&](std::size_t nested) {
        const std::size_t inner = bitsOf(parts[nested - 1]) + widthOf(nested - 1);
        return std::max<std::size_t>(inner, bitsOf(parts.back())) + widthOf(parts.size() - nested) <=
               JPH::SubShapeID::MaxBits;
    };
    std::size_t nested = 1;
    while (nested < parts.size() && !fits(nested)) {
        ++nested;
    }
    if (nested > 1) {
        parts[nested - 1] = {flatCompound(std::span(parts).first(nested))};
    }
    return flatCompound(std::span(parts).subspan(nested - 1));
}

PlacedShape ShapeCache::fit(Collider collider, const std::shared_ptr<const Mesh>& mesh, const Material* material,
                            const glm::dmat4& matrix) {
    if (collider != Collider::Mesh && collider != Collider::ConvexHull) {
        return primitiveShape(collider, mesh->bounds(), matrix);
    }
    Entry& entry = entryOf(mesh);
    if (collider == Collider::ConvexHull) {
        if (entry.isBox) {
            return primitiveShape(Collider::Box, mesh->bounds(), matrix);
        }
        const auto [pose, stretch] = splitPose(matrix);
        return {bake(entry, {collider, false, stretch, {}}), pose.position, pose.rotation};
    }

    const bool isDoubleSided = std::ranges::any_of(mesh->primitives(), [&](const Primitive& primitive) {
        const Material* shown = material != nullptr ? material : primitive.material.get();
        return shown != nullptr && shown->doubleSided;
    });
    // Of U·S·Vᵀ only Vᵀ is baked, so copies without shear share one tree of triangles at any scale. Jolt welds vertices
    // and drops triangles by absolute sizes, so the tree is built at a size where that loses nothing.
    const DSvd parts = svd(glm::dmat3(matrix), glm::dmat3(1), 1e-6);
    const double magnified = std::exp2(std::round(std::log2(1024 / std::max(mesh->bounds().diagonal(), 1e-20F))));
    const glm::dvec3 sizes = glm::abs(parts.s);
    if (std::min({sizes.x, sizes.y, sizes.z}) <= 1e-6 * std::max({sizes.x, sizes.y, sizes.z})) {
        return {bake(entry, {collider, true, glm::dmat3(matrix), {}}), matrix[3]};
    }
    const ShapeRef baked = bake(entry, {collider, isDoubleSided, glm::transpose(parts.v) * magnified, {}});
    if (baked == nullptr) {
        return {};
    }
    return {new JPH::ScaledShape(baked, toJolt(glm::vec3(parts.s / magnified))), matrix[3],
            glm::quat(glm::quat_cast(parts.u))};
}

ShapeCache::Entry& ShapeCache::entryOf(const std::shared_ptr<const Mesh>& mesh) {
    if (entries_.size() >= pruneAt_) {
        std::erase_if(entries_, [](const auto& each) { return each.second.mesh.expired(); });
        pruneAt_ = 2 * entries_.size() + 64;
    }
    Entry& entry = entries_[mesh.get()];
    if (entry.mesh.expired() || entry.revision != mesh->revision()) {
        entry = {mesh, mesh->revision(), isBoxMesh(*mesh)};
    }
    return entry;
}

ShapeRef ShapeCache::bake(Entry& entry, Baked wanted) {
    for (const Baked& each : entry.shapes) {
        if (each.collider == wanted.collider && each.isDoubleSided == wanted.isDoubleSided &&
            isSameStretch(each.matrix, wanted.matrix)) {
            return each.shape;
        }
    }
    const std::shared_ptr<const Mesh> mesh = entry.mesh.lock();
    if (wanted.collider == Collider::Mesh) {
        wanted.shape = meshShape(*mesh, wanted.matrix, wanted.isDoubleSided);
    } else {
        std::vector<glm::dvec3> points;
        for (const Primitive& primitive : mesh->primitives()) {
            for (const glm::vec3& position : primitive.positions) {
                points.push_back(wanted.matrix * glm::dvec3(position));
            }
        }
        wanted.shape = hullShape(std::move(points));
    }
    if (entry.shapes.size() == 8) {
        entry.shapes.erase(entry.shapes.begin());
    }
    return entry.shapes.emplace_back(std::move(wanted)).shape;
}

} // namespace twofold::detail
