#include "render/lighting/shadow_fitting.hpp"

#include "math/box_edges.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace twofold::detail {
namespace {

using Corners = std::array<glm::dvec3, 8>;
using Planes = std::array<glm::dvec4, 6>;

constexpr double farOverNear = 1000;

/// Calls `take` with both ends of what `planes` leave of each edge.
template <class Take> void clipEdges(const Corners& corners, const Planes& planes, const Take& take) {
    forEachEdge(corners, [&](const glm::dvec3& from, const glm::dvec3& to) {
        double enter = 0;
        double leave = 1;
        for (const glm::dvec4& plane : planes) {
            const double start = glm::dot(plane, glm::dvec4(from, 1));
            const double end = glm::dot(plane, glm::dvec4(to, 1));
            enter = start < 0 ? std::max(enter, end < 0 ? 2 : start / (start - end)) : enter;
            leave = start >= 0 && end < 0 ? std::min(leave, start / (start - end)) : leave;
        }
        if (enter <= leave) {
            take(glm::mix(from, to, enter));
            take(glm::mix(from, to, leave));
        }
    });
}

/// Each corner of a slice lies on an edge of its box or of its frustum.
template <class Take> void forEachCorner(const ViewSlice& slice, const Take& take) {
    const Camera& camera = *slice.camera;
    Corners boxCorners{};
    Corners viewCorners{};
    for (unsigned bits = 0; bits < boxCorners.size(); ++bits) {
        const glm::bvec3 high(bits & 1U, bits & 2U, bits & 4U);
        boxCorners[bits] = glm::mix(slice.box.min, slice.box.max, high);
        viewCorners[bits] = camera.screenToWorld({high.x, high.y}, {1, 1}, high.z ? slice.farDepth : slice.nearDepth);
    }

    Planes boxPlanes{};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 normal = glm::dmat3(1)[axis];
        boxPlanes[2 * static_cast<std::size_t>(axis)] = {normal, -slice.box.min[axis]};
        boxPlanes[2 * static_cast<std::size_t>(axis) + 1] = {-normal, slice.box.max[axis]};
    }
    const auto sides = Frustum::fromMatrix(camera.worldToClipMatrix()).planes;
    const glm::dvec3 forward = camera.forwardDirection();
    const double eye = glm::dot(forward, glm::dvec3(camera.position()));
    const Planes viewPlanes{sides[0],
                            sides[1],
                            sides[2],
                            sides[3],
                            glm::dvec4(forward, -eye - slice.nearDepth),
                            glm::dvec4(-forward, eye + slice.farDepth)};

    clipEdges(boxCorners, viewPlanes, take);
    clipEdges(viewCorners, boxPlanes, take);
}

/// Rounds up to one of `steps` values for each doubling, so that a map stays as it is while `value` wavers.
double roundUp(double value, double steps) {
    return std::exp2(std::ceil(std::log2(value) * steps) / steps);
}

/// Around the slice's part of the view. Its radius does not depend on where the camera is or looks.
Sphere boundingSphere(const ViewSlice& slice) {
    const Camera& camera = *slice.camera;
    const glm::mat4& projection = camera.projectionMatrix();
    const float spread = glm::length(1.0F / glm::vec2(projection[0][0], projection[1][1]));
    const bool widens = camera.lens().projection != Projection::Orthographic;
    const float middle = (slice.nearDepth + slice.farDepth) / 2;
    const float depth = widens ? std::min(middle * (1 + spread * spread), slice.farDepth) : middle;
    return {camera.position() + depth * camera.forwardDirection(),
            std::hypot(slice.farDepth - depth, spread * (widens ? slice.farDepth : 1))};
}

glm::dmat4 lookAlong(const glm::dvec3& from, const glm::dvec3& direction) {
    const glm::dvec3 up = std::abs(direction.y) < 0.99 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
    return glm::translate(glm::lookAtRH(glm::dvec3(0), direction, up), -from);
}

/// Maps a square round `area` to clip space's, with room for the filter at its edges. Sets its `side`.
glm::dmat4 cropTo(const Bounds& area, int texels, double& side) {
    constexpr double margin = 12;
    const double wanted = std::max({area.size().x, area.size().y, 1e-30F}) * (1 + margin / texels);
    side = roundUp(wanted, 4);
    const glm::dvec2 center = glm::round(glm::dvec2(area.center()) * (texels / side)) * (side / texels);
    return glm::translate(glm::scale(glm::dmat4(1), {2 / side, 2 / side, 1}), {-center, 0});
}

/// A stable map covers much that is out of view, where nothing needs a shadow.
glm::dmat4 cropToView(const glm::dmat4& worldToClip, const ViewSlice& whole, int texels) {
    Bounds seen;
    forEachCorner(whole, [&](const glm::dvec3& corner) { seen.include(worldToClip * glm::dvec4(corner, 1)); });
    const double margin = 16.0 / texels;
    const glm::dvec2 low = glm::max(glm::dvec2(seen.min) - margin, -1.0);
    const glm::dvec2 high = glm::max(glm::min(glm::dvec2(seen.max) + margin, 1.0), low + margin);
    return glm::translate(glm::scale(glm::dmat4(1), {2.0 / (high - low), 1}), {-(low + high) / 2.0, 0}) * worldToClip;
}

ShadowView fitDirectional(const PlacedLight& placed, const ViewSlice& slice, const ViewSlice& whole, int texels) {
    const glm::dmat4 worldToLight = lookAlong({0, 0, 0}, placed.direction);
    Bounds covered;
    if (slice.isStable) {
        // Of two areas whose size stays as the camera turns, the smaller.
        const Sphere sphere = boundingSphere(slice);
        const glm::vec3 center = worldToLight * glm::dvec4(sphere.center, 1);
        covered = slice.box.transformed(worldToLight);
        if (std::max(covered.size().x, covered.size().y) > 2 * sphere.radius) {
            covered = {center - sphere.radius, center + sphere.radius};
        }
    } else {
        forEachCorner(slice, [&](const glm::dvec3& corner) { covered.include(worldToLight * glm::dvec4(corner, 1)); });
    }
    double side = 0;
    const glm::dmat4 crop = cropTo(covered, texels, side);
    const double step = 0.1 * side;
    const double middle = std::round(covered.center().z / step) * step;
    const double reach = roundUp(0.5 * covered.size().z + 1.5 * step, 4);
    const glm::dmat4 depth = glm::orthoRH_NO<double>(-1, 1, -1, 1, -middle - reach, -middle + reach);
    const glm::dmat4 worldToClip = crop * depth * worldToLight;
    return {worldToClip, static_cast<float>(side / texels),
            slice.isStable ? cropToView(worldToClip, whole, texels) : worldToClip};
}

ShadowView fitSpot(const PlacedLight& placed, const ViewSlice& slice, int texels) {
    constexpr float widestAngle = 1.4F;
    const glm::dmat4 worldToLight = lookAlong(placed.position, placed.direction);
    const float cone = std::tan(std::clamp(placed.light.outerConeAngle, 1e-3F, widestAngle));
    // On the plane at a distance of 1.
    Bounds seen;
    double farthest = 1e-20;
    forEachCorner(slice, [&](const glm::dvec3& corner) {
        const glm::dvec3 local = worldToLight * glm::dvec4(corner, 1);
        farthest = std::max(farthest, -local.z);
        if (local.z < 0) {
            seen.include(glm::clamp(glm::vec3(local / -local.z), -cone, cone));
        } else {
            seen.include(Bounds{glm::vec3(-cone), glm::vec3(cone)});
        }
    });
    farthest = roundUp(farthest, 1);
    const double farPlane = 1.1 * std::min<double>(farthest, placed.light.range.value_or(farthest));
    double side = 0;
    const glm::dmat4 crop = cropTo(seen, texels, side);
    const glm::dmat4 projection = glm::perspectiveRH_NO(glm::half_pi<double>(), 1.0, farPlane / farOverNear, farPlane);
    return {crop * projection * worldToLight, static_cast<float>(side / texels)};
}

} // namespace

std::optional<ViewSlice> ViewSlice::of(const Camera& camera, const Bounds& box) {
    if (box.empty() || !std::isfinite(box.diagonal())) {
        return std::nullopt;
    }
    // A little room, for rounding and for boxes that are flat.
    const float room = 0.005F * box.diagonal();
    const float reach = glm::distance(camera.position(), box.center()) + box.diagonal();
    const ViewSlice whole{
        &camera, {box.min - room, box.max + room}, camera.nearPlane(), std::min(camera.farPlane(), reach)};
    ViewSlice tight{&camera, whole.box, whole.farDepth, whole.nearDepth};
    forEachCorner(whole, [&](const glm::vec3& corner) {
        const float depth = glm::dot(camera.forwardDirection(), corner - camera.position());
        tight.nearDepth = std::min(tight.nearDepth, std::max(depth, whole.nearDepth));
        tight.farDepth = std::max(tight.farDepth, depth);
    });
    return whole.nearDepth < whole.farDepth && tight.nearDepth < tight.farDepth ? std::optional(tight) : std::nullopt;
}

int ViewSlice::cascadeCount(float distance) const {
    if (camera->lens().projection == Projection::Orthographic) {
        return 1;
    }
    // Two or three maps would each get the same quarter of the atlas as four.
    constexpr float deepestSingle = 5;
    return std::isfinite(distance) || farDepth > deepestSingle * nearDepth ? 4 : 1;
}

ViewSlice ViewSlice::cascade(int index, int count, float distance) const {
    if (count == 1) {
        return {camera, box, std::min(nearDepth, distance / 2), std::min(farDepth, distance), distance < farDepth};
    }
    // The splits go by distances, which stay as the camera turns, and move only in rare steps. Little is ever right
    // before the lens, so the first cascade takes all of that.
    constexpr float deepestRange = 250;
    const glm::vec3 eye = camera->position();
    const float nearest = std::max(glm::distance(eye, glm::clamp(eye, box.min, box.max)), 1e-30F);
    const float farthest = glm::length(glm::max(box.max - eye, eye - box.min));
    const float last = std::min({static_cast<float>(roundUp(farthest, 1)), camera->farPlane(), distance});
    const float first = std::min(static_cast<float>(roundUp(nearest, 1)) / 2, last / 2);
    const float start = std::max(first, last / deepestRange);
    const auto split = [&](int at) {
        return at == 0 ? 0 : start * std::pow(last / start, static_cast<float>(at) / static_cast<float>(count));
    };
    return {camera, box, split(index), split(index + 1), true};
}

ShadowView fitShadowView(const PlacedLight& placed, const ViewSlice& slice, const ViewSlice& whole, int texels) {
    return placed.light.type == LightType::Spot ? fitSpot(placed, slice, texels)
                                                : fitDirectional(placed, slice, whole, texels);
}

ShadowView fitCubeFace(const PlacedLight& placed, const Bounds& box, int face, int texels) {
    glm::dvec3 direction(0);
    direction[face / 2] = face % 2 == 0 ? 1 : -1;
    const double farthest = glm::distance(placed.position, box.center()) + box.diagonal() / 2;
    const double farPlane = 1.1 * (placed.light.range ? *placed.light.range : roundUp(farthest, 0.5));
    // Wider than a right angle, so that the filter finds its texels at the face's edge too.
    constexpr double margin = 16;
    const double side = 2 * (1 + margin / texels);
    const glm::dmat4 projection = glm::perspectiveRH_NO(2 * std::atan(side / 2), 1.0, farPlane / farOverNear, farPlane);
    return {projection * lookAlong(placed.position, direction), static_cast<float>(side / texels)};
}

} // namespace twofold::detail
