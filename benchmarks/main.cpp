// Usage: bench RESULTS WORK...   It appends one JSON object a line to RESULTS. scripts/bench drives it.

#include "works.hpp"

#include <fmt/os.h>

#include <map>

int main(int argc, char** argv) {
    namespace bench = twofold::bench;
    try {
        const std::map<std::string, void (*)(bench::Results&)> works{{"propagate-all", bench::propagateAll},
                                                                     {"propagate-huge", bench::propagateHuge},
                                                                     {"propagate-few", bench::propagateFew},
                                                                     {"churn", bench::churn},
                                                                     {"shapes", bench::shapes},
                                                                     {"crowd", bench::crowd},
                                                                     {"edits", bench::edits},
                                                                     {"svd", bench::svd},
                                                                     {"frame-cpu", bench::frameCpu},
                                                                     {"frame", bench::frame},
                                                                     {"lights", bench::lights},
                                                                     {"effects", bench::effects},
                                                                     {"rays", bench::rays},
                                                                     {"physics", bench::physics},
                                                                     {"world", bench::world},
                                                                     {"spawn", bench::spawn},
                                                                     {"distinct", bench::distinct},
                                                                     {"crowd-drawn", bench::crowdDrawn},
                                                                     {"blended", bench::blended},
                                                                     {"load", bench::load},
                                                                     {"collapse", bench::collapse},
                                                                     {"collapse-clips", bench::collapseClips},
                                                                     {"scaling", bench::scaling},
                                                                     {"threads", bench::threads}};
        const std::vector<std::string> words(argv, argv + argc);
        bench::Results results;
        for (std::size_t i = 2; i < words.size(); ++i) {
            if (!works.contains(words[i])) {
                throw std::runtime_error("there is no work named " + words[i]);
            }
            works.at(words[i])(results);
        }
        auto file = fmt::output_file(words.at(1), fmt::file::WRONLY | fmt::file::CREATE | fmt::file::APPEND);
        for (const bench::Result& result : results) {
            file.print("{{\"work\": \"{}\", \"peer\": \"{}\", \"ratio\": {:.3f}}}\n", result.work, result.peer,
                       result.ratio);
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 1;
    }
}
