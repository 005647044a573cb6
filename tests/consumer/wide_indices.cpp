// Compiled with another ImDrawIdx than the engine's, so it must not start.

#include <twofold/app/app.hpp>

int main() {
    return twofold::App({.frames = 1}).run();
}
