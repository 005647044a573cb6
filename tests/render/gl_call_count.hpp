#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace twofold::test {

/// Counts the engine's calls of every OpenGL function for as long as it lives, by standing in for them.
class GlCallCount {
public:
    GlCallCount();
    ~GlCallCount();
    GlCallCount(const GlCallCount&) = delete;
    GlCallCount& operator=(const GlCallCount&) = delete;

    /// Of the functions whose names start with `prefix`.
    [[nodiscard]] std::size_t calls(std::string_view prefix = "gl") const;
    /// Each function that was called, and how often.
    [[nodiscard]] std::string summary() const;
};

} // namespace twofold::test
