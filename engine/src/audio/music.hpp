#pragma once

#include "audio/device.hpp"

#include <list>
#include <mutex>

namespace twofold::detail {

/// Mono or stereo samples that come piece by piece. The functions are those of `Decoder`.
struct SampleStream {
    int sampleRate;
    int channels;
    std::function<std::size_t(std::size_t, std::vector<float>&)> read;
    std::function<void()> rewind;
};

/// Streams the current music, and any that is still fading out. Any thread may call it.
class MusicPlayer {
public:
    /// Starting more than this many in quick succession cuts the oldest fade short.
    static constexpr int mostTracks = 4;

    explicit MusicPlayer(const AudioDevice& device);
    ~MusicPlayer();

    void play(SampleStream stream, const MusicOptions& options);
    void stop(float fade);
    void setVolume(float volume);
    [[nodiscard]] bool isPlaying() const;
    /// Moves the fades on, and decodes more.
    void advance(float seconds);

private:
    class Track;

    const AudioDevice& device_;
    mutable std::mutex mutex_;
    std::list<Track> tracks_;
    float volume_ = 1;
};

} // namespace twofold::detail
