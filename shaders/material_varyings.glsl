// What vertex.glsl hands to fragment.glsl. Each defines VARYING before it includes this. It says `centroid`, since the
// centre of a partly covered pixel may lie outside the triangle, where its values run wild.

// Always 1, but llvmpipe corrects a centroid's perspective as if it were the centre, which scales every varying alike.
VARYING float tfCentroidScale;

#if defined(HAS_COLORS) || defined(CUSTOM)
VARYING vec4 vertexColor;
#else
flat VARYING vec4 vertexColor;
#endif
#ifdef NEEDS_NORMAL
VARYING vec3 fromCamera;
#endif
#ifdef HAS_NORMALS
VARYING vec3 worldNormal;
#endif
#ifdef HAS_TANGENTS
VARYING vec4 worldTangent;
#endif
#ifdef TF_THICKNESS
// The length in the world of one of the mesh's units, along the normal.
VARYING float tfNodeScale;
#endif
#if defined(CUSTOM) || defined(TF_ANISOTROPY)
// At the pixel's centre, so that its slopes are smooth.
VARYING_AT_CENTER vec2 uv;
#endif
