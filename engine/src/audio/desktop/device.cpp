#include "audio/device.hpp"

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <mutex>
#include <thread>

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

void AudioDevice::Close::operator()(ALCcontext* context) const {
    alcDestroyContext(context);
}

struct AudioClock::State {
    std::promise<void> stop;
    std::thread thread;
};

AudioClock::AudioClock(const AudioDevice& device, std::function<void(float)> tick) : state_(std::make_unique<State>()) {
    state_->thread = std::thread([&device, tick = std::move(tick), stopped = state_->stop.get_future()] {
        constexpr std::chrono::milliseconds step(10);
        std::array<glm::vec2, Audio::mixRate / 100> unheard{};
        for (auto next = std::chrono::steady_clock::now() + step;
             stopped.wait_until(next) == std::future_status::timeout; next += step) {
            tick(std::chrono::duration<float>(step).count());
            if (device.output() == AudioOutput::Silent) {
                device.render(unheard);
            }
        }
    });
}

AudioClock::~AudioClock() {
    state_->stop.set_value();
    state_->thread.join();
}

CurrentContext::CurrentContext(const AudioDevice& device) : previous_(alcGetThreadContext()) {
    alcSetThreadContext(device.context());
}

CurrentContext::~CurrentContext() {
    alcSetThreadContext(previous_);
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

} // namespace twofold::detail
