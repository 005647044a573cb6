// A page that makes the calls of twofold::audio which sound.test.mjs asks for.

#include <twofold/audio/audio.hpp>
#include <twofold/twofold.hpp>

#include <cmath>
#include <cstdio>
#include <memory>
#include <sstream>

using namespace twofold;

namespace {

std::unique_ptr<Audio> audio;
std::vector<Voice> voices;

template <class T> T next(std::istream& words) {
    T value{};
    words >> value;
    return value;
}

/// A file's name, or the frequency of a generated second of sound.
Sound soundOf(const std::string& name) {
    if (name.starts_with('/')) {
        return Sound(name);
    }
    const float speed = glm::two_pi<float>() * std::stof(name);
    return Sound::generate(1, [&](float time) { return 0.5F * std::sin(speed * time); });
}

std::string perform(const std::string& verb, std::istream& words) {
    if (verb == "open") {
        audio = std::make_unique<Audio>(AudioOptions{.output = static_cast<AudioOutput>(next<int>(words))});
    } else if (verb == "close") {
        audio.reset();
    } else if (verb == "decode") {
        const Sound sound(next<std::string>(words));
        return std::to_string(sound.sampleRate()) + " " + std::to_string(sound.channels()) + " " +
               std::to_string(sound.duration());
    } else if (verb == "play") {
        const Sound sound = soundOf(next<std::string>(words));
        SoundOptions options{.volume = next<float>(words), .pitch = next<float>(words), .loop = next<bool>(words)};
        if (float x = 0; words >> x) {
            options.position = glm::vec3(x, 0, 0);
        }
        voices.push_back(audio->play(sound, options));
    } else if (verb == "pitch") {
        voices.back().setPitch(next<float>(words));
    } else if (verb == "stop") {
        voices.back().stop();
    } else if (verb == "turn") {
        Scene scene;
        audio->update(scene.add()); // A node faces the other way than the first listener does.
    } else if (verb == "music") {
        const auto file = next<std::string>(words);
        audio->playMusic(file, {.loop = next<bool>(words)});
    } else if (verb == "fade") {
        audio->stopMusic(next<float>(words));
    } else if (verb == "playing") {
        return std::to_string(std::ranges::count_if(voices, &Voice::isPlaying) + (audio->isMusicPlaying() ? 1 : 0));
    }
    return "";
}

} // namespace

/// Returns the answer, or the message of the error.
extern "C" const char* command(const char* line) {
    static std::string answer;
    try {
        std::istringstream words(line);
        answer = perform(next<std::string>(words), words);
    } catch (const Error& error) {
        answer = error.what();
    }
    return answer.c_str();
}

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Sound", .restWhenIdle = true});
    audio = std::make_unique<Audio>();
    std::puts("ready");
    return app.run([](const Frame&) {});
}
