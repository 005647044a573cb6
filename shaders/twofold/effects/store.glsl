// Ends every fragment shader that draws into an HDR frame. The shader's own `main` has been renamed, and two functions
// reach its output. This one fogs that colour, and stores it as `FrameTarget` describes.

#include <twofold/effects/block.glsl>
#include <twofold/effects/fog.glsl>

layout(location = 1) out vec4 tfSecondPixel;

#undef main
void main() {
    tfShaderMain();
    vec4 tfColor = clamp(tfReadPixel(), vec4(0), vec4(vec3(tfBrightest), 1));
#ifdef CUSTOM
    // A user's shader writes sRGB on either path.
    float tfScale = tfColor.a > 0.0 ? tfColor.a : 1.0;
    vec3 tfEncoded = tfColor.rgb / tfScale;
    tfColor.rgb = tfScale * mix(min(pow((tfEncoded + 0.055) / 1.055, vec3(2.4)), tfBrightest), tfEncoded / 12.92,
                                lessThanEqual(tfEncoded, vec3(0.04045)));
#endif
    float tfUnlit = tfIsLight ? 0.0 : tfColor.a;
    if (tfEffects.fogDensity > 0.0) {
        float tfClear = tfFogAt(gl_FragCoord);
        tfColor.rgb = mix(tfEffects.fogLight * tfColor.a, tfColor.rgb, tfClear);
        tfUnlit *= tfClear;
    }
#ifdef TF_ACCUMULATE
    // Nearer fragments weigh more (McGuire and Bavoil, 2013), whatever the scene's unit of length.
    float tfFarness = gl_FragCoord.z;
    if (!tfEffects.orthographic) {
        float tfRange = tfEffects.planes.x / max(tfEffects.planes.y, 1e-4 * tfEffects.planes.x);
        tfFarness = min(log2(tfEffects.planes.x / gl_FragCoord.w) / log2(tfRange), 1.0);
    }
    float tfWeight = exp2(8.0 - 16.0 * tfFarness);
    tfWritePixel(vec4(min(tfColor.rgb * tfWeight, tfBrightest), tfColor.a));
    tfSecondPixel = vec4(tfColor.a, tfUnlit, 0, 0) * tfWeight;
#else
    tfWritePixel(tfColor);
    // Added light hides nothing, but the brighter it is, the less of the pixel is exempt from tone mapping.
    float tfAdded = min(max(tfColor.r, max(tfColor.g, tfColor.b)), 1.0);
    tfSecondPixel = vec4(tfUnlit, 0, 0, tfColor.a > 0.0 ? tfColor.a : tfAdded);
#endif
}
