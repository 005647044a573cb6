// The view that is being drawn.

layout(std140) uniform Camera {
    mat4 worldToClip;
    mat4 worldToCamera;
    vec3 position;
    bool orthographic;
    float exposure;
    bool toneMapUnlit;
} camera;

// Along the line of sight, towards the viewer, at a point `fromCamera` away from the camera. Not unit.
vec3 towardsViewer(vec3 fromCamera) {
    return camera.orthographic ? vec3(0, 0, 1) * mat3(camera.worldToCamera) : -fromCamera;
}
