// Lays the weighted mean of the transparent fragments over the picture.

#include <twofold/effects/block.glsl>

// The weighted sum of their premultiplied colours, and how much they cover together.
uniform sampler2D colors;
// The weighted sums of their alphas, and of their unlit shares.
uniform sampler2D weights;

layout(location = 0) out vec4 pixel;
layout(location = 1) out vec4 unlitShare;

void main() {
    vec4 color = min(texelFetch(colors, ivec2(gl_FragCoord.xy), 0), tfBrightest);
    vec2 weight = min(texelFetch(weights, ivec2(gl_FragCoord.xy), 0).rg, tfBrightest);
    if (weight.x <= 0.0) {
        discard;
    }
    pixel = vec4(min(color.rgb / weight.x, tfBrightest), 1) * color.a;
    unlitShare = vec4(weight.y / weight.x, 0, 0, 1) * color.a;
}
