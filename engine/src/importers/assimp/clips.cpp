#include "importers/assimp/translation.hpp"

#include "io/gltf/extensions.hpp"

#include <fmt/format.h>

namespace twofold::importers {
namespace {

/// Values by time in seconds.
using Keys = std::map<float, std::vector<float>>;
/// By glTF node and path.
using ClipTracks = std::map<std::pair<std::size_t, std::string>, Keys>;

struct ClipKeys {
    std::string name{};
    ClipTracks tracks{};
};

template <int Length> std::vector<float> floatsOf(const glm::vec<Length, float>& vector) {
    return {glm::value_ptr(vector), glm::value_ptr(vector) + Length};
}

/// Adds it as a unit quaternion on the same side as the key before.
void addRotation(Keys& keys, float time, const glm::dquat& rotation) {
    const glm::vec4 value = gltf::unitXyzw(rotation);
    const bool flips = !keys.empty() && glm::dot(glm::make_vec4(keys.rbegin()->second.data()), value) < 0;
    keys[time] = floatsOf(flips ? -value : value);
}

/// The file's own matrices for `channel`, if they have shear.
const std::vector<glm::dmat4>* shearedKeysOf(const Translation& to, const aiNodeAnim& channel) {
    const auto near = [](const glm::dvec3& a, const glm::dvec3& b) {
        return glm::distance(a, b) <= 1e-5 * glm::length(a);
    };
    for (auto [entry, end] = to.notes.shearedKeys.equal_range(channel.mNodeName.C_Str()); entry != end; ++entry) {
        const std::vector<glm::dmat4>& matrices = entry->second;
        bool same = matrices.size() == channel.mNumPositionKeys && matrices.size() == channel.mNumScalingKeys;
        for (std::size_t i = 0; same && i < matrices.size(); ++i) {
            const glm::dmat4& key = matrices[i];
            same = near(key[3], toGlm(channel.mPositionKeys[i].mValue)) &&
                   near({glm::length(key[0]), glm::length(key[1]), glm::length(key[2])},
                        glm::abs(toGlm(channel.mScalingKeys[i].mValue)));
        }
        if (same) {
            return &entry->second;
        }
    }
    return nullptr;
}

/// glTF keys all of a node's weights together.
void addWeights(Keys& keys, std::vector<float> weights, const std::map<std::size_t, Curve>& curves) {
    for (const auto& keyed : curves) {
        for (const auto& key : keyed.second) {
            const float time = std::max(key.first, 0.0F);
            for (const auto& [target, curve] : curves) {
                if (target < weights.size()) {
                    weights[target] = valueAt(curve, time);
                }
            }
            keys[time] = weights;
        }
    }
}

/// Adds what Assimp does not read.
void addNotedTracks(const Translation& to, const ClipNotes& notes, ClipTracks& tracks) {
    for (const PlacedNode& node : to.nodes) {
        const std::string name = node.source->mName.C_Str();
        if (node.morphTargets > 0) {
            const std::string mesh = to.scene.mMeshes[node.source->mMeshes[0]]->mName.C_Str();
            std::vector<float> rest = notesOn(to.notes.meshes, mesh).restWeights;
            rest.resize(node.morphTargets);
            addWeights(tracks[{node.meshHolder, "weights"}], std::move(rest), notesOn(notes.weights, mesh));
        }
        for (const auto& [time, shown] : notesOn(notes.visibility, name)) {
            tracks[{node.meshHolder, "visible"}][std::max(time, 0.0F)] = {shown != 0 ? 1.0F : 0.0F};
        }
        for (const auto& [time, key] : notesOn(notes.compensation, name)) {
            const std::size_t above = node.compensator.value_or(node.outer);
            tracks[{above, "translation"}][std::max(time, 0.0F)] = floatsOf(glm::vec3(key.offset));
            tracks[{above, "scale"}][std::max(time, 0.0F)] = floatsOf(glm::vec3(key.outerScale));
            tracks[{node.self, "scale"}][std::max(time, 0.0F)] = floatsOf(glm::vec3(key.innerScale));
        }
    }
}

void addMotion(const Translation& to, const aiNodeAnim& channel, double ticksPerSecond, const PlacedNode& node,
               ClipTracks& tracks) {
    const auto secondsOf = [&](const auto& key) {
        const auto seconds = static_cast<float>(key.mTime / ticksPerSecond);
        requireFinite(seconds, "the time of a key");
        return std::max(seconds, 0.0F);
    };
    Keys& positions = tracks[{node.outer, "translation"}];
    Keys& rotations = tracks[{node.outer, "rotation"}];
    Keys& scales = tracks[{node.outer + (node.sheared ? 1 : 0), "scale"}];
    const auto orientScale = [&](float time, const glm::dquat& orientation) {
        addRotation(tracks[{node.outer + 1, "rotation"}], time, orientation);
        addRotation(tracks[{node.outer + 2, "rotation"}], time, glm::conjugate(orientation));
    };
    for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys)) {
        positions[secondsOf(key)] = floatsOf(toGlm(key.mValue));
    }
    if (const std::vector<glm::dmat4>* exact = shearedKeysOf(to, channel)) {
        DTransform pose;
        for (std::size_t i = 0; i < exact->size(); ++i) {
            const float time = secondsOf(channel.mPositionKeys[i]);
            pose = DTransform::fromMatrix((*exact)[i], pose);
            addRotation(rotations, time, pose.rotation);
            scales[time] = floatsOf(glm::vec3(pose.scale));
            orientScale(time, pose.scaleOrientation);
        }
        return;
    }
    // An FBX applies the inverse of its post-rotation, and so does the rest pose; Assimp's keys apply it as it is.
    const glm::dquat correction = node.postRotation * node.postRotation;
    for (const aiQuatKey& key : std::span(channel.mRotationKeys, channel.mNumRotationKeys)) {
        const aiQuaternion& value = key.mValue;
        addRotation(rotations, secondsOf(key), glm::dquat(value.w, value.x, value.y, value.z) * correction);
    }
    for (const aiVectorKey& key : std::span(channel.mScalingKeys, channel.mNumScalingKeys)) {
        scales[secondsOf(key)] = floatsOf(toGlm(key.mValue));
    }
    if (node.sheared) {
        orientScale(0, glm::dquat(1, 0, 0, 0));
    }
    if (node.sheared || to.notes.shearedStacks.contains(channel.mNodeName.C_Str())) {
        to.warnings.add(
            fmt::format("the clips of {} may lose shear, which is kept only in keys of a node's whole matrix",
                        inQuotes(to.shownName(channel.mNodeName.C_Str()))));
    }
}

ClipKeys keysOf(const Translation& to, const aiAnimation& source) {
    ClipKeys clip{source.mName.C_Str()};
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
        auto [entry, end] = to.byName.equal_range(channel->mNodeName.C_Str());
        // COLLADA's ids repeat only in instances of one node, which all move.
        if (const auto count = std::distance(entry, end); count == 0 || (count > 1 && to.format != Format::Collada)) {
            to.warnings.add(fmt::format("a clip drives {}, but {} nodes have that name",
                                        inQuotes(to.shownName(channel->mNodeName.C_Str())), count));
            end = count == 0 ? end : std::next(entry);
        }
        for (; entry != end; ++entry) {
            addMotion(to, *channel, source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 1, to.nodes[entry->second],
                      clip.tracks);
        }
    }
    return clip;
}

void writeClip(Translation& to, const ClipKeys& clip) {
    Json json;
    for (const auto& [target, keys] : clip.tracks) {
        std::vector<float> times;
        std::vector<float> values;
        for (const auto& [time, value] : keys) {
            times.push_back(time);
            values.insert(values.end(), value.begin(), value.end());
        }
        if (times.empty()) {
            continue;
        }
        const auto& [node, path] = target;
        Json sampler = Json::object({{"input", to.builder.addTimes(times)}});
        Json driven = Json::object({{"node", node}, {"path", path}});
        if (path == "visible") {
            Json& visible = to.builder.extensionOf(to.node(node), gltf::extension::visibility)["visible"];
            visible = visible.isNull() || visible.flag();
            driven = Json::object({{"path", "pointer"}});
            to.builder.extensionOf(driven, gltf::extension::animationPointer)["pointer"] =
                fmt::format("/nodes/{}/extensions/{}/visible", node, gltf::extension::visibility);
            const std::vector<std::uint8_t> flags(values.begin(), values.end());
            sampler["output"] = to.builder.addAccessor(std::as_bytes(std::span(flags)), gltf::Component::Uint8, 1,
                                                       gltf::ViewTarget::None);
            sampler["interpolation"] = "STEP";
        } else {
            sampler["output"] =
                to.builder.addAccessor(std::as_bytes(std::span(values)), gltf::Component::Float,
                                       path == "weights" ? 1 : values.size() / times.size(), gltf::ViewTarget::Keys);
        }
        const std::size_t place = json.get("samplers").size();
        json["channels"].append(Json::object({{"sampler", place}, {"target", driven}}));
        json["samplers"].append(std::move(sampler));
    }
    if (!json.isNull()) {
        json["name"] = to.shownName(clip.name);
        to.builder.append("animations", std::move(json));
    }
}

} // namespace

void translateClips(Translation& to) {
    // Without clips, a COLLADA file's animations all play together.
    const bool together = to.format == Format::Collada && !to.notes.hasClips;
    std::vector<ClipKeys> clips;
    for (const aiAnimation* source : std::span(to.scene.mAnimations, to.scene.mNumAnimations)) {
        ClipKeys clip = keysOf(to, *source);
        if (together && !clips.empty()) {
            clips.front().name.clear();
            clips.front().tracks.merge(clip.tracks); // which leaves what the first already drives
        }
        if (!clip.tracks.empty()) {
            clips.push_back(std::move(clip));
        }
    }
    for (const auto& [name, notes] : to.notes.clips) {
        const auto clip = name.empty() ? clips.begin() : std::ranges::find(clips, name, &ClipKeys::name);
        addNotedTracks(to, notes, (clip != clips.end() ? *clip : clips.emplace_back(ClipKeys{name})).tracks);
    }
    if (to.format == Format::Fbx) { // their ids follow the file's order
        std::ranges::sort(clips, {}, &ClipKeys::name);
    }
    for (const ClipKeys& clip : clips) {
        writeClip(to, clip);
    }
}

} // namespace twofold::importers
