#include "audio/device.hpp"

// In device.js.
extern "C" {
void twofoldStartAudio(ALCcontext* context, bool isSilent);
void twofoldStopAudio(ALCcontext* context);
int twofoldStartAudioTimer(void (*function)(void*, float), void* argument);
void twofoldStopAudioTimer(int timer);
}

namespace twofold::detail {

AudioDevice::AudioDevice(AudioOutput wanted, int /*sources*/) : output_(wanted) {
    if (wanted == AudioOutput::Loopback) {
        throw Error("AudioOutput::Loopback is not available on a web page, where the browser does the mixing");
    }
    device_.reset(alcOpenDevice(nullptr));
    context_.reset(device_ ? alcCreateContext(device_.get(), nullptr) : nullptr);
    if (!context_) {
        throw Error("this browser has no Web Audio, or it is turned off");
    }
    twofoldStartAudio(context_.get(), wanted == AudioOutput::Silent);
}

void AudioDevice::render(std::span<glm::vec2> /*frames*/) const {}

void AudioDevice::Close::operator()(ALCcontext* context) const {
    twofoldStopAudio(context);
    alcDestroyContext(context);
}

struct AudioClock::State {
    std::function<void(float)> tick;
    int timer = 0;
};

AudioClock::AudioClock(const AudioDevice& /*device*/, std::function<void(float)> tick)
    : state_(std::make_unique<State>(State{std::move(tick)})) {
    state_->timer = twofoldStartAudioTimer(
        [](void* state, float seconds) { static_cast<State*>(state)->tick(seconds); }, state_.get());
}

AudioClock::~AudioClock() {
    twofoldStopAudioTimer(state_->timer);
}

CurrentContext::CurrentContext(const AudioDevice& device) : previous_(alcGetCurrentContext()) {
    alcMakeContextCurrent(device.context());
}

CurrentContext::~CurrentContext() {
    alcMakeContextCurrent(previous_);
}

// Here it is the buffer alone that decides whether a source is spatial.
AudioSource::AudioSource(bool /*spatial*/) {
    alGenSources(1, &id_);
}

} // namespace twofold::detail
