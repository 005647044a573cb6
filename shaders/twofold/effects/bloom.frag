// Bloom as a pyramid in which each level is exactly half the one before. Every filter's weights sum to 1.

#include <twofold/effects/block.glsl>

uniform sampler2D picture;
uniform sampler2D level;
// The threshold and the limit.
uniform vec2 range;
// Of `level`, in what is written.
uniform float share;

out vec4 pixel;

// Four bilinear reads around a point that is given in texels of `level`.
vec3 blurred(vec2 at, float spread) {
    vec2 texel = 1.0 / vec2(textureSize(level, 0));
    vec4 corners = (at.xyxy + vec4(-spread, -spread, spread, spread)) * texel.xyxy;
    return 0.25 * (textureLod(level, corners.xy, 0.0).rgb + textureLod(level, corners.zy, 0.0).rgb +
                   textureLod(level, corners.xw, 0.0).rgb + textureLod(level, corners.zw, 0.0).rgb);
}

vec4 pictureAt(ivec2 at) {
    return min(texelFetch(picture, min(at, textureSize(picture, 0) - 1), 0), tfBrightest);
}

// The part of a pixel's light that takes part, in its own hue.
vec3 scattering(vec3 light) {
    float peak = max(max(light.r, light.g), light.b);
    return light * (clamp(peak - range.x, 0.0, range.y) / max(peak, 1e-10));
}

void main() {
#if defined(GATHER)
    ivec2 at = 2 * ivec2(gl_FragCoord.xy);
    vec3 sum = scattering(pictureAt(at).rgb) + scattering(pictureAt(at + ivec2(1, 0)).rgb) +
               scattering(pictureAt(at + ivec2(0, 1)).rgb) + scattering(pictureAt(at + 1).rgb);
    pixel = vec4(0.25 * sum, 1);
#elif defined(DOWNSAMPLE)
    pixel = vec4(mix(blurred(2.0 * gl_FragCoord.xy, 0.8), blurred(2.0 * gl_FragCoord.xy, 1.75), 0.25), 1);
#elif defined(UPSAMPLE)
    pixel = vec4(blurred(0.5 * gl_FragCoord.xy, 0.5), 1) * share;
#else
    pixel = pictureAt(ivec2(gl_FragCoord.xy));
    vec3 arriving = textureLod(level, 0.5 * gl_FragCoord.xy / vec2(textureSize(level, 0)), 0.0).rgb;
    pixel.rgb += share * (arriving - scattering(pixel.rgb));
#endif
}
