// Burns holes that glow at their edges. Change a number and save while the sample runs.

#include <twofold/fragment.glsl>

uniform float burnt;
const vec3 glow = vec3(6, 1.2, 0.1);

void main() {
    Surface surface = materialSurface();
    vec3 p = 7.0 * surface.position;
    float left = 0.5 + dot(sin(p), cos(p.yzx)) / 3.0 - burnt;
    surface.emissive = glow * (1.0 - smoothstep(0.0, 0.06, left));
    outputSurface(surface);
    if (left < 0.0) {
        discard;
    }
}
