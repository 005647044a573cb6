#pragma once

#include "audio/device.hpp"

#include <string_view>

namespace twofold::detail {

/// Each throws Error unless the value is finite and in its range.
void requireNotNegative(float value, std::string_view what);
void requireAboveZero(float value, std::string_view what);

/// A sound that has been started. It is made, used and destroyed under a `CurrentContext`.
struct VoiceData {
    const AudioDevice& device;
    const Volumes& volumes;
    /// Held so that its buffers are kept.
    Sound sound;
    SoundOptions options;
    /// In the world, as of the last update. Nothing if the sound is not spatial.
    std::optional<glm::vec3> position;
    AudioSource source{position.has_value()};

    /// Gives the source its volume, pitch and position.
    void apply() const;
    void followNode();
    /// How much it would be missed: its volume at the listener, times the share of it that is left.
    [[nodiscard]] float importance(const glm::vec3& listener) const;
};

} // namespace twofold::detail
