#pragma once

#include <twofold/scene/texture.hpp>

#include <glm/glm.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace twofold {

class FontFace;
class OverlayPainter;

/// A font for the overlay, at any size. Copies share it. Characters that it lacks come from the system's fonts.
class Font {
public:
    /// The font of the panels.
    Font() = default;
    /// Reads a TrueType or OpenType file. Throws Error if it is not one.
    explicit Font(const std::filesystem::path& file);

private:
    friend class OverlayPainter;

    std::shared_ptr<FontFace> face_;
};

/// A corner of a rectangle, the middle of one of its sides, or its centre.
enum class Anchor : std::uint8_t { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

/// How text is drawn. Colours are linear, like all others: see `srgb()`.
struct TextStyle {
    /// The height of the font's em.
    float size = 24;
    glm::vec4 color{1};
    /// The point of the view that the position counts from. A label does not use it.
    Anchor anchor = Anchor::TopLeft;
    /// The point of the text that lies at the position, which also aligns its lines. By default it is `anchor`, and for
    /// a label `Anchor::Bottom`.
    std::optional<Anchor> pivot{};
    /// The width of a border around the letters, up to 32.
    float outline = 0;
    /// The offset of a shadow. There is none at (0, 0).
    glm::vec2 shadow{0};
    /// The colour of the outline and the shadow. The alpha of `color` multiplies it.
    glm::vec4 outlineColor{0, 0, 0, 1};
    Font font{};
};

/// How an image is drawn.
struct ImageStyle {
    /// By default it is the image's own.
    std::optional<glm::vec2> size{};
    /// Multiplies the image.
    glm::vec4 color{1};
    /// These two are as in `TextStyle`.
    Anchor anchor = Anchor::TopLeft;
    std::optional<Anchor> pivot{};
};

/// Text and images for one frame, drawn in the order of the calls, over the scene and under the panels. They take no
/// input. Positions and sizes are in pixels of a monitor at 100%, with +x to the right and +y down. A number that is
/// not finite throws Error.
class Overlay {
public:
    /// `text` is UTF-8, and may have several lines.
    void text(std::string_view text, const glm::vec2& position, const TextStyle& style = {});
    /// Draws text at a point of the world, at the same size whatever its distance. It shows through walls, but not
    /// from behind the camera.
    void label(std::string_view text, const glm::vec3& point, const TextStyle& style = {});
    /// With a null `texture`, it draws a plain rectangle.
    void image(std::shared_ptr<const Texture> texture, const glm::vec2& position, const ImageStyle& style = {});
    /// Forgets what has been added in this frame.
    void clear() { items_.clear(); }

private:
    friend class OverlayPainter;

    /// A call of `text` or `label`.
    struct Text {
        std::string text;
        std::variant<glm::vec2, glm::vec3> place;
        TextStyle style;
    };
    /// A call of `image`.
    struct Picture {
        std::shared_ptr<const Texture> texture;
        glm::vec2 position;
        ImageStyle style;
    };

    std::vector<std::variant<Text, Picture>> items_;
};

} // namespace twofold
