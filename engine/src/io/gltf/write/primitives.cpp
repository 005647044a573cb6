#include "io/gltf/write/writer.hpp"
#include "math/finite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// The engine draws vertices that glTF does not allow. Each is written as it is drawn, or else with a warning.
namespace twofold::gltf {
namespace {

/// Makes one vertex's weights distinct, positive and add up to 1. Returns false if one was negative or not finite.
bool normalizeInfluences(std::span<Influences> sets, std::size_t vertex) {
    const auto joint = [&](std::size_t i) -> auto& { return sets[i / 4].joints[vertex][static_cast<int>(i % 4)]; };
    const auto weight = [&](std::size_t i) -> auto& { return sets[i / 4].weights[vertex][static_cast<int>(i % 4)]; };
    const std::size_t count = 4 * sets.size();
    bool wereValid = true;
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (!std::isfinite(weight(i)) || weight(i) < 0) {
            weight(i) = 0;
            wereValid = false;
        }
        sum += weight(i);
    }
    for (std::size_t i = 0; i < count; ++i) {
        double share = weight(i);
        for (std::size_t later = i + 1; share > 0 && later < count; ++later) {
            share += joint(later) == joint(i) ? std::exchange(weight(later), 0.0F) : 0;
        }
        weight(i) = sum > 0 ? static_cast<float>(share / sum) : 0;
        joint(i) = weight(i) > 0 ? joint(i) : 0;
    }
    if (sum == 0) { // Such a vertex follows the first joint.
        weight(0) = 1;
    }
    return wereValid;
}

template <class Index> std::size_t addIndices(DocumentBuilder& builder, const std::vector<Index>& indices) {
    const auto add = [&](const auto& converted, Component component) {
        return builder.addAccessor(std::as_bytes(std::span(converted)), component, 1, ViewTarget::Indices);
    };
    return std::ranges::max(indices) >= UINT16_MAX // which itself would mean a restart
               ? add(std::vector<std::uint32_t>(indices.begin(), indices.end()), Component::Uint32)
               : add(std::vector<std::uint16_t>(indices.begin(), indices.end()), Component::Uint16);
}

class PrimitiveWriter {
public:
    PrimitiveWriter(DocumentBuilder& builder, Primitive primitive, std::string_view meshName)
        : builder_(builder), primitive_(std::move(primitive)), meshName_(meshName) {}

    Json write(std::size_t morphTargets) && {
        primitive_.morphTargets.resize(morphTargets);
        if (primitive_.normals.empty()) { // without which they are not drawn
            primitive_.tangents.clear();
        }
        normalize(primitive_.normals, &MorphTarget::normals);
        normalize(primitive_.tangents, &MorphTarget::tangents);

        Json json = Json::object({{"attributes", addAttributes()}});
        setOrErase(json, "mode", static_cast<int>(primitive_.topology), primitive_.topology != Topology::Triangles);
        if (const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive_.indices)) {
            json["indices"] = addIndices(builder_, *narrow);
        } else if (const auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive_.indices)) {
            json["indices"] = addIndices(builder_, *wide);
        }
        for (MorphTarget& target : primitive_.morphTargets) {
            json["targets"].append(addMorphTarget(target));
        }
        return json;
    }

private:
    void warn(std::string_view cause) { builder_.warnings.add("mesh", meshName_, cause); }

    /// A direction's morph offsets are scaled with it, so that their sum points where it did.
    template <class Vector>
    void normalize(std::vector<Vector>& directions, std::vector<glm::vec3> MorphTarget::* offsets) {
        for (std::size_t vertex = 0; vertex < directions.size(); ++vertex) {
            const glm::dvec3 direction(directions[vertex]);
            const double length = glm::length(direction);
            glm::vec3 unit(std::abs(length - 1) < 1e-6 ? direction : direction / length);
            if (!std::isfinite(length) || length == 0) {
                warn("has normals or tangents with no direction, which are saved as +Z");
                unit = {0, 0, 1};
            } else if (std::abs(length - 1) >= 1e-6) {
                for (MorphTarget& target : primitive_.morphTargets) {
                    if (!(target.*offsets).empty()) {
                        (target.*offsets)[vertex] /= static_cast<float>(length);
                    }
                }
            }
            if constexpr (std::is_same_v<Vector, glm::vec4>) {
                directions[vertex] = {unit, directions[vertex].w < 0 ? -1 : 1};
            } else {
                directions[vertex] = unit;
            }
        }
    }

    template <class Vector> void zeroNonFinite(std::vector<Vector>& values) {
        for (Vector& value : values) {
            if (!isFinite(value)) {
                warn("has vertex attributes that are not finite, which are saved as 0");
                value = glm::mix(value, Vector(0), glm::isnan(value) || glm::isinf(value));
            }
        }
    }

    template <class Vector> std::size_t addAttribute(std::vector<Vector>& values) {
        zeroNonFinite(values);
        values.resize(primitive_.positions.size(), Vector(0)); // glTF allows no empty set or morph target
        return builder_.addFloats(values, ViewTarget::Vertices);
    }

    std::size_t addPositions(std::vector<glm::vec3>& positions) {
        const std::size_t index = addAttribute(positions);
        Bounds bounds;
        for (const glm::vec3& position : positions) {
            bounds.include(position);
        }
        Json& accessor = builder_.json["accessors"][index];
        accessor["min"] = toJson(bounds.min);
        accessor["max"] = toJson(bounds.max);
        return index;
    }

    Json addAttributes() {
        Json attributes = Json::object({{"POSITION", addPositions(primitive_.positions)}});
        if (!primitive_.normals.empty()) {
            attributes["NORMAL"] = addAttribute(primitive_.normals);
        }
        if (!primitive_.tangents.empty()) {
            attributes["TANGENT"] = addAttribute(primitive_.tangents);
        }
        for (std::size_t i = 0; i < primitive_.texCoords.size(); ++i) {
            attributes[fmt::format("TEXCOORD_{}", i)] = addAttribute(primitive_.texCoords[i]);
        }
        if (!primitive_.colors.empty()) {
            zeroNonFinite(primitive_.colors);
            for (glm::vec4& color : primitive_.colors) {
                if (const glm::vec4 clamped = glm::clamp(color, 0.0F, 1.0F); std::exchange(color, clamped) != clamped) {
                    warn("has its vertex colours clamped to the range that glTF allows");
                }
            }
            attributes["COLOR_0"] = addAttribute(primitive_.colors);
        }

        std::vector<Influences>& sets = primitive_.influences;
        for (std::size_t vertex = 0; !sets.empty() && vertex < primitive_.positions.size(); ++vertex) {
            if (!normalizeInfluences(sets, vertex)) {
                warn("has skin weights that are negative or not finite, which are saved as 0");
            }
        }
        for (std::size_t i = 0; i < sets.size(); ++i) {
            attributes[fmt::format("JOINTS_{}", i)] = builder_.addAccessor(std::as_bytes(std::span(sets[i].joints)),
                                                                           Component::Uint16, 4, ViewTarget::Vertices);
            attributes[fmt::format("WEIGHTS_{}", i)] = addAttribute(sets[i].weights);
        }
        return attributes;
    }

    Json addMorphTarget(MorphTarget& target) {
        Json attributes = Json::object({{"POSITION", addPositions(target.positions)}});
        if (!target.normals.empty() && !primitive_.normals.empty()) {
            attributes["NORMAL"] = addAttribute(target.normals);
        }
        if (!target.tangents.empty() && !primitive_.tangents.empty()) {
            attributes["TANGENT"] = addAttribute(target.tangents);
        }
        return attributes;
    }

    DocumentBuilder& builder_;
    Primitive primitive_;
    std::string_view meshName_;
};

} // namespace

Json addPrimitive(DocumentBuilder& builder, Primitive primitive, std::size_t morphTargets, std::string_view meshName) {
    return PrimitiveWriter(builder, std::move(primitive), meshName).write(morphTargets);
}

} // namespace twofold::gltf
