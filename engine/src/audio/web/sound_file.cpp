#include "audio/decoder.hpp"

#include "base/files.hpp"

#include <fmt/format.h>

#include <array>

// In decoders.c.
extern "C" {
void* twofoldOpenDecoder(const char* path, int* sampleRate, std::size_t* channels);
std::size_t twofoldReadDecoder(void* decoder, float* samples, std::size_t frames);
void twofoldRewindDecoder(void* decoder);
void twofoldCloseDecoder(void* decoder);
}

namespace twofold::detail {
namespace {

constexpr std::string_view readableFormats = "a web page reads WAV, AIFF, Ogg Vorbis, FLAC and MP3";

void refuseOtherFormats(std::string_view start) {
    struct Signature {
        std::size_t offset;
        std::string_view bytes;
        std::string_view format;
    };
    constexpr std::array<Signature, 5> signatures{{{28, "OpusHead", "Opus"},
                                                   {4, "ftyp", "MP4"},
                                                   {0, "\x1A\x45\xDF\xA3", "WebM"},
                                                   {0, "caff", "CAF"},
                                                   {0, ".snd", "AU"}}};
    for (const auto& [offset, bytes, format] : signatures) {
        if (start.find(bytes, offset) == offset) {
            throw Error(fmt::format("this is {}, and {}", format, readableFormats));
        }
    }
}

} // namespace

SoundFile openSoundFile(const std::filesystem::path& path) {
    const Bytes start = readFile(path, 64);
    refuseOtherFormats(asText(start));
    int sampleRate = 0;
    std::size_t channels = 0;
    void* const opened = twofoldOpenDecoder(path.c_str(), &sampleRate, &channels);
    if (opened == nullptr) {
        throw Error(fmt::format("cannot be decoded; {}", readableFormats));
    }
    const std::shared_ptr<void> file(opened, twofoldCloseDecoder);
    const bool isVorbis = asText(start).starts_with("OggS") && asText(start).find("vorbis") != std::string_view::npos;
    return {sampleRate, usualSpeakers(channels, isVorbis),
            [file](float* samples, std::size_t frames) { return twofoldReadDecoder(file.get(), samples, frames); },
            [file] { twofoldRewindDecoder(file.get()); }};
}

} // namespace twofold::detail
