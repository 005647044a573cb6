#include "importers/assimp/translation.hpp"

#include <twofold/math/transform.hpp>

#include <fmt/core.h>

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
const MatrixKeys* shearedKeysOf(const Translation& to, const aiNodeAnim& channel) {
    const auto near = [](const glm::dvec3& a, const glm::dvec3& b) {
        return glm::distance(a, b) <= 1e-5 * glm::length(a);
    };
    for (auto [entry, end] = to.collada.shearedKeys.equal_range(channel.mNodeName.C_Str()); entry != end; ++entry) {
        const std::vector<glm::dmat4>& matrices = entry->second.matrices;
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

float valueAt(const Curve& curve, float time) {
    const auto after = curve.lower_bound(time);
    if (after == curve.begin() || after == curve.end()) {
        return (after == curve.end() ? std::prev(after) : after)->second;
    }
    const auto before = std::prev(after);
    return glm::mix(before->second, after->second, (time - before->first) / (after->first - before->first));
}

/// glTF keys all of a node's weights together.
void addWeights(ClipTracks& tracks, const PlacedNode& node, MorphWeights weights) {
    weights.rest.resize(node.morphTargets);
    std::erase_if(weights.curves, [&](const auto& entry) { return entry.first >= node.morphTargets; });
    for (const auto& keyed : weights.curves) {
        for (const auto& key : keyed.second) {
            std::vector<float>& values = tracks[{node.self, "weights"}][key.first] = weights.rest;
            for (const auto& [target, curve] : weights.curves) {
                values[target] = valueAt(curve, key.first);
            }
        }
    }
}

class ClipTranslator {
public:
    ClipTranslator(Translation& translation, const aiAnimation& source) : to_(translation), source_(source) {
        // In an FBX clip with no stated start and only morphs, Assimp moves all keys far before zero.
        for (const aiMeshMorphAnim* channel : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
            if (source.mNumChannels == 0 && source.mDuration < 0 && channel->mNumKeys > 0) {
                start_ = std::min(start_, channel->mKeys[0].mTime);
            }
        }
    }

    DraftClip run() {
        for (const aiNodeAnim* channel : std::span(source_.mChannels, source_.mNumChannels)) {
            for (const PlacedNode* node : targets(channel->mNodeName.C_Str())) {
                addMotion(*channel, *node);
            }
        }
        for (const aiMeshMorphAnim* channel : std::span(source_.mMorphMeshChannels, source_.mNumMorphMeshChannels)) {
            MorphWeights weights;
            for (const aiMeshMorphKey& key : std::span(channel->mKeys, channel->mNumKeys)) {
                for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                    weights.curves[key.mValues[i]][secondsOf(key)] = static_cast<float>(key.mWeights[i]);
                }
            }
            const std::string name = channel->mName.C_Str(); // in an FBX, the node's name, a star and a number
            for (const PlacedNode* node : targets(name.substr(0, name.rfind('*')))) {
                addWeights(tracks_, *node, weights);
            }
        }
        return {io::validUtf8(source_.mName.C_Str()), std::move(tracks_)};
    }

private:
    template <class Key> [[nodiscard]] float secondsOf(const Key& key) const {
        const auto seconds =
            static_cast<float>((key.mTime - start_) / (source_.mTicksPerSecond > 0 ? source_.mTicksPerSecond : 1));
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
            to_.warn(
                fmt::format(R"(a clip drives "{}", but {} nodes have that name)", io::printable(name), nodes.size()));
            nodes.resize(std::min<std::size_t>(nodes.size(), 1));
        }
        return nodes;
    }

    void addMotion(const aiNodeAnim& channel, const PlacedNode& node) {
        const bool hasShear = node.outer != node.self;
        Keys& positions = tracks_[{node.outer, "translation"}];
        Keys& rotations = tracks_[{node.outer, "rotation"}];
        Keys& scales = tracks_[{node.outer + (hasShear ? 1 : 0), "scale"}];
        const auto orientScale = [&](float time, const glm::dquat& orientation) {
            addRotation(tracks_[{node.outer + 1, "rotation"}], time, orientation);
            addRotation(tracks_[{node.self, "rotation"}], time, glm::conjugate(orientation));
        };
        for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys)) {
            positions[secondsOf(key)] = floatsOf(toGlm(key.mValue));
        }
        if (const MatrixKeys* exact = shearedKeysOf(to_, channel)) {
            DTransform pose;
            for (std::size_t i = 0; i < exact->matrices.size(); ++i) {
                const float time = secondsOf(channel.mPositionKeys[i]);
                pose = DTransform::fromMatrix(exact->matrices[i], pose);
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
        if (hasShear || to_.collada.shearedStacks.contains(channel.mNodeName.C_Str())) {
            to_.warn(
                fmt::format(R"(the clips of "{}" may lose shear, which is kept only in keys of a node's whole matrix)",
                            io::printable(to_.shownName(channel.mNodeName.C_Str()))));
        }
    }

    Translation& to_;
    const aiAnimation& source_;
    double start_ = 0;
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
        if (!times.empty()) {
            const std::size_t width = target.second == "weights" ? 1 : values.size() / times.size();
            const std::size_t sampler = json["samplers"].size();
            json["channels"].push_back(
                {{"sampler", sampler}, {"target", {{"node", target.first}, {"path", target.second}}}});
            json["samplers"].push_back(
                {{"input", to.addFloats(times, 1, true)}, {"output", to.addFloats(values, width)}});
        }
    }
    if (!json.is_null()) {
        json["name"] = clip.name;
        to.append("animations", std::move(json));
    }
}

} // namespace

void translateClips(Translation& translation) {
    const aiScene& scene = translation.scene;
    // Without clips, a COLLADA file's animations all play together.
    const bool together = translation.format == Format::Collada && !translation.collada.hasClips;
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
    for (const PlacedNode& node : translation.nodes) {
        const auto& morphs = translation.collada.morphs;
        const auto morph =
            node.morphTargets > 0 ? morphs.find(scene.mMeshes[node.source->mMeshes[0]]->mName.C_Str()) : morphs.end();
        if (morph != morphs.end()) {
            addWeights((clips.empty() ? clips.emplace_back() : clips.front()).tracks, node, morph->second);
        }
    }
    for (const DraftClip& clip : clips) {
        writeClip(translation, clip);
    }
}

} // namespace twofold::importers
