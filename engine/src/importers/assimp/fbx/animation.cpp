#include "importers/assimp/fbx/document.hpp"

#include <fmt/format.h>

namespace twofold::importers {
namespace {

constexpr double ticksPerSecond = 46186158000;

/// An AnimationStack's curves, by the object and the property that they drive, and then by axis. Those of
/// rotations are empty, as Assimp's serve.
using StackCurves = std::map<std::pair<const FbxObject*, std::string>, std::array<Curve, 3>>;

bool varies(const Curve& curve) {
    return std::ranges::any_of(curve, [&](const auto& key) { return key.second != curve.begin()->second; });
}

bool isTransform(std::string_view property) {
    return property.starts_with("Lcl ");
}

/// Whether the curve is not a straight line between two keys that are far apart. Runs of keys share their flags.
bool bendsBetweenKeys(const FbxRecord& curve, std::span<const double> times, std::span<const double> values) {
    constexpr std::int64_t linear = 4;
    const std::vector<double> flags = curve["KeyAttrFlags"].array();
    const std::vector<double> runs = curve["KeyAttrRefCount"].array();
    std::size_t key = 0;
    for (std::size_t run = 0; run < std::min(flags.size(), runs.size()); ++run) {
        const double end = static_cast<double>(key) + runs[run];
        for (; static_cast<double>(key) < end && key + 1 < std::min(times.size(), values.size()); ++key) {
            if ((static_cast<std::int64_t>(flags[run]) & linear) == 0 && values[key] != values[key + 1] &&
                times[key + 1] - times[key] > bakedKeyGap * ticksPerSecond) {
                return true;
            }
        }
    }
    return false;
}

/// Gives a curve to each axis of a transform that lacks one. Under a pivot, Assimp would reset that axis.
void keyEveryAxis(FbxDocument& document, const FbxObject& node) {
    FbxRecords& records = document.records;
    const auto target = std::ranges::find_if(node.parents, [](const auto& link) { return isTransform(link.property); });
    if (target == node.parents.end() || node.children.empty() || node.children[0].property.empty()) {
        return;
    }
    const std::optional<glm::dvec3> rest = target->object->vector(target->property);
    const FbxObject::Link& keyed = node.children[0];
    for (int axis = 0; const char* name : {"d|X", "d|Y", "d|Z"}) {
        if (rest && std::ranges::count(node.children, name, &FbxObject::Link::property) == 0) {
            FbxRecord& curve = *document.duplicate(*keyed.object).record;
            const std::vector<double> values(curve["KeyTime"].array().size(), (*rest)[axis]);
            curve.setChild(records.makeArray("KeyValueFloat", values));
            const std::vector<std::string_view>& link = keyed.record->values;
            records.root()
                .child("Connections")
                ->children.push_back(records.make({"C", {link[0], curve.values[0], link[2], records.makeText(name)}}));
        }
        ++axis;
    }
}

/// One axis of one property.
struct FbxTrack {
    const FbxObject* target;
    std::string property;
    std::size_t axis;
    std::vector<double> times;
    std::vector<double> values;
};

void addTracks(const FbxObject& curveNode, std::vector<FbxTrack>& tracks, Warnings& warnings) {
    for (const FbxObject::Link& part : curveNode.children) {
        const FbxRecord& curve = *part.object->record;
        const std::vector<double> times = curve["KeyTime"].array();
        const std::vector<double> values = curve["KeyValueFloat"].array();
        const std::size_t axis = part.property == "d|Y" ? 1 : (part.property == "d|Z" ? 2 : 0);
        for (const FbxObject::Link& target : curveNode.parents) {
            if (target.property.empty() || times.empty() || values.empty()) {
                continue;
            }
            if ((isTransform(target.property) || target.property == "DeformPercent") &&
                bendsBetweenKeys(curve, times, values)) {
                warnings.add(curvedKeys);
            }
            tracks.push_back({target.object, target.property, axis, times, values});
        }
    }
}

/// On the clock that Assimp gives the clip.
StackCurves curvesOf(const FbxObject& stack, Warnings& warnings) {
    std::vector<FbxTrack> tracks;
    double start = stack.number("LocalStart").value_or(0);
    double stop = stack.number("LocalStop").value_or(0);
    std::size_t layersInUse = 0;
    for (const FbxObject* layer : stack.childrenOf("AnimationLayer")) {
        const std::size_t before = tracks.size();
        for (const FbxObject* node : layer->childrenOf("AnimationCurveNode")) {
            addTracks(*node, tracks, warnings);
        }
        layersInUse += tracks.size() > before ? 1 : 0;
    }
    if (layersInUse > 1) {
        warnings.add(fmt::format("the layers of the clip {} are not blended; merge them before exporting",
                                 inQuotes(stack.name)));
    }
    if (start == 0 && stop == 0 && !tracks.empty()) { // it starts with its first key, a transform's if any
        const auto order = [](const FbxTrack& track) {
            return std::pair(!isTransform(track.property), track.times[0]);
        };
        start = std::ranges::min_element(tracks, {}, order)->times[0];
        stop = std::numeric_limits<double>::infinity();
    }
    StackCurves curves;
    for (const FbxTrack& track : tracks) {
        Curve curve;
        for (std::size_t i = 0;
             track.property != "Lcl Rotation" && i < std::min(track.times.size(), track.values.size()); ++i) {
            const double time = track.times[i];
            if (!isTransform(track.property) || (time >= start - 1e4 && time <= stop + 1e4)) {
                curve[static_cast<float>((time - start) / ticksPerSecond)] = static_cast<float>(track.values[i]);
            }
        }
        if (isTransform(track.property) && !curve.empty() && !varies(curve)) {
            curve = {*curve.begin()};
        }
        curves[{track.target, track.property}][track.axis] = std::move(curve);
    }
    return curves;
}

ClipNotes noteClip(const StackCurves& curves, const FileNotes& notes, Warnings& warnings) {
    ClipNotes clip;
    for (const auto& [target, axes] : curves) {
        const auto& [object, property] = target;
        const Curve& curve = axes[0];
        if (property == "DeformPercent" && !curve.empty()) {
            Curve weights = curve;
            std::ranges::for_each(weights, [](auto& key) { key.second /= 100; });
            for (const FbxObject* deformer : object->parentsOf("BlendShape")) {
                for (const FbxObject* mesh : deformer->parentsOf("Geometry")) {
                    const std::vector<std::string>& targets = notesOn(notes.meshes, mesh->id).targets;
                    const auto place = std::ranges::find(targets, object->id) - targets.begin();
                    clip.weights[mesh->id][static_cast<std::size_t>(place)] = weights;
                }
            }
        } else if (property == "Visibility" && object->is("Model")) {
            const bool shown = object->number("Visibility") != 0;
            if (std::ranges::any_of(curve, [&](const auto& key) { return (key.second != 0) != shown; })) {
                clip.visibility[object->id] = curve;
            }
        } else if (!object->is("Model") && !object->is("Geometry") && std::ranges::any_of(axes, varies)) {
            // The other properties of those two are a rig's controls, which draw nothing themselves.
            warnings.add(
                fmt::format("the animation of {} of {} is left out", inQuotes(property), inQuotes(object->name)));
        }
    }
    return clip;
}

/// A node's translation or scale.
struct AnimatedVector {
    AnimatedVector(const FbxObject& object, const char* property, double absent)
        : target(&object, property), rest(object.vector(property).value_or(glm::dvec3(absent))) {}

    [[nodiscard]] std::span<const Curve> axesIn(const StackCurves& curves) const {
        const auto found = curves.find(target);
        return found != curves.end() ? found->second : std::span<const Curve>();
    }

    [[nodiscard]] glm::dvec3 at(const StackCurves& curves, float time) const {
        glm::dvec3 vector = rest;
        for (int axis = 0; const Curve& curve : axesIn(curves)) {
            vector[axis] = curve.empty() ? vector[axis] : valueAt(curve, time);
            ++axis;
        }
        return vector;
    }

    StackCurves::key_type target;
    glm::dvec3 rest;
};

/// Whether a scale is ever more than rounding away from 1.
bool everScales(const AnimatedVector& scale, const std::map<std::string, StackCurves>& stacks) {
    const auto differs = [](double value) { return std::abs(value - 1) > 1e-5; };
    bool found = differs(scale.rest.x) || differs(scale.rest.y) || differs(scale.rest.z);
    for (const auto& stack : stacks) {
        for (const Curve& curve : scale.axesIn(stack.second)) {
            found = found || std::ranges::any_of(curve, [&](const auto& key) { return differs(key.second); });
        }
    }
    return found;
}

/// A node's `InheritType` 1 is glTF's rule. With 0, it applies its parent's scale along its own axes. With 2, which
/// Maya's joints have, it takes only what its parent took from above. Either way, its position is scaled as usual.
struct ScaleInheritance {
    AnimatedVector translation;
    /// The scales that the parent has along its axes, and those that the node has along its own.
    std::vector<AnimatedVector> undone;
    std::vector<AnimatedVector> taken;

    [[nodiscard]] ScaleCompensation at(const StackCurves& curves, float time) const {
        const auto product = [&](const std::vector<AnimatedVector>& scales) {
            glm::dvec3 all(1);
            for (const AnimatedVector& scale : scales) {
                all *= scale.at(curves, time);
            }
            return all + (1e-6 * glm::dvec3(glm::equal(all, glm::dvec3(0)))); // 0 cannot be undone
        };
        const glm::dvec3 outer = 1.0 / product(undone);
        return {translation.at(curves, time) * (1.0 - outer), outer, product(taken)};
    }

    /// Keys wherever what it depends on has one, and between them until straight lines follow it closely.
    [[nodiscard]] std::map<float, ScaleCompensation> keys(const StackCurves& curves) const {
        std::map<float, ScaleCompensation> keys;
        const auto addTimes = [&](const AnimatedVector& vector) {
            for (const Curve& curve : vector.axesIn(curves)) {
                std::ranges::for_each(curve, [&](const auto& key) { keys[key.first]; });
            }
        };
        addTimes(translation);
        std::ranges::for_each(undone, addTimes);
        for (auto& [time, key] : keys) {
            key = at(curves, time);
        }
        for (auto key = keys.begin(); key != keys.end() && std::next(key) != keys.end();) {
            const auto& [endTime, end] = *std::next(key);
            const float time = (key->first + endTime) / 2;
            const ScaleCompensation exact = at(curves, time);
            const ScaleCompensation straight{(key->second.offset + end.offset) / 2.0,
                                             (key->second.outerScale + end.outerScale) / 2.0,
                                             (key->second.innerScale + end.innerScale) / 2.0};
            if (time - key->first < 1e-3F || near(exact, straight) || !keys.emplace(time, exact).second) {
                ++key;
            }
        }
        return keys;
    }

    static bool near(const ScaleCompensation& a, const ScaleCompensation& b) {
        const auto close = [](const glm::dvec3& x, const glm::dvec3& y) {
            return !(glm::distance(x, y) > 1e-5 * std::max(glm::length(x), 0.1));
        };
        return close(a.offset, b.offset) && close(a.outerScale, b.outerScale) && close(a.innerScale, b.innerScale);
    }

    /// An even scale is the same along any axes.
    static bool changesNothing(const ScaleCompensation& compensation) {
        const glm::dvec3 inner = compensation.innerScale;
        return near({.outerScale = compensation.outerScale * inner, .innerScale = inner / inner.x}, {});
    }
};

void noteCompensation(const FbxObject& model, const ScaleInheritance& inheritance,
                      const std::map<std::string, StackCurves>& stacks, FileNotes& notes, Warnings& warnings) {
    NodeNotes& node = notes.nodes[model.id];
    const ScaleCompensation rest = inheritance.at({}, 0);
    bool matters = !ScaleInheritance::changesNothing(rest);
    std::map<std::string, std::map<float, ScaleCompensation>> moving;
    for (const auto& [stack, curves] : stacks) {
        std::map<float, ScaleCompensation> keys = inheritance.keys(curves);
        matters = matters || !std::ranges::all_of(
                                 keys, [](const auto& key) { return ScaleInheritance::changesNothing(key.second); });
        if (!std::ranges::all_of(keys, [&](const auto& key) { return ScaleInheritance::near(key.second, rest); })) {
            moving[stack] = std::move(keys);
        }
    }
    if (!matters) {
        return;
    }
    node.compensation = rest;
    node.compensationMoves = !moving.empty();
    for (auto& [stack, keys] : moving) {
        notes.clips[stack].compensation[model.id] = std::move(keys);
    }
    for (const char* name : {"RotationOffset", "RotationPivot", "ScalingOffset", "ScalingPivot", "GeometricTranslation",
                             "GeometricRotation"}) {
        if (glm::length(model.vector(name).value_or(glm::dvec3(0))) > 1e-6) {
            warnings.add(fmt::format("{} may be misplaced: it has a pivot, and does not inherit its parent's scale",
                                     inQuotes(model.name)));
        }
    }
}

} // namespace

void noteFbxClips(FbxDocument& document, FileNotes& notes, Warnings& warnings) {
    for (const FbxObject* node : document.all("AnimationCurveNode")) {
        keyEveryAxis(document, *node);
    }
    std::map<std::string, StackCurves> stacks;
    for (const FbxObject* stack : document.all("AnimationStack")) {
        stacks[stack->id] = curvesOf(*stack, warnings);
        notes.clips[stack->id] = noteClip(stacks[stack->id], notes, warnings);
    }
    // The ancestors' scales that each node applies along its own axes.
    std::map<const FbxObject*, std::vector<AnimatedVector>> taken;
    for (const FbxObject* model : document.hierarchy()) {
        const double type = model->number("InheritType").value_or(1);
        const std::vector<FbxObject*> parents = model->parentsOf("Model");
        if ((type != 0 && type != 2) || parents.empty()) {
            continue;
        }
        std::vector<AnimatedVector> undone = taken[parents[0]];
        if (const AnimatedVector scale(*parents[0], "Lcl Scaling", 1); everScales(scale, stacks)) {
            undone.push_back(scale);
        }
        taken[model] = type == 0 ? undone : taken[parents[0]];
        if (!undone.empty()) {
            const ScaleInheritance inheritance{{*model, "Lcl Translation", 0}, undone, taken[model]};
            noteCompensation(*model, inheritance, stacks, notes, warnings);
        }
    }
}

} // namespace twofold::importers
