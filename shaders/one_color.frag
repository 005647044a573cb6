#include <twofold/fragment.glsl>

void main() {
    outputEncoded(vertexColor);
}
