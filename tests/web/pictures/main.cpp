// `twofold render`, and no other verb.

#include "verb.hpp"

#include <cstdio>

namespace twofold::command {
void addRender(cli::App& app);
}

int main(int argc, char** argv) {
    try {
        twofold::cli::App app;
        twofold::command::addRender(app);
        app.parse(argc, argv);
        return 0;
    } catch (const twofold::cli::RuntimeError& ended) {
        return ended.get_exit_code();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "twofold: %s\n", error.what());
        return 1;
    }
}
