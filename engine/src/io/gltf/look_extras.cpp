#include "io/gltf/look_extras.hpp"

#include "io/gltf/uri.hpp"
#include "io/gltf/write/document_builder.hpp"
#include "io/images/formats.hpp"
#include "scene/assets/look_settings.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>

#include <cmath>

namespace twofold::gltf {
namespace {

using detail::LookSetting;

constexpr std::size_t lookVersion = 1;

template <class Number> Number withinRange(const Number& number, const LookSetting::Range& range) {
    return glm::clamp(number, Number(range.least), Number(range.most));
}

/// Reads one setting, and throws Error before changing it if it is bad.
struct SettingReader {
    Value stored;
    LookSetting::Range range;

    template <class Number> [[nodiscard]] Number checked(const Number& number) const {
        if (withinRange(number, range) != number) {
            stored.fail(fmt::format("is not from {:g} to {:g}", range.least, range.most));
        }
        return number;
    }

    void operator()(bool* flag) const { *flag = stored.flagOr(false); }
    void operator()(float* number) const { *number = checked(stored.floatOr(0)); }
    void operator()(glm::vec3* color) const { *color = checked(stored.vectorOr(*color)); }
    void operator()(LookSetting::SharedImage* image) const {
        const Value uri = stored["uri"];
        if (!isDataUri(uri.text())) {
            uri.fail("is not a data URI");
        }
        *image = std::make_shared<const EnvironmentImage>(
            EnvironmentImage{.encoded = {std::string(stored["name"].textOr("")), decodeDataUri(uri)}});
    }
    template <class Choice> void operator()(Choice* choice) const {
        std::vector<std::string_view> keys;
        for (const detail::ChoiceName& name : detail::choiceNames(*choice)) {
            keys.push_back(name.key);
        }
        *choice = static_cast<Choice>(stored.oneOf(keys));
    }
};

/// Gives a setting's JSON, which is null if there is nothing to store.
struct SettingWriter {
    LookSetting::Range range;

    Json operator()(const bool* flag) const { return *flag; }
    Json operator()(const float* number) const {
        if (range.scale == LookSetting::Scale::Angle && std::abs(*number) > glm::pi<float>()) {
            return toJson(withinRange(std::remainder(*number, glm::two_pi<float>()), range));
        }
        return std::isfinite(*number) ? toJson(withinRange(*number, range)) : Json();
    }
    Json operator()(const glm::vec3* color) const { return toJson(withinRange(*color, range)); }
    Json operator()(LookSetting::SharedImage* image) const {
        if (!*image || ((*image)->encoded.bytes.empty() && (*image)->pixels.pixels.empty())) {
            return {};
        }
        const auto& [encoded, pixels] = **image;
        const Bytes bytes = encoded.bytes.empty() ? io::encodeHdr(pixels) : encoded.bytes;
        const std::string_view type = io::mediaTypeOf(bytes);
        return Json::object(
            {{"name", encoded.name}, {"uri", encodeDataUri(type.empty() ? "image/vnd.radiance" : type, bytes)}});
    }
    template <class Choice>
        requires std::is_enum_v<Choice>
    Json operator()(Choice* choice) const {
        return detail::choiceNames(*choice).at(static_cast<std::size_t>(*choice)).key;
    }
};

Json settingsJson(Look look) {
    Json json = Json::object();
    for (const detail::LookSection& section : detail::sectionsOf(look)) {
        for (const LookSetting& setting : section.settings) {
            json[setting.key] = std::visit(SettingWriter{setting.range}, setting.value);
        }
    }
    return json;
}

/// An image that cannot be decoded keeps its bytes, so that saving loses nothing.
void decodeEnvironmentOf(Look& look, Value stored, Warnings& warnings) {
    try {
        EnvironmentImage image = *look.environmentImage;
        image.pixels = io::decodeEnvironment(image.encoded.bytes);
        look.environmentImage = std::make_shared<const EnvironmentImage>(std::move(image));
    } catch (const Error& error) {
        warnings.add(stored, fmt::format("has an environment that is left out: {}", error.what()));
    }
}

} // namespace

std::shared_ptr<const Look> readLook(Value scenes, std::size_t scene, bool decodeImage, Warnings& warnings) {
    if (scene >= scenes.size() || !scenes.at(scene).item()->get("extras").contains("twofold")) {
        return nullptr;
    }
    const Value own = scenes.at(scene)["extras"]["twofold"];
    if (own.item()->get("version").number() != lookVersion || own.item()->get("look").kind() != Json::Kind::Object) {
        warnings.add(own, "is not a look of version 1; it is ignored");
        return nullptr;
    }
    Look look;
    for (const detail::LookSection& section : detail::sectionsOf(look)) {
        for (const LookSetting& setting : section.settings) {
            try {
                if (const Value stored = own["look"][setting.key]) {
                    std::visit(SettingReader{stored, setting.range}, setting.value);
                }
            } catch (const Error& error) {
                warnings.add(fmt::format("{}; the default is used", error.what()));
            }
        }
    }
    if (decodeImage && look.environmentImage) {
        decodeEnvironmentOf(look, own["look"], warnings);
    }
    return makeLook(std::move(look));
}

void writeLook(Json& scene, Look look, Warnings& warnings) {
    if (const Json& extras = scene.get("extras"); !extras.isNull() && extras.kind() != Json::Kind::Object) {
        warnings.add("the scene has extras that are not an object, so it is saved without its look");
        return;
    }
    Json& own = scene["extras"]["twofold"];
    if (own.get("version").number() != lookVersion || own.get("look").kind() != Json::Kind::Object) {
        if (!own.isNull()) {
            warnings.add("the scene's extras.twofold was not a look of version 1, and is replaced by the edited look");
        }
        own = Json::object({{"version", lookVersion}, {"look", Json::object()}});
    }
    if (look.environment != EnvironmentKind::Panorama) {
        look.environmentImage = nullptr;
    }
    const Json defaults = settingsJson({});
    const Json settings = settingsJson(std::move(look));
    for (std::size_t i = 0; i < settings.children().size(); i += 2) {
        const std::string_view key = settings.children()[i].text();
        const Json& value = settings.children()[i + 1];
        setOrErase(own["look"], key, value, !value.isNull() && value.dump() != defaults.get(key).dump());
    }
}

} // namespace twofold::gltf
