#include "commands.hpp"

#include <twofold/base/error.hpp>

#include <fmt/core.h>

namespace twofold::command {

std::optional<Moment> Source::momentIn(const Model& model) const {
    if (!clip) {
        return {};
    }
    if (*clip >= model.clips.size()) {
        const std::string choice = model.clips.empty() ? "the file has no clips"
                                                       : fmt::format("its clips are 0 to {}", model.clips.size() - 1);
        throw Error(fmt::format("there is no clip {}; {}", *clip, choice));
    }
    return Moment{*clip, time};
}

} // namespace twofold::command
