// Reads what gtao.frag found, for the fragment that is being shaded.

#include <twofold/effects/block.glsl>

// The share of the sky that is open, and the depth for which that holds.
uniform sampler2D tfOcclusionImage;

// Of the four nearest texels it favours those at this fragment's depth, so edges stay sharp and multisampled. If all
// are far from it, it is too thin to have been found, and is left open.
float tfAmbientOcclusion() {
    if (tfEffects.occlusionStrength <= 0.0) {
        return 1.0;
    }
    ivec2 size = textureSize(tfOcclusionImage, 0);
    vec2 scale = vec2(size) / tfEffects.size;
    float depth = tfFragmentDepth(gl_FragCoord);
    float tolerance = 2.0 * (fwidth(depth) / scale.y + tfPixelHeight(depth, float(size.y)));
    vec2 at = gl_FragCoord.xy * scale - 0.5;
    vec2 sum = vec2(1e-6);
    for (int i = 0; i < 4; ++i) {
        vec2 texel = floor(at) + vec2(i & 1, i >> 1);
        vec2 found = texelFetch(tfOcclusionImage, clamp(ivec2(texel), ivec2(0), size - 1), 0).rg;
        vec2 nearness = 1.01 - abs(at - texel);
        float apart = min(abs(found.y - depth) / tolerance, 1e4);
        sum += nearness.x * nearness.y / (1.0 + apart * apart * apart * apart) * vec2(found.x, 1);
    }
    return pow(sum.x / sum.y, tfEffects.occlusionStrength);
}
