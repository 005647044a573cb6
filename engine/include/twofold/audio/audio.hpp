#pragma once

#include <twofold/audio/sound.hpp>
#include <twofold/scene/camera.hpp>
#include <twofold/scene/node.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace twofold {

namespace detail {
struct VoiceData;
}

/// Where the mix goes.
enum class AudioOutput : std::uint8_t {
    /// To the system's default sound device.
    Device,
    /// Nowhere, though sounds still take their time.
    Silent,
    /// To `Audio::mix`. Time passes only in that call. A web page does not have it.
    Loopback,
};

/// How an `Audio` is set up.
struct AudioOptions {
    AudioOutput output = AudioOutput::Device;
    /// How many sounds can play at once, apart from the music: from 1 to 1,024.
    int voices = 64;
};

/// How a sound is played. With neither a position nor a node, it sounds the same wherever the listener is.
struct SoundOptions {
    /// Multiplies the samples.
    float volume = 1;
    /// Multiplies the speed, so 2 is an octave higher and half as long.
    float pitch = 1;
    bool loop = false;
    /// Where the sound comes from: in the space of `node` if there is one, and otherwise in the world.
    std::optional<glm::vec3> position{};
    /// The node that the sound follows. If it is removed, a loop stops, and any other sound finishes where it last was.
    Node node{};
    /// The sound has its full volume up to this distance, half at twice the distance, and so on.
    float referenceDistance = 5;
};

/// How music is played.
struct MusicOptions {
    float volume = 1;
    bool loop = true;
    /// The seconds over which it fades in, while any earlier music fades out.
    float fade = 0;
};

/// The volumes that a player would set. Each multiplies the samples.
struct Volumes {
    float master = 1;
    /// For all that `Audio::play` plays.
    float effects = 1;
    float music = 1;
};

/// A handle to a sound that is playing. Dropping the handle does not stop the sound. Once the sound has ended, or its
/// `Audio` is gone, the calls do nothing.
class Voice {
public:
    /// Makes a handle that plays nothing.
    Voice() = default;

    [[nodiscard]] bool isPlaying() const;
    void stop() const;
    void setVolume(float volume) const;
    void setPitch(float pitch) const;
    /// Changes `SoundOptions::position`. Throws Error if the sound was started with neither a position nor a node.
    void setPosition(const glm::vec3& position) const;

private:
    friend class Audio;
    explicit Voice(std::weak_ptr<detail::VoiceData> data) : data_(std::move(data)) {}

    std::weak_ptr<detail::VoiceData> data_;
};

/// Plays sounds and music. Use it and its voices from one thread at a time. A number that is not finite, a negative
/// volume or fade, or a pitch or distance that is not positive throws Error and changes nothing.
class Audio {
public:
    /// The frames per second of `mix`.
    static constexpr int mixRate = 48000;

    /// If there is no sound device, it says so in one line and falls back to `AudioOutput::Silent`.
    explicit Audio(const AudioOptions& options = {});
    /// Stops all sound at once.
    ~Audio();
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;

    [[nodiscard]] AudioOutput output() const;

    /// Starts a sound, and keeps it alive while it plays. If all voices are busy, the one-shot that would be missed
    /// least gives way, which may be this one. A loop that is playing never gives way.
    Voice play(const Sound& sound, const SoundOptions& options = {});
    /// Stops all that `play` has started.
    void stopSounds();

    /// Moves each sound to its node, and listens from `listener`. Call it once a frame if sounds have positions. The
    /// scene of a node that is being followed must still exist.
    void update(const Camera& listener);
    /// Listens from a node, facing its +Z axis as a model does, or −Z if it carries a camera. If the node does not
    /// exist, the listener stays where it was.
    void update(Node listener);

    /// Streams a file in place of the current music. It is decoded ahead, so a slow frame does not interrupt it.
    void playMusic(const std::filesystem::path& file, const MusicOptions& options = {});
    void playMusic(const Sound& sound, const MusicOptions& options = {});
    /// Fades the music out over `fade` seconds.
    void stopMusic(float fade = 0);
    /// Music that is fading out still counts.
    [[nodiscard]] bool isMusicPlaying() const;

    [[nodiscard]] Volumes volumes() const;
    void setVolumes(const Volumes& volumes);

    /// Fills `frames` with the next left and right samples. Throws Error unless the output is `AudioOutput::Loopback`.
    void mix(std::span<glm::vec2> frames);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold
