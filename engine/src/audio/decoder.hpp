#pragma once

#include <twofold/math/glm.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace twofold::detail {

/// A file that the platform's library has opened.
struct SoundFile {
    int sampleRate;
    /// A letter for each channel: L and R at the front, l and r at the side or rear, C for any centre, and E for the
    /// subwoofer.
    std::string speakers;
    /// Reads up to a number of frames, with all their channels, and returns how many.
    std::function<std::size_t(float*, std::size_t)> read;
    std::function<void()> rewind;
};

[[nodiscard]] SoundFile openSoundFile(const std::filesystem::path& path);
/// `SoundFile::speakers` for a file that does not name them.
[[nodiscard]] std::string usualSpeakers(std::size_t channels, bool isOgg);

/// Reads a sound file piece by piece, as mono or stereo floats.
class Decoder {
public:
    explicit Decoder(const std::filesystem::path& path);

    [[nodiscard]] int sampleRate() const { return file_.sampleRate; }
    [[nodiscard]] int channels() const { return file_.speakers.size() == 1 ? 1 : 2; }

    /// Appends up to `frames` frames, and returns how many: 0 at the end, or where the file is cut short.
    std::size_t read(std::size_t frames, std::vector<float>& samples);
    void rewind() const { file_.rewind(); }

private:
    SoundFile file_;
    /// How much of each of the file's channels goes left and right.
    std::vector<glm::vec2> downmix_;
};

} // namespace twofold::detail
