// Playing a clip on each of a thousand characters, and computing their world matrices.

#include "hierarchy.hpp"
#include "rig.hpp"
#include "works.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/scene/clip_player.hpp>

#include <cstdlib>

namespace twofold::bench {
namespace {

constexpr std::size_t crowdSize = 1000;
constexpr double frameSeconds = 1.0 / 60;
/// A fade this long lasts for the whole race.
constexpr float longFade = 1000;

double startOf(std::size_t character) {
    return 0.0137 * static_cast<double>(character);
}

/// What a programmer would write with GLM for linear tracks: a cursor for each track, slerp, and parents first.
class PlainCrowd {
public:
    PlainCrowd(const Model& model, std::size_t layers) : model_(&model), order_(model.depthFirst(model.roots())) {
        for (const std::optional<NodeIndex> parent : model.parents()) {
            parents_.push_back(parent.value_or(noParent));
        }
        for (const ModelNode& node : model.nodes) {
            locals_.push_back(node.transform.as<float>());
        }
        for (std::size_t layer = 0; layer < layers; ++layer) {
            const ModelClip& clip = model.clips[layer];
            layers_.push_back({clip.duration(), std::vector<std::uint32_t>(crowdSize * clip.channels.size())});
        }
        worlds_.resize(crowdSize * model.nodes.size());
    }

    void advance(double seconds) {
        clock_ += seconds;
        for (std::size_t character = 0; character < crowdSize; ++character) {
            // One set of local transforms serves each character in turn, and so stays in the cache.
            for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
                sample(character, layer);
            }
            glm::mat4* worlds = &worlds_[character * locals_.size()];
            for (const NodeIndex node : order_) {
                const glm::mat4 local = composed(locals_[node], locals_[node].rotation);
                worlds[node] = parents_[node] == noParent ? local : worlds[parents_[node]] * local;
            }
        }
    }

    [[nodiscard]] glm::mat4 world(std::size_t character, NodeIndex node) const {
        return worlds_[(character * locals_.size()) + node];
    }

private:
    struct Layer {
        double duration;
        std::vector<std::uint32_t> cursors;
    };

    void sample(std::size_t character, std::size_t layer) {
        const std::vector<ModelChannel>& channels = model_->clips[layer].channels;
        const auto time = static_cast<float>(std::fmod(startOf(character) + clock_, layers_[layer].duration));
        const auto weight = static_cast<float>(clock_ / longFade);
        std::uint32_t* cursor = &layers_[layer].cursors[character * channels.size()];
        for (const ModelChannel& channel : channels) {
            const std::span<const float> times = channel.track->times();
            std::size_t key = times[*cursor] <= time ? *cursor : 0;
            while (key + 2 < times.size() && times[key + 1] <= time) {
                ++key;
            }
            *cursor++ = static_cast<std::uint32_t>(key);
            const std::size_t next = std::min(key + 1, times.size() - 1);
            const float share =
                next == key ? 0 : std::clamp((time - times[key]) / (times[next] - times[key]), 0.F, 1.F);
            const float* a = &channel.track->values()[key * channel.track->width()];
            const float* b = &channel.track->values()[next * channel.track->width()];
            Transform& local = locals_[channel.target];
            if (channel.property == Property::Rotation) {
                const glm::quat value =
                    glm::slerp(glm::quat(a[3], a[0], a[1], a[2]), glm::quat(b[3], b[0], b[1], b[2]), share);
                local.rotation = layer == 0 ? value : glm::slerp(local.rotation, value, weight);
            } else if (channel.property != Property::MorphWeights) {
                const glm::vec3 value = glm::mix(glm::vec3(a[0], a[1], a[2]), glm::vec3(b[0], b[1], b[2]), share);
                glm::vec3& part = channel.property == Property::Position ? local.position : local.scale;
                part = layer == 0 ? value : glm::mix(part, value, weight);
            }
        }
    }

    const Model* model_;
    std::vector<NodeIndex> order_;
    std::vector<std::uint32_t> parents_;
    std::vector<Transform> locals_;
    std::vector<Layer> layers_;
    std::vector<glm::mat4> worlds_;
    double clock_ = 0;
};

/// With two layers, the model's first clip fades into its second, which must animate the same properties.
void raceCrowd(const std::string& work, const Model& model, std::size_t layers, Results& results) {
    Scene scene;
    std::vector<Placement> copies;
    std::vector<ClipPlayer> players;
    for (std::size_t character = 0; character < crowdSize; ++character) {
        const Placement& copy = copies.emplace_back(scene.place(model));
        ClipPlayer& player = players.emplace_back(scene);
        for (std::size_t layer = 0; layer < layers; ++layer) {
            player.play(copy.clips[layer], {.fade = layer == 0 ? 0 : longFade});
            player.seek(startOf(character));
        }
    }
    const auto advance = [&](double seconds) {
        for (ClipPlayer& player : players) {
            player.advance(seconds);
        }
        scene.update();
    };
    PlainCrowd plain(model, layers);

    for (const double seconds : {0.3 * longFade + 0.001, frameSeconds, frameSeconds}) {
        advance(seconds);
        plain.advance(seconds);
        for (std::size_t character = 0; character < crowdSize; ++character) {
            for (const NodeIndex node : model.depthFirst(model.roots())) {
                const glm::mat4 world = copies[character].nodes[node].worldMatrix();
                requireSame(areClose(world, plain.world(character, node)), work, "glm-loop");
            }
        }
    }
    const std::vector<Contender> contenders{{"twofold", [&] { advance(frameSeconds); }},
                                            {"glm-loop", [&] { plain.advance(frameSeconds); }}};
    race(work, contenders, results);
}

} // namespace

void crowd(Results& results) {
    raceCrowd("crowd", makeRig(), 1, results);
    raceCrowd("crowd/rotations", makeRig(RigKeys::Rotations), 1, results);
    raceCrowd("crowd/uneven-keys", makeRig(RigKeys::Uneven), 1, results);
    raceCrowd("crowd/cross-fade", makeRig(), 2, results);
    if (const char* file = std::getenv("TWOFOLD_CROWD_MODEL")) {
        raceCrowd("crowd/model", gltf::load(file).model, 1, results);
    }
}

} // namespace twofold::bench
