// KHR_materials_iridescence: interference in a thin film, summed over the spectrum as by Belcour and Barla (2017).

#include <lighting/microfacets.glsl>

// The colour of a spectrum that ripples as cos(2π path / wavelength), with `path` in micrometres. The CIE's matching
// functions are taken as four Gaussians over the wavenumber, two of them for X, so each has a closed form.
vec3 tfFringeColor(float path) {
    const vec4 wavenumbers = vec4(1.6810, 1.7953, 2.2084, 2.2399);
    const vec4 variances = vec4(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3);
    // What each Gaussian adds to linear sRGB.
    const mat4x3 colors = mat4x3(2.7433, -0.8206, 0.0471, -1.5375, 1.8764, -0.2041, -0.4991, 0.0416, 1.0584,
                                 0.4986, -0.1491, 0.0086);
    float phase = 2.0 * pi * path;
    return colors * (cos(phase * wavenumbers) * exp(-phase * phase * variances)) / (colors * vec4(1));
}

// The reflectance of a film, `nanometres` thick, on a base whose reflectance head on is `base`.
vec3 tfFilmReflectance(vec3 base, float ior, float nanometres, float cosine) {
    float inside = sqrt(1.0 - (1.0 - cosine * cosine) / (ior * ior));
    vec3 root = sqrt(clamp(base, 0.0, 0.9999));
    vec3 baseIor = (1.0 + root) / (1.0 - root);
    float upperHeadOn = (ior - 1.0) / (ior + 1.0);
    vec3 lowerHeadOn = (baseIor - ior) / (baseIor + ior);
    vec3 upper = fresnelTerm(vec3(upperHeadOn * upperHeadOn), 1.0, cosine);
    vec3 lower = fresnelTerm(lowerHeadOn * lowerHeadOn, 1.0, inside);

    // The amplitude that is left after a bounce off both faces. One off a denser medium turns the wave over.
    vec3 trip = sqrt(min(upper * lower, 0.9999)) * (1.0 - 2.0 * step(0.0, lowerHeadOn));
    // Airy's transmittance, as a Fourier series in the path's length.
    float path = 2.0 * ior * inside * nanometres / 1000.0;
    vec3 fringes = 1.0 + 2.0 * trip * (tfFringeColor(path) + trip * tfFringeColor(2.0 * path));
    return clamp(1.0 - (1.0 - upper) * (1.0 - lower) / (1.0 - trip * trip) * fringes, 0.0, 1.0);
}

// The reflectance head on with which Schlick's curve passes through the film's at the viewer's angle. So the film needs
// no code of its own for each light, nor for rough reflections.
vec3 tfUnderFilm(vec3 headOn, float rim, float facing) {
    vec3 film = tfFilmReflectance(headOn, max(tfIridescenceIor, 1.0), tfFilmThickness, facing);
    float edge = min(pow(1.0 - facing, 5.0), 0.999);
    return mix(headOn, clamp((film - rim * edge) / (1.0 - edge), 0.0, 1.0), clamp(tfIridescence, 0.0, 1.0));
}
