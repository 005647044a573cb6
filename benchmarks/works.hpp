#pragma once

#include "race.hpp"

namespace twofold::bench {

void propagateAll(Results& results);
/// The same with too many nodes for the cache.
void propagateHuge(Results& results);
void propagateFew(Results& results);
void churn(Results& results);
/// Other shapes of hierarchy, and each SIMD target, against the plain loop.
void shapes(Results& results);
/// TWOFOLD_CROWD_MODEL may name a glTF file, whose first clip is raced too. Its tracks must be linear.
void crowd(Results& results);
void edits(Results& results);
void svd(Results& results);
/// Needs GALLIUM_NOOP=1.
void frameCpu(Results& results);
void frame(Results& results);
void lights(Results& results);
/// Also prints the cost of each effect as a share of the plain frame.
void effects(Results& results);
/// The environment variable TWOFOLD_RAYS_MODEL may name a glTF file to cast at, in place of the generated one.
void rays(Results& results);
void physics(Results& results);
/// These five need GALLIUM_NOOP=1.
void world(Results& results);
void spawn(Results& results);
void distinct(Results& results);
void crowdDrawn(Results& results);
void blended(Results& results);
void load(Results& results);
/// Whole commands, whose paths are in the environment variables TWOFOLD_COMMAND and GLTFPACK.
void collapse(Results& results);
/// The same on a smaller file with a hundred clips, each of one part.
void collapseClips(Results& results);
/// Prints time and memory a node at 100,000 and 1,000,000 nodes.
void scaling(Results& results);
/// Prints the wall's time on one core and on all.
void threads(Results& results);

} // namespace twofold::bench
