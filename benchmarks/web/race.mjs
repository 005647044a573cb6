// Races Twofold's world matrices against three.js's in one page, and prints the ratios. Build the `web_bench` target
// first. tests/web/browser.mjs says which variables this needs.

import { nodeModules, startBrowser } from '../../tests/web/browser.mjs';

/** Runs in the page: builds both trees, checks that they agree, and sets `contenders` to functions that run a frame. */
async function prepare() {
  const three = await import('/node_modules/three/build/three.module.js');
  const twofold = await (await import('/web_bench.mjs')).default();
  const floats = (address, count) => twofold.HEAPF32.slice(address / 4, address / 4 + count);

  const count = twofold._nodeCount();
  const scene = new three.Scene();
  const objects = [];
  for (let node = 0; node < count; ++node) {
    const object = new three.Object3D();
    object.position.fromArray(floats(twofold._positionOf(node), 3));
    object.scale.fromArray(floats(twofold._scaleOf(node), 3));
    (objects[twofold._parentOf(node)] ?? scene).add(object);
    objects.push(object);
  }
  const poses = [0, 1].map((pose) => floats(twofold._rotationsOf(pose), 4 * count));

  function turnObjects(pose) {
    const rotations = poses[pose];
    for (let node = 0; node < count; ++node) objects[node].quaternion.fromArray(rotations, 4 * node);
    scene.updateMatrixWorld();
  }

  for (const [pose, turn] of [twofold._turnEachNode, twofold._turnGroup].entries()) {
    turnObjects(pose);
    if (turn(pose) != count) throw new Error('Twofold has left some world matrices for later');
    objects.forEach((object, node) => {
      const own = floats(twofold._worldMatrixOf(node), 16);
      if (!object.matrixWorld.elements.every((value, i) => Math.abs(value - own[i]) < 1e-4)) {
        throw new Error(`three.js and Twofold give different world matrices for node ${node}`);
      }
    });
  }

  window.contenders = {
    setters: twofold._turnEachNode,
    group: twofold._turnGroup,
    // It recomputes every matrix, whether or not the node has moved.
    threeUpdate: () => scene.updateMatrixWorld(),
    threeFrame: turnObjects,
  };
  return { count, target: twofold.UTF8ToString(twofold._simdTarget()), revision: three.REVISION };
}

/** Each contender's best time for a frame, in milliseconds of CPU time, so that other programs' turns do not count. */
async function race(page, rounds) {
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable');
  const clock = async () =>
    1000 * (await tools.send('Performance.getMetrics')).metrics.find(({ name }) => name == 'ThreadTime').value;
  const run = (name, frames) => page.evaluate(([name, frames]) => {
    for (let frame = 0; frame < frames; ++frame) contenders[name](frame % 2);
  }, [name, frames]);

  const turnMilliseconds = 60;
  const best = await page.evaluate(() => Object.fromEntries(Object.keys(contenders).map((name) => [name, Infinity])));
  for (let round = 0; round < rounds; ++round) {
    for (const name of Object.keys(best)) {
      const frames = Math.max(Math.ceil(turnMilliseconds / best[name]), 2);
      await run(name, 1); // This wins the caches back, as a program that does it in every frame would have them.
      const start = await clock();
      await run(name, frames);
      best[name] = Math.min(best[name], (await clock() - start) / frames);
    }
  }
  return best;
}

const browser = await startBrowser({ '/node_modules/': nodeModules, '/tests/': import.meta.dirname + '/../../tests/web' });
try {
  const page = await browser.open('tests/blank.html');
  const { count, target, revision } = await page.evaluate(prepare);
  const best = await race(page, 40);
  const time = (name) => `${best[name].toFixed(2)} ms`;
  const ratios = (name) => ({
    time: time(name),
    'ratio to updateMatrixWorld alone': +(best.threeUpdate / best[name]).toFixed(1),
    'ratio with its setters': +(best.threeFrame / best[name]).toFixed(1),
  });
  console.log(`${count} nodes in Chromium ${page.context().browser().version()}; Twofold's SIMD target is ${target}.`);
  console.log(`three.js r${revision}: updateMatrixWorld takes ${time('threeUpdate')}, and ${time('threeFrame')} with its setters.`);
  console.table({ 'a setter for each node, and update': ratios('setters'), 'NodeGroup, and update': ratios('group') });
} finally {
  await browser.close();
}
