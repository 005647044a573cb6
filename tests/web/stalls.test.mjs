// A settled frame must ask WebGL nothing for which the browser would wait for its GPU process.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { frames, notice, startBrowser } from './browser.mjs';

const browser = await startBrowser();
after(() => browser.close());

/** Runs in the page. It counts draws, and every query but those that Chromium answers from its own records. */
function countCalls() {
  const gl = WebGL2RenderingContext.prototype;
  const names = Object.keys(WebGL2RenderingContext);
  const constants = (pattern) => new Set(names.filter((name) => pattern.test(name)).map((name) => gl[name]));
  const known = {
    getParameter: constants(/_BINDING(_2D)?$|^MAX_|^(VIEWPORT|ACTIVE_TEXTURE|CURRENT_PROGRAM)$/),
    getIndexedParameter: constants(/_BINDING$/),
  };
  window.calls = { draws: 0, queries: {} };
  for (const name of Object.keys(gl)) {
    const isDraw = /^draw(Arrays|Elements)/.test(name);
    if (!isDraw && !/^(get|is(?!ContextLost)|check|readPixels|finish|clientWait)/.test(name)) continue;
    const call = gl[name];
    gl[name] = function (...values) {
      if (isDraw) ++calls.draws;
      else if (!known[name]?.has(values[0])) calls.queries[name] = (calls.queries[name] ?? 0) + 1;
      return call.apply(this, values);
    };
  }
}

for (const name of ['hello', 'effects', 'materials']) {
  test(`a settled frame of ${name} never waits for the GPU process`, async () => {
    const page = await browser.open(`${name}.html`, { before: countCalls, viewport: { width: 320, height: 200 } });
    assert.equal(await notice(page), null);
    await frames(page, 15);
    await page.evaluate(() => { window.calls = { draws: 0, queries: {} }; });
    await frames(page, 5);
    const { draws, queries } = await page.evaluate(() => calls);
    await page.context().close();
    assert.ok(draws > 0);
    assert.deepEqual(queries, {});
    assert.deepEqual(page.problems, []);
  });
}

test('the context remembers the state that the browser has', async () => {
  const page = await browser.open('hello.html?--frames=2', { viewport: { width: 160, height: 100 } });
  await page.waitForFunction(() => document.body.dataset.exitStatus);
  const [remembered, real] = await page.evaluate(() => {
    const gl = document.getElementById('canvas').getContext('webgl2');
    gl.blendFuncSeparate(gl.ONE, gl.SRC_COLOR, gl.DST_ALPHA, gl.ZERO);
    gl.blendEquation(gl.MAX);
    gl.colorMask(true, false, true, false);
    gl.depthRange(0.25, 0.5);
    gl.scissor(1, 2, 3, 4);
    gl.pixelStorei(gl.PACK_ROW_LENGTH, 7);
    gl.enable(gl.DITHER);
    gl.bindBufferRange(gl.UNIFORM_BUFFER, 1, gl.createBuffer(), 256, 16);
    const names = `BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA BLEND_EQUATION_RGB BLEND_EQUATION_ALPHA
      COLOR_WRITEMASK CULL_FACE_MODE DEPTH_FUNC DEPTH_RANGE DEPTH_WRITEMASK FRONT_FACE LINE_WIDTH PACK_ROW_LENGTH SCISSOR_BOX`;
    return [gl, WebGL2RenderingContext.prototype].map(({ getParameter, getIndexedParameter, isEnabled }) => [
      ...names.split(/\s+/).map((name) => getParameter.call(gl, gl[name])),
      ...[gl.UNIFORM_BUFFER_START, gl.UNIFORM_BUFFER_SIZE].map((name) => getIndexedParameter.call(gl, name, 1)),
      ...[gl.DITHER, gl.BLEND].map((name) => isEnabled.call(gl, name)),
    ].map(String));
  });
  await page.context().close();
  assert.deepEqual(remembered, real);
});
