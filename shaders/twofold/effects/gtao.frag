// Ground-truth ambient occlusion (Jimenez et al., 2016): in a few slices around the line of sight, it finds the horizon
// on each side and integrates the cosine-weighted sky between them. It writes the share that is open, and the depth.

#include <twofold/effects/block.glsl>
#include <twofold/vectors.glsl>

uniform sampler2D depths;
uniform float radius;

out vec4 pixel;

const int slices = 3;
const int steps = 5;
const float pi = 3.14159265;

ivec2 size;

bool isInside(ivec2 at) {
    return all(greaterThanEqual(at, ivec2(0))) && all(lessThan(at, size));
}

// In units of `radius`.
vec3 positionAt(ivec2 at) {
    float stored = texelFetch(depths, clamp(at, ivec2(0), size - 1), 0).r;
    return tfViewPosition((vec2(at) + 0.5) / vec2(size), tfViewDepth(stored)) / radius;
}

// Along the surface, by the side on which the next two depths lead to this one, and so cross no edge.
vec3 tangentAt(ivec2 at, vec3 center, ivec2 along) {
    vec3 after = positionAt(at + along);
    vec3 before = positionAt(at - along);
    float afterError = abs(2.0 * after.z - positionAt(at + 2 * along).z - center.z);
    float beforeError = abs(2.0 * before.z - positionAt(at - 2 * along).z - center.z);
    bool usesAfter = isInside(at + 2 * along) && (afterError < beforeError || !isInside(at - 2 * along));
    return unitOrZero(usesAfter ? after - center : center - before);
}

// Twice the cosine-weighted arc from the line of sight to `horizon`. `tilt` is the normal's angle from that line.
float arc(float horizon, float tilt) {
    return 0.5 * (cos(tilt) + 2.0 * horizon * sin(tilt) - cos(2.0 * horizon - tilt));
}

void main() {
    size = textureSize(depths, 0);
    ivec2 at = ivec2(gl_FragCoord.xy);
    float stored = texelFetch(depths, at, 0).r;
    float depth = tfViewDepth(stored);
    pixel = vec4(1, depth, 0, 1);
    float reach = min(radius / tfPixelHeight(depth, float(size.y)), 0.5 * float(size.y));
    if (stored == 1.0 || reach < 1.0) {
        return;
    }
    vec3 center = positionAt(at);
    vec3 toViewer = tfEffects.orthographic ? vec3(0, 0, 1) : unitOrZero(-center);
    vec3 normal = unitOr(cross(tangentAt(at, center, ivec2(1, 0)), tangentAt(at, center, ivec2(0, 1))), toViewer);

    // Each pixel of a 4x4 tile has its own turn and offset, and the blur averages exactly one tile.
    ivec2 tile = at & 3;
    float turn = (float(((tile.x + tile.y) & 3) * 4 + tile.x) + 0.5) / 16.0;
    float offset = (float(((tile.y - tile.x) & 3) * 4 + tile.y) + 0.5) / 16.0;

    float open = 0.0;
    float whole = 0.0;
    for (int slice = 0; slice < slices; ++slice) {
        float angle = (float(slice) + turn) * pi / float(slices);
        vec2 direction = vec2(cos(angle), sin(angle));
        vec3 across = normalize(vec3(direction, 0) - dot(direction, toViewer.xy) * toViewer);
        vec2 inSlice = vec2(dot(normal, across), max(dot(normal, toViewer), 1e-4));
        float tilt = atan(inSlice.x, inSlice.y);
        for (float side = -1.0; side <= 1.0; side += 2.0) {
            float lowest = -side * sin(tilt);
            float horizon = lowest;
            for (int i = 0; i < steps; ++i) {
                float along = (float(i) + fract(offset + 0.618 * float(slice))) / float(steps);
                ivec2 there = at + ivec2(round(side * direction * mix(1.0, reach, along * sqrt(along))));
                vec3 toThere = positionAt(there) - center;
                float away = max(length(toThere), 1e-10);
                // What barely rises over the surface is its own facets, or rounding.
                float weight = clamp(2.5 - 2.5 * away, 0.0, 1.0) * smoothstep(0.05, 0.2, dot(toThere, normal) / away);
                horizon = max(horizon, mix(lowest, dot(toThere, toViewer) / away, isInside(there) ? weight : 0.0));
            }
            open += length(inSlice) * arc(side * acos(clamp(horizon, -1.0, 1.0)), tilt);
            whole += length(inSlice) * arc(side * acos(clamp(lowest, -1.0, 1.0)), tilt);
        }
    }
    pixel.r = clamp(open / max(whole, 1e-10), 0.0, 1.0);
}
