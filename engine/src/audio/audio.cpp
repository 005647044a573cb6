#include <twofold/audio/audio.hpp>

#include "audio/decoder.hpp"
#include "audio/music.hpp"
#include "audio/voice.hpp"
#include "math/finite.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace twofold {

using detail::CurrentContext;
using detail::VoiceData;

struct Audio::State {
    /// Music is refilled and faded in steps of 10 ms.
    static constexpr std::size_t blockFrames = mixRate / 100;

    explicit State(const AudioOptions& options)
        : device(options.output, options.voices + 1 + detail::MusicPlayer::mostTracks),
          mostVoices(static_cast<std::size_t>(options.voices)) {
        if (device.output() != AudioOutput::Loopback) {
            clock.emplace(device, [this](float seconds) { music.advance(seconds); });
        }
    }

    ~State() {
        clock.reset();
        const CurrentContext current(device);
        voices.clear();
        for (const auto& [samples, pair] : buffers) {
            alDeleteBuffers(2, pair.data());
        }
    }

    void mix(std::span<glm::vec2> frames) {
        while (!frames.empty()) {
            const std::span block = frames.first(std::min(frames.size(), blockFrames));
            music.advance(static_cast<float>(block.size()) / mixRate);
            device.render(block);
            frames = frames.subspan(block.size());
        }
    }

    /// Frees the voices that have ended, and the buffers of sounds that no longer exist.
    void collect() {
        std::erase_if(voices, [](const auto& voice) { return !voice->source.isPlaying(); });
        std::erase_if(buffers, [](const auto& entry) {
            const bool unused = entry.first.expired();
            if (unused) {
                alDeleteBuffers(2, entry.second.data());
            }
            return unused;
        });
    }

    /// Frees a voice for `newcomer` if need be. Returns false if all those that play matter more.
    bool makeRoomFor(const VoiceData& newcomer) {
        if (voices.size() < mostVoices) {
            return true;
        }
        const auto least =
            std::ranges::min_element(voices, {}, [&](const auto& voice) { return voice->importance(listener); });
        if ((*least)->options.loop || (*least)->importance(listener) > newcomer.importance(listener)) {
            return false;
        }
        voices.erase(least);
        return true;
    }

    void update(const glm::vec3& position, const glm::vec3& forward, const glm::vec3& up) {
        const CurrentContext current(device);
        collect();
        // The mixer must not hear the listener moved and the sounds not yet.
        alcSuspendContext(device.context());
        listener = position;
        orientation = {forward, up};
        alListener3f(AL_POSITION, position.x, position.y, position.z);
        alListenerfv(AL_ORIENTATION, std::array{forward.x, forward.y, forward.z, up.x, up.y, up.z}.data());
        for (const auto& voice : voices) {
            voice->followNode();
        }
        alcProcessContext(device.context());
    }

    void playMusic(detail::SampleStream stream, const MusicOptions& options) {
        detail::requireNotNegative(options.volume, "the music's volume");
        detail::requireNotNegative(options.fade, "the fade");
        music.play(std::move(stream), options);
    }

    detail::AudioDevice device;
    detail::MusicPlayer music{device};
    Volumes volumes;
    glm::vec3 listener{0};
    std::array<glm::vec3, 2> orientation{{{0, 0, -1}, {0, 1, 0}}};
    std::size_t mostVoices;
    std::vector<std::shared_ptr<VoiceData>> voices;
    /// For each sound, its stereo buffer and its spatial one, or 0 until one is needed.
    std::map<std::weak_ptr<const void>, std::array<ALuint, 2>, std::owner_less<>> buffers;
    std::optional<detail::AudioClock> clock;
};

Audio::Audio(const AudioOptions& options) {
    if (options.voices < 1 || options.voices > 1024) {
        throw Error("the number of voices must be from 1 to 1,024");
    }
    state_ = std::make_unique<State>(options);
}

Audio::~Audio() = default;

AudioOutput Audio::output() const {
    return state_->device.output();
}

Voice Audio::play(const Sound& sound, const SoundOptions& options) {
    detail::requireNotNegative(options.volume, "the volume");
    detail::requireAboveZero(options.pitch, "the pitch");
    detail::requireAboveZero(options.referenceDistance, "the reference distance");
    std::optional<glm::vec3> position = options.position;
    requireFinite(position.value_or(glm::vec3(0)), "the sound's position");
    if (options.node != Node()) {
        position = options.node.worldMatrix() * glm::vec4(position.value_or(glm::vec3(0)), 1);
    }
    if (sound.samples().empty()) {
        return {};
    }

    const CurrentContext current(state_->device);
    state_->collect();
    ALuint& buffer = state_->buffers[sound.samples_][position ? 1 : 0];
    if (buffer == 0) {
        buffer = detail::makeAudioBuffer(sound.samples(), sound.sampleRate(), sound.channels(), position.has_value());
    }
    // NOLINTNEXTLINE(modernize-make-shared): before Clang 16, make_shared cannot make an aggregate.
    const std::shared_ptr<VoiceData> voice(new VoiceData{state_->device, state_->volumes, sound, options, position});
    if (!state_->makeRoomFor(*voice)) {
        return {};
    }
    const ALuint source = voice->source.id();
    alSourcei(source, AL_BUFFER, static_cast<ALint>(buffer));
    alSourcei(source, AL_LOOPING, options.loop ? AL_TRUE : AL_FALSE);
    alSourcef(source, AL_REFERENCE_DISTANCE, options.referenceDistance);
    voice->apply();
    alSourcePlay(source);
    return Voice(state_->voices.emplace_back(voice));
}

void Audio::stopSounds() {
    const CurrentContext current(state_->device);
    state_->voices.clear();
}

void Audio::update(const Camera& listener) {
    state_->update(listener.position(), listener.forwardDirection(), listener.upDirection());
}

void Audio::update(Node listener) {
    if (listener) {
        const WorldPositionAndOrientation pose = listener.worldPose();
        state_->update(pose.position(), pose.forwardDirection() * (listener.camera() ? -1.0F : 1.0F),
                       pose.upDirection());
    } else {
        state_->update(state_->listener, state_->orientation[0], state_->orientation[1]);
    }
}

void Audio::playMusic(const std::filesystem::path& file, const MusicOptions& options) {
    const auto decoder = std::make_shared<detail::Decoder>(file);
    const auto read = [decoder](std::size_t frames, std::vector<float>& out) { return decoder->read(frames, out); };
    state_->playMusic({decoder->sampleRate(), decoder->channels(), read, [decoder] { decoder->rewind(); }}, options);
}

void Audio::playMusic(const Sound& sound, const MusicOptions& options) {
    const auto next = std::make_shared<std::size_t>(0);
    const auto read = [sound, next](std::size_t frames, std::vector<float>& out) {
        const auto width = static_cast<std::size_t>(sound.channels());
        const std::span piece =
            sound.samples().subspan(*next, std::min(frames * width, sound.samples().size() - *next));
        out.insert(out.end(), piece.begin(), piece.end());
        *next += piece.size();
        return piece.size() / width;
    };
    state_->playMusic({sound.sampleRate(), sound.channels(), read, [next] { *next = 0; }}, options);
}

void Audio::stopMusic(float fade) {
    detail::requireNotNegative(fade, "the fade");
    state_->music.stop(fade);
}

bool Audio::isMusicPlaying() const {
    return state_->music.isPlaying();
}

Volumes Audio::volumes() const {
    return state_->volumes;
}

void Audio::setVolumes(const Volumes& volumes) {
    detail::requireNotNegative(volumes.master, "the master volume");
    detail::requireNotNegative(volumes.effects, "the volume of the effects");
    detail::requireNotNegative(volumes.music, "the music's volume");
    state_->volumes = volumes;
    state_->music.setVolume(volumes.master * volumes.music);
    const CurrentContext current(state_->device);
    for (const auto& voice : state_->voices) {
        voice->apply();
    }
}

void Audio::mix(std::span<glm::vec2> frames) {
    if (output() != AudioOutput::Loopback) {
        throw Error("only an Audio whose output is AudioOutput::Loopback can be mixed by hand");
    }
    state_->mix(frames);
}

} // namespace twofold
