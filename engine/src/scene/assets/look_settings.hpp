#pragma once

// Each setting of a look, described once. The glTF reader and writer and the Look panel all follow this table.

#include <twofold/scene/look.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

namespace twofold::detail {

/// How a file and the panel call one value of an enumeration.
struct ChoiceName {
    std::string_view key;
    const char* label;
};

[[nodiscard]] constexpr auto choiceNames(EnvironmentKind /*type*/) {
    return std::to_array<ChoiceName>({{"studio", "Studio"}, {"sky", "Sky"}, {"image", "Image"}});
}
[[nodiscard]] constexpr auto choiceNames(ToneMapping /*type*/) {
    return std::to_array<ChoiceName>({{"neutral", "PBR Neutral"}, {"agx", "AgX"}, {"aces", "ACES"}, {"none", "None"}});
}

struct LookSetting {
    /// How the panel edits a number. A `Limit` is a magnitude that may be infinite.
    enum class Scale : std::uint8_t { Linear, Magnitude, Angle, Limit };
    struct Range {
        float least = 0;
        float most = 1e18F;
        Scale scale = Scale::Magnitude;
    };
    using SharedImage = std::shared_ptr<const EnvironmentImage>;

    /// Its name in a file.
    std::string_view key;
    const char* label;
    std::variant<bool*, float*, glm::vec3*, EnvironmentKind*, ToneMapping*, SharedImage*> value;
    const char* help;
    /// Of a number, or of a colour's channels.
    Range range{};
    /// False while it could change nothing.
    bool hasEffect = true;
};

struct LookSection {
    const char* title;
    std::vector<LookSetting> settings;
    /// Above 0 for an effect that is off while its first setting is 0. Switching it on sets that to this.
    float usualAmount = 0;
};

/// The table, whose rows point into `look`.
[[nodiscard]] std::vector<LookSection> sectionsOf(Look& look);

} // namespace twofold::detail
