#pragma once

#include <twofold/base/error.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace twofold {

/// Mono or stereo samples in memory. They never change, so copies share them, and any thread may make or read one.
class Sound {
public:
    /// Decodes all of a WAV, Ogg or other file that libsndfile reads. More than two channels are mixed down to stereo.
    explicit Sound(const std::filesystem::path& file);
    /// Takes samples from −1 to 1, which for two channels alternate between left and right.
    Sound(std::vector<float> samples, int sampleRate, int channels = 1);
    /// Makes a mono sound by calling `wave` with the time of each sample, in seconds.
    [[nodiscard]] static Sound generate(float seconds, const std::function<float(float)>& wave, int sampleRate = 48000);

    [[nodiscard]] std::span<const float> samples() const { return samples_ ? *samples_ : std::span<const float>(); }
    [[nodiscard]] int sampleRate() const { return sampleRate_; }
    [[nodiscard]] int channels() const { return channels_; }
    /// In seconds, at a pitch of 1.
    [[nodiscard]] float duration() const;

private:
    friend class Audio;

    std::shared_ptr<const std::vector<float>> samples_;
    int sampleRate_ = 0;
    int channels_ = 0;
};

} // namespace twofold
