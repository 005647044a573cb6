#include "io/gltf/vocabulary.hpp"
#include "io/gltf/write/writer.hpp"

#include <algorithm>
#include <cmath>
#include <set>

// What nodes carry besides meshes: cameras, lights and skins.
namespace twofold::gltf {
namespace {

/// For each node, the clip, path and track of each channel whose path starts with `start`.
using AnimationByNode = std::map<NodeIndex, std::set<std::tuple<const ModelClip*, PropertyPath, const Track*>>>;

AnimationByNode animationOf(const Model& model, std::string_view start) {
    AnimationByNode found;
    for (const ModelClip& clip : model.clips) {
        for (const ModelPointerChannel& channel : clip.pointers) {
            if (channel.path.text().starts_with(start)) {
                found[channel.node].emplace(&clip, channel.path, channel.track.get());
            }
        }
    }
    return found;
}

/// Brings `list`, of cameras or of lights, up to date with that member of the nodes, and returns each node's index in
/// it. An edit goes in place unless another node still wants the original. `referenceIn` gives the index in a node's
/// JSON. Nodes share an element only if clips animate them alike.
template <class T>
NumberByNode updateList(DocumentBuilder& builder, Json& list, const std::vector<T>& originals, const Model& model,
                        std::optional<T> ModelNode::* member, Value (*referenceIn)(Value node),
                        AnimationByNode animation) {
    NumberByNode indices;
    std::vector<std::optional<NodeIndex>> taken(originals.size()); // by which node
    std::vector<std::tuple<NodeIndex, T, Value>> edited;
    for (NodeIndex i = 0; i < model.nodes.size(); ++i) {
        if (const std::optional<T>& value = model.nodes[i].*member) {
            const Value reference = referenceIn(builder.sourceOf(model.nodes[i]));
            if (reference && originals[reference.whole()] == *value &&
                animation[taken[reference.whole()].value_or(i)] == animation[i]) {
                taken[indices[i] = reference.whole()] = i;
            } else {
                edited.emplace_back(i, *value, reference);
            }
        }
    }
    for (const auto& [node, value, reference] : edited) {
        if (reference && !taken[reference.whole()]) {
            taken[indices[node] = reference.whole()] = node;
        } else {
            indices[node] = list.size();
            list.append(reference ? list.get(reference.whole()) : Json::object());
        }
        describe(list[indices[node]], value, model.nodes[node].name, builder.warnings);
    }
    return indices;
}

/// Answers whether one node lies within another's subtree, in constant time.
class Ancestry {
public:
    explicit Ancestry(const Model& model) : start_(model.nodes.size()), size_(model.nodes.size(), 1) {
        const std::vector<NodeIndex> order = model.depthFirst(model.allRoots());
        for (std::size_t i = order.size(); i-- > 0;) {
            start_[order[i]] = i;
            for (const NodeIndex child : model.nodes[order[i]].children) {
                size_[order[i]] += size_[child];
            }
        }
    }

    [[nodiscard]] bool isWithin(NodeIndex node, NodeIndex top) const {
        return start_[node] >= start_[top] && start_[node] < start_[top] + size_[top];
    }

private:
    std::vector<std::size_t> start_;
    std::vector<std::size_t> size_;
};

} // namespace

void describe(Json& json, Lens lens, std::string_view nodeName, Warnings& warnings) {
    if (lens.nearPlane < 0) {
        warnings.add(
            "node", nodeName,
            "has a camera whose near plane is behind it; glTF allows none below 0, so what lies there is cut off");
        lens.farPlane = lens.farPlane > 0 ? lens.farPlane : lens.farPlane - lens.nearPlane;
        lens.nearPlane = 0;
    }
    const bool perspective = lens.projection == Projection::Perspective;
    const std::string_view type = projectionNames[perspective ? 0 : 1];
    json.erase(projectionNames[perspective ? 1 : 0]);
    json["type"] = type;
    Json& numbers = json[type];
    numbers["znear"] = toJson(lens.nearPlane);
    const bool bounded = std::isfinite(lens.farPlane);
    setOrErase(numbers, "zfar", toJson(bounded ? lens.farPlane : 0), bounded);
    if (perspective) {
        numbers["yfov"] = toJson(lens.viewAngle);
        setOrErase(numbers, "aspectRatio", toJson(lens.aspectRatio.value_or(1)), lens.aspectRatio.has_value());
    } else {
        numbers["ymag"] = toJson(lens.viewHeight / 2);
        numbers["xmag"] = toJson(lens.viewHeight / 2 * lens.aspectRatio.value_or(1));
    }
}

void describe(Json& json, const Light& light, std::string_view nodeName, Warnings& warnings) {
    const auto warn = [&](std::string_view cause) { warnings.add("node", nodeName, cause); };
    if (glm::any(glm::lessThan(light.color, glm::vec3(0)))) {
        warn("has a light with a negative colour, which is saved as 0");
    }
    if (!light.castsShadows && light.type != LightType::Point) {
        warn("has a light that casts no shadows, which glTF cannot say");
    }
    // glTF holds the colour to 1, so anything above that goes into the intensity.
    const float peak = std::max({1.0F, light.color.r, light.color.g, light.color.b});
    json["type"] = lightTypeNames[static_cast<std::size_t>(light.type)];
    json["color"] = toJson(glm::clamp(light.color / peak, 0.0F, 1.0F));
    json["intensity"] = toJson(light.intensity * peak);
    const float range = light.type == LightType::Directional ? 0 : light.range.value_or(0);
    setOrErase(json, "range", toJson(range), range > 0);
    if (light.type != LightType::Spot) {
        json.erase("spot");
        return;
    }
    // Only the angles' cosines are drawn. glTF wants inner < outer <= pi/2, and the float nearest pi/2 is above it.
    const glm::vec2 angles = glm::abs(glm::vec2(light.innerConeAngle, light.outerConeAngle));
    if (angles.y > glm::half_pi<float>()) {
        warn("has a spot light whose cone is wider than glTF allows, which is narrowed to 90 degrees from its axis");
    }
    const float outer = std::clamp(angles.y, 1e-6F, std::nextafter(glm::half_pi<float>(), 0.0F));
    json["spot"]["outerConeAngle"] = toJson(outer);
    json["spot"]["innerConeAngle"] = toJson(std::min(angles.x, std::nextafter(outer, 0.0F)));
}

NumberByNode writeCameras(DocumentBuilder& builder, const Model& model) {
    Json list = builder.json.get("cameras");
    NumberByNode indices = updateList(
        builder, list, builder.originals.cameras, model, &ModelNode::camera, [](Value node) { return node["camera"]; },
        animationOf(model, "camera/"));
    builder.setList("cameras", std::move(list));
    return indices;
}

NumberByNode writeLights(DocumentBuilder& builder, const Model& model) {
    if (std::ranges::none_of(model.nodes, [](const ModelNode& node) { return node.light.has_value(); })) {
        return {};
    }
    return updateList(
        builder, builder.extensionOf(builder.json, extension::lights)["lights"], builder.originals.lights, model,
        &ModelNode::light, [](Value node) { return node.extension(extension::lights)["light"]; },
        animationOf(model, "light/"));
}

// glTF wants a bottom row of exactly 0, 0, 0, 1, which a matrix that was inverted in float may miss.
std::size_t addInverseBindMatrices(DocumentBuilder& builder, const ModelSkin& skin) {
    std::vector<glm::mat4> matrices = skin.inverseBindMatrices;
    for (glm::mat4& matrix : matrices) {
        for (int column = 0; column < 4; ++column) {
            const float affine = column == 3 ? 1 : 0;
            if (std::abs(std::exchange(matrix[column].w, affine) - affine) > 1e-4F) {
                builder.warnings.add(
                    "skin", skin.name,
                    "has inverse bind matrices that are not affine, whose bottom row is saved as 0, 0, 0, 1");
            }
        }
    }
    return builder.addFloats(matrices);
}

void writeSkins(DocumentBuilder& builder, const Model& model, const NodeLayout& layout) {
    if (model.skins.empty()) {
        builder.json.erase("skins");
        return;
    }
    const Ancestry ancestry(model);
    const SourceIndices sources = findSources(builder.base, model.skins);
    Json skins;
    for (std::size_t i = 0; i < model.skins.size(); ++i) {
        const ModelSkin& skin = model.skins[i];
        if (skin.joints.empty()) {
            builder.warnings.add("skin", skin.name, "has no joints, and is left out");
            continue;
        }
        const std::optional<std::size_t> index = sources[i];
        const Value source = builder.original("skins", index);
        Json json = startFrom(source);
        setOrErase(json, "name", skin.name, !skin.name.empty());
        json["joints"] = Json::array(layout.skins[i].joints);
        if (!index || builder.originals.skins[*index].inverseBindMatrices != skin.inverseBindMatrices) {
            json["inverseBindMatrices"] = addInverseBindMatrices(builder, skin);
        }
        if (const Value skeleton = source["skeleton"]) {
            const auto isRoot = [&](NodeIndex top) {
                return std::ranges::all_of(skin.joints, [&](NodeIndex joint) { return ancestry.isWithin(joint, top); });
            };
            const std::vector<NodeIndex> candidates = layout.nodesFrom(skeleton.whole());
            const auto root = std::ranges::find_if(candidates, isRoot);
            const bool found = root != candidates.end();
            setOrErase(json, "skeleton", found ? layout.chains[*root].self : 0, found);
        }
        skins.append(std::move(json));
    }
    builder.setList("skins", std::move(skins));
}

} // namespace twofold::gltf
