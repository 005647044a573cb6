// Averages the occlusion over four texels in one direction, leaving out those that lie on another surface.

#include <twofold/effects/block.glsl>

uniform sampler2D occlusion;
uniform ivec2 along;

out vec4 pixel;

void main() {
    ivec2 size = textureSize(occlusion, 0);
    vec2 row[5];
    for (int i = 0; i < 5; ++i) {
        row[i] = texelFetch(occlusion, clamp(ivec2(gl_FragCoord.xy) + (i - 2) * along, ivec2(0), size - 1), 0).rg;
    }
    float depth = row[2].y;
    float slope = min(abs(row[3].y - depth), abs(row[1].y - depth));
    float tolerance = 6.0 * (slope + tfPixelHeight(depth, float(size.y)));
    vec2 sum = vec2(0);
    for (int i = 0; i < 5; ++i) {
        float weight = (i == 0 || i == 4 ? 0.5 : 1.0) * clamp(2.0 - 2.0 * abs(row[i].y - depth) / tolerance, 0.0, 1.0);
        sum += weight * vec2(row[i].x, 1);
    }
    pixel = vec4(sum.x / sum.y, depth, 0, 1);
}
