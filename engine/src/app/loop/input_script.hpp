#pragma once

#include "app/events.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

namespace twofold {

/// Events to be played at set frames.
class InputScript {
public:
    InputScript() = default;
    /// Throws Error with the line of a fault.
    explicit InputScript(std::string_view text);
    [[nodiscard]] static InputScript load(const std::filesystem::path& file);

    /// Appends the next frame's events.
    void playFrame(std::vector<Event>& events);
    [[nodiscard]] bool finished() const { return events_.empty(); }

private:
    std::multimap<std::int64_t, Event> events_;
    std::int64_t frame_ = 0;
};

} // namespace twofold
