#include <twofold/audio/sound.hpp>

#include "audio/decoder.hpp"
#include "base/files.hpp"

#include <algorithm>
#include <cmath>

namespace twofold {

Sound::Sound(const std::filesystem::path& file) {
    detail::Decoder decoder(file);
    std::vector<float> decoded;
    // The length in a header may be missing or wrong.
    namingFile(file, [&] {
        while (decoder.read(4096, decoded) > 0) {
        }
        decoded.shrink_to_fit();
        *this = Sound(std::move(decoded), decoder.sampleRate(), decoder.channels());
    });
}

Sound::Sound(std::vector<float> samples, int sampleRate, int channels) : sampleRate_(sampleRate), channels_(channels) {
    if (sampleRate <= 0) {
        throw Error("a sound's sample rate must be positive");
    }
    if (channels != 1 && (channels != 2 || samples.size() % 2 != 0)) {
        throw Error("a sound must have one channel, or two with the same number of samples");
    }
    if (!std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); })) {
        throw Error("a sample of the sound is not finite");
    }
    samples_ = std::make_shared<const std::vector<float>>(std::move(samples));
}

Sound Sound::generate(float seconds, const std::function<float(float)>& wave, int sampleRate) {
    const double count = std::round(double{seconds} * sampleRate);
    if (!std::isfinite(count) || count < 0 || count > 1e9) {
        throw Error("a generated sound must have from 0 to 1,000,000,000 samples; check its length and sample rate");
    }
    std::vector<float> values(static_cast<std::size_t>(count));
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = wave(static_cast<float>(static_cast<double>(index) / sampleRate));
    }
    return {std::move(values), sampleRate};
}

float Sound::duration() const {
    return static_cast<float>(static_cast<double>(samples().size()) / channels_ / sampleRate_);
}

} // namespace twofold
