// KHR_materials_anisotropy: GGX facets that are rougher along one direction of the surface.

#include <lighting/microfacets.glsl>

// The rough direction, the smooth one and the normal.
mat3 tfBrushedFrame(vec3 normal) {
    vec3 arbitrary = normalize(cross(normal, abs(normal.x) < 0.9 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    vec3 across = unitOr(cross(normal, tfAnisotropyDirection), arbitrary);
    return mat3(cross(across, normal), across, normal);
}

// As `highlightOf`.
float tfBrushedHighlight(Gloss gloss, mat3 frame, vec3 toViewer, vec3 toLight, vec3 halfway) {
    float alpha = gloss.roughness * gloss.roughness;
    vec3 stretch = vec3(mix(alpha, 1.0, min(tfAnisotropy * tfAnisotropy, 1.0)), alpha, 1);
    vec3 facet = halfway * frame / stretch;
    float spread = 1.0 / dot(facet, facet);
    float lit = max(dot(gloss.normal, toLight), 0.0);
    float shadowing = lit * length(toViewer * frame * stretch) + gloss.facing * length(toLight * frame * stretch);
    return spread * spread / (pi * stretch.x * stretch.y) * 0.5 / shadowing * lit;
}

// As `lobeDirection`. Grooves reflect as tiny cylinders do, so the normal bends round them towards the viewer, which
// smears the environment along the rough direction (McAuley, 2015).
vec3 tfBrushedLobeDirection(Gloss gloss, mat3 frame, vec3 toViewer) {
    vec3 onCylinder = unitOr(toViewer - frame[1] * dot(frame[1], toViewer), gloss.normal);
    float kept = 1.0 - clamp(tfAnisotropy, 0.0, 1.0) * (1.0 - gloss.roughness);
    gloss.normal = unitOr(mix(onCylinder, gloss.normal, kept * kept * kept * kept), gloss.normal);
    return lobeDirection(gloss, toViewer);
}
