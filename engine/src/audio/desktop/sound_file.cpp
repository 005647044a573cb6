#include "audio/decoder.hpp"

#include "base/files.hpp"

#include <fmt/format.h>
#include <sndfile.h>

#include <mutex>
#include <tuple>

namespace twofold::detail {
namespace {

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
    return usualSpeakers(count, (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG);
}

} // namespace

SoundFile openSoundFile(const std::filesystem::path& path) {
    std::ignore = readFile(path, 0); // It tells better than libsndfile why a file cannot be read.
    static std::mutex lastError;     // libsndfile has one for all threads.
    const std::scoped_lock lock(lastError);
    SF_INFO info{};
#ifdef _WIN32
    SNDFILE* const opened = sf_wchar_open(path.c_str(), SFM_READ, &info);
#else
    SNDFILE* const opened = sf_open(std::filesystem::absolute(path).c_str(), SFM_READ, &info);
#endif
    if (opened == nullptr) {
        throw Error(fmt::format("cannot be decoded ({}); save it as WAV or Ogg Vorbis", sf_strerror(nullptr)));
    }
    const std::shared_ptr<SNDFILE> file(opened, sf_close);
    const auto read = [file](float* samples, std::size_t frames) {
        const sf_count_t count = sf_readf_float(file.get(), samples, static_cast<sf_count_t>(frames));
        return count > 0 ? static_cast<std::size_t>(count) : 0;
    };
    return {info.samplerate, speakersOf(opened, info), read, [file] { sf_seek(file.get(), 0, SEEK_SET); }};
}

} // namespace twofold::detail
