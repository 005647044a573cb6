#include "importers/assimp/translation.hpp"

#include "io/gltf/extensions.hpp"

#include <fmt/format.h>

// Cameras and lights.
namespace twofold::importers {
namespace {

/// The glTF node for what looks along `direction` from `placed`: itself, or a new child whose −Z is turned that way.
Json& aimedNode(Translation& to, const PlacedNode& placed, const glm::dvec3& direction, const glm::dvec3& up) {
    if (direction == glm::dvec3(0, 0, -1) || glm::cross(direction, up) == glm::dvec3(0)) {
        return to.node(placed.self);
    }
    const glm::dquat turn = glm::quatLookAtRH(glm::normalize(direction), up);
    return to.node(addNode(to.builder, Json::object({{"rotation", listOf(gltf::unitXyzw(turn))}}), placed.self));
}

void addCamera(Translation& to, const aiCamera& camera, const PlacedNode& placed) {
    const std::string name = to.shownName(camera.mName.C_Str());
    // For glTF 1.0, Assimp just multiplies the vertical angle by the aspect ratio.
    const bool hasAspect = camera.mAspect > 0;
    const Lens stated{.viewAngle = camera.mHorizontalFOV / (hasAspect ? camera.mAspect : 1),
                      .aspectRatio = hasAspect ? std::optional(camera.mAspect) : std::nullopt,
                      .nearPlane = camera.mClipPlaneNear,
                      .farPlane = camera.mClipPlaneFar};
    Lens lens = notesOn(to.notes.nodes, camera.mName.C_Str()).lens.value_or(stated);
    try {
        lens.validate();
    } catch (const Error& error) {
        to.warnings.add(fmt::format("{}: {}; it gets the default lens", inQuotes(name), error.what()));
        lens = {};
    }
    Json json;
    gltf::describe(json, lens, name, to.warnings);
    const std::size_t index = to.builder.append("cameras", std::move(json));
    aimedNode(to, placed, to.format == Format::Fbx ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, -1), {0, 1, 0})["camera"] =
        index;
}

/// These formats' lights have no physical unit. One of full strength shows a white surface at the origin as white.
void addLight(Translation& to, const aiLight& source, const PlacedNode& placed) {
    const std::string name = to.shownName(source.mName.C_Str());
    const bool spot = source.mType == aiLightSource_SPOT;
    const bool sun = source.mType == aiLightSource_DIRECTIONAL;
    if (!spot && !sun && source.mType != aiLightSource_POINT) {
        to.warnings.add(
            fmt::format("the light {} is left out: it is not a directional, point or spot light", inQuotes(name)));
        return;
    }
    const glm::vec3 color = glm::max(glm::make_vec3(&source.mColorDiffuse.r), 0.0F);
    const float peak = std::max({color.r, color.g, color.b});
    const double distance = sun || placed.worldPosition == glm::dvec3(0) ? 1 : glm::length(placed.worldPosition);
    const float outer = std::clamp(source.mAngleOuterCone / 2, 1e-3F, 1.57F); // Assimp's angles span the whole cone
    const Light light{.type = sun ? LightType::Directional : (spot ? LightType::Spot : LightType::Point),
                      .color = peak > 0 ? color / peak : color,
                      .intensity = static_cast<float>(glm::pi<double>() * std::min(peak, 1.0F) * distance * distance),
                      .innerConeAngle = std::clamp(source.mAngleInnerCone / 2, 0.0F, 0.99F * outer),
                      .outerConeAngle = outer};
    Json& lights = to.builder.extensionOf(to.builder.json, gltf::extension::lights)["lights"];
    const std::size_t index = lights.size();
    lights.append({});
    gltf::describe(lights[index], light, name, to.warnings);
    Json& node = aimedNode(to, placed, spot || sun ? toGlm(source.mDirection) : glm::vec3(0), toGlm(source.mUp));
    to.builder.extensionOf(node, gltf::extension::lights)["light"] = index;
}

/// Assimp ties each to a node by name; where names repeat, the next goes to the next such node.
template <class Thing, class Add> void attachEach(Translation& to, std::span<Thing*> things, Add add) {
    std::multimap<std::string, std::size_t> free = things.empty() ? decltype(to.byName)() : to.byName;
    for (const Thing* thing : things) {
        if (const auto [first, end] = free.equal_range(thing->mName.C_Str()); first != end) {
            add(to, *thing, to.nodes[first->second]);
            free.erase(first);
        }
    }
}

} // namespace

void translateCamerasAndLights(Translation& to) {
    attachEach(to, std::span(to.scene.mCameras, to.scene.mNumCameras), addCamera);
    attachEach(to, std::span(to.scene.mLights, to.scene.mNumLights), addLight);
}

} // namespace twofold::importers
