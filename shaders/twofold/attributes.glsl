// For vertex shaders: a primitive's vertices. Read only those that it has.

#ifdef TF_WIDE
#include <wide_lines.glsl>
#else
#define tfVertexId gl_VertexID
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 color;
layout(location = 4) in uvec4 joints0;
layout(location = 6) in vec4 weights0;
layout(location = 8) in vec2 texCoord0;
layout(location = 9) in vec2 texCoord1;
layout(location = 10) in vec2 texCoord2;
layout(location = 11) in vec2 texCoord3;
#ifdef TF_MULTI_DRAW
layout(location = 15) in float tfMeshRow;
#endif

// Firefox on Mesa counts every input that is declared, with gl_VertexID and gl_InstanceID, against the limit of 16.
#if !defined(GL_ES) || defined(TF_EIGHT_JOINTS)
layout(location = 5) in uvec4 joints1;
layout(location = 7) in vec4 weights1;
#endif
#if !defined(GL_ES) || defined(TF_MANY_TEX_COORDS)
layout(location = 12) in vec2 texCoord4;
layout(location = 13) in vec2 texCoord5;
layout(location = 14) in vec2 texCoord6;
#ifndef TF_MULTI_DRAW
layout(location = 15) in vec2 texCoord7;
#endif
#endif
#endif
