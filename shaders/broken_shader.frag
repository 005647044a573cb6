// Stands in for a custom shader that has never compiled.

out vec4 pixel;

void main() {
    pixel = vec4(1, 0, 1, 1);
}
