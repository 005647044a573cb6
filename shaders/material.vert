#include <twofold/vertex.glsl>

void main() {
    outputVertex(toWorld(meshVertex()));
}
