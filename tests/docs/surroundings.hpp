#pragma once

// What a fragment of C++ in the manual may use without declaring it.

#include <twofold/audio/audio.hpp>
#include <twofold/physics/physics.hpp>
#include <twofold/twofold.hpp>

using namespace twofold;

extern int argc;
extern char** argv;

extern App app;
extern const Frame frame;
extern Scene scene;
extern Node node;
extern Camera camera;
extern Renderer renderer;
extern Physics physics;
