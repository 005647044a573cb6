// Tone maps the HDR picture. With PRESENT it also encodes it and undoes its premultiplication, as present.frag does.

#include <twofold/effects/tone_mapping.glsl>
#include <twofold/output.glsl>
#include <twofold/vectors.glsl>

uniform sampler2D picture;
uniform sampler2D unlitShares;
uniform ivec2 origin;
uniform bool holdsLight;
uniform bool multisampled;

out vec4 pixel;

float peakAt(ivec2 at) {
    return min(largestComponent(texelFetch(picture, clamp(at, ivec2(0), ivec2(tfEffects.size) - 1), 0).rgb), tfBrightest);
}

// Samples were averaged as light, so one that is far brighter than white fills its pixel, and the edge is jagged. This
// takes a pixel for a mix of its darkest and brightest neighbours, and mixes those again after compressing them.
float edgeFactor(ivec2 at, float peak) {
    vec4 around = vec4(peakAt(at + ivec2(1, 0)), peakAt(at - ivec2(1, 0)), peakAt(at + ivec2(0, 1)),
                       peakAt(at - ivec2(0, 1)));
    float low = min(min(min(around.x, around.y), min(around.z, around.w)), peak);
    float high = max(max(max(around.x, around.y), max(around.z, around.w)), peak);
    float cover = (peak - low) / max(high - low, 1e-6);
    float mixed = 1.0 / mix(1.0 / (1.0 + low), 1.0 / (1.0 + high), cover) - 1.0;
    return mix(1.0, mixed / max(peak, 1e-6), smoothstep(1.0, 2.0, high));
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - origin;
    vec4 stored = clamp(texelFetch(picture, at, 0), vec4(0), vec4(vec3(tfBrightest), 1));
    if (holdsLight && multisampled) {
        stored.rgb *= edgeFactor(at, largestComponent(stored.rgb));
    }
    // A glow over a transparent background needs some alpha to show.
    float alpha = max(stored.a, min(largestComponent(stored.rgb), 1.0));
    vec3 color = stored.rgb / max(alpha, 1e-6);
    if (holdsLight) {
        float unlit = min(texelFetch(unlitShares, at, 0).r / max(stored.a, 1e-6), 1.0);
        // The share has only eight bits.
        unlit = min(unlit * (1.0 + 1.0 / max(255.0 * stored.a, 1.0)), 1.0);
        color = mix(toneMapped(color), color, unlit);
    }
#ifdef PRESENT
    pixel = vec4(encodeSrgb(color), alpha);
#else
    pixel = vec4(color, 1) * alpha;
#endif
}
