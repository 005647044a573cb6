#include <twofold/fragment.glsl>

void main() {
    outputSurface(materialSurface());
}
