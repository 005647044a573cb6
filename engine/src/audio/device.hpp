#pragma once

#include <twofold/audio/audio.hpp>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

namespace twofold::detail {

/// An OpenAL device and its context. On the desktop, a silent one is a loopback device whose mix is thrown away.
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
        void operator()(ALCcontext* context) const;
    };

    AudioOutput output_;
    std::unique_ptr<ALCdevice, Close> device_;
    std::unique_ptr<ALCcontext, Close> context_;
};

/// While it lives, calls `tick` many times a second with the seconds that have passed, whatever the frame rate: on a
/// thread, or from a page's timer. It also makes time pass for a silent device.
class AudioClock {
public:
    AudioClock(const AudioDevice& device, std::function<void(float)> tick);
    ~AudioClock();
    AudioClock(const AudioClock&) = delete;
    AudioClock& operator=(const AudioClock&) = delete;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Directs this thread's OpenAL calls to a device while it lives, so that several can exist, and a program's own.
class CurrentContext {
public:
    explicit CurrentContext(const AudioDevice& device);
    ~CurrentContext();
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;

private:
    ALCcontext* previous_;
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
    [[nodiscard]] ALint get(ALenum property) const {
        ALint value = 0;
        alGetSourcei(id_, property, &value);
        return value;
    }
    [[nodiscard]] bool isPlaying() const { return get(AL_SOURCE_STATE) == AL_PLAYING; }

private:
    ALuint id_ = 0;
};

/// Makes a buffer of mono or stereo samples, converted to what a source of that kind plays.
[[nodiscard]] ALuint makeAudioBuffer(std::span<const float> samples, int sampleRate, int channels, bool spatial);

} // namespace twofold::detail
