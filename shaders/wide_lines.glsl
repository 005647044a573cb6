// Stands in for attributes.glsl where lines and points are drawn as triangles: see `WideLines`. It takes over `main`,
// runs the shader's own for both ends of a line, and moves the result sideways on the screen. So whatever that shader
// does to a vertex, such as skinning it, holds for wide lines too.

#include <data_texture.glsl>

uniform sampler2D tfWideData;
// The first texel of the segments, and that of the attributes.
uniform ivec2 tfWideStarts;
uniform int tfWideVertices;
// By location: how many attributes are stored before it, or -1 if it is absent.
uniform mat4 tfWideOrder;
// At each end of a segment: 2 for the square of a point, and more for a round cap.
uniform int tfWideCorners;
// The view's width and height, and the line's width, in pixels.
uniform vec3 tfWideView;

vec3 position, normal;
vec4 tangent, color, weights0, weights1;
uvec4 joints0, joints1;
vec2 texCoord0, texCoord1, texCoord2, texCoord3, texCoord4, texCoord5, texCoord6, texCoord7;
int tfVertexId;
// In pixels. The shader may change it.
float tfLineWidth;

vec4 tfAttribute(int location, int vertex) {
    int order = int(tfWideOrder[location / 4][location % 4]);
    return order < 0 ? vec4(0, 0, 0, 1) : tfFetch(tfWideData, tfWideStarts.y + order * tfWideVertices + vertex);
}

vec4 tfAttribute(int location, ivec2 ends, float share) {
    return mix(tfAttribute(location, ends.x), tfAttribute(location, ends.y), share);
}

// Sets the attributes to those of a point between two vertices. The joints and morph offsets are the first one's.
void tfPullVertex(ivec2 ends, float share) {
    tfVertexId = ends.x;
    tfLineWidth = tfWideView.z;
    position = tfAttribute(0, ends, share).xyz;
    normal = tfAttribute(1, ends, share).xyz;
    tangent = tfAttribute(2, ends, share);
    color = tfAttribute(3, ends, share);
    joints0 = uvec4(tfAttribute(4, ends.x));
    joints1 = uvec4(tfAttribute(5, ends.x));
    weights0 = tfAttribute(6, ends.x);
    weights1 = tfAttribute(7, ends.x);
    texCoord0 = tfAttribute(8, ends, share).xy;
    texCoord1 = tfAttribute(9, ends, share).xy;
    texCoord2 = tfAttribute(10, ends, share).xy;
    texCoord3 = tfAttribute(11, ends, share).xy;
    texCoord4 = tfAttribute(12, ends, share).xy;
    texCoord5 = tfAttribute(13, ends, share).xy;
    texCoord6 = tfAttribute(14, ends, share).xy;
    texCoord7 = tfAttribute(15, ends, share).xy;
}

void tfShaderMain();

vec4 tfRunShader(ivec2 ends, float share) {
    tfPullVertex(ends, share);
    tfShaderMain();
    return gl_Position;
}

// Along and across a line, in half widths from its end. The corners zigzag from the first tip to the second.
vec2 tfCapCorner(int corner) {
    int row = corner / 2;
    float angle = 3.14159265 * (float(min(row, tfWideCorners - 1 - row)) + 0.5) / float(tfWideCorners - 1);
    vec2 offset = tfWideCorners == 2 ? vec2(1) : vec2(cos(angle), sin(angle));
    return offset * vec2(corner < tfWideCorners ? -1 : 1, corner % 2 == 0 ? -1 : 1);
}

void main() {
    // All segments share one strip. Each repeats its first and last corner, so the triangles between them are empty.
    int stride = 2 * tfWideCorners + 2;
    int corner = clamp(gl_VertexID % stride - 1, 0, stride - 3);
    bool isFirstEnd = corner < tfWideCorners;
    ivec4 halves = ivec4(tfFetch(tfWideData, tfWideStarts.x + gl_VertexID / stride));
    ivec2 ends = halves.xz * 65536 + halves.yw;
    ends = isFirstEnd ? ends : ends.yx;

    vec4 other = tfRunShader(ends.yy, 0.0);
    vec4 own = tfRunShader(ends.xx, 0.0);

    // The line's direction on the screen, in a form that holds even if an end lies behind the camera.
    vec2 along = (other.xy * own.w - own.xy * other.w) * tfWideView.xy * (isFirstEnd ? 1.0 : -1.0);
    float size = max(abs(along.x), abs(along.y));
    along = size > 1e-37 && ends.x != ends.y ? normalize(along / size) : vec2(1, 0);

    // A width means nothing behind the camera, so an end is first moved up to the near plane.
    float ownClearance = own.z + own.w;
    float otherClearance = other.z + other.w;
    if (ownClearance < 0.0 && otherClearance > 0.0) {
        float share = ownClearance / (ownClearance - otherClearance);
        tfRunShader(ends, share);
        own = mix(own, other, share);
    }

    vec2 offset = mat2(along, -along.y, along.x) * tfCapCorner(corner) * tfLineWidth;
    gl_Position = own + vec4(offset / tfWideView.xy * own.w, 0, 0);
}

#define main tfShaderMain
