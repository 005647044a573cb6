// The input is a folder of shaders: form feeds part the files, and each one's first line is its name.

#include "fuzzing.hpp"

#include <twofold/gl/features.hpp>
#include <twofold/gl/shader_source.hpp>

#include <map>
#include <sstream>

namespace {

twofold::gl::Features& pretendedFeatures() {
    static twofold::gl::Features features;
    return features;
}

} // namespace

// There is no context here, so an input's length chooses between OpenGL and OpenGL ES.
const twofold::gl::Features& twofold::gl::features() {
    return pretendedFeatures();
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace twofold;
    pretendedFeatures() = {.es = size % 2 == 1, .depthClamp = size % 4 != 1};
    const std::string input(data, size);
    std::map<std::string, std::string, std::less<>> files;
    std::istringstream stream(input);
    for (std::string name; std::getline(stream, name);) {
        std::getline(stream, files[name], '\f');
    }
    const auto find = [&](std::string_view name) {
        const auto file = files.find(name);
        return file != files.end() ? std::optional(file->second) : std::nullopt;
    };

    try {
        const gl::ShaderSource source(input.substr(0, input.find('\n')), find);
        const std::string text = source.text();
        fuzz::require(text.find("\n#include") == std::string::npos, "an include was left");
        fuzz::require(text.find("version") < text.find('\n'), "the version is not first");
        std::ignore = source.explain(input); // which serves as a compiler's log too
    } catch (const Error& error) {
        fuzz::require(*error.what() != 0 || input.find('\0') != std::string::npos, "a refusal has no cause");
    }
    return 0;
}
