#include "audio/decoder.hpp"

#include "base/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <mutex>
#include <numbers>
#include <tuple>

namespace twofold::detail {
namespace {

/// Speakers are letters: L and R at the front, l and r at the side or rear, C for any centre, and E for the subwoofer.
char speakerOf(int position) {
    switch (position) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
        return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
        return 'R';
    case SF_CHANNEL_MAP_SIDE_LEFT:
    case SF_CHANNEL_MAP_REAR_LEFT:
        return 'l';
    case SF_CHANNEL_MAP_SIDE_RIGHT:
    case SF_CHANNEL_MAP_REAR_RIGHT:
        return 'r';
    default:
        return position == SF_CHANNEL_MAP_LFE ? 'E' : 'C';
    }
}

/// A speaker for each channel: as the file says, or else in its format's usual order.
std::string speakersOf(SNDFILE* file, const SF_INFO& info) {
    const auto count = static_cast<std::size_t>(info.channels);
    std::vector<int> positions(count);
    std::string speakers;
    if (sf_command(file, SFC_GET_CHANNEL_MAP_INFO, positions.data(), static_cast<int>(count * sizeof(int))) != 0) {
        for (const int position : positions) {
            speakers += speakerOf(position);
        }
        return speakers;
    }
    constexpr std::array wav{"LRC", "LRlr", "LRClr", "LRCElr", "LRCEClr", "LRCElrlr"};
    constexpr std::array ogg{"LCR", "LRlr", "LCRlr", "LCRlrE", "LCRlrCE", "LCRlrlrE"};
    speakers = count > 8 ? "LR" : ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG ? ogg : wav)[count - 3];
    speakers.resize(count, 'C');
    return speakers;
}

} // namespace

Decoder::Decoder(const std::filesystem::path& path) {
    namingFile(path, [&] {
        std::ignore = readFile(path, 0); // It tells better than libsndfile why a file cannot be read.
        static std::mutex lastError;     // libsndfile has one for all threads.
        const std::scoped_lock lock(lastError);
#ifdef _WIN32
        file_.reset(sf_wchar_open(path.c_str(), SFM_READ, &info_));
#else
        file_.reset(sf_open(std::filesystem::absolute(path).c_str(), SFM_READ, &info_));
#endif
        if (!file_) {
            throw Error(fmt::format("cannot be decoded ({}); save it as WAV or Ogg Vorbis", sf_strerror(nullptr)));
        }
    });
    if (info_.channels > 2) {
        // The gains of ITU-R BS.775.
        const float side = std::numbers::sqrt2_v<float> / 2;
        const std::array<glm::vec2, 6> gains{{{1, 0}, {0, 1}, {side, 0}, {0, side}, {side, side}, {0, 0}}};
        for (const char speaker : speakersOf(file_.get(), info_)) {
            downmix_.push_back(gains[std::string_view("LRlrCE").find(speaker)]);
        }
    }
}

std::size_t Decoder::read(std::size_t frames, std::vector<float>& samples) {
    const auto width = static_cast<std::size_t>(info_.channels);
    std::vector<float> raw(frames * width);
    const sf_count_t count = sf_readf_float(file_.get(), raw.data(), static_cast<sf_count_t>(frames));
    raw.resize(count > 0 ? static_cast<std::size_t>(count) * width : 0);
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

void Decoder::rewind() {
    sf_seek(file_.get(), 0, SEEK_SET);
}

} // namespace twofold::detail
