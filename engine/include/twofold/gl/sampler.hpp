#pragma once

#include <twofold/gl/object.hpp>

namespace twofold::gl {

/// How a texture is read between its texels.
enum class Filter : std::uint8_t { Nearest, Linear };
/// How a texture is read between its mipmaps.
enum class MipmapFilter : std::uint8_t { None, Nearest, Linear };
/// What is read at coordinates outside 0 to 1.
enum class Wrap : std::uint8_t { Repeat, MirroredRepeat, Clamp };

/// What a `Sampler` is made from.
struct SamplerOptions {
    Filter magnify = Filter::Linear;
    Filter minify = Filter::Linear;
    MipmapFilter mipmaps = MipmapFilter::None;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    /// Above 1, keeps a texture sharp at a glancing angle, as far as the driver can. Mesa's software renderers
    /// cannot do so in bounded time, and are not asked to.
    float anisotropy = 1;
    /// For a `sampler2DShadow`: a read gives the share of texels that are no nearer than its depth.
    bool compareDepth = false;
};

/// How the texture on a unit is read.
class Sampler {
public:
    explicit Sampler(const SamplerOptions& options = {});

    [[nodiscard]] unsigned name() const { return object_.name(); }

    void bind(int unit) const;

private:
    Object object_{ObjectKind::Sampler};
};

} // namespace twofold::gl
