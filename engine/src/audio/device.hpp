#pragma once

#include <twofold/audio/audio.hpp>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

namespace twofold::detail {

/// An OpenAL device and its context. A silent one is a loopback device whose mix is thrown away.
class AudioDevice {
public:
    AudioDevice(AudioOutput wanted, int sources);

    [[nodiscard]] AudioOutput output() const { return output_; }
    [[nodiscard]] ALCcontext* context() const { return context_.get(); }
    /// Only for a device that is silent or loopback.
    void render(std::span<glm::vec2> frames) const;

private:
    struct Close {
        void operator()(ALCdevice* device) const { alcCloseDevice(device); }
        void operator()(ALCcontext* context) const { alcDestroyContext(context); }
    };

    AudioOutput output_;
    std::unique_ptr<ALCdevice, Close> device_;
    std::unique_ptr<ALCcontext, Close> context_;
};

/// Directs this thread's OpenAL calls to a device while it lives, so that several can exist, and a program's own.
class CurrentContext {
public:
    explicit CurrentContext(const AudioDevice& device) { alcSetThreadContext(device.context()); }
    ~CurrentContext() { alcSetThreadContext(previous_); }
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;

private:
    ALCcontext* previous_ = alcGetThreadContext();
};

/// An OpenAL source. It is made, used and destroyed under a `CurrentContext`.
class AudioSource {
public:
    /// A spatial source plays mono buffers. Any other plays stereo ones, straight to the left and right speakers.
    explicit AudioSource(bool spatial);
    ~AudioSource() { alDeleteSources(1, &id_); }
    AudioSource(const AudioSource&) = delete;
    AudioSource& operator=(const AudioSource&) = delete;

    [[nodiscard]] ALuint id() const { return id_; }
    [[nodiscard]] ALint get(ALenum property) const;
    [[nodiscard]] bool isPlaying() const { return get(AL_SOURCE_STATE) == AL_PLAYING; }

private:
    ALuint id_ = 0;
};

/// Makes a buffer of mono or stereo samples, converted to what a source of that kind plays.
[[nodiscard]] ALuint makeAudioBuffer(std::span<const float> samples, int sampleRate, int channels, bool spatial);

} // namespace twofold::detail
