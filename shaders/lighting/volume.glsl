// KHR_materials_volume and _dispersion: light crosses `tfThickness` of a solid in a straight line, and bends only at the
// side that the viewer sees.

#include <twofold/camera.glsl>

// In the world.
float tfSolidDepth() {
    return max(tfThickness * tfThicknessScale, 0.0);
}

// The share of light that crosses the solid, by Beer's law.
vec3 tfAttenuation() {
    return pow(max(tfAttenuationColor, 1e-30), vec3(min(tfSolidDepth() / max(tfAttenuationDistance, 1e-30), 1e3)));
}

// How far across the picture, whose sides are 1, the line of sight through `point` has moved when it leaves the solid.
vec2 tfRefractionShift(vec3 point, vec3 normal, vec3 toViewer, float ior) {
    vec3 bent = refract(-toViewer, normal, ior < 1.0 ? 0.0 : 1.0 / ior);
    vec4 entry = camera.worldToClip * vec4(point, 1);
    vec4 leaving = entry + camera.worldToClip * vec4(bent * tfSolidDepth(), 0);
    return 0.5 * (leaving.xy / max(leaving.w, 0.01 * entry.w) - entry.xy / entry.w);
}

// For red, green and blue, which stand for the three spectral lines that define the Abbe number.
vec3 tfDispersedIors(float ior) {
    float spread = (ior - 1.0) * tfDispersion / 20.0;
    return ior < 1.0 ? vec3(ior) : max(ior + spread * vec3(-0.5, 0, 0.5), 1.0);
}
