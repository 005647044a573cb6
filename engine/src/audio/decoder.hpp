#pragma once

#include <twofold/math/glm.hpp>

#include <sndfile.h>

#include <filesystem>
#include <memory>
#include <vector>

namespace twofold::detail {

/// Reads a sound file piece by piece, as mono or stereo floats.
class Decoder {
public:
    explicit Decoder(const std::filesystem::path& path);

    [[nodiscard]] int sampleRate() const { return info_.samplerate; }
    [[nodiscard]] int channels() const { return info_.channels == 1 ? 1 : 2; }

    /// Appends up to `frames` frames, and returns how many: 0 at the end, or where the file is cut short.
    std::size_t read(std::size_t frames, std::vector<float>& samples);
    void rewind();

private:
    struct Close {
        void operator()(SNDFILE* file) const { sf_close(file); }
    };

    SF_INFO info_{};
    std::unique_ptr<SNDFILE, Close> file_;
    /// How much of each of the file's channels goes left and right.
    std::vector<glm::vec2> downmix_;
};

} // namespace twofold::detail
