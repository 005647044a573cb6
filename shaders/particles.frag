#include <twofold/output.glsl>

uniform sampler2D image;
uniform bool hasImage;
uniform bool additive;

flat in vec4 particleColor;
in vec2 corner;
out vec4 pixel;

void main() {
    vec4 color = particleColor;
    if (hasImage) {
        color *= texture(image, vec2(0.5, -0.5) * corner + 0.5);
    } else {
        float disc = max(1.0 - dot(corner, corner), 0.0);
        color.a *= disc * disc;
    }
    pixel = encodePixel(unlitColor(color.rgb), color.a);
    // A premultiplied colour that covers nothing is added.
    pixel.a = additive ? 0.0 : pixel.a;
}
