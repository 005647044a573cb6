#include "io/gltf/read/reader.hpp"
#include "io/gltf/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// What nodes carry besides meshes: cameras, lights and skins.
namespace twofold::gltf {
namespace {

Lens readLens(Value camera) {
    const std::size_t type = camera["type"].oneOf(projectionNames);
    const Value numbers = camera[projectionNames[type]];
    const auto required = [&](std::string_view key) { return static_cast<float>(numbers[key].number()); };

    Lens lens{.projection = static_cast<Projection>(type), .nearPlane = required("znear")};
    if (lens.projection == Projection::Perspective) {
        lens.viewAngle = required("yfov");
        lens.farPlane = numbers["zfar"].distanceOrInfinity();
        if (const float aspectRatio = numbers["aspectRatio"].floatOr(0); aspectRatio != 0) {
            lens.aspectRatio = aspectRatio;
        }
    } else {
        lens.viewHeight = 2 * std::abs(required("ymag"));
        lens.aspectRatio = 2 * std::abs(required("xmag")) / lens.viewHeight;
        lens.farPlane = numbers["zfar"] ? numbers["zfar"].distanceOrInfinity() : required("zfar");
    }
    return lens;
}

} // namespace

void readCameras(Reader& reader) {
    for (const Value camera : reader.root["cameras"].elements()) {
        Lens lens = readLens(camera);
        try {
            lens.validate();
        } catch (const Error& error) {
            reader.warnings.add(camera, fmt::format("gets default settings: {}", error.what()));
            lens = {.projection = lens.projection};
        }
        reader.originals.cameras.push_back(lens);
    }
}

void readLights(Reader& reader) {
    for (const Value source : reader.root.extension(extension::lights)["lights"].elements()) {
        Light light{.type = static_cast<LightType>(source["type"].oneOf(lightTypeNames))};
        light.color = source["color"].vectorOr(light.color);
        light.intensity = source["intensity"].floatOr(light.intensity);
        if (const float range = source["range"].distanceOrInfinity(); range > 0 && std::isfinite(range)) {
            light.range = range;
        }
        light.innerConeAngle = source["spot"]["innerConeAngle"].floatOr(light.innerConeAngle);
        light.outerConeAngle = source["spot"]["outerConeAngle"].floatOr(light.outerConeAngle);
        reader.originals.lights.push_back(light);
    }
}

void readSkins(Reader& reader) {
    const Value nodes = reader.root["nodes"];
    for (const Value source : reader.root["skins"].elements()) {
        ModelSkin skin{.name = std::string(source["name"].textOr("")),
                       .source = reader.document.sourceId(reader.originals.skins.size())};
        for (const Value joint : source["joints"].elements()) {
            skin.joints.push_back(static_cast<NodeIndex>(joint.indexInto(nodes)));
        }
        if (skin.joints.empty()) {
            source.fail("has no joints");
        }
        if (const Value skeleton = source["skeleton"]) {
            std::ignore = skeleton.indexInto(nodes);
        }
        if (const Value matrices = source["inverseBindMatrices"]) {
            const Elements elements = reader.accessors.read(matrices, 16);
            if (elements.count < skin.joints.size()) {
                matrices.fail(fmt::format("has {} matrices for {} joints", elements.count, skin.joints.size()));
            }
            const std::vector<float> numbers = elements.floats();
            if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
                matrices.fail("holds a number that is not finite");
            }
            skin.inverseBindMatrices = groupFloats<glm::mat4>(numbers);
        }
        skin.inverseBindMatrices.resize(skin.joints.size(), glm::mat4(1));
        reader.originals.skins.push_back(std::move(skin));
    }
}

} // namespace twofold::gltf
