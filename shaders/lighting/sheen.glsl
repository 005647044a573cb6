// KHR_materials_sheen: upright fibres over the surface, by the "Charlie" BRDF of Conty and Kulla (2017).

#include <lighting/block.glsl>

struct TfSheen {
    // The cosine between the normal and the viewer.
    float facing;
    float alpha;
    // Smith's lambda towards the viewer.
    float masking;
    // The share of uniform light that white fibres reflect.
    float albedo;
};

// The authors' fit to the logarithm of Smith's lambda, for cosines up to a half.
float tfSheenCurve(float cosine, float alpha) {
    float smoothness = (1.0 - alpha) * (1.0 - alpha);
    vec3 peak = mix(vec3(21.5473, 3.82987, 0.19823), vec3(25.3245, 3.32435, 0.16801), smoothness);
    vec2 line = mix(vec2(-1.97760, -4.32054), vec2(-1.27393, -4.85967), smoothness);
    return peak.x / (1.0 + peak.y * pow(max(cosine, 1e-6), peak.z)) + line.x * cosine + line.y;
}

float tfSheenMasking(float cosine, float alpha) {
    float curve = tfSheenCurve(min(cosine, 1.0 - cosine), alpha);
    return exp(cosine < 0.5 ? curve : 2.0 * tfSheenCurve(0.5, alpha) - curve);
}

TfSheen tfSheenOf(float facing, float roughness) {
    // A least-squares fit to the logarithm of the BRDF's integral. The albedo is off by 0.006 on average.
    const mat3 fit = mat3(-0.9213, 0.0759, 1.8279, 0.8335, -0.8470, -0.7807, 0.2674, -0.7171, -1.5462);
    roughness = clamp(roughness, 0.1, 1.0);
    float logarithm = dot(vec3(1, sqrt(facing), facing * facing), fit * vec3(1, roughness, 1.0 / roughness));
    float alpha = roughness * roughness;
    return TfSheen(facing, alpha, tfSheenMasking(facing, alpha), exp(min(logarithm, 0.0)));
}

// The BRDF of white fibres, times the cosine of the light's angle.
float tfSheenHighlight(TfSheen sheen, vec3 normal, vec3 toLight, vec3 halfway) {
    float lit = dot(normal, toLight);
    float sine = clamp(length(cross(normal, halfway)), 1e-6, 1.0);
    float fibres = (2.0 + 1.0 / sheen.alpha) * pow(sine, 1.0 / sheen.alpha) / (2.0 * pi);
    float shadowing = 1.0 + sheen.masking + tfSheenMasking(clamp(lit, 0.0, 1.0), sheen.alpha);
    // The fit does not reach 0 at the terminator or stay finite at the outline, so both are eased.
    return smoothstep(0.0, 0.05, lit) * fibres / (4.0 * max(sheen.facing, 0.01) * shadowing);
}
