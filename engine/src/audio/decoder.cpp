#include "audio/decoder.hpp"

#include "base/files.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace twofold::detail {

std::string usualSpeakers(std::size_t channels, bool isOgg) {
    constexpr std::array wav{"LRC", "LRlr", "LRClr", "LRCElr", "LRCEClr", "LRCElrlr"};
    constexpr std::array ogg{"LCR", "LRlr", "LCRlr", "LCRlrE", "LCRlrCE", "LCRlrlrE"};
    std::string speakers = channels < 3 || channels > 8 ? "LR" : (isOgg ? ogg : wav)[channels - 3];
    speakers.resize(channels, 'C');
    return speakers;
}

Decoder::Decoder(const std::filesystem::path& path) : file_(namingFile(path, [&] { return openSoundFile(path); })) {
    if (file_.speakers.size() > 2) {
        // The gains of ITU-R BS.775.
        const float side = std::numbers::sqrt2_v<float> / 2;
        const std::array<glm::vec2, 6> gains{{{1, 0}, {0, 1}, {side, 0}, {0, side}, {side, side}, {0, 0}}};
        for (const char speaker : file_.speakers) {
            downmix_.push_back(gains[std::string_view("LRlrCE").find(speaker)]);
        }
    }
}

std::size_t Decoder::read(std::size_t frames, std::vector<float>& samples) {
    const std::size_t width = file_.speakers.size();
    std::vector<float> raw(frames * width);
    raw.resize(file_.read(raw.data(), frames) * width);
    for (float& sample : raw) {
        sample = std::isfinite(sample) ? sample : 0; // One NaN would silence the whole mix.
    }
    if (downmix_.empty()) {
        samples.insert(samples.end(), raw.begin(), raw.end());
    } else {
        for (std::size_t first = 0; first < raw.size(); first += width) {
            glm::vec2 sum(0);
            for (std::size_t channel = 0; channel < width; ++channel) {
                sum += raw[first + channel] * downmix_[channel];
            }
            samples.insert(samples.end(), {sum.x, sum.y});
        }
    }
    return raw.size() / width;
}

} // namespace twofold::detail
