#include "scene/animation/property_table.hpp"

#include <twofold/base/error.hpp>

#include "base/text.hpp"
#include "scene/assets/material_parameters.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace twofold {
namespace detail {
namespace {

/// An id has its row in the low bits, and the number of its morph target above them.
constexpr std::uint32_t rowBits = 16;
constexpr std::uint32_t morphWeightRow = 1;
/// Lengths between these two can be multiplied and divided by each other.
constexpr float shortestLength = 1e-18F;
constexpr float longestLength = 1e18F;

template <class Value> glm::vec4 toComponents(const Value& value) {
    glm::vec4 components(0);
    if constexpr (std::is_same_v<Value, std::optional<float>>) {
        components.x = value.value_or(unbounded);
    } else if constexpr (std::is_arithmetic_v<Value>) {
        components.x = static_cast<float>(value);
    } else {
        for (int i = 0; i < Value::length(); ++i) {
            components[i] = value[i];
        }
    }
    return components;
}

template <class Value> Value fromComponents(const glm::vec4& components) {
    if constexpr (std::is_same_v<Value, std::optional<float>>) {
        return std::isinf(components.x) ? Value() : Value(components.x);
    } else if constexpr (std::is_same_v<Value, bool>) {
        return components.x != 0;
    } else if constexpr (std::is_same_v<Value, float>) {
        return components.x;
    } else {
        return Value(components);
    }
}

/// The row of the value that `reach(holder)` points at.
template <class Reach>
PropertyRow plainRow(const std::string& path, PropertyOwner owner, Reach reach, float least, float most) {
    using Value = std::remove_pointer_t<decltype(reach(PropertyHolder()))>;
    PropertyRow row{
        .path = path,
        .owner = owner,
        .get = [reach](const PropertyHolder& in) { return toComponents(*reach(in)); },
        .set = [reach](const PropertyHolder& in, const glm::vec4& value) { *reach(in) = fromComponents<Value>(value); },
        .least = least,
        .most = std::min(most, std::numeric_limits<float>::max()),
        .hasDefault = !std::is_same_v<Value, std::optional<float>>};
    if constexpr (requires { Value::length(); }) {
        row.width = Value::length();
    }
    return row;
}

void addLightRows(std::vector<PropertyRow>& rows) {
    const auto add = [&](const char* path, auto member, float least, float most) {
        const auto reach = [member](const PropertyHolder& in) { return &(in.light->*member); };
        rows.push_back(plainRow(path, PropertyOwner::Light, reach, least, most));
    };
    add("light/color", &Light::color, 0, unbounded);
    add("light/intensity", &Light::intensity, 0, unbounded);
    add("light/range", &Light::range, shortestLength, longestLength);
    add("light/spot/innerConeAngle", &Light::innerConeAngle, 0, glm::half_pi<float>());
    add("light/spot/outerConeAngle", &Light::outerConeAngle, 0, glm::half_pi<float>());
}

glm::vec4 getClipPlanes(const PropertyHolder& in) {
    return {in.lens->nearPlane, in.lens->farPlane, 0, 0};
}

/// A plane that passes the other pushes it along, so that the lens stays valid.
void setClipPlanes(const PropertyHolder& in, const glm::vec4& planes) {
    const bool movesNear = planes.x != in.lens->nearPlane;
    in.lens->nearPlane = movesNear ? planes.x : std::min(planes.x, std::nextafter(planes.y, -unbounded));
    in.lens->farPlane = std::max(planes.y, std::nextafter(in.lens->nearPlane, unbounded));
}

/// glTF's xmag and ymag, and then the aspect ratio, which dividing them would round.
glm::vec4 getViewSize(const PropertyHolder& in) {
    const float ymag = in.lens->viewHeight / 2;
    return {ymag * in.lens->aspectRatio.value_or(1), ymag, in.lens->aspectRatio.value_or(unbounded), 0};
}

void setViewSize(const PropertyHolder& in, const glm::vec4& size) {
    const auto ratio = fromComponents<std::optional<float>>(glm::vec4(size.z));
    in.lens->viewHeight = 2 * size.y;
    in.lens->aspectRatio = size.x == size.y * ratio.value_or(1) ? ratio : size.x / size.y;
}

void addCameraRows(std::vector<PropertyRow>& rows) {
    using enum PropertyOwner;
    const auto add = [&](const char* path, auto member, float most) {
        const auto reach = [member](const PropertyHolder& in) { return &(in.lens->*member); };
        rows.push_back(plainRow(path, Perspective, reach, 1e-6F, most));
    };
    add("camera/perspective/yfov", &Lens::viewAngle, std::nextafter(glm::pi<float>(), 0.0F));
    add("camera/perspective/aspectRatio", &Lens::aspectRatio, longestLength);

    const auto addPair = [&](const char* one, const char* other, PropertyOwner owner, auto get, auto set, float least) {
        rows.push_back({one, owner, get, set, least, longestLength, 1, 0, false});
        rows.push_back({other, owner, get, set, least, longestLength, 1, 1, false});
    };
    addPair("camera/perspective/znear", "camera/perspective/zfar", Perspective, getClipPlanes, setClipPlanes,
            shortestLength);
    addPair("camera/orthographic/znear", "camera/orthographic/zfar", Orthographic, getClipPlanes, setClipPlanes,
            -longestLength);
    addPair("camera/orthographic/xmag", "camera/orthographic/ymag", Orthographic, getViewSize, setViewSize,
            shortestLength);
}

void addMaterialRows(std::vector<PropertyRow>& rows, const MaterialParameter& parameter) {
    const std::string start = parameter.extension.empty() ? "" : fmt::format("extensions/{}/", parameter.extension);
    const auto addFactor = [&]<class Value>(Value Material::* factor) {
        // As in a file, the core's colours may be above 1.
        const bool isColor = parameter.extension.empty() && !std::is_same_v<Value, float>;
        const auto reach = [factor](const PropertyHolder& in) { return &(in.material->*factor); };
        PropertyRow& row = rows.emplace_back(plainRow(start + std::string(parameter.path), PropertyOwner::Material,
                                                      reach, parameter.least, isColor ? unbounded : parameter.most));
        row.hasDefault = std::isfinite(toComponents(unspecifiedMaterial().*factor).x);
    };
    std::visit(addFactor, parameter.factor);
    const auto addTransform = [&](const char* name, auto part) {
        const auto reach = [slot = parameter.map.slot, part](const PropertyHolder& in) {
            return &((in.material->*slot).*part);
        };
        rows.push_back(
            plainRow(fmt::format("{}{}/extensions/KHR_texture_transform/{}", start, parameter.map.path, name),
                     PropertyOwner::Material, reach, -longestLength, longestLength));
    };
    if (introducesMap(parameter)) {
        addTransform("offset", &TextureSlot::offset);
        addTransform("rotation", &TextureSlot::rotation);
        addTransform("scale", &TextureSlot::scale);
    }
}

const std::vector<PropertyRow>& propertyRows() {
    static const std::vector<PropertyRow> table = [] {
        const auto visible = [](const PropertyHolder& in) { return in.visible; };
        const auto weight = [](const PropertyHolder& in) { return in.weight; };
        std::vector rows{plainRow("visible", PropertyOwner::Visibility, visible, 0, 1),
                         plainRow("weights/", PropertyOwner::MorphWeight, weight, -longestLength, longestLength)};
        addLightRows(rows);
        addCameraRows(rows);
        for (const MaterialParameter& parameter : materialParameters) {
            addMaterialRows(rows, parameter);
        }
        return rows;
    }();
    return table;
}

} // namespace

const PropertyRow& propertyRow(std::uint32_t id) {
    return propertyRows()[id & ((1U << rowBits) - 1)];
}

std::size_t morphTargetOf(std::uint32_t id) {
    return id >> rowBits;
}

std::optional<PropertyHolder> findHolder(std::uint32_t id, bool& visible, ModelNode& node) {
    const PropertyOwner owner = propertyRow(id).owner;
    if (owner == PropertyOwner::Visibility) {
        return PropertyHolder{.visible = &visible};
    }
    if (owner == PropertyOwner::MorphWeight && morphTargetOf(id) < node.morphWeights.size()) {
        return PropertyHolder{.weight = &node.morphWeights[morphTargetOf(id)]};
    }
    if (owner == PropertyOwner::Light && node.light) {
        return PropertyHolder{.light = &*node.light};
    }
    if (node.camera && owner == (node.camera->projection == Projection::Perspective ? PropertyOwner::Perspective
                                                                                    : PropertyOwner::Orthographic)) {
        return PropertyHolder{.lens = &*node.camera};
    }
    return std::nullopt;
}

Material restingCopy(const Material& material) {
    Material copy = material;
    for (const auto& [id, value] : material.rest.values) {
        propertyRow(id).set({.material = &copy}, value);
    }
    return copy;
}

} // namespace detail

PropertyPath::PropertyPath(std::string_view text) {
    const std::optional<PropertyPath> found = find(text);
    if (!found) {
        throw Error(fmt::format("\"{}\" is not a property that a clip can animate; a path is like \"visible\", "
                                "\"light/intensity\" or \"pbrMetallicRoughness/baseColorFactor\"",
                                printable(text)));
    }
    *this = *found;
}

std::optional<PropertyPath> PropertyPath::find(std::string_view text) {
    const std::vector<detail::PropertyRow>& rows = detail::propertyRows();
    PropertyPath path;
    if (const std::string& weights = rows[detail::morphWeightRow].path; text.starts_with(weights)) {
        std::uint16_t target = 0;
        std::from_chars(text.data() + weights.size(), text.data() + text.size(), target);
        path.id_ = detail::morphWeightRow | (std::uint32_t{target} << detail::rowBits);
        return path.text() == text ? std::optional(path) : std::nullopt;
    }
    path.id_ = static_cast<std::uint32_t>(std::ranges::find(rows, text, &detail::PropertyRow::path) - rows.begin());
    return path.id_ < rows.size() ? std::optional(path) : std::nullopt;
}

std::string PropertyPath::text() const {
    const detail::PropertyRow& row = detail::propertyRow(id_);
    return row.owner == detail::PropertyOwner::MorphWeight ? row.path + std::to_string(detail::morphTargetOf(id_))
                                                           : row.path;
}

std::size_t PropertyPath::width() const {
    return static_cast<std::size_t>(detail::propertyRow(id_).width);
}

} // namespace twofold
