#include <twofold/attributes.glsl>
#include <twofold/camera.glsl>

out vec4 lineColor;

void main() {
    gl_Position = camera.worldToClip * vec4(position, 1);
    lineColor = color;
#ifdef TF_WIDE
    tfLineWidth = texCoord0.x;
#endif
}
