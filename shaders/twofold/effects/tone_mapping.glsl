// Each of these takes exposed light, and returns a linear colour from 0 to 1.

#include <twofold/effects/block.glsl>
#include <twofold/effects/neutral.glsl>

// Troy Sobotka's AgX, with Blender's primaries and Benjamin Wrensch's fit of the curve.
vec3 agx(vec3 light) {
    const mat3 toRec2020 = mat3(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0114, 0.8956);
    const mat3 fromRec2020 = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0729, -0.0083, 1.1188);
    const mat3 inset = mat3(0.856627, 0.137319, 0.111898, 0.095121, 0.761242, 0.076799, 0.048252, 0.101439, 0.811303);
    const mat3 outset =
        mat3(1.127101, -0.141330, -0.141330, -0.110607, 1.157824, -0.110607, -0.016494, -0.016494, 1.251937);
    const float darkestStop = -12.47393;
    const float stops = 16.5;

    vec3 x = clamp((log2(max(inset * toRec2020 * light, 1e-10)) - darkestStop) / stops, 0.0, 1.0);
    vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return fromRec2020 * pow(max(outset * curve, 0.0), vec3(2.2));
}

// Stephen Hill's fit. The light is raised first, as in three.js, so that middle grey stays about where it was.
vec3 aces(vec3 light) {
    const mat3 toWorking = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 toDisplay = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);

    vec3 x = toWorking * (light / 0.6);
    return toDisplay * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081));
}

// `TONE_MAPPING` is the number of an enumerator of `ToneMapping`.
#ifdef TONE_MAPPING
vec3 toneMapped(vec3 light) {
#if TONE_MAPPING == 0
    light = tfNeutralToneMap(light);
#elif TONE_MAPPING == 1
    light = agx(light);
#elif TONE_MAPPING == 2
    light = aces(light);
#endif
    return clamp(light, 0.0, 1.0);
}
#endif
