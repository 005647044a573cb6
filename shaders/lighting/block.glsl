// The lights of the view that is being drawn.

const float pi = 3.14159265;

struct PunctualLight {
    vec3 position;
    // 0 for no limit.
    float inverseRange;
    vec3 direction;
    bool directional;
    // Times the intensity.
    vec3 color;
    // From the cosine of the angle to its axis, to 0 at the outer cone and 1 at the inner.
    float coneScale;
    float coneOffset;
    // Finest first.
    int firstShadowMap;
    int shadowMapCount;
};

struct ShadowMap {
    mat4 worldToClip;
    // Its square of the atlas, in texels.
    vec2 origin;
    float size;
    // In the world, where clip space's w is 1.
    float texelWidth;
};

layout(std140) uniform Lighting {
    float environmentIntensity;
    float environmentRotation;
    int lightCount;
    PunctualLight lights[64];
    ShadowMap shadowMaps[9];
} lighting;
