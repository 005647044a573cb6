// Compiled with GLM's types laid out otherwise than Twofold's, so it must not start.

#include <twofold/math/transform.hpp>

int main() {}
