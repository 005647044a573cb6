#include "importers/assimp/translation.hpp"

#include "io/gltf/extensions.hpp"

#include <twofold/math/transform.hpp>

#include <fmt/format.h>

#include <set>

namespace twofold::importers {
namespace {

/// Values by time in seconds.
using Keys = std::map<float, std::vector<float>>;
/// By glTF node and path.
using ClipTracks = std::map<std::pair<std::size_t, std::string>, Keys>;

struct DraftClip {
    std::string name{};
    ClipTracks tracks{};
};

template <int Length> std::vector<float> floatsOf(const glm::vec<Length, float>& vector) {
    return {glm::value_ptr(vector), glm::value_ptr(vector) + Length};
}

/// Adds it as a unit quaternion on the same side as the key before.
void addRotation(Keys& keys, float time, const glm::dquat& rotation) {
    const glm::vec4 value = xyzw(glm::normalize(rotation));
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

class ClipTranslator {
public:
    ClipTranslator(Translation& translation, const aiAnimation& source) : to_(translation), source_(source) {}

    DraftClip run() {
        for (const aiNodeAnim* channel : std::span(source_.mChannels, source_.mNumChannels)) {
            for (const PlacedNode* node : targets(channel->mNodeName.C_Str())) {
                addMotion(*channel, *node);
            }
        }
        return {source_.mName.C_Str(), std::move(tracks_)};
    }

private:
    template <class Key> [[nodiscard]] float secondsOf(const Key& key) const {
        const auto seconds =
            static_cast<float>(key.mTime / (source_.mTicksPerSecond > 0 ? source_.mTicksPerSecond : 1));
        if (!std::isfinite(seconds)) {
            throw Error("a key has a time that is not finite");
        }
        return std::max(seconds, 0.0F);
    }

    /// COLLADA's ids repeat only in instances of one node, which all move.
    std::vector<const PlacedNode*> targets(const std::string& name) {
        std::vector<const PlacedNode*> nodes;
        for (auto [entry, end] = to_.byName.equal_range(name); entry != end; ++entry) {
            nodes.push_back(&to_.nodes[entry->second]);
        }
        if (nodes.empty() || (nodes.size() > 1 && to_.format != Format::Collada)) {
            to_.gltf.warn(fmt::format(R"(a clip drives "{}", but {} nodes have that name)",
                                      printable(to_.shownName(name)), nodes.size()));
            nodes.resize(std::min<std::size_t>(nodes.size(), 1));
        }
        return nodes;
    }

    void addMotion(const aiNodeAnim& channel, const PlacedNode& node) {
        const bool hasShear = node.sheared;
        Keys& positions = tracks_[{node.outer, "translation"}];
        Keys& rotations = tracks_[{node.outer, "rotation"}];
        Keys& scales = tracks_[{node.outer + (hasShear ? 1 : 0), "scale"}];
        const auto orientScale = [&](float time, const glm::dquat& orientation) {
            addRotation(tracks_[{node.outer + 1, "rotation"}], time, orientation);
            addRotation(tracks_[{node.outer + 2, "rotation"}], time, glm::conjugate(orientation));
        };
        for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys)) {
            positions[secondsOf(key)] = floatsOf(toGlm(key.mValue));
        }
        if (const std::vector<glm::dmat4>* exact = shearedKeysOf(to_, channel)) {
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
        if (hasShear) {
            orientScale(0, glm::dquat(1, 0, 0, 0));
        }
        if (hasShear || to_.notes.shearedStacks.contains(channel.mNodeName.C_Str())) {
            to_.gltf.warn(
                fmt::format(R"(the clips of "{}" may lose shear, which is kept only in keys of a node's whole matrix)",
                            printable(to_.shownName(channel.mNodeName.C_Str()))));
        }
    }

    Translation& to_;
    const aiAnimation& source_;
    ClipTracks tracks_;
};

void writeClip(Translation& to, const DraftClip& clip) {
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
        Json sampler{{"input", to.gltf.addFloats(times, 1, true)}};
        Json driven{{"node", node}, {"path", path}};
        if (path == "visible") {
            to.gltf.extensionOf(to.gltf.json["nodes"][node], gltf::extension::visibility).emplace("visible", true);
            driven = {{"path", "pointer"}};
            to.gltf.extensionOf(driven, gltf::extension::animationPointer)["pointer"] =
                fmt::format("/nodes/{}/extensions/{}/visible", node, gltf::extension::visibility);
            sampler["output"] = to.gltf.addFlags(std::vector<std::uint8_t>(values.begin(), values.end()));
            sampler["interpolation"] = "STEP";
        } else {
            sampler["output"] = to.gltf.addFloats(values, path == "weights" ? 1 : values.size() / times.size());
        }
        const std::size_t place = json["samplers"].size();
        json["channels"].push_back({{"sampler", place}, {"target", std::move(driven)}});
        json["samplers"].push_back(std::move(sampler));
    }
    if (!json.is_null()) {
        json["name"] = to.shownName(clip.name);
        to.gltf.append("animations", std::move(json));
    }
}

} // namespace

void translateClips(Translation& translation) {
    const aiScene& scene = translation.scene;
    // Without clips, a COLLADA file's animations all play together.
    const bool together = translation.format == Format::Collada && !translation.notes.hasClips;
    std::vector<DraftClip> clips;
    for (const aiAnimation* source : std::span(scene.mAnimations, scene.mNumAnimations)) {
        DraftClip clip = ClipTranslator(translation, *source).run();
        if (together && !clips.empty()) {
            clips.front().name.clear();
            clips.front().tracks.merge(clip.tracks); // which leaves what the first already drives
        }
        if (!clip.tracks.empty()) {
            clips.push_back(std::move(clip));
        }
    }
    for (const auto& [name, notes] : translation.notes.clips) {
        const auto clip = name.empty() ? clips.begin() : std::ranges::find(clips, name, &DraftClip::name);
        addNotedTracks(translation, notes, (clip != clips.end() ? *clip : clips.emplace_back(DraftClip{name})).tracks);
    }
    if (translation.format == Format::Fbx) { // their ids follow the file's order
        std::ranges::sort(clips, {}, &DraftClip::name);
    }
    for (const DraftClip& clip : clips) {
        writeClip(translation, clip);
    }
}

} // namespace twofold::importers
