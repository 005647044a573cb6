#include <twofold/scene/animation/animator.hpp>

#include "math/finite.hpp"
#include "scene/animation/pose_blender.hpp"
#include "scene/animation/root_motion.hpp"
#include "scene/nodes/scene_data.hpp"

#include <fmt/format.h>

#include <deque>
#include <list>
#include <numeric>
#include <ranges>
#include <utility>

namespace twofold::detail {

struct AnimatorData {
    struct UsedClip : PoseBlender::Source {
        std::string name{};
        std::list<std::pair<double, std::string>> events{};
        RootTracks rootTracks{};
    };

    struct Part {
        UsedClip* clip = nullptr;
        float at = 0;
        double offset = 0;
        float weight = 0;
    };

    /// A blend, or a clip as a blend of one.
    struct State {
        std::string name{};
        std::vector<Part> parts{};

        /// In seconds. A still pose has no pace to set.
        [[nodiscard]] double cycle() const {
            double sum = 0;
            double weights = 0;
            for (const Part& part : parts) {
                const double duration = part.clip->bound->duration();
                sum += duration * part.weight;
                weights += duration > 0 ? part.weight : 0;
            }
            return weights > 0 ? sum / weights : 0;
        }
    };

    /// A state that is playing, or the absence of one. It fades in over the earlier playbacks of its layer.
    struct Playback {
        const State* state = nullptr;
        bool loop = true;
        double speed = 1;
        double fade = 0;
        double phase = 0;
        /// Negative if it starts during the coming step.
        double age = 0;
        bool isOnce = false;
        bool isReplaced = false;
        bool isNew = true;

        [[nodiscard]] float share() const { return age < fade ? static_cast<float>(age / fade) : 1; }
        [[nodiscard]] double end() const { return speed < 0 ? 0 : 1; }
        [[nodiscard]] double seconds() const { return speed == 0 ? HUGE_VAL : state->cycle() / std::abs(speed); }
    };

    struct Layer {
        std::string name{};
        float weight = 1;
        bool isAdditive = false;
        UsedClip* reference = nullptr;
        std::vector<float> mask{};
        /// What `play` last asked for, and a one-shot returns to.
        Playback steady{};
        /// How long the one-shot takes to fade out.
        double returnFade = 0;
        /// Never empty.
        std::vector<Playback> playbacks = std::vector<Playback>(1);
    };

    SceneData* scene;
    Placement character;
    PoseBlender blender{character.nodes};
    // Only those that have been asked for. They never move.
    std::deque<UsedClip> clips{};
    std::deque<State> states{};
    std::vector<Layer> layers = std::vector<Layer>(1);
    std::optional<RootJoint> root{};
    RootMotion motion{};
    /// The translation and yaw that the clips of one layer have added up to, and the sum of their weights.
    glm::vec4 layerMotion{0};
    float layerMotionShare = 0;
    std::vector<AnimationEvent> events{};
    bool hasAdvanced = false;

    SceneData& current() { return *(scene = &scene->current()); }

    void findRootTracks(UsedClip& clip) const {
        if (root) {
            clip.rootTracks = {blender.trackOf(clip, root->joint, Property::Position),
                               blender.trackOf(clip, root->joint, Property::Rotation)};
        }
    }

    void followEdits(UsedClip& clip) {
        if (blender.bind(current(), clip)) {
            findRootTracks(clip);
        }
    }

    UsedClip& clipNamed(std::string_view name) {
        if (const auto found = std::ranges::find(clips, name, &UsedClip::name); found != clips.end()) {
            followEdits(*found);
            return *found;
        }
        UsedClip clip{{character.clip(name)}, std::string(name)};
        followEdits(clip);
        return clips.emplace_back(std::move(clip));
    }

    State& stateNamed(std::string_view name) {
        const auto found = std::ranges::find(states, name, &State::name);
        return found != states.end()
                   ? *found
                   : states.emplace_back(State{std::string(name), {{.clip = &clipNamed(name), .weight = 1}}});
    }

    State& blendNamed(std::string_view name) {
        const auto found = std::ranges::find(states, name, &State::name);
        if (found == states.end() || found->parts.front().clip->name == name) {
            throw Error(fmt::format("the animator has no blend \"{}\"; add it with addBlend", name));
        }
        return *found;
    }

    /// A skinned mesh may have the name of a joint, and is not what is meant.
    [[nodiscard]] Node jointNamed(std::string_view name) const {
        const auto found = std::ranges::find_if(character.nodes,
                                                [&](Node node) { return node && !node.skin() && node.name() == name; });
        return found != character.nodes.end() ? *found : character.find(name);
    }

    Layer& layerNamed(std::string_view name) {
        const auto found = std::ranges::find(layers, name, &Layer::name);
        if (found == layers.end()) {
            throw Error(fmt::format("the animator has no layer \"{}\"; add it with addLayer", name));
        }
        return *found;
    }

    [[nodiscard]] Playback playbackOf(const State* state, const AnimationOptions& options) const {
        requireFinite(options.speed, "the speed");
        requireFinite(options.fade, "the fade");
        requireFinite(options.phase, "the phase");
        const double skipped = std::clamp(options.phase, 0.0F, 1.0F);
        return {state, options.loop, options.speed, hasAdvanced ? std::max(options.fade, 0.0F) : 0,
                options.speed < 0 ? 1 - skipped : skipped};
    }

    static void start(Layer& layer, const Playback& playback) {
        layer.playbacks.reserve(8);
        if (layer.playbacks.back().share() == 0) {
            layer.playbacks.pop_back();
        }
        if (playback.fade == 0) {
            layer.playbacks.clear();
        }
        std::ranges::for_each(layer.playbacks, [](Playback& earlier) { earlier.isReplaced = true; });
        layer.playbacks.push_back(playback);
    }

    /// Starts the fade back from a one-shot, if that falls in this step.
    static void scheduleReturn(Layer& layer, double seconds) {
        const Playback& once = layer.playbacks.back();
        if (!once.isOnce || once.speed == 0) {
            return;
        }
        Playback next = layer.steady;
        const double left = std::abs(once.end() - once.phase) * once.seconds();
        next.fade = std::min({layer.returnFade, once.seconds() / 2, left});
        next.age = next.fade - left;
        if (next.age + seconds >= 0) {
            layer.playbacks.push_back(next);
        }
    }

    /// Reports the events after the playback's phase, up to and including `goal`, which may be many loops away.
    void reportEvents(const Playback& playback, double goal) {
        const Part& part = *std::ranges::max_element(playback.state->parts, {}, &Part::weight);
        const double duration = part.clip->bound->duration();
        const double sign = playback.speed < 0 ? -1 : 1;
        const double loops = playback.loop ? std::min(std::abs(goal - playback.phase) + 3, 1001.0) : 1;
        const double lastLoop = playback.loop ? std::floor(goal) + sign : 0;
        const auto report = [&](const std::string& name, double cyclesAgo) {
            const double age = playback.speed == 0 ? 0 : cyclesAgo * playback.seconds();
            events.insert(std::ranges::upper_bound(events, age, std::greater(), &AnimationEvent::age),
                          {name, part.clip->name, age});
        };
        for (const auto& [time, name] : part.clip->events) {
            double at = duration > 0 ? std::min(time / duration, 1.0) : 0;
            if (playback.loop && part.offset != 0) {
                at += (at < part.offset ? 1 : 0) - part.offset;
            }
            if (playback.isNew && at == playback.phase) {
                report(name, std::abs(goal - at));
            }
            const double reach = playback.loop ? goal : std::clamp(goal, 0.0, 1.0);
            for (int back = static_cast<int>(loops) - 1; back >= 0; --back) {
                // Subtracting whole loops rounds as wrapping the phase does, so no event is lost or repeated.
                const double loop = lastLoop - sign * back;
                if (sign * (playback.phase - loop) < sign * at && sign * at <= sign * (reach - loop)) {
                    report(name, std::abs(goal - loop - at));
                }
            }
        }
    }

    /// Adds the playback's pose at the phase `goal` to the layer, and its root motion on the way there.
    void addPose(const Layer& layer, const Playback& playback, double goal, float weight) {
        for (const Part& part : playback.state->parts) {
            const float share = weight * part.weight;
            if (share == 0) {
                continue;
            }
            const UsedClip& clip = *part.clip;
            const double duration = clip.bound->duration();
            const auto loopsAndTime = [&](double phase) {
                phase += playback.loop ? part.offset : 0;
                const double loops = playback.loop && (phase < 0 || phase > 1) ? std::floor(phase) : 0;
                return std::pair(loops, (phase - loops) * duration);
            };
            const auto [loops, time] = loopsAndTime(goal);
            blender.sample(*scene, clip, time);
            if (layer.isAdditive) {
                blender.subtract(*scene, clip, layer.reference != nullptr ? *layer.reference : clip);
            } else if (root && (clip.rootTracks.position != nullptr || clip.rootTracks.rotation != nullptr)) {
                const Transform inPlace = clip.rootTracks.at(*root, time).inPlace.as<float>();
                blender.replace(root->joint, inPlace.position, inPlace.rotation);
                const auto [loopsBefore, before] = loopsAndTime(playback.phase);
                const YawMotion step = clip.rootTracks.between(*root, before, time, loops - loopsBefore, duration);
                const float masked = share * layer.weight * (layer.mask.empty() ? 1 : layer.mask[root->joint]);
                layerMotion += glm::vec4(glm::dvec4(step.translation, step.yaw)) * masked;
                layerMotionShare += masked;
            }
            blender.accumulate(clip, share);
        }
    }

    void advanceLayer(Layer& layer, double seconds) {
        scheduleReturn(layer, seconds);
        float uncovered = 1;
        for (Playback& playback : std::views::reverse(layer.playbacks)) {
            playback.age += seconds;
            if (playback.state != nullptr) {
                const double step = std::min(seconds, playback.age);
                const double cycle = playback.state->cycle();
                double goal = playback.loop ? playback.phase : playback.end();
                if (cycle > 0) {
                    goal = playback.phase + std::clamp(step * playback.speed / cycle, -1e12, 1e12);
                }
                if (playback.isOnce && !playback.isReplaced && uncovered == 0) { // whatever rounding says, it is over
                    goal = playback.speed < 0 ? std::min(goal, 0.0) : std::max(goal, 1.0);
                }
                if (layer.weight > 0 && !playback.isReplaced) {
                    reportEvents(playback, goal);
                }
                goal = playback.loop ? goal : std::clamp(goal, 0.0, 1.0);
                addPose(layer, playback, goal, layer.weight > 0 ? uncovered * playback.share() : 0);
                playback.phase = goal < 0 || goal > 1 ? goal - std::floor(goal) : goal;
                playback.isNew = false;
            }
            uncovered *= 1 - playback.share();
        }
        blender.endLayer(layer.weight, layer.mask, layer.isAdditive);
        const auto covering = std::ranges::find(std::views::reverse(layer.playbacks), 1.0F, &Playback::share);
        layer.playbacks.erase(layer.playbacks.begin(), covering.base() - 1);
    }
};

} // namespace twofold::detail

namespace twofold {

using detail::AnimatorData;

Animator::Animator(Scene& scene, const Placement& character)
    : data_(std::make_unique<AnimatorData>(AnimatorData{&detail::SceneData::referTo(scene), character})) {
    for (const Node joint : data_->blender.joints()) {
        static_cast<void>(data_->scene->indexOf(joint));
    }
    std::erase(data_->character.clips, nullptr);
    data_->events.reserve(16);
}

Animator::~Animator() = default;
Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(Animator&& other) noexcept = default;

AnimatorData& Animator::data() const {
    if (!data_) {
        throw Error("the animator was moved from");
    }
    return *data_;
}

void Animator::addBlend(std::string name, const std::vector<BlendClip>& clips) {
    AnimatorData& self = data();
    if (std::ranges::count(self.states, name, &AnimatorData::State::name) != 0 ||
        std::ranges::count(self.character.clips, name, &Clip::name) != 0) {
        throw Error(fmt::format("there is already a clip or a blend \"{}\"; choose another name", name));
    }
    if (clips.empty()) {
        throw Error(fmt::format("the blend \"{}\" has no clips", name));
    }
    AnimatorData::State state{std::move(name)};
    for (const BlendClip& clip : clips) {
        requireFinite(glm::vec2(clip.at, clip.phase), "a blended clip's value or phase");
        state.parts.push_back({&self.clipNamed(clip.name), clip.at, glm::fract(double{clip.phase})});
    }
    state.parts.front().weight = 1;
    self.states.push_back(std::move(state));
}

void Animator::addLayer(std::string name, const AnimationLayerOptions& options) {
    AnimatorData& self = data();
    if (std::ranges::count(self.layers, name, &AnimatorData::Layer::name) != 0) {
        throw Error(fmt::format("there is already a layer \"{}\"; choose another name", name));
    }
    requireFinite(options.weight, "the layer's weight");
    AnimatorData::Layer layer{std::move(name), std::clamp(options.weight, 0.0F, 1.0F), options.additive,
                              options.reference.empty() ? nullptr : &self.clipNamed(options.reference)};
    std::unordered_map<Node, float> named;
    for (const auto& [joint, weight] : options.mask) {
        requireFinite(weight, "a joint's weight");
        named[self.jointNamed(joint)] = std::clamp(weight, 0.0F, 1.0F);
    }
    for (Node node : named.empty() ? std::span<const Node>() : self.blender.joints()) {
        while (node && !named.contains(node)) {
            node = node.parent();
        }
        layer.mask.push_back(node ? named[node] : 0);
    }
    self.layers.push_back(std::move(layer));
}

void Animator::addEvent(std::string_view clip, double time, std::string name) {
    AnimatorData::UsedClip& used = data().clipNamed(clip);
    // A length that is copied from another program may be rounded up.
    if (const double duration = used.bound->duration(); !isFinite(time) || time < 0 || time > duration + 0.01) {
        throw Error(fmt::format(R"(the event "{}" is at {} s, but "{}" lasts {:.4g} s)", name, time, clip, duration));
    }
    used.events.emplace_back(time, std::move(name));
}

void Animator::extractRootMotion(std::string_view joint, const RootMotionOptions& options) {
    AnimatorData& self = data();
    const Node found = self.jointNamed(joint);
    detail::RootJoint root{self.blender.jointOf(found).value_or(0), options, found.restTransform().as<double>()};
    for (Node above = found.parent(); self.blender.jointOf(above); above = above.parent()) {
        root.toModel = above.restTransform().as<double>().matrix() * root.toModel;
    }
    root.fromModel = glm::inverse(root.toModel);
    if (!isFinite(root.fromModel)) {
        throw Error(fmt::format("a node above \"{}\" is scaled flat, so it has no root motion", joint));
    }
    self.root = root;
    std::ranges::for_each(self.clips, [&](AnimatorData::UsedClip& clip) { self.findRootTracks(clip); });
}

void Animator::play(std::string_view name, const AnimationOptions& options) {
    AnimatorData::Layer& layer = data().layerNamed(options.layer);
    const AnimatorData::Playback playback = data_->playbackOf(&data_->stateNamed(name), options);
    if (std::exchange(layer.steady, playback).state != playback.state) {
        AnimatorData::start(layer, playback);
    } else if (AnimatorData::Playback& last = layer.playbacks.back(); !last.isOnce) {
        last.speed = playback.speed;
        last.loop = playback.loop;
    }
}

void Animator::playOnce(std::string_view name, const AnimationOptions& options) {
    AnimatorData::Layer& layer = data().layerNamed(options.layer);
    AnimatorData::Playback playback = data_->playbackOf(&data_->stateNamed(name), options);
    playback.isOnce = true;
    playback.loop = false;
    playback.fade = std::min(playback.fade, playback.seconds() / 2);
    layer.returnFade = std::max(options.fade, 0.0F);
    AnimatorData::start(layer, playback);
}

void Animator::stop(const AnimationOptions& options) {
    AnimatorData::Layer& layer = data().layerNamed(options.layer);
    layer.steady = data_->playbackOf(nullptr, {.fade = options.fade});
    if (layer.playbacks.back().state != nullptr) {
        AnimatorData::start(layer, layer.steady);
    }
}

void Animator::setBlend(std::string_view blend, float value) {
    requireFinite(value, "the blend's value");
    AnimatorData::Part* below = nullptr;
    AnimatorData::Part* above = nullptr;
    for (AnimatorData::Part& part : data().blendNamed(blend).parts) {
        part.weight = 0;
        if (part.at <= value && (below == nullptr || part.at > below->at)) {
            below = &part;
        } else if (part.at > value && (above == nullptr || part.at < above->at)) {
            above = &part;
        }
    }
    if (below != nullptr && above != nullptr) {
        above->weight = static_cast<float>((double{value} - below->at) / (double{above->at} - below->at));
        below->weight = 1 - above->weight;
    } else {
        (below != nullptr ? below : above)->weight = 1;
    }
}

void Animator::setWeights(std::string_view blend, std::span<const float> weights) {
    std::vector<AnimatorData::Part>& parts = data().blendNamed(blend).parts;
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (weights.size() != parts.size() || !isFinite(sum) || sum <= 0 || std::ranges::min(weights) < 0) {
        throw Error(fmt::format("\"{}\" needs {} finite weights, none negative and not all zero", blend, parts.size()));
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i].weight = static_cast<float>(weights[i] / sum);
    }
}

void Animator::setLayerWeight(std::string_view layer, float weight) {
    requireFinite(weight, "the layer's weight");
    data().layerNamed(layer).weight = std::clamp(weight, 0.0F, 1.0F);
}

std::span<const AnimationEvent> Animator::advance(double seconds) {
    requireFinite(seconds, "the time step");
    if (seconds < 0) {
        throw Error("the time step is negative; to play backwards, set a negative speed");
    }
    AnimatorData& self = data();
    std::ranges::for_each(self.clips, [&](AnimatorData::UsedClip& clip) { self.followEdits(clip); });
    self.hasAdvanced = true;
    self.events.clear();
    self.blender.begin(self.current());
    glm::vec4 motion(0);
    for (AnimatorData::Layer& layer : self.layers) {
        self.advanceLayer(layer, seconds);
        motion =
            motion * (1 - std::exchange(self.layerMotionShare, 0.0F)) + std::exchange(self.layerMotion, glm::vec4(0));
    }
    self.motion = {glm::vec3(motion), motion.w};
    self.blender.write(*self.scene);
    return self.events;
}

RootMotion Animator::rootMotion() const {
    return data().motion;
}

std::string_view Animator::playing(std::string_view layer) const {
    const AnimatorData::State* state = data().layerNamed(layer).playbacks.back().state;
    return state != nullptr ? state->name : std::string_view();
}

double Animator::phase(std::string_view layer) const {
    return data().layerNamed(layer).playbacks.back().phase;
}

bool Animator::isFinished(std::string_view layer) const {
    const AnimatorData::Playback& last = data().layerNamed(layer).playbacks.back();
    return last.state == nullptr || (!last.loop && last.phase == last.end());
}

} // namespace twofold
