#include "audio/music.hpp"

#include <algorithm>

namespace twofold::detail {

class MusicPlayer::Track {
public:
    Track(SampleStream stream, const MusicOptions& options)
        : stream_(std::move(stream)), options_(options), level_(options.fade > 0 ? 0 : 1),
          slope_(options.fade > 0 ? 1 / std::max(options.fade, shortestFade) : 0) {}

    ~Track() {
        alSourceStop(source_.id());
        deletePlayedBuffers();
    }

    void fadeOut(float seconds) { slope_ = std::min(slope_, -level_ / std::max(seconds, shortestFade)); }

    /// Returns whether it still plays.
    bool advance(float seconds, float volume) {
        if (level_ == 0 && slope_ <= 0) {
            return false;
        }
        level_ = std::clamp(level_ + slope_ * seconds, 0.0F, 1.0F);
        alSourcef(source_.id(), AL_GAIN, level_ * options_.volume * volume);
        // Asked first, because starting a source again replays every buffer that it still holds.
        const bool stopped = !source_.isPlaying();
        deletePlayedBuffers();
        for (ALint queued = source_.get(AL_BUFFERS_QUEUED); queued < buffersPerSecond && queueBuffer(); ++queued) {
        }
        const bool hasMore = source_.get(AL_BUFFERS_QUEUED) > 0;
        if (stopped && hasMore) {
            alSourcePlay(source_.id());
        }
        return hasMore;
    }

private:
    static constexpr int buffersPerSecond = 8;
    static constexpr float shortestFade = 1e-3F;

    void deletePlayedBuffers() {
        for (ALint count = source_.get(AL_BUFFERS_PROCESSED); count > 0; --count) {
            ALuint buffer = 0;
            alSourceUnqueueBuffers(source_.id(), 1, &buffer);
            alDeleteBuffers(1, &buffer);
        }
    }

    /// A loop starts again within the buffer, so it has no gap. Returns false at the end.
    bool queueBuffer() {
        std::vector<float> samples;
        auto missing = static_cast<std::size_t>(std::clamp(stream_.sampleRate / buffersPerSecond, 1, 1 << 16));
        while (missing > 0 && !ended_) {
            std::size_t count = stream_.read(missing, samples);
            if (count == 0 && options_.loop) {
                stream_.rewind();
                count = stream_.read(missing, samples);
            }
            ended_ = count == 0;
            missing -= count;
        }
        if (!samples.empty()) {
            const ALuint buffer = makeAudioBuffer(samples, stream_.sampleRate, stream_.channels, /*spatial=*/false);
            alSourceQueueBuffers(source_.id(), 1, &buffer);
        }
        return !ended_;
    }

    AudioSource source_{/*spatial=*/false};
    SampleStream stream_;
    MusicOptions options_;
    /// How far it has faded in, and by how much that changes in a second.
    float level_;
    float slope_;
    bool ended_ = false;
};

MusicPlayer::MusicPlayer(const AudioDevice& device) : device_(device) {}

MusicPlayer::~MusicPlayer() {
    stop(0);
}

void MusicPlayer::play(SampleStream stream, const MusicOptions& options) {
    stop(options.fade);
    const std::scoped_lock lock(mutex_);
    const CurrentContext current(device_);
    if (tracks_.size() == mostTracks) {
        tracks_.pop_front();
    }
    std::list<Track> started; // Apart, so that one which throws is not kept.
    if (started.emplace_back(std::move(stream), options).advance(0, volume_)) {
        tracks_.splice(tracks_.end(), started);
    }
}

void MusicPlayer::stop(float fade) {
    const std::scoped_lock lock(mutex_);
    const CurrentContext current(device_);
    if (fade == 0) {
        tracks_.clear();
    }
    for (Track& track : tracks_) {
        track.fadeOut(fade);
    }
}

void MusicPlayer::setVolume(float volume) {
    const std::scoped_lock lock(mutex_);
    volume_ = volume;
}

bool MusicPlayer::isPlaying() const {
    const std::scoped_lock lock(mutex_);
    return !tracks_.empty();
}

void MusicPlayer::advance(float seconds) {
    const std::scoped_lock lock(mutex_);
    const CurrentContext current(device_);
    tracks_.remove_if([&](Track& track) { return !track.advance(seconds, volume_); });
}

} // namespace twofold::detail
