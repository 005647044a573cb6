#include "audio/device.hpp"

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace twofold::detail {
namespace {

/// ALSA and JACK print many lines when they find no device, and OpenAL has no way to stop them.
template <class Work> void withoutStandardError(const Work& work) {
#ifdef _WIN32
    work();
#else
    static std::mutex redirection;
    const std::scoped_lock lock(redirection);
    std::fflush(stderr);
    const int saved = std::getenv("ALSOFT_LOGLEVEL") != nullptr ? -1 : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (const int nowhere = saved < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC); nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    work();
    if (saved >= 0) {
        std::fflush(stderr);
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
#endif
}

} // namespace

AudioDevice::AudioDevice(AudioOutput wanted, int sources) : output_(wanted) {
    std::vector<ALCint> attributes{ALC_MONO_SOURCES, sources, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0};
    const auto start = [&](ALCdevice* device) {
        device_.reset(device);
        context_.reset(device != nullptr ? alcCreateContext(device, attributes.data()) : nullptr);
    };
    withoutStandardError([&] {
        if (wanted == AudioOutput::Device) {
            start(alcOpenDevice(nullptr));
            output_ = context_ ? wanted : AudioOutput::Silent;
        }
        if (!context_) {
            attributes.insert(attributes.begin(), {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                                                   ALC_FLOAT_SOFT, ALC_FREQUENCY, Audio::mixRate, ALC_HRTF_SOFT, 0});
            start(alcLoopbackOpenDeviceSOFT(nullptr));
        }
    });
    if (!context_) {
        throw Error("OpenAL Soft cannot start; set ALSOFT_LOGLEVEL=3 to see why");
    }
    if (output_ != wanted) {
        std::fputs("warning: there is no sound device, so the program runs silently\n", stderr);
    }
}

void AudioDevice::render(std::span<glm::vec2> frames) const {
    alcRenderSamplesSOFT(device_.get(), frames.data(), static_cast<ALCsizei>(frames.size()));
}

AudioSource::AudioSource(bool spatial) {
    alGenSources(1, &id_);
    alSourcef(id_, AL_MAX_GAIN, 16);
    if (!spatial) {
        // AL_REMIX_UNMATCHED_SOFT, which older headers lack, keeps the sound on a device with one speaker.
        const ALint remix = 2;
        alSourcei(id_, AL_DIRECT_CHANNELS_SOFT,
                  alIsExtensionPresent("AL_SOFT_direct_channels_remix") ? remix : AL_TRUE);
    }
}

ALint AudioSource::get(ALenum property) const {
    ALint value = 0;
    alGetSourcei(id_, property, &value);
    return value;
}

ALuint makeAudioBuffer(std::span<const float> samples, int sampleRate, int channels, bool spatial) {
    std::vector<float> converted;
    if (channels != (spatial ? 1 : 2)) {
        converted.resize(spatial ? samples.size() / 2 : samples.size() * 2);
        for (std::size_t index = 0; index < converted.size(); ++index) {
            converted[index] = spatial ? (samples[2 * index] + samples[2 * index + 1]) / 2 : samples[index / 2];
        }
        samples = converted;
    }
    if (samples.size_bytes() > INT_MAX) {
        throw Error("the sound is too long for OpenAL; stream it with playMusic");
    }
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, spatial ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32, samples.data(),
                 static_cast<ALsizei>(samples.size_bytes()), sampleRate);
    return buffer;
}

} // namespace twofold::detail
