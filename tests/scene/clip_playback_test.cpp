// The player, which samples packed tables in batches, against `Scene::pose`, which samples each channel in double.

#include "scene/random_scenes.hpp"

#include <twofold/math/simd.hpp>
#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/history.hpp>

#include <set>

namespace twofold::test {
namespace {

/// Times that are shared with other tracks, or its own, and that sometimes come twice.
std::vector<float> anyKeyTimes(Dice& dice) {
    if (dice.chance(0.4)) {
        return {0, 0.25F, 0.5F, 0.75F, 1};
    }
    std::vector<float> times(1 + dice.below(12));
    auto time = static_cast<float>(dice.between(-0.2, 0.3));
    for (float& each : times) {
        each = time += dice.chance(0.1) ? 0 : static_cast<float>(dice.between(0.01, 0.25));
    }
    return times;
}

std::shared_ptr<Track> anyTrack(Dice& dice, Property property) {
    const std::vector<float> times = anyKeyTimes(dice);
    const auto interpolation = dice.chance(0.7) ? Interpolation::Linear : static_cast<Interpolation>(dice.below(3));
    const std::array<double, 4> strides{0, 0.02, 0.3, 5};
    const double stride = strides.at(dice.below(strides.size()));
    const double length = dice.chance(0.1) ? 1.3 : 1;
    const int width = property == Property::Rotation ? 4 : 3;
    glm::dvec4 key(dice.vector(), dice.between(-1, 1));
    std::vector<float> values;
    for (std::size_t i = 0; i < times.size() * (interpolation == Interpolation::Cubic ? 3 : 1); ++i) {
        key = glm::normalize(key + stride * glm::dvec4(dice.vector(), dice.between(-1, 1)));
        const double sign = property == Property::Rotation && stride > 0 && dice.chance(0.2) ? -1 : 1;
        for (int part = 0; part < width; ++part) {
            values.push_back(
                static_cast<float>(property == Property::Scale ? 1 + 0.2 * key[part] : sign * length * key[part]));
        }
    }
    return std::make_shared<Track>(times, values, interpolation);
}

Model anyAnimatedModel(Dice& dice) {
    Model model;
    const auto nodes = static_cast<NodeIndex>(1 + dice.below(40));
    for (NodeIndex node = 0; node < nodes; ++node) {
        model.nodes.push_back({.transform = dice.transform(0.1), .morphWeights = {0.5F, 0, 1}});
        if (node > 0) {
            model.nodes[dice.below(node)].children.push_back(node);
        }
    }
    for (int i = 0; i < 3; ++i) {
        ModelClip& clip = model.clips.emplace_back();
        for (NodeIndex channel = 0; channel < 4 * nodes; ++channel) {
            const auto property = static_cast<Property>(channel % 4);
            if (channel == 0 || dice.chance(property == Property::MorphWeights ? 0.1 : 0.7)) {
                clip.channels.push_back({channel / 4, property, anyTrack(dice, property)});
            }
        }
    }
    return model;
}

/// What the player's documentation describes, by `Scene::pose` and `Scene::resetPose` alone.
class PlainPlayer {
public:
    explicit PlainPlayer(Scene& scene) : scene_(&scene) {}

    void play(const std::shared_ptr<const Clip>& clip, const PlayOptions& options) {
        const std::shared_ptr<const Clip> played = clip ? clip : std::make_shared<Clip>();
        scene_->pose(*played, 0, 0);
        layers_.push_back({.clip = played, .options = options, .time = options.speed < 0 ? played->duration() : 0});
        findUndriven();
        advance(0);
    }

    void advance(double seconds) {
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            Layer& layer = layers_[i];
            const double end = layer.clip->duration();
            layer.age += seconds;
            layer.time += seconds * layer.options.speed;
            if (layer.options.loop && end > 0 && (layer.time < 0 || layer.time > end)) {
                layer.time -= std::floor(layer.time / end) * end;
            }
            layer.time = std::clamp(layer.time, 0.0, end);
            if (i > 0 && layer.age >= layer.options.fade) {
                for (; i > 0; --i) {
                    scene_->resetPose(*layers_.front().clip);
                    layers_.erase(layers_.begin());
                }
                findUndriven();
            }
        }
        for (const Layer& layer : layers_) {
            const float share = layer.age < layer.options.fade ? static_cast<float>(layer.age / layer.options.fade) : 1;
            scene_->resetPose(layer.undriven, share);
            scene_->pose(*layer.clip, layer.time, share);
        }
    }

private:
    struct Layer {
        std::shared_ptr<const Clip> clip = std::make_shared<Clip>();
        PlayOptions options{};
        double time = 0;
        double age = 0;
        Clip undriven{};
    };

    void findUndriven() {
        for (Layer& layer : layers_) {
            std::set<std::pair<std::uint64_t, Property>> seen;
            const auto isNew = [&](const Channel& each) {
                return seen.emplace(each.target.id(), each.property).second;
            };
            std::ranges::for_each(layer.clip->channels, isNew);
            layer.undriven = {};
            for (const Layer& other : layers_) {
                std::ranges::copy_if(other.clip->channels, std::back_inserter(layer.undriven.channels), isNew);
            }
        }
    }

    Scene* scene_;
    std::vector<Layer> layers_ = std::vector<Layer>(1);
};

/// Two copies of a model, each with a player. Stages with one seed do the same things.
template <class Player> class Stage {
public:
    explicit Stage(std::uint64_t seed) : dice_(seed) {
        const Model model = anyAnimatedModel(dice_);
        for (std::size_t copy = 0; copy < 2; ++copy) {
            clips_.at(copy) = scene_.place(model).clips;
            clips_.at(copy).emplace_back();
        }
        *own_ = *clips_[0][0];
        own_->channels.push_back({own_->channels[0].target, Property::Position, ownTrack_});
        clips_[0].push_back(own_);
        clips_[1].push_back(scene_.addClip({.channels = {{scene_.roots()[1], Property::Position, ownTrack_}}}));
    }

    [[nodiscard]] const Scene& scene() const { return scene_; }

    void step() {
        for (std::size_t copy = 0; copy < 2; ++copy) {
            if (dice_.chance(0.2)) {
                const float fade = dice_.chance(0.3) ? 0 : static_cast<float>(dice_.between(0, 1));
                const float speed = dice_.chance(0.7) ? 1 : static_cast<float>(dice_.between(-2, 2));
                const std::shared_ptr<const Clip> clip = clips_.at(copy)[dice_.below(clips_.at(copy).size())];
                players_.at(copy).play(clip, {.loop = dice_.chance(0.8), .speed = speed, .fade = fade});
            }
        }
        if (dice_.chance(0.4)) {
            edit();
        }
        for (Player& player : players_) {
            player.advance(dice_.chance(0.5) ? 0.125 : dice_.between(0, 0.2));
        }
        if (dice_.chance(0.7)) {
            scene_.update();
        }
    }

private:
    void edit() {
        const std::vector<Node> nodes = scene_.nodes();
        const Node node = nodes[dice_.below(nodes.size())];
        const std::array<std::function<void()>, 11> edits{
            [&] { node.setTransform(dice_.transform(0.1).as<float>()); },
            [&] { node.setMorphWeights({1, 2}); },
            [&] { history_.edit("", [&] { scene_.remove(node.parent() ? node : scene_.add()); }); },
            [&] { history_.edit("", [&] { scene_.duplicate(node); }); },
            [&] { history_.edit("", [&] { scene_.setParent(node, scene_.add()); }); },
            [&] { history_.undo(); },
            [&] { scene_.resetPose(); },
            [&] { scene_.resetPose(*clips_[0][1]); },
            [&] { scene_.setOrigin(dice_.vector()); },
            [&] { *ownTrack_ = *anyTrack(dice_, Property::Position); },
            [&] {
                Channel& channel = own_->channels[dice_.below(own_->channels.size())];
                channel = {node, Property::Rotation, anyTrack(dice_, Property::Rotation)};
            }};
        edits.at(dice_.below(edits.size()))();
    }

    Dice dice_;
    Scene scene_;
    History history_{scene_};
    std::array<Player, 2> players_{Player(scene_), Player(scene_)};
    std::array<std::vector<std::shared_ptr<const Clip>>, 2> clips_;
    std::shared_ptr<Clip> own_ = std::make_shared<Clip>();
    std::shared_ptr<Track> ownTrack_ = anyTrack(dice_, Property::Position);
};

void expectSameTransform(const Transform& actual, const Transform& expected) {
    constexpr double bound = 5e-6;
    EXPECT_TRUE(isNear(actual.position, expected.position, bound));
    EXPECT_TRUE(isNear(actual.scale, expected.scale, bound));
    EXPECT_LE(glm::length(actual.rotation - expected.rotation), bound);
}

void expectSamePose(const Scene& actual, const Scene& expected) {
    const std::vector<Node> nodes = actual.nodes();
    const std::vector<Node> twins = expected.nodes();
    ASSERT_EQ(nodes.size(), twins.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        expectSameTransform(nodes[i].transform(), twins[i].transform());
        expectSameTransform(nodes[i].restTransform(), twins[i].restTransform());
        EXPECT_EQ(nodes[i].morphWeights(), twins[i].morphWeights());
        EXPECT_LE(gap(nodes[i].worldMatrix(), expectedWorld(nodes[i])), 1e-5);
    }
}

class Playback : public testing::TestWithParam<std::string_view> {
protected:
    Playback() { simd::useTarget(GetParam()); }
    ~Playback() override { simd::useTarget(simd::targets().front()); }
};
INSTANTIATE_TEST_SUITE_P(EachTarget, Playback, testing::ValuesIn(simd::targets()));

TEST_P(Playback, AgreesWithPosingThroughFadesAndEdits) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Stage<ClipPlayer> fast(seed);
        Stage<PlainPlayer> plain(seed);
        for (int step = 0; step < 50 && !HasFailure(); ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            fast.step();
            plain.step();
            expectSamePose(fast.scene(), plain.scene());
        }
    }
}

TEST_P(Playback, TurnsByAnyAngleAtAConstantRate) {
    Scene scene;
    const glm::vec3 axis = glm::normalize(glm::vec3(1, 2, 3));
    for (int degrees = 1; degrees < 180; ++degrees) {
        const float angle = glm::radians(static_cast<float>(degrees));
        const Node node = scene.add();
        const auto track = rotationTrack({0, 1}, {glm::angleAxis(0.0F, axis), glm::angleAxis(angle, axis)});
        ClipPlayer player(scene);
        player.play(scene.addClip({.channels = {{node, Property::Rotation, track}}}));
        for (const float share : {0.1F, 0.4F, 0.9F}) {
            player.seek(share);
            EXPECT_LE(glm::length(node.rotation() - glm::angleAxis(share * angle, axis)), 4e-7) << degrees;
        }
    }
}

TEST(PackedKeys, AreSharedByTheCopiesOfAModel) {
    Dice dice(1);
    const Model model = anyAnimatedModel(dice);
    Scene scene;
    const auto holders = [&] { return model.clips[0].channels[0].track.use_count(); };
    const Placement first = scene.place(model);
    const Placement second = scene.place(model);
    const auto before = holders();
    ClipPlayer(scene).play(first.clips[0]);
    const auto packed = holders();
    ClipPlayer(scene).play(second.clips[0]);
    EXPECT_LT(holders() - packed, packed - before);
    scene.clear();
    EXPECT_EQ(holders(), before);
}

} // namespace
} // namespace twofold::test
