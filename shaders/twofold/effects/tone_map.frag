// Tone maps the HDR picture. With PRESENT it also encodes it and undoes its premultiplication, as present.frag does.

#include <twofold/effects/tone_mapping.glsl>
#include <twofold/output.glsl>
#include <twofold/vectors.glsl>

uniform sampler2D picture;
uniform sampler2D unlitShares;
uniform ivec2 origin;

out vec4 pixel;

vec4 storedAt(ivec2 at) {
    return clamp(texelFetch(picture, at, 0), vec4(0), vec4(vec3(tfBrightest), 1));
}

// Both colours are premultiplied. A glow over a transparent background is given enough alpha to show.
vec4 shown(vec4 stored, ivec2 at) {
    float alpha = max(stored.a, min(largestComponent(stored.rgb), 1.0));
    vec3 color = stored.rgb / max(alpha, 1e-6);
#ifdef TONE_MAPPING
    // The share has only eight bits, so it is rounded up.
    float unlit = min(texelFetch(unlitShares, at, 0).r / max(stored.a - 1.0 / 255.0, 1e-6), 1.0);
    color = mix(toneMapped(color), color, unlit);
#endif
    return vec4(min(color, 1.0), 1) * alpha;
}

// Samples were averaged as light, so one that is far brighter than white fills its pixel, and the edge is jagged. This
// takes a pixel for a mix of its darkest and brightest neighbours, and returns what mixing after tone mapping changes.
vec4 edgeCorrection(ivec2 at, float peak) {
    const ivec2 neighbors[4] = ivec2[](ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1));
    // A position and the peak there.
    vec3 low = vec3(at, peak);
    vec3 high = low;
    for (int i = 0; i < 4; ++i) {
        ivec2 there = clamp(at + neighbors[i], ivec2(0), ivec2(tfEffects.size) - 1);
        vec3 found = vec3(there, largestComponent(storedAt(there).rgb));
        low = found.z < low.z ? found : low;
        high = found.z > high.z ? found : high;
    }
    float weight = smoothstep(1.0, 1.5, high.z) * smoothstep(1.2, 1.5, high.z / max(low.z, 1e-6));
    if (weight == 0.0) {
        return vec4(0);
    }
    vec4 dark = storedAt(ivec2(low.xy));
    vec4 bright = storedAt(ivec2(high.xy));
    float cover = (peak - low.z) / (high.z - low.z);
    vec4 mixedAfter = mix(shown(dark, ivec2(low.xy)), shown(bright, ivec2(high.xy)), cover);
    return weight * (mixedAfter - shown(mix(dark, bright, cover), at));
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - origin;
    vec4 stored = storedAt(at);
    pixel = shown(stored, at);
#ifdef MULTISAMPLED
    pixel = clamp(pixel + edgeCorrection(at, largestComponent(stored.rgb)), 0.0, 1.0);
#endif
#ifdef PRESENT
    pixel.rgb = encodeSrgb(pixel.rgb / max(pixel.a, 1e-6));
#endif
}
