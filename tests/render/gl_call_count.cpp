#include "render/gl_call_count.hpp"

#include <glad/gl.h>

#include <array>
#include <map>
#include <utility>

namespace twofold::test {
namespace {

std::map<std::string_view, std::size_t> callsByName;

template <auto& Function> void setCounted(std::string_view name, bool counted) {
    static std::remove_reference_t<decltype(Function)> real = nullptr;
    static std::size_t* count = nullptr;
    if (!counted) {
        Function = std::exchange(real, nullptr);
    } else if (Function != nullptr) {
        count = &(callsByName[name] = 0);
        real = Function;
        Function = [](auto... arguments) {
            ++*count;
            return real(arguments...);
        };
    }
}

struct GlFunction {
    std::string_view name;
    void (*setCounted)(std::string_view, bool);
};

constexpr auto allGlFunctions = std::to_array<GlFunction>({
#define TWOFOLD_GL_FUNCTION(name) {#name, setCounted<name>},
#include <glad/functions.inc>
#undef TWOFOLD_GL_FUNCTION
});

} // namespace

GlCallCount::GlCallCount() {
    for (const GlFunction& function : allGlFunctions) {
        function.setCounted(function.name, true);
    }
}

GlCallCount::~GlCallCount() {
    for (const GlFunction& function : allGlFunctions) {
        function.setCounted(function.name, false);
    }
}

std::size_t GlCallCount::calls(std::string_view prefix) const {
    std::size_t total = 0;
    for (const auto& [name, count] : callsByName) {
        total += name.starts_with(prefix) ? count : 0;
    }
    return total;
}

std::string GlCallCount::summary() const {
    std::string text;
    for (const auto& [name, count] : callsByName) {
        text += count > 0 ? std::string(name) + " " + std::to_string(count) + "\n" : "";
    }
    return text;
}

} // namespace twofold::test
