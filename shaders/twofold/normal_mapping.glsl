// For fragment shaders: what a surface's slopes across the screen tell of its orientation.

#include <twofold/vectors.glsl>

// The triangle's own normal, on the side that the viewer sees.
vec3 faceNormal(vec3 point, vec3 toViewer) {
    // Centroids can lie in any order, so the slopes do not tell the side.
    vec3 normal = unitOr(cross(unitOrZero(dFdx(point)), unitOrZero(dFdy(point))), toViewer);
    return dot(normal, toViewer) < 0.0 ? -normal : normal;
}

// Tangent, bitangent and normal for a mesh with no tangents. A normal map's +Y is up the image, where v falls.
mat3 tangentFrame(vec3 point, vec2 uv, vec3 normal) {
    mat2x3 pointSlopes = mat2x3(dFdx(point), dFdy(point));
    vec2 right = dFdx(uv);
    vec2 up = dFdy(uv);
    float orientation = sign(right.x * up.y - up.x * right.y);
    vec3 alongU = pointSlopes * vec2(up.y, -right.y) * orientation;
    vec3 againstV = pointSlopes * vec2(up.x, -right.x) * orientation;
    return mat3(unitOrZero(alongU - normal * dot(normal, alongU)),
                unitOrZero(againstV - normal * dot(normal, againstV)), normal);
}

vec3 mappedNormal(mat3 frame, vec3 texel, float scale) {
    return unitOr(frame * ((texel * 2.0 - 1.0) * vec3(scale, scale, 1)), frame[2]);
}
