// Copies the finished picture, and undoes its premultiplication.

uniform sampler2D picture;
uniform ivec2 origin;

out vec4 pixel;

void main() {
    pixel = texelFetch(picture, ivec2(gl_FragCoord.xy) - origin, 0);
    pixel.rgb /= max(pixel.a, 1.0 / 255.0);
}
