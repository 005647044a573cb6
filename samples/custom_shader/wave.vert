// Ripples that spread from the middle of a flat mesh.

#include <twofold/vertex.glsl>

uniform float time;
uniform float height;

void main() {
    Vertex vertex = toWorld(meshVertex());
    float radius = length(vertex.position.xz);
    float phase = 5.0 * radius - 2.0 * time;
    vertex.position.y += height * cos(phase);
    vec2 slope = -5.0 * height * sin(phase) * vertex.position.xz / max(radius, 1e-4);
    vertex.normal = vec3(-slope.x, 1, -slope.y);
    outputVertex(vertex);
}
