// Reads what gtao.frag found, for the fragment that is being shaded.

#include <twofold/effects/block.glsl>

// The share of the sky that is open, and the depth for which that holds.
uniform sampler2D tfOcclusionImage;

// Of the four nearest texels it takes those at this fragment's depth. So edges stay sharp and multisampled, and glass
// does not take the occlusion of what lies behind it.
float tfAmbientOcclusion() {
    if (tfEffects.occlusionStrength <= 0.0) {
        return 1.0;
    }
    ivec2 size = textureSize(tfOcclusionImage, 0);
    vec2 scale = vec2(size) / tfEffects.size;
    float depth = tfFragmentDepth(gl_FragCoord);
    float tolerance = 3.0 * (fwidth(depth) / scale.y + tfPixelHeight(depth, float(size.y)));
    vec2 at = gl_FragCoord.xy * scale - 0.5;
    vec2 sum = vec2(1e-4);
    for (int i = 0; i < 4; ++i) {
        vec2 texel = floor(at) + vec2(i & 1, i >> 1);
        vec2 found = texelFetch(tfOcclusionImage, clamp(ivec2(texel), ivec2(0), size - 1), 0).rg;
        vec2 nearness = 1.01 - abs(at - texel);
        sum += nearness.x * nearness.y * clamp(2.0 - 2.0 * abs(found.y - depth) / tolerance, 0.0, 1.0) * vec2(found.x, 1);
    }
    return pow(sum.x / sum.y, tfEffects.occlusionStrength);
}
