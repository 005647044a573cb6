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
    /// A value above 1 turns on anisotropic filtering, up to the driver's limit. It is ignored on Mesa's software
    /// renderers, where it can take unbounded time.
    float anisotropy = 1;
    /// Turn this on for a `sampler2DShadow`. A read then gives the share of texels that are no nearer than its depth.
    bool compareDepth = false;
};

/// A sampler object, which sets how the texture on a unit is filtered and wrapped.
class Sampler {
public:
    explicit Sampler(const SamplerOptions& options = {});

    [[nodiscard]] unsigned name() const { return object_.name(); }

    void bind(int unit) const;

private:
    Object object_{ObjectKind::Sampler};
};

} // namespace twofold::gl
