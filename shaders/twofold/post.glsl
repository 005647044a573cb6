// For a `PostPass`: the picture so far, and its depth. This pass changes nothing:
//
//     void main() { pixel = sceneColor(uv); }

#include <twofold/effects/block.glsl>
#include <twofold/camera.glsl>

uniform sampler2D tfPicture;
uniform sampler2D tfDepths;

// Where this pixel is. As in an image, (0, 0) is the top left and (1, 1) the bottom right.
in vec2 uv;
// Linear, and premultiplied by alpha.
out vec4 pixel;

// In pixels.
vec2 viewSize() {
    return tfEffects.size;
}

// Linear, premultiplied by alpha, and filtered between pixels.
vec4 sceneColor(vec2 at) {
    return textureLod(tfPicture, vec2(at.x, 1.0 - at.y), 0.0);
}

// Whether no opaque surface was drawn there.
bool isBackground(vec2 at) {
    return textureLod(tfDepths, vec2(at.x, 1.0 - at.y), 0.0).r == 1.0;
}

// How far ahead of the camera the nearest opaque surface is, in world units. The background is at the far plane.
float sceneDepth(vec2 at) {
    return tfViewDepth(textureLod(tfDepths, vec2(at.x, 1.0 - at.y), 0.0).r);
}

// Where that surface is in the world.
vec3 scenePosition(vec2 at) {
    return camera.position + tfViewPosition(vec2(at.x, 1.0 - at.y), sceneDepth(at)) * mat3(camera.worldToCamera);
}
