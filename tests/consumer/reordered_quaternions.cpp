// Compiled with a quaternion's parts in another order than Twofold's, so it must not start.

#include <twofold/math/transform.hpp>

int main() {}
