// The body of `shade()`: a metal and a non-metal mixed, under a clear coat.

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

uniform sampler2D backdrop;

const vec3 coatReflectance = vec3(0.04);

// What a surface reflects with, whichever light falls on it.
struct SurfaceLayers {
    vec3 toViewer;
    Gloss gloss;
    Gloss coat;
    // A non-metal's reflectance, head on.
    vec3 dielectric;
    vec3 dielectricLater;
    vec3 metalLater;
    // The colour of the light that gets under the gloss and comes out again.
    vec3 body;
};

SurfaceLayers layersOf(Surface surface) {
    SurfaceLayers layers;
    layers.toViewer = unitOr(towardsViewer(surface.position - camera.position), surface.normal);
    layers.gloss = glossOf(surface.normal, layers.toViewer, surface.roughness);
    layers.coat = glossOf(unitOr(tfClearcoatNormal, surface.smoothNormal), layers.toViewer, surface.clearcoatRoughness);
    float amplitude = (surface.ior - 1.0) / (surface.ior + 1.0);
    layers.dielectric = min(amplitude * amplitude * surface.specularColor, 1.0) * surface.specular;
    layers.dielectricLater = laterBounces(layers.gloss, layers.dielectric, surface.specular);
    layers.metalLater = laterBounces(layers.gloss, min(surface.baseColor, 1.0), 1.0);
    layers.body = surface.baseColor * (1.0 - surface.metallic);
    return layers;
}

// The roughness that light meets on its way through a thin wall: none, if the wall does not refract.
float transmissionRoughness(Surface surface, float roughness) {
    return roughness * sqrt(surface.ior < 1.0 ? 1.0 : clamp(2.0 * (surface.ior - 1.0), 1e-3, 1.0));
}

// The picture behind a thin wall.
vec3 transmittedLight(Surface surface) {
    vec2 size = vec2(textureSize(backdrop, 0));
    float roughness = transmissionRoughness(surface, surface.roughness);
    float blur = 0.2 * size.y * roughness * roughness;
    return lightOfPixel(textureLod(backdrop, gl_FragCoord.xy / size, log2(1.0 + blur)).rgb);
}

vec3 reflectEnvironment(Surface surface, SurfaceLayers layers) {
    Gloss gloss = layers.gloss;
    vec3 dielectric = singleBounce(gloss, layers.dielectric, surface.specular);
    vec3 metal = singleBounce(gloss, surface.baseColor, 1.0);
    vec3 first = mix(dielectric, metal, surface.metallic);
    vec3 later = mix(dielectric * layers.dielectricLater, metal * layers.metalLater, surface.metallic);
    vec3 body = layers.body * (1.0 - largestComponent(dielectric * (1.0 + layers.dielectricLater)));

    // A narrow lobe that is seen head on escapes what occludes a wide one (Lagarde and de Rousiers, 2014).
    float escape = pow(gloss.facing + surface.occlusion, exp2(-16.0 * gloss.roughness - 1.0));
    float glossOcclusion = clamp(escape - 1.0 + surface.occlusion, 0.0, 1.0);
    vec3 light = first * glossOcclusion * environmentLight(lobeDirection(gloss, layers.toViewer), gloss.roughness);
    light += (later + body * (1.0 - surface.transmission)) * surface.occlusion * environmentDiffuse(gloss.normal);
    if (surface.transmission > 0.0) {
        light += body * surface.transmission * transmittedLight(surface);
    }
    return light;
}

// For each unit of illuminance from `toLight`.
vec3 reflectPunctual(Surface surface, SurfaceLayers layers, vec3 toLight, vec3 halfway) {
    float cosine = dot(layers.toViewer, halfway);
    vec3 dielectric = fresnelTerm(layers.dielectric, surface.specular, cosine);
    vec3 metal = fresnelTerm(surface.baseColor, 1.0, cosine);
    vec3 gloss = mix(dielectric * (1.0 + layers.dielectricLater), metal * (1.0 + layers.metalLater), surface.metallic);
    vec3 body = layers.body * (1.0 - surface.transmission) * (1.0 - largestComponent(dielectric));
    return gloss * highlightOf(layers.gloss, toLight, halfway) + body / pi * max(dot(surface.normal, toLight), 0.0);
}

// The same for a light behind a thin wall, which shows as its mirror image in front would.
vec3 transmitPunctual(Surface surface, SurfaceLayers layers, vec3 toLight) {
    Gloss gloss = layers.gloss;
    gloss.roughness = transmissionRoughness(surface, gloss.roughness);
    vec3 mirrored = reflect(toLight, surface.normal);
    vec3 halfway = unitOr(mirrored + layers.toViewer, surface.normal);
    vec3 reflected = fresnelTerm(layers.dielectric, surface.specular, dot(layers.toViewer, halfway));
    vec3 passed = layers.body * surface.transmission * (1.0 - largestComponent(reflected));
    return passed * highlightOf(gloss, mirrored, halfway);
}

// Adds what leaves from under the clear coat, and from the coat, for the illuminance `arriving` from `toLight`.
void tfAddLight(Surface surface, SurfaceLayers layers, vec3 arriving, vec3 toLight, inout vec3 under,
                inout vec3 onCoat) {
    vec3 halfway = unitOr(toLight + layers.toViewer, surface.normal);
    under += arriving * reflectPunctual(surface, layers, toLight, halfway);
    if (surface.transmission > 0.0) {
        under += arriving * transmitPunctual(surface, layers, toLight);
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
        arriving *= shadowAt(light, surface.position, surface.smoothNormal, toLight);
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
