// A rough mirror: GGX facets with Smith's height-correlated shadowing and Schlick's Fresnel term.

#include <twofold/vectors.glsl>
#include <lighting/block.glsl>

uniform sampler2D reflectanceTable;

struct Gloss {
    vec3 normal;
    // The cosine between the normal and the viewer.
    float facing;
    float roughness;
    // The shares of uniform light that leave after one bounce, for each unit of reflectance head on and at the rim.
    vec2 bounce;
};

// Where the normal turns fast across the screen the gloss is rougher, so that highlights do not sparkle.
Gloss glossOf(vec3 normal, vec3 toViewer, float roughness) {
    vec3 right = dFdx(normal);
    vec3 up = dFdy(normal);
    float variance = min(0.05 * (dot(right, right) + dot(up, up)), 0.1);
    float alpha = clamp(roughness, 0.045, 1.0) * clamp(roughness, 0.045, 1.0);
    roughness = sqrt(sqrt(min(alpha * alpha + variance, 1.0)));
    float facing = clamp(dot(normal, toViewer), 1e-4, 1.0);
    return Gloss(normal, facing, roughness, textureLod(reflectanceTable, vec2(facing, roughness), 0.0).xy);
}

vec3 fresnelTerm(vec3 headOn, float rim, float cosine) {
    float away = clamp(1.0 - cosine, 0.0, 1.0);
    return mix(headOn, vec3(rim), away * away * away * away * away);
}

// The BRDF of facets that reflect everything, times the cosine of the light's angle.
float highlightOf(Gloss gloss, vec3 toLight, vec3 halfway) {
    float alpha = gloss.roughness * gloss.roughness;
    float lit = max(dot(gloss.normal, toLight), 0.0);
    // The sine comes from a cross product, as 1 − cosine² has too few digits in a small highlight.
    vec3 tilt = cross(gloss.normal, halfway);
    float aligned = dot(gloss.normal, halfway) * alpha;
    float spread = alpha / max(dot(tilt, tilt) + aligned * aligned, 1e-12);
    vec2 cosines = vec2(gloss.facing, lit);
    float shadowing = dot(cosines.yx, sqrt(mix(cosines * cosines, vec2(1), alpha * alpha)));
    return spread * spread / pi * 0.5 / shadowing * lit;
}

vec3 singleBounce(Gloss gloss, vec3 headOn, float rim) {
    return headOn * gloss.bounce.x + rim * gloss.bounce.y;
}

// What light that bounces between facets adds, as a multiple of the first bounce (Fdez-Agüera, 2019).
vec3 laterBounces(Gloss gloss, vec3 headOn, float rim) {
    vec3 kept = mix(headOn, vec3(rim), 1.0 / 21.0) * (1.0 - gloss.bounce.x - gloss.bounce.y);
    return kept / (1.0 - kept);
}

// A rough lobe leans from the mirror's direction towards the normal.
vec3 lobeDirection(Gloss gloss, vec3 toViewer) {
    float alpha = gloss.roughness * gloss.roughness;
    return unitOr(mix(reflect(-toViewer, gloss.normal), gloss.normal, alpha * alpha), gloss.normal);
}
