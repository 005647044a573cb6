// The HDR frame that is being drawn. Users' shaders get this file unasked, so every name in it has a prefix.

layout(std140) uniform TfEffects {
    // In pixels.
    vec2 size;
    // Half the view's width and height, at a distance of 1 if it has perspective.
    vec2 halfView;
    // The near and far planes, or their reciprocals if the view has perspective.
    vec2 planes;
    bool orthographic;
    // 0 while `tfOcclusionImage` is not to be read.
    float occlusionStrength;
    // The dot product with (a point in view space, 1) is the logarithm of the factor on the fog's density there.
    vec4 fogHeight;
    vec3 fogLight;
    float fogDensity;
    float fogStart;
    float fogOnBackground;
} tfEffects;

// A little less than a half float holds.
const float tfBrightest = 60000.0;

// Whether this fragment's colour is light, which is to be tone mapped. `toneMap` sets it.
bool tfIsLight = false;

// How far ahead of the camera a value of the depth buffer lies.
float tfViewDepth(float stored) {
    float depth = mix(tfEffects.planes.x, tfEffects.planes.y, stored);
    return tfEffects.orthographic ? depth : 1.0 / max(depth, 1e-18);
}

// The same for this fragment, given `gl_FragCoord`.
float tfFragmentDepth(vec4 fragCoord) {
    return tfEffects.orthographic ? tfViewDepth(fragCoord.z) : 1.0 / fragCoord.w;
}

// In view space. `place` runs from 0 to 1, from the bottom left.
vec3 tfViewPosition(vec2 place, float depth) {
    return vec3((2.0 * place - 1.0) * tfEffects.halfView * (tfEffects.orthographic ? 1.0 : depth), -depth);
}

// The height in the world of one of `rows` rows of pixels.
float tfPixelHeight(float depth, float rows) {
    return 2.0 * tfEffects.halfView.y / rows * (tfEffects.orthographic ? 1.0 : depth);
}
