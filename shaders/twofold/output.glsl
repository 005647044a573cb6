// For fragment shaders: from linear light to what the picture stores, sRGB premultiplied by alpha. Samples are
// averaged after this, so an edge against a bright highlight stays smooth.
//
// In an HDR frame, where `TF_HDR` is defined, the same calls keep the light as it is, and effects/store.glsl takes it
// from there. A user's shader still writes sRGB, with no upper limit, so that its own arithmetic means the same.

#include <twofold/effects/neutral.glsl>
#include <twofold/camera.glsl>
#ifdef TF_HDR
#include <twofold/effects/block.glsl>
#endif

vec3 encodeSrgb(vec3 linear) {
#if defined(TF_HDR) && !defined(CUSTOM)
    return linear;
#else
#ifdef TF_HDR
    vec3 c = max(linear, 0.0);
#else
    vec3 c = clamp(linear, 0.0, 1.0);
#endif
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
#endif
}

vec4 premultiplied(vec3 encoded, float alpha) {
    return vec4(encoded, 1) * clamp(alpha, 0.0, 1.0);
}

vec4 encodePixel(vec3 linear, float alpha) {
    return premultiplied(encodeSrgb(linear), alpha);
}

// Exposure, then Khronos PBR Neutral. An HDR frame marks the fragment instead, and tone maps it after the effects.
vec3 toneMap(vec3 light) {
#ifdef TF_HDR
    tfIsLight = true;
    return clamp(light * camera.exposure, 0.0, tfBrightest);
#else
    return tfNeutralToneMap(clamp(light * camera.exposure, 0.0, 1e6));
#endif
}

// What the view shows of an unlit colour.
vec3 unlitColor(vec3 color) {
    return camera.toneMapUnlit ? toneMap(color) : color;
}

// The light that a pixel of the backdrop stands for.
vec3 lightOfPixel(vec3 encoded) {
#ifdef TF_HDR
    return encoded / max(camera.exposure, 1e-20);
#else
    vec3 shown = mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
    return tfNeutralLightOf(shown) / max(camera.exposure, 1e-20);
#endif
}
