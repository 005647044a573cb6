// The background colour, for a frame in which fog must cover it.

#define TF_BACKGROUND
#include <twofold/output.glsl>

uniform vec4 color;

out vec4 pixel;

void main() {
    pixel = encodePixel(color.rgb, color.a);
}
