// For fragment shaders: all that a material's needs. The built-in one is `outputSurface(materialSurface())`.

#include <twofold/camera.glsl>
#include <twofold/lighting.glsl>
#include <twofold/normal_mapping.glsl>
#include <twofold/output.glsl>

#define VARYING centroid in
#define VARYING_AT_CENTER in
#include <material_varyings.glsl>
// A uniform for each factor of `Material`, a sampler for each map, and `tfReadMaterial()`.
#include <twofold/generated/fragment.glsl>

out vec4 pixel;

vec4 surfaceColor() {
    vec4 color = vertexColor;
#if defined(HAS_COLORS) || defined(CUSTOM)
    color /= tfCentroidScale;
#endif
    return color * tfBaseColorTexel();
}

#ifdef NEEDS_NORMAL
// Tangent, bitangent and `normal` for a map that is read at `uv`.
mat3 tfTangentFrame(vec3 normal, vec2 uv) {
#ifdef HAS_TANGENTS
    vec3 tangent = unitOrZero(worldTangent.xyz);
    return mat3(tangent, unitOrZero(cross(normal, tangent)) * worldTangent.w / tfCentroidScale, normal);
#else
    return tangentFrame(fromCamera / tfCentroidScale, uv / tfCentroidScale, normal);
#endif
}

#ifdef TF_ANISOTROPY
vec3 tfMaterialAnisotropyDirection(vec3 normal) {
#if defined(NORMAL_MAP)
    mat3 frame = tfTangentFrame(normal, normalUv);
#elif defined(TF_ANISOTROPY_MAP)
    mat3 frame = tfTangentFrame(normal, tfAnisotropyUv);
#else
    mat3 frame = tfTangentFrame(normal, uv * tfCentroidScale);
#endif
    vec2 along = vec2(1, 0);
#ifdef TF_ANISOTROPY_MAP
    along = tfAnisotropyTexel().rg * 2.0 - 1.0;
#endif
    vec2 turned = cos(tfAnisotropyRotation) * along + sin(tfAnisotropyRotation) * vec2(-along.y, along.x);
    return frame * vec3(turned, 0);
}
#endif

// Its position and normals.
Surface surfaceShape() {
    vec3 offset = fromCamera / tfCentroidScale;
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = side * faceNormal(offset, unitOrZero(towardsViewer(offset)));
#ifdef HAS_NORMALS
    normal = unitOr(worldNormal, normal);
#endif
    Surface surface = defaultSurface(camera.position + offset, side * normal);
#ifdef NORMAL_MAP
    surface.normal = side * mappedNormal(tfTangentFrame(normal, normalUv), tfNormalTexel().rgb, normalScale);
#endif
#ifdef TF_CLEARCOAT_NORMAL_MAP
    tfClearcoatNormal = side * mappedNormal(tfTangentFrame(normal, tfClearcoatNormalUv), tfClearcoatNormalTexel().rgb,
                                            tfClearcoatNormalScale);
#endif
#ifdef TF_ANISOTROPY
    tfAnisotropyDirection = tfMaterialAnisotropyDirection(normal);
#endif
#ifdef TF_THICKNESS
    tfThicknessScale = tfNodeScale / tfCentroidScale;
#endif
    return surface;
}
#else
Surface surfaceShape() {
    return defaultSurface(vec3(0), vec3(0));
}
#endif

// As the material's factors and maps describe it.
Surface materialSurface() {
    tfReadMaterial();
    Surface surface = surfaceShape();
    vec4 color = surfaceColor();
    surface.baseColor = color.rgb;
    surface.alpha = color.a;
    surface.metallic = tfMetallic;
    surface.roughness = tfRoughness;
    surface.occlusion = mix(1.0, tfOcclusionTexel().r, tfOcclusionStrength);
    surface.emissive = tfEmissive;
    surface.ior = tfIor;
    surface.specular = tfSpecular;
    surface.specularColor = tfSpecularColor;
    surface.clearcoat = tfClearcoat;
    surface.clearcoatRoughness = tfClearcoatRoughness;
    surface.transmission = tfTransmission;
    tfFilmThickness = mix(tfIridescenceThicknessMinimum, tfIridescenceThicknessMaximum, tfIridescenceThicknessTexel().g);
    return surface;
}

// Writes an sRGB colour under the material's alpha mode.
void outputEncoded(vec4 color) {
#if defined(DEPTH_ONLY)
    pixel = vec4(0);
#elif defined(TF_ADDITIVE)
    // A premultiplied colour that covers nothing is added.
    pixel = vec4(premultiplied(color.rgb, color.a).rgb, 0);
#elif defined(ALPHA_BLEND)
    pixel = premultiplied(color.rgb, color.a);
#else
    pixel = vec4(color.rgb, 1);
#endif
#ifdef ALPHA_MASK
    if (color.a < alphaCutoff) {
        discard;
    }
#endif
}

// Writes a linear colour as it is. Call it last: under a mask it may discard, and then slopes are undefined.
void outputColor(vec4 color) {
    outputEncoded(vec4(encodeSrgb(color.rgb), color.a));
}

// Over a transparent background, glass is transparent too. One alpha cannot filter each colour by its own share, so the
// glass gets the colour and alpha that look right when an sRGB picture is laid over white.
void tfLeaveGlassClear() {
    // Half floats do not quite add up to 1.
    if (tfBackdropClearness > 0.002) {
        vec3 passed = pow(clamp(tfTransmittance, 1e-9, 1.0), vec3(1.0 / 2.2));
        float cover = 1.0 - min(passed.r, min(passed.g, passed.b));
        vec3 tint = max(1.0 - (1.0 - passed) / max(cover, 1e-6), 1e-9);
        pixel.rgb += encodeSrgb(pow(tint, vec3(2.2))) * cover * tfBackdropClearness;
        // A reflection needs enough alpha to show.
        pixel.a = min(max(mix(1.0, cover, tfBackdropClearness), largestComponent(pixel.rgb)), 1.0);
    }
}

// Writes it lit and tone mapped, or its normal or its base colour where the view shows those. Call it last.
void outputSurface(Surface surface) {
#if defined(SHOW_NORMAL)
    pixel = vec4(mat3(camera.worldToCamera) * surface.normal * 0.5 + 0.5, 1);
#elif defined(SHOW_LIT)
    outputColor(vec4(toneMap(shade(surface)), surface.alpha));
#if !defined(ALPHA_BLEND) && !defined(TF_ADDITIVE) && !defined(DEPTH_ONLY)
    tfLeaveGlassClear();
#endif
#else
    outputColor(vec4(unlitColor(surface.baseColor), surface.alpha));
#endif
}
