#include "render/lighting/shadow_fitting.hpp"

#include "math/box_edges.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace twofold::detail {
namespace {

using Corners = std::array<glm::dvec3, 8>;
using Planes = std::array<glm::dvec4, 6>;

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

glm::dmat4 lookAlong(const glm::dvec3& from, const glm::dvec3& direction) {
    const glm::dvec3 up = std::abs(direction.y) < 0.99 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
    return glm::translate(glm::lookAtRH(glm::dvec3(0), direction, up), -from);
}

/// Maps a square round `area` to clip space's, with room for the filter at its edges. Sets its `side`.
glm::dmat4 cropTo(const Bounds& area, int texels, double& side) {
    constexpr double margin = 12;
    constexpr double stepsToDouble = 4;
    const double wanted = std::max({area.size().x, area.size().y, 1e-30F}) * (1 + margin / texels);
    side = std::exp2(std::ceil(std::log2(wanted) * stepsToDouble) / stepsToDouble);
    const glm::dvec2 center = glm::round(glm::dvec2(area.center()) * (texels / side)) * (side / texels);
    return glm::translate(glm::scale(glm::dmat4(1), {2 / side, 2 / side, 1}), {-center, 0});
}

ShadowView fitDirectional(const PlacedLight& placed, const ViewSlice& slice, int texels) {
    const glm::dmat4 worldToLight = lookAlong({0, 0, 0}, placed.direction);
    Bounds seen;
    forEachCorner(slice, [&](const glm::dvec3& corner) { seen.include(worldToLight * glm::dvec4(corner, 1)); });
    double side = 0;
    const glm::dmat4 crop = cropTo(seen, texels, side);
    const double reach = 0.5 * seen.size().z + 0.1 * side;
    const glm::dmat4 depth = glm::orthoRH_NO<double>(-1, 1, -1, 1, -seen.center().z - reach, -seen.center().z + reach);
    return {crop * depth * worldToLight, static_cast<float>(side / texels)};
}

ShadowView fitSpot(const PlacedLight& placed, const ViewSlice& slice, int texels) {
    constexpr float widestAngle = 1.4F;
    constexpr double farOverNear = 1000;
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

int ViewSlice::cascadeCount() const {
    if (camera->lens().projection == Projection::Orthographic) {
        return 1;
    }
    // Two or three maps would each get the same quarter of the atlas as four.
    constexpr float deepestSingle = 5;
    return farDepth > deepestSingle * nearDepth ? 4 : 1;
}

ViewSlice ViewSlice::cascade(int index, int count) const {
    if (count == 1) {
        return *this;
    }
    // Little is ever right before the lens, so the first cascade takes all of that.
    constexpr float deepestRange = 250;
    const float start = std::max(nearDepth, farDepth / deepestRange);
    const auto split = [&](int at) {
        return at == 0 ? nearDepth
                       : start * std::pow(farDepth / start, static_cast<float>(at) / static_cast<float>(count));
    };
    return {camera, box, split(index), split(index + 1)};
}

ShadowView fitShadowView(const PlacedLight& placed, const ViewSlice& slice, int texels) {
    return (placed.light.type == LightType::Spot ? fitSpot : fitDirectional)(placed, slice, texels);
}

} // namespace twofold::detail
