// The environment, as the camera sees it.

#define TF_BACKGROUND
#include <twofold/output.glsl>
#include <lighting/environment.glsl>

// Half the view's width and height at a distance of 1, and its size in pixels.
uniform vec2 halfView;
uniform vec2 size;

out vec4 pixel;

void main() {
    vec3 fromCamera = vec3((2.0 * gl_FragCoord.xy / size - 1.0) * halfView, -1) * mat3(camera.worldToCamera);
    pixel = encodePixel(toneMap(environmentLight(-normalize(towardsViewer(fromCamera)), 0.0)), 1.0);
}
