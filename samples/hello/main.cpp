#include <twofold/twofold.hpp>

int main(int argc, char** argv) {
    twofold::App app(argc, argv, {.title = "Hello"});
    twofold::Node cube = app.scene().add({.mesh = twofold::shapes::cube()});
    return app.run([&](const twofold::Frame& frame) { cube.yaw(frame.delta); });
}
