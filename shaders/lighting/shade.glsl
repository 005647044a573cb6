// The body of `shade()`: a metal and a non-metal mixed, under a sheen and a clear coat.

// What `shade()` found to pass through glass from where the picture is still transparent: the share of each colour,
// and how transparent the picture is there.
vec3 tfTransmittance = vec3(0);
float tfBackdropClearness = 0.0;

#ifndef SHOW_LIT

vec3 shade(Surface surface) {
    return surface.baseColor;
}

#else

#include <lighting/clusters.glsl>
#include <lighting/environment.glsl>
#include <lighting/microfacets.glsl>
#include <lighting/punctual.glsl>
#ifdef TF_HDR
#include <twofold/effects/ambient_occlusion.glsl>
#endif
#ifdef TF_ANISOTROPY
#include <lighting/anisotropy.glsl>
#endif
#ifdef TF_IRIDESCENCE
#include <lighting/iridescence.glsl>
#endif
#ifdef TF_SHEEN_COLOR
#include <lighting/sheen.glsl>
#endif
#ifdef TF_THICKNESS
#include <lighting/volume.glsl>
#endif

uniform sampler2D backdrop;

const vec3 coatReflectance = vec3(0.04);

// What a surface reflects with, whichever light falls on it.
struct SurfaceLayers {
    vec3 toViewer;
    Gloss gloss;
    Gloss coat;
    // A non-metal's reflectance head on, and a metal's.
    vec3 dielectric;
    vec3 metal;
    vec3 dielectricLater;
    vec3 metalLater;
    // The colour of the light that gets under the gloss and comes out again.
    vec3 body;
    // The share of the light from behind that the inside does not absorb.
    vec3 unabsorbed;
#ifdef TF_ANISOTROPY
    mat3 brushed;
#endif
#ifdef TF_SHEEN_COLOR
    TfSheen sheen;
#endif
};

SurfaceLayers layersOf(Surface surface) {
    SurfaceLayers layers;
    layers.toViewer = unitOr(towardsViewer(surface.position - camera.position), surface.normal);
    layers.gloss = glossOf(surface.normal, layers.toViewer, surface.roughness);
    layers.coat = glossOf(unitOr(tfClearcoatNormal, surface.smoothNormal), layers.toViewer, surface.clearcoatRoughness);
    float amplitude = (surface.ior - 1.0) / (surface.ior + 1.0);
    layers.dielectric = min(amplitude * amplitude * surface.specularColor, 1.0) * surface.specular;
    layers.metal = surface.baseColor;
#ifdef TF_IRIDESCENCE
    layers.dielectric = tfUnderFilm(layers.dielectric, surface.specular, layers.gloss.facing);
    layers.metal = tfUnderFilm(layers.metal, 1.0, layers.gloss.facing);
#endif
    layers.dielectricLater = laterBounces(layers.gloss, layers.dielectric, surface.specular);
    layers.metalLater = laterBounces(layers.gloss, min(layers.metal, 1.0), 1.0);
    layers.body = surface.baseColor * (1.0 - surface.metallic);
    layers.unabsorbed = vec3(1);
#ifdef TF_THICKNESS
    layers.unabsorbed = tfAttenuation();
#endif
#ifdef TF_ANISOTROPY
    layers.brushed = tfBrushedFrame(surface.normal);
#endif
#ifdef TF_SHEEN_COLOR
    layers.sheen = tfSheenOf(layers.gloss.facing, tfSheenRoughness);
#endif
    return layers;
}

// The roughness that light meets on its way through a thin wall: none, if the wall does not refract.
float transmissionRoughness(Surface surface, float roughness) {
    return roughness * sqrt(surface.ior < 1.0 ? 1.0 : clamp(2.0 * (surface.ior - 1.0), 1e-3, 1.0));
}

// The picture behind the surface, `shift` away from this pixel.
vec3 tfBackdropLight(Surface surface, vec2 shift) {
    vec2 size = vec2(textureSize(backdrop, 0));
    float roughness = transmissionRoughness(surface, surface.roughness);
    float blur = 0.2 * size.y * roughness * roughness;
    vec4 behind = textureLod(backdrop, gl_FragCoord.xy / size + shift, log2(1.0 + blur));
    tfBackdropClearness = 1.0 - behind.a;
    return lightOfPixel(behind.rgb);
}

// What shows through a thin wall, or through a solid.
vec3 transmittedLight(Surface surface, vec3 toViewer) {
#if defined(TF_THICKNESS) && defined(TF_DISPERSION)
    vec3 iors = tfDispersedIors(surface.ior);
    vec3 light;
    for (int i = 0; i < 3; ++i) {
        light[i] = tfBackdropLight(surface, tfRefractionShift(surface.position, surface.normal, toViewer, iors[i]))[i];
    }
    return light;
#elif defined(TF_THICKNESS)
    return tfBackdropLight(surface, tfRefractionShift(surface.position, surface.normal, toViewer, surface.ior));
#else
    return tfBackdropLight(surface, vec2(0));
#endif
}

// The share of the light under the gloss that is scattered back to the side that it came from.
float tfDiffuseShare(Surface surface) {
#ifdef TF_DIFFUSE_TRANSMISSION
    return (1.0 - surface.transmission) * (1.0 - tfDiffuseTransmission);
#else
    return 1.0 - surface.transmission;
#endif
}

// The colour of the light that is scattered through to the other side.
vec3 tfTranslucency(Surface surface, SurfaceLayers layers) {
    float share = (1.0 - surface.metallic) * (1.0 - surface.transmission) * tfDiffuseTransmission;
    return tfDiffuseTransmissionColor * share * layers.unabsorbed;
}

vec3 reflectEnvironment(Surface surface, SurfaceLayers layers) {
    Gloss gloss = layers.gloss;
    vec3 dielectric = singleBounce(gloss, layers.dielectric, surface.specular);
    vec3 metal = singleBounce(gloss, layers.metal, 1.0);
    vec3 first = mix(dielectric, metal, surface.metallic);
    vec3 later = mix(dielectric * layers.dielectricLater, metal * layers.metalLater, surface.metallic);
    float entering = 1.0 - largestComponent(dielectric * (1.0 + layers.dielectricLater));
    vec3 body = layers.body * entering;
#ifdef TF_ANISOTROPY
    vec3 lobe = tfBrushedLobeDirection(gloss, layers.brushed, layers.toViewer);
#else
    vec3 lobe = lobeDirection(gloss, layers.toViewer);
#endif

    // A narrow lobe that is seen head on escapes what occludes a wide one (Lagarde and de Rousiers, 2014).
    float escape = pow(gloss.facing + surface.occlusion, exp2(-16.0 * gloss.roughness - 1.0));
    float glossOcclusion = clamp(escape - 1.0 + surface.occlusion, 0.0, 1.0);
    vec3 light = first * glossOcclusion * environmentLight(lobe, gloss.roughness);
    light += (later + body * tfDiffuseShare(surface)) * surface.occlusion * environmentDiffuse(gloss.normal);
    if (surface.transmission > 0.0) {
        tfTransmittance = body * surface.transmission * layers.unabsorbed;
        light += tfTransmittance * transmittedLight(surface, layers.toViewer);
    }
#ifdef TF_DIFFUSE_TRANSMISSION
    light += tfTranslucency(surface, layers) * entering * surface.occlusion * environmentDiffuse(-gloss.normal);
#endif
#ifdef TF_SHEEN_COLOR
    vec3 onFibres = tfSheenColor * surface.occlusion * environmentDiffuse(gloss.normal);
    light += layers.sheen.albedo * (onFibres - largestComponent(tfSheenColor) * light);
#endif
    return light;
}

// For each unit of illuminance from `toLight`.
vec3 reflectPunctual(Surface surface, SurfaceLayers layers, vec3 toLight, vec3 halfway) {
    float cosine = dot(layers.toViewer, halfway);
    vec3 dielectric = fresnelTerm(layers.dielectric, surface.specular, cosine);
    vec3 metal = fresnelTerm(layers.metal, 1.0, cosine);
    vec3 gloss = mix(dielectric * (1.0 + layers.dielectricLater), metal * (1.0 + layers.metalLater), surface.metallic);
    vec3 body = layers.body * tfDiffuseShare(surface) * (1.0 - largestComponent(dielectric));
#ifdef TF_ANISOTROPY
    float highlight = tfBrushedHighlight(layers.gloss, layers.brushed, layers.toViewer, toLight, halfway);
#else
    float highlight = highlightOf(layers.gloss, toLight, halfway);
#endif
    return gloss * highlight + body / pi * max(dot(surface.normal, toLight), 0.0);
}

// The same for a light behind the surface, which shows as its mirror image in front would.
vec3 transmitPunctual(Surface surface, SurfaceLayers layers, vec3 toLight) {
    Gloss gloss = layers.gloss;
    gloss.roughness = transmissionRoughness(surface, gloss.roughness);
    vec3 mirrored = reflect(toLight, surface.normal);
    vec3 halfway = unitOr(mirrored + layers.toViewer, surface.normal);
    vec3 reflected = fresnelTerm(layers.dielectric, surface.specular, dot(layers.toViewer, halfway));
    float entering = 1.0 - largestComponent(reflected);
    vec3 passed = layers.body * surface.transmission * entering * layers.unabsorbed;
    vec3 light = passed * highlightOf(gloss, mirrored, halfway);
#ifdef TF_DIFFUSE_TRANSMISSION
    light += tfTranslucency(surface, layers) * entering / pi * max(dot(surface.normal, mirrored), 0.0);
#endif
    return light;
}

// The light that a translucent surface passes on is shadowed where it enters, on the far side.
Surface tfLitSide(Surface surface, vec3 toLight) {
#ifdef TF_DIFFUSE_TRANSMISSION
    if (dot(surface.smoothNormal, toLight) < 0.0) {
        surface.smoothNormal = -surface.smoothNormal;
#ifdef TF_THICKNESS
        surface.position += toLight * tfSolidDepth() / max(dot(surface.smoothNormal, toLight), 0.25);
#endif
    }
#endif
    return surface;
}

// Adds what leaves from under the clear coat, and from the coat, for the illuminance `arriving` from `toLight`.
void tfAddLight(Surface surface, SurfaceLayers layers, vec3 arriving, vec3 toLight, inout vec3 under,
                inout vec3 onCoat) {
    vec3 halfway = unitOr(toLight + layers.toViewer, surface.normal);
    vec3 reaching = arriving;
#ifdef TF_SHEEN_COLOR
    under += arriving * tfSheenColor * tfSheenHighlight(layers.sheen, surface.normal, toLight, halfway);
    reaching *= 1.0 - largestComponent(tfSheenColor) * layers.sheen.albedo;
#endif
    under += reaching * reflectPunctual(surface, layers, toLight, halfway);
    if (surface.transmission > 0.0 || tfDiffuseTransmission > 0.0) {
        under += reaching * transmitPunctual(surface, layers, toLight);
    }
    onCoat += arriving * highlightOf(layers.coat, toLight, halfway) *
              fresnelTerm(coatReflectance, 1.0, dot(layers.toViewer, halfway));
}

vec3 shade(Surface surface) {
#if defined(TF_HDR) && !defined(ALPHA_BLEND)
    surface.occlusion *= mix(tfAmbientOcclusion(), 1.0, surface.transmission > 0.0);
#endif
    surface.baseColor = max(surface.baseColor, 0.0);
    surface.metallic = clamp(surface.metallic, 0.0, 1.0);
    SurfaceLayers layers = layersOf(surface);
    vec3 under = surface.emissive + reflectEnvironment(surface, layers);
    vec3 onCoat = vec3(0);

    vec3 toLight;
    for (int i = 0; i < lighting.lightCount; ++i) {
        PunctualLight light = lighting.lights[i];
        vec3 arriving = illuminanceAt(light.light, surface.position, toLight);
        Surface lit = tfLitSide(surface, toLight);
        arriving *= shadowAt(light, lit.position, lit.smoothNormal, toLight);
        tfAddLight(surface, layers, arriving, toLight, under, onCoat);
    }
    if (lighting.firstCluster > 0) {
        ivec2 list = tfClusterAt(surface.position);
        for (int i = 0; i < lighting.globalLights + list.y; ++i) {
            vec3 arriving = illuminanceAt(tfClusterLight(list, i), surface.position, toLight);
            tfAddLight(surface, layers, arriving, toLight, under, onCoat);
        }
    }

    if (surface.clearcoat > 0.0) {
        vec3 reflected = singleBounce(layers.coat, coatReflectance, 1.0);
        vec3 mirrored = environmentLight(lobeDirection(layers.coat, layers.toViewer), layers.coat.roughness);
        return under + surface.clearcoat * (onCoat + reflected * (mirrored * surface.occlusion - under));
    }
    return under;
}

#endif
