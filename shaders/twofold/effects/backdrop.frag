// The light that shows through glass. Unlit colours become the light that tone mapping would show as them, so that the
// background looks the same through a clear pane as beside it.

#include <twofold/effects/tone_mapping.glsl>

uniform sampler2D picture;
uniform sampler2D unlitShares;

out vec4 pixel;

vec3 lightShownAs(vec3 color) {
#if TONE_MAPPING == 0
    return tfNeutralLightOf(color);
#elif TONE_MAPPING == 3
    return color;
#else
    // The filmic curves never reach white, nor a pure colour.
    vec3 wanted = min(color, 0.85) + 1e-4;
    vec3 light = color;
    for (int i = 0; i < 6; ++i) {
        light = (light + 1e-4) * pow(wanted / (toneMapped(light) + 1e-4), vec3(0.4 + 0.15 * float(i)));
    }
    return light;
#endif
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    pixel = min(texelFetch(picture, at, 0), tfBrightest);
    float unlit = texelFetch(unlitShares, at, 0).r;
    if (unlit > 0.0) {
        pixel.rgb = mix(pixel.rgb, lightShownAs(pixel.rgb), unlit);
    }
}
