#include <twofold/output.glsl>

in vec4 lineColor;
out vec4 pixel;

void main() {
    pixel = encodePixel(lineColor.rgb, lineColor.a);
}
