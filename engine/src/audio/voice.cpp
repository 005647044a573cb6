#include "audio/voice.hpp"

#include "math/finite.hpp"

#include <algorithm>
#include <limits>

namespace twofold {
namespace detail {

void requireNotNegative(float value, std::string_view what) {
    requireFinite(value, what);
    if (value < 0) {
        throw Error(std::string(what) + " must not be negative");
    }
}

void requireAboveZero(float value, std::string_view what) {
    requireFinite(value, what);
    if (value <= 0) {
        throw Error(std::string(what) + " must be more than 0");
    }
}

void VoiceData::apply() const {
    alSourcef(source.id(), AL_GAIN, options.volume * volumes.effects * volumes.master);
    alSourcef(source.id(), AL_PITCH, options.pitch);
    if (position) {
        alSource3f(source.id(), AL_POSITION, position->x, position->y, position->z);
    }
}

void VoiceData::followNode() {
    if (options.node) {
        position = options.node.worldMatrix() * glm::vec4(options.position.value_or(glm::vec3(0)), 1);
        apply();
    } else if (options.node != Node() && options.loop) {
        alSourceStop(source.id());
    }
}

float VoiceData::importance(const glm::vec3& listener) const {
    if (options.loop) {
        return std::numeric_limits<float>::infinity();
    }
    const float distance = std::max(glm::distance(position.value_or(listener), listener), options.referenceDistance);
    float elapsed = 0;
    alGetSourcef(source.id(), AL_SEC_OFFSET, &elapsed);
    return options.volume * options.referenceDistance / distance * (1 - elapsed / sound.duration());
}

} // namespace detail

namespace {

template <class Work> void withVoice(const std::weak_ptr<detail::VoiceData>& data, const Work& work) {
    if (const std::shared_ptr<detail::VoiceData> voice = data.lock()) {
        const detail::CurrentContext current(voice->device);
        if (voice->source.isPlaying()) {
            work(*voice);
        }
    }
}

} // namespace

bool Voice::isPlaying() const {
    bool playing = false;
    withVoice(data_, [&](const detail::VoiceData&) { playing = true; });
    return playing;
}

void Voice::stop() const {
    withVoice(data_, [](const detail::VoiceData& voice) { alSourceStop(voice.source.id()); });
}

void Voice::setVolume(float volume) const {
    detail::requireNotNegative(volume, "the volume");
    withVoice(data_, [&](detail::VoiceData& voice) {
        voice.options.volume = volume;
        voice.apply();
    });
}

void Voice::setPitch(float pitch) const {
    detail::requireAboveZero(pitch, "the pitch");
    withVoice(data_, [&](detail::VoiceData& voice) {
        voice.options.pitch = pitch;
        voice.apply();
    });
}

void Voice::setPosition(const glm::vec3& position) const {
    requireFinite(position, "the sound's position");
    withVoice(data_, [&](detail::VoiceData& voice) {
        if (!voice.position) {
            throw Error("this sound has no position to change; give it one when you play it");
        }
        voice.options.position = position;
        if (voice.options.node == Node()) {
            voice.position = position;
            voice.apply();
        }
    });
}

} // namespace twofold
