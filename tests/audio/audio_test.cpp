#include <twofold/audio/audio.hpp>
#include <twofold/scene/scene.hpp>

#include <gmock/gmock.h>
#include <sndfile.h>

#include <algorithm>
#include <chrono>
#include <complex>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <random>
#include <thread>

namespace twofold {
namespace {

namespace fs = std::filesystem;
using Mix = std::vector<glm::vec2>;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr double turn = 2 * std::numbers::pi;
constexpr float loud = 0.25F;

void setVariable(const char* name, const std::string& value) {
#ifdef _WIN32
    _putenv_s(name, value.c_str());
#else
    setenv(name, value.c_str(), 1);
#endif
}

/// A sine wave in each channel.
std::vector<float> sines(const std::vector<double>& hertz, double seconds, int rate) {
    std::vector<float> samples;
    for (long frame = 0; frame < std::lround(seconds * rate); ++frame) {
        for (const double frequency : hertz) {
            samples.push_back(loud *
                              static_cast<float>(std::sin(turn * frequency * static_cast<double>(frame) / rate)));
        }
    }
    return samples;
}

Sound tone(double hertz, double seconds = 0.1) {
    return {sines({hertz}, seconds, 48000), 48000};
}

/// The strength of one frequency in each ear, by its Fourier coefficient, as a share of `loud`.
glm::vec2 level(const Mix& mix, double hertz) {
    std::complex<double> left;
    std::complex<double> right;
    for (std::size_t frame = 0; frame < mix.size(); ++frame) {
        const std::complex phase = std::polar(1.0, turn * hertz * static_cast<double>(frame) / Audio::mixRate);
        left += phase * double{mix[frame].x};
        right += phase * double{mix[frame].y};
    }
    return glm::vec2(std::abs(left), std::abs(right)) * 2.0F / static_cast<float>(mix.size()) / loud;
}

/// Each sample of a sine wave follows from the two before it. Returns the worst miss, which a gap or a repeat raises.
double worstSeam(const Mix& mix, double hertz) {
    const double factor = 2 * std::cos(turn * hertz / Audio::mixRate);
    double worst = 0;
    for (std::size_t frame = 2; frame < mix.size(); ++frame) {
        worst = std::max(worst, std::abs(mix[frame].x - factor * mix[frame - 1].x + mix[frame - 2].x));
    }
    return worst;
}

MATCHER_P3(isLevel, left, right, tolerance, "") {
    *result_listener << arg.x << " and " << arg.y;
    return std::abs(double{arg.x} - left) <= tolerance && std::abs(double{arg.y} - right) <= tolerance;
}

class AudioFiles : public testing::Test {
protected:
    AudioFiles() {
        setVariable("ALSOFT_DRIVERS", "null"); // No test reaches the machine's own sound system.
        fs::create_directories(folder);
    }
    ~AudioFiles() override {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    fs::path save(int format, const std::vector<double>& hertz, double seconds, int rate, std::vector<int> map = {}) {
        SF_INFO info{};
        info.samplerate = rate;
        info.channels = static_cast<int>(hertz.size());
        info.format = format;
        SNDFILE* file = sf_open((folder / "new").string().c_str(), SFM_WRITE, &info);
        if (!map.empty()) {
            sf_command(file, SFC_SET_CHANNEL_MAP_INFO, map.data(), static_cast<int>(map.size() * sizeof(int)));
        }
        const std::vector<float> samples = sines(hertz, seconds, rate);
        sf_write_float(file, samples.data(), std::ssize(samples));
        sf_close(file);
        fs::path path = folder / u8"é 音" += std::to_string(++saved);
        fs::rename(folder / "new", path);
        return path;
    }

    fs::path folder = fs::temp_directory_path() / ("twofold-audio-" + std::to_string(std::random_device()()));
    int saved = 0;
};

class AudioMix : public AudioFiles {
protected:
    Mix take(double seconds) {
        Mix mix(static_cast<std::size_t>(std::lround(seconds * Audio::mixRate)));
        audio.mix(mix);
        return mix;
    }

    /// A tenth of a second, once any change of gain has settled.
    Mix hear() {
        take(0.02);
        return take(0.1);
    }

    Scene scene;
    Audio audio{{.output = AudioOutput::Loopback, .voices = 4}};
};

TEST_F(AudioMix, PlaysAtTheGivenVolumeAndPitchAndEndsOnTime) {
    const auto wave = [](float time) { return loud * std::sin(static_cast<float>(turn) * 500 * time); };
    const Voice voice = audio.play(Sound::generate(0.4F, wave), {.volume = 0.5F, .pitch = 2});
    const Mix mix = hear();
    EXPECT_THAT(level(mix, 1000), isLevel(0.5, 0.5, 0.005));
    EXPECT_THAT(level(mix, 500), isLevel(0, 0, 0.001));
    take(0.07);
    EXPECT_TRUE(voice.isPlaying());
    take(0.02);
    EXPECT_FALSE(voice.isPlaying());
    EXPECT_THAT(level(hear(), 1000), isLevel(0, 0, 1e-6));
}

TEST_F(AudioMix, ALoopHasNoSeamAndCanBeChanged) {
    const Voice voice = audio.play(tone(1000, 0.013), {.loop = true});
    EXPECT_LT(worstSeam(hear(), 1000), 1e-4);
    voice.setVolume(2);
    voice.setPitch(0.5F);
    EXPECT_THAT(level(hear(), 500), isLevel(2, 2, 0.02));
    voice.stop();
    EXPECT_FALSE(voice.isPlaying());
    EXPECT_THAT(level(hear(), 500), isLevel(0, 0, 1e-6));
}

TEST_F(AudioMix, DecodesEachKindOfFile) {
    for (const int format :
         {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
          SF_FORMAT_WAV | SF_FORMAT_PCM_32, SF_FORMAT_WAV | SF_FORMAT_FLOAT, SF_FORMAT_OGG | SF_FORMAT_VORBIS}) {
        for (const int rate : {11025, 44100, 96000}) {
            SCOPED_TRACE(std::to_string(format) + " at " + std::to_string(rate));
            const Sound stereo(save(format, {200, 300}, 0.2, rate));
            EXPECT_FLOAT_EQ(stereo.duration(), 0.2F);
            audio.play(stereo);
            audio.play(Sound(save(format, {400}, 0.2, rate)));
            const Mix mix = hear();
            EXPECT_THAT(level(mix, 200), isLevel(1, 0, 0.05));
            EXPECT_THAT(level(mix, 300), isLevel(0, 1, 0.05));
            EXPECT_THAT(level(mix, 400), isLevel(1, 1, 0.05));
            audio.stopSounds();
        }
    }
}

TEST_F(AudioMix, MixesSurroundDownInEachFormatsOrder) {
    // Front left is 200 Hz, front right 300, the centre 400, the subwoofer 50, rear left 500 and rear right 600.
    const std::vector<int> map{SF_CHANNEL_MAP_LEFT,      SF_CHANNEL_MAP_RIGHT,      SF_CHANNEL_MAP_CENTER,
                               SF_CHANNEL_MAP_REAR_LEFT, SF_CHANNEL_MAP_REAR_RIGHT, SF_CHANNEL_MAP_REAR_CENTER};
    for (const fs::path& file :
         {save(SF_FORMAT_WAV | SF_FORMAT_PCM_16, {200, 300, 400, 50, 500, 600}, 0.2, 48000),
          save(SF_FORMAT_WAVEX | SF_FORMAT_PCM_16, {200, 300, 400, 500, 600, 0}, 0.2, 48000, map),
          save(SF_FORMAT_OGG | SF_FORMAT_VORBIS, {200, 400, 300, 500, 600, 50}, 0.2, 48000)}) {
        audio.playMusic(file, {.volume = 0.5F});
        const Mix mix = hear();
        EXPECT_THAT(level(mix, 200) * 2.0F, isLevel(1, 0, 0.05));
        EXPECT_THAT(level(mix, 300) * 2.0F, isLevel(0, 1, 0.05));
        EXPECT_THAT(level(mix, 400) * 2.0F, isLevel(0.707, 0.707, 0.05));
        EXPECT_THAT(level(mix, 500) * 2.0F, isLevel(0.707, 0, 0.05));
        EXPECT_THAT(level(mix, 600) * 2.0F, isLevel(0, 0.707, 0.05));
        EXPECT_THAT(level(mix, 50) * 2.0F, isLevel(0, 0, 0.05));
    }
}

TEST_F(AudioMix, PansAndFadesWithDistanceEvenInStereo) {
    const Sound stereo(sines({500, 500}, 0.1, 48000), 48000, 2);
    const Voice voice = audio.play(stereo, {.loop = true, .position = glm::vec3(2, 0, 0), .referenceDistance = 2});
    EXPECT_THAT(level(hear(), 500), isLevel(0, 1, 0.05));
    voice.setPosition({-8, 0, 0});
    EXPECT_THAT(level(hear(), 500), isLevel(0.25, 0, 0.02));
    voice.setPosition({0, 0, -1});
    const float ahead = level(hear(), 500).x;
    EXPECT_GT(ahead, 0.5);
    voice.setPosition({0, 0, -20});
    EXPECT_THAT(level(hear(), 500), isLevel(ahead / 10, ahead / 10, 0.001));
}

TEST_F(AudioMix, ListensFromACameraOrANode) {
    audio.play(tone(500), {.loop = true, .position = glm::vec3(0, 0, 10)});
    audio.update(Camera({0, 0, 0}, {1, 0, 0}, {0, 1, 0}));
    EXPECT_THAT(level(hear(), 500), isLevel(0, 0.5, 0.03));
    // A character that faces +Z has +X on its left.
    const Node head = scene.add({}).setPosition({-5, 0, 10});
    audio.update(head);
    EXPECT_THAT(level(hear(), 500), isLevel(1, 0, 0.05));
    audio.update(head.setCamera(Lens{}));
    EXPECT_THAT(level(hear(), 500), isLevel(0, 1, 0.05));
    scene.remove(head);
    audio.update(head);
    EXPECT_THAT(level(hear(), 500), isLevel(0, 1, 0.05));
    EXPECT_NO_THROW(audio.update(scene.add({}).setScale(glm::vec3(0))));
}

TEST_F(AudioMix, FollowsANodeUntilItIsRemoved) {
    const Node parent = scene.add({}).setScale({5, 1, 1});
    const Node node = scene.add({.parent = parent}).setPosition({1, 0, 0});
    const Voice loop = audio.play(tone(500), {.loop = true, .node = node});
    const Voice shot = audio.play(tone(700, 1), {.position = glm::vec3(1, 0, 0), .node = node});
    const Mix mix = hear();
    EXPECT_THAT(level(mix, 500), isLevel(0, 1, 0.05));
    EXPECT_THAT(level(mix, 700), isLevel(0, 0.5, 0.03));
    parent.setPosition({-30, 0, 0});
    audio.update(Camera());
    EXPECT_THAT(level(hear(), 500), isLevel(0.2, 0, 0.01));
    scene.remove(parent);
    audio.update(Camera());
    EXPECT_FALSE(loop.isPlaying());
    EXPECT_TRUE(shot.isPlaying());
    EXPECT_THAT(level(hear(), 700), isLevel(0.25, 0, 0.02));
    EXPECT_THROW(audio.play(tone(500), {.node = node}), Error);
}

TEST_F(AudioMix, TheLeastMissedOneShotGivesWay) {
    const Sound sound = tone(500, 1);
    const Voice loop = audio.play(sound, {.volume = 0.01F, .loop = true});
    const Voice old = audio.play(sound);
    take(0.1);
    const Voice distant = audio.play(sound, {.position = glm::vec3(100, 0, 0)});
    const Voice recent = audio.play(sound);
    EXPECT_FALSE(audio.play(sound, {.volume = 0.01F}).isPlaying());
    EXPECT_TRUE(audio.play(sound).isPlaying());
    EXPECT_FALSE(distant.isPlaying());
    EXPECT_TRUE(old.isPlaying());
    EXPECT_TRUE(audio.play(sound).isPlaying());
    EXPECT_FALSE(old.isPlaying());
    EXPECT_TRUE(recent.isPlaying());
    for (int count = 0; count < 1000; ++count) {
        ASSERT_TRUE(audio.play(sound, {.volume = 4}).isPlaying());
    }
    EXPECT_TRUE(loop.isPlaying());
    const float peak = std::ranges::max(hear(), {}, [](glm::vec2 frame) { return frame.x; }).x;
    EXPECT_THAT(peak, testing::AllOf(testing::Gt(0.5F), testing::Le(1.001F))) << "the sum is 3, and is limited";
}

TEST_F(AudioMix, MusicLoopsWithoutAGapOrEnds) {
    audio.playMusic(save(SF_FORMAT_WAV | SF_FORMAT_FLOAT, {1000, 1000}, 0.333, 48000));
    take(0.02);
    EXPECT_LT(worstSeam(take(1.5), 1000), 1e-4);
    EXPECT_THAT(level(hear(), 1000), isLevel(1, 1, 0.01));
    audio.playMusic(tone(1000, 0.007));
    take(0.02);
    EXPECT_LT(worstSeam(take(1.5), 1000), 1e-4);

    // Vorbis is lossy, so its loop is compared with itself, one length later.
    audio.playMusic(save(SF_FORMAT_OGG | SF_FORMAT_VORBIS, {430}, 0.333, 48000));
    take(0.02);
    const Mix first = take(0.333);
    take(3 * 0.333);
    const Mix fifth = take(0.333);
    EXPECT_GT(std::ranges::max(fifth, {}, [](glm::vec2 frame) { return frame.x; }).x, 0.9F * loud);
    EXPECT_TRUE(std::ranges::equal(first, fifth, [](glm::vec2 a, glm::vec2 b) { return std::abs(a.x - b.x) < 1e-4F; }));

    audio.playMusic(tone(1000, 1.3), {.loop = false});
    take(1.19);
    EXPECT_THAT(level(take(0.1), 1000), isLevel(1, 1, 0.01));
    EXPECT_TRUE(audio.isMusicPlaying());
    take(0.04);
    EXPECT_FALSE(audio.isMusicPlaying());
}

TEST_F(AudioMix, MusicCrossfadesAndFadesOut) {
    audio.playMusic(tone(500));
    audio.playMusic(tone(800), {.fade = 1});
    take(0.2);
    const Mix mix = take(0.1);
    EXPECT_THAT(level(mix, 500), isLevel(0.75, 0.75, 0.02));
    EXPECT_THAT(level(mix, 800), isLevel(0.25, 0.25, 0.02));
    take(0.7);
    EXPECT_THAT(level(hear(), 500), isLevel(0, 0, 1e-4));
    audio.stopMusic(0.5F);
    take(0.2);
    EXPECT_THAT(level(take(0.1), 800), isLevel(0.5, 0.5, 0.03));
    take(0.23);
    EXPECT_FALSE(audio.isMusicPlaying());
    for (int count = 0; count < 10; ++count) {
        audio.playMusic(tone(800), {.fade = 0.05F});
    }
    take(0.1);
    EXPECT_THAT(level(hear(), 800), isLevel(1, 1, 0.01));
}

TEST_F(AudioMix, VolumesMultiply) {
    audio.play(tone(500), {.volume = 0.5F, .loop = true});
    audio.playMusic(tone(800), {.volume = 0.8F});
    audio.setVolumes({.master = 0.5F, .effects = 0.4F, .music = 0.75F});
    const Mix mix = hear();
    EXPECT_THAT(level(mix, 500), isLevel(0.1, 0.1, 0.002));
    EXPECT_THAT(level(mix, 800), isLevel(0.3, 0.3, 0.003));
}

TEST_F(AudioMix, BadInputIsNamedAndChangesNothing) {
    audio.playMusic(tone(800));
    std::ofstream(folder / "text.wav") << "This is no sound, though its name says so.";
    EXPECT_THAT([&] { audio.playMusic(folder / "text.wav"); },
                ThrowsMessage<Error>(HasSubstr("text.wav: cannot be dec")));
    EXPECT_THAT([&] { audio.play(Sound(folder / "no.ogg")); },
                ThrowsMessage<Error>(HasSubstr("no.ogg: cannot be read")));
    EXPECT_THROW(Sound({0, NAN}, 48000), Error);
    EXPECT_THROW(Sound({0, 0, 0}, 48000, 2), Error);
    EXPECT_THROW(Sound({0, 0}, 0), Error);
    EXPECT_THROW(audio.play(tone(500), {.pitch = 0}), Error);
    EXPECT_THROW(audio.play(tone(500), {.position = glm::vec3(NAN)}), Error);
    EXPECT_THROW(audio.playMusic(tone(500), {.fade = -1}), Error);
    EXPECT_THROW(audio.setVolumes({.master = 0, .music = NAN}), Error);
    EXPECT_THROW(Audio({.voices = 0}), Error);
    EXPECT_FALSE(audio.play(tone(500, 0), {.loop = true}).isPlaying());
    EXPECT_THAT(level(hear(), 800), isLevel(1, 1, 0.01));
    audio.playMusic(tone(500, 0));
    EXPECT_FALSE(audio.isMusicPlaying());

    const fs::path cut = save(SF_FORMAT_WAV | SF_FORMAT_PCM_16, {500}, 1, 8000);
    fs::resize_file(cut, fs::file_size(cut) - 8000);
    EXPECT_FLOAT_EQ(Sound(cut).duration(), 0.5F);
}

TEST_F(AudioMix, AnotherAudioIsApartAndItsVoicesOutliveIt) {
    audio.play(tone(500), {.loop = true});
    Voice voice;
    {
        Audio other({.output = AudioOutput::Silent});
        voice = other.play(tone(800), {.loop = true});
        EXPECT_THAT(level(hear(), 800), isLevel(0, 0, 1e-4));
        EXPECT_THROW(other.mix({}), Error);
    }
    voice.setVolume(0);
    EXPECT_FALSE(voice.isPlaying());
    EXPECT_THAT(level(hear(), 500), isLevel(1, 1, 0.01));
}

#ifdef __linux__
/// With no calls but those that ask, as in a frame that never ends. The music is longer than what is decoded ahead.
bool playsInRealTime(AudioOutput expected) {
    Audio audio;
    const auto start = std::chrono::steady_clock::now();
    const Voice voice = audio.play(tone(500));
    audio.playMusic(tone(800, 1.2), {.loop = false});
    while (voice.isPlaying() || audio.isMusicPlaying()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return audio.output() == expected && std::chrono::steady_clock::now() - start > std::chrono::milliseconds(1100);
}

// OpenAL chooses its driver once, so each of these has a process of its own.
TEST(AudioDeathTest, WithoutADeviceItSaysOneLineAndKeepsTime) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto run = [] {
        setVariable("ALSOFT_DRIVERS", "alsa");
        setVariable("ALSA_CONFIG_PATH", "/dev/null");
        std::exit(playsInRealTime(AudioOutput::Silent) ? 0 : 1);
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(0), "^warning: there is no sound device[^\n]*\n$");
}

TEST(AudioDeathTest, WithADeviceMusicIsFedBetweenFrames) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto run = [] {
        setVariable("ALSOFT_DRIVERS", "null");
        std::exit(playsInRealTime(AudioOutput::Device) ? 0 : 1);
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(0), "^$");
}
#endif

} // namespace
} // namespace twofold
