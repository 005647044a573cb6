// For an unlit material with no texture and no vertex colours. All of an instance's pixels are alike, so their colour
// is tone mapped and encoded here, not for each of them.

#include <twofold/output.glsl>
#include <twofold/vertex.glsl>

void main() {
    outputVertex(toWorld(meshVertex()));
    vertexColor.rgb = encodeSrgb(unlitColor(vertexColor.rgb));
}
