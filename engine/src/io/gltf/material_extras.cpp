#include "io/gltf/material_extras.hpp"

#include "io/gltf/write/writer.hpp"

#include <twofold/base/error.hpp>

#include <array>
#include <tuple>

namespace twofold::gltf {
namespace {

constexpr std::size_t materialExtrasVersion = 1;
constexpr std::array<std::string_view, 3> billboardNames{"none", "faceCamera", "upright"};

auto extraMembers(const Material& material) {
    return std::tuple(material.alphaMode == AlphaMode::Add, material.billboard, material.lineWidth, material.pointSize);
}

} // namespace

void readMaterialExtras(Value source, Material& material, Warnings& warnings) {
    if (const Json* extras = source["extras"].item(); extras == nullptr || !extras->contains("twofold")) {
        return;
    }
    const Value own = source["extras"]["twofold"];
    if (own.item()->get("version").number() != materialExtrasVersion) {
        warnings.add(own, "is not of version 1; it is ignored");
        return;
    }
    try {
        Material read = material;
        if (own["additive"].flagOr(false) && read.alphaMode == AlphaMode::Blend) {
            read.alphaMode = AlphaMode::Add;
        }
        if (const Value billboard = own["billboard"]) {
            read.billboard = static_cast<Billboard>(billboard.oneOf(billboardNames));
        }
        read.lineWidth = own["lineWidth"].floatOr(1);
        read.pointSize = own["pointSize"].floatOr(1);
        material = std::move(read);
    } catch (const Error&) {
        warnings.add(own, "has a value of the wrong kind; it is ignored");
    }
}

void patchMaterialExtras(Json& json, const Material& before, const Material& after, Warnings& warnings) {
    if (extraMembers(before) == extraMembers(after)) {
        return;
    }
    if (const Json& extras = json.get("extras"); !extras.isNull() && extras.kind() != Json::Kind::Object) {
        warnings.add("material", after.name,
                     "has extras that are not an object, so it is saved without its additive blending, billboard, line "
                     "width and point size");
        return;
    }
    Json own = Json::object({{"version", materialExtrasVersion}});
    setOrErase(own, "additive", true, after.alphaMode == AlphaMode::Add);
    setOrErase(own, "billboard", billboardNames.at(static_cast<std::size_t>(after.billboard)),
               after.billboard != Billboard::None);
    setOrErase(own, "lineWidth", toJson(after.lineWidth), after.lineWidth != 1);
    setOrErase(own, "pointSize", toJson(after.pointSize), after.pointSize != 1);
    Json extras = json.get("extras");
    setOrErase(extras, "twofold", own, own.size() > 1);
    setOrErase(json, "extras", extras, !extras.empty());
}

} // namespace twofold::gltf
