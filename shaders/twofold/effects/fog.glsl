// Exponential height fog, integrated along the line of sight.

#include <twofold/effects/block.glsl>

// The share of light that reaches the eye from `distanceAway` along `ray`. Both vectors are in view space.
float tfFogTransmittance(vec3 eye, vec3 ray, float distanceAway) {
    float path = max(distanceAway - tfEffects.fogStart, 0.0);
    float first = dot(tfEffects.fogHeight, vec4(eye + ray * tfEffects.fogStart, 1));
    float change = dot(tfEffects.fogHeight.xyz, ray) * path;
    // The mean density is reckoned from the denser end, so that nothing overflows.
    float densest = exp(min(first + max(change, 0.0), 40.0));
    float span = abs(change);
    float mean = span > 0.01 ? (1.0 - exp(-span)) / span : 1.0 - 0.5 * span;
    return exp(-tfEffects.fogDensity * path * mean * densest);
}

// For this fragment, given `gl_FragCoord`.
float tfFogAt(vec4 fragCoord) {
    vec3 ahead = tfViewPosition(fragCoord.xy / tfEffects.size, 1.0);
    vec3 eye = tfEffects.orthographic ? vec3(ahead.xy, 0) : vec3(0);
    float stretch = length(ahead - eye);
    vec3 ray = (ahead - eye) / stretch;
#ifdef TF_BACKGROUND
    float beyondSight = tfEffects.fogStart + 1e4 / max(tfEffects.fogDensity, 1e-20);
    return mix(1.0, tfFogTransmittance(eye, ray, beyondSight), tfEffects.fogOnBackground);
#else
    return tfFogTransmittance(eye, ray, tfFragmentDepth(fragCoord) * stretch);
#endif
}
