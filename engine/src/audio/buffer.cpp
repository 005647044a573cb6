#include "audio/device.hpp"

#include <climits>
#include <string>

namespace twofold::detail {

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
#ifdef TWOFOLD_WEB
    ALint acceptedRate = 0;
    alGetBufferi(buffer, AL_FREQUENCY, &acceptedRate);
    if (acceptedRate != sampleRate) {
        alDeleteBuffers(1, &buffer);
        throw Error("this browser cannot play a sound at " + std::to_string(sampleRate) +
                    " Hz, or has no memory for it");
    }
#endif
    return buffer;
}

} // namespace twofold::detail
