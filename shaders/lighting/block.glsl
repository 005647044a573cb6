// The lights of the view that is being drawn.

const float pi = 3.14159265;

struct TfLight {
    // Its position and 1 / its range, which is 0 for no limit. For a directional light, the direction towards it.
    vec4 place;
    // The dot product with (the direction of a ray, 1) is 0 at the outer cone and 1 at the inner.
    vec4 cone;
    // Times the intensity. The alpha is 1 for a directional light, and otherwise 0.
    vec4 color;
};

// A light that is directional or may have shadow maps. The others are in clusters.glsl.
struct PunctualLight {
    TfLight light;
    // Cascades, finest first. A point light has six, which look along +X, -X, +Y, -Y, +Z and -Z.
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
    ivec3 clusterCounts;
    // The texel at which the clusters start, or 0 if no light is in the texture.
    int firstCluster;
    vec3 clusterScale;
    // How many of the texture's lights have no range, and so reach every cluster.
    int globalLights;
    vec3 clusterOffset;
    PunctualLight lights[18];
    ShadowMap shadowMaps[57];
} lighting;
