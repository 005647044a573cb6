// As cover_viewport.vert, with the coordinates that post.glsl declares.

out vec2 uv;

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
    uv = 0.5 + vec2(0.5, -0.5) * gl_Position.xy;
}
