#include "importers/assimp/translation.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

// Cameras and lights.
namespace twofold::importers {
namespace {

/// The glTF node for what looks along `direction` from `placed`: itself, or a new child whose −Z is turned that way.
Json& aimedNode(Translation& to, const PlacedNode& placed, const glm::vec3& direction, const glm::vec3& up) {
    if (direction == glm::vec3(0, 0, -1) || glm::cross(direction, up) == glm::vec3(0)) {
        return to.gltf.json["nodes"][placed.self];
    }
    const glm::dquat turn = glm::quatLookAtRH(glm::normalize(glm::dvec3(direction)), glm::dvec3(up));
    const std::size_t child = to.gltf.addNode({{"rotation", listOf(xyzw(turn))}}, placed.self);
    return to.gltf.json["nodes"][child];
}

Lens lensOf(const Translation& to, const aiCamera& camera) {
    if (const std::optional<Lens>& noted = notesOn(to.notes.nodes, camera.mName.C_Str()).lens) {
        return *noted;
    }
    // For glTF 1.0, Assimp just multiplies the vertical angle by the aspect ratio.
    const bool hasAspect = camera.mAspect > 0;
    return {.viewAngle = camera.mHorizontalFOV / (hasAspect ? camera.mAspect : 1),
            .aspectRatio = hasAspect ? std::optional(camera.mAspect) : std::nullopt,
            .nearPlane = camera.mClipPlaneNear,
            .farPlane = camera.mClipPlaneFar};
}

void addCamera(Translation& to, const aiCamera& camera, const PlacedNode& placed) {
    Lens lens = lensOf(to, camera);
    try {
        lens.validate();
    } catch (const Error& error) {
        to.gltf.warn(fmt::format(R"("{}": {}; it gets the default lens)", printable(to.shownName(camera.mName.C_Str())),
                                 error.what()));
        lens = {};
    }
    Json numbers{{"znear", std::max(lens.nearPlane, 0.0F)}, {"zfar", std::min(lens.farPlane, 1e30F)}};
    const bool flat = lens.projection == Projection::Orthographic;
    if (flat) {
        numbers.update({{"ymag", lens.viewHeight / 2}, {"xmag", lens.viewHeight / 2 * lens.aspectRatio.value_or(1)}});
    } else {
        numbers["yfov"] = lens.viewAngle;
        if (lens.aspectRatio) {
            numbers["aspectRatio"] = *lens.aspectRatio;
        }
    }
    const char* type = flat ? "orthographic" : "perspective";
    const std::size_t index = to.gltf.append("cameras", {{"type", type}, {type, numbers}});
    const glm::vec3 direction = to.format == Format::Fbx ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, -1);
    aimedNode(to, placed, direction, {0, 1, 0})["camera"] = index;
}

/// These formats' lights have no physical unit. One of full strength shows a white surface at the origin as white.
void addLight(Translation& to, const aiLight& light, const PlacedNode& placed) {
    const bool spot = light.mType == aiLightSource_SPOT;
    const bool sun = light.mType == aiLightSource_DIRECTIONAL;
    if (!spot && !sun && light.mType != aiLightSource_POINT) {
        to.gltf.warn(fmt::format(R"(the light "{}" is left out: it is not a directional, point or spot light)",
                                 printable(to.shownName(light.mName.C_Str()))));
        return;
    }
    const glm::dvec3 color =
        glm::max(glm::dvec3(light.mColorDiffuse.r, light.mColorDiffuse.g, light.mColorDiffuse.b), 0.0);
    const double peak = std::max({color.r, color.g, color.b});
    const double distance = glm::length(placed.worldPosition);
    const double reach = sun || distance == 0 ? 1 : distance * distance;
    Json json{{"type", sun ? "directional" : (spot ? "spot" : "point")},
              {"color", listOf(peak > 0 ? color / peak : color)},
              {"intensity", glm::pi<double>() * std::min(peak, 1.0) * reach}};
    if (spot) { // Assimp's angles span the whole cone
        const double outer = std::clamp(light.mAngleOuterCone / 2.0, 1e-3, 1.57);
        json["spot"] = {{"outerConeAngle", outer},
                        {"innerConeAngle", std::clamp(light.mAngleInnerCone / 2.0, 0.0, 0.99 * outer)}};
    }
    constexpr const char* extension = "KHR_lights_punctual";
    Json& lights = to.gltf.extensionOf(to.gltf.json, extension)["lights"];
    lights.push_back(std::move(json));
    Json& node = aimedNode(to, placed, spot || sun ? toGlm(light.mDirection) : glm::vec3(0), toGlm(light.mUp));
    to.gltf.extensionOf(node, extension)["light"] = lights.size() - 1;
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

void translateCamerasAndLights(Translation& translation) {
    const aiScene& scene = translation.scene;
    attachEach(translation, std::span(scene.mCameras, scene.mNumCameras), addCamera);
    attachEach(translation, std::span(scene.mLights, scene.mNumLights), addLight);
}

} // namespace twofold::importers
