// What every page does: its size, its input, its loop and its messages. The program is probe/main.cpp.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { frames, notice, screenshot, startBrowser } from './browser.mjs';

const browser = await startBrowser();
after(() => browser.close());

const withoutJspi = () => {
  delete WebAssembly.Suspending;
  delete WebAssembly.promising;
};

async function open(t, options = {}, query = '') {
  const page = await browser.open(`probe.html${query}`, { viewport: { width: 400, height: 300 }, ...options });
  t.after(() => page.close());
  return page;
}

async function start(t, options, query) {
  const page = await open(t, options, query);
  assert.equal(await notice(page), null);
  return page;
}

/** Does `action`, and gives the next line that starts with `prefix`. */
async function lineAfter(page, action, prefix) {
  const [message] = await Promise.all([page.waitForEvent('console', (line) => line.text().startsWith(prefix)), action()]);
  return message.text().slice(prefix.length);
}

const state = async (page) => JSON.parse(await lineAfter(page, () => page.keyboard.press('Digit1'), 'state '));
const distance = ({ eye, target }) => Math.hypot(...eye.map((value, i) => value - target[i]));
const near = (value, expected) => assert.ok(Math.abs(value - expected) < 0.01, `${value} is not ${expected}`);

async function message(page) {
  await page.waitForSelector('#reload', { state: 'visible' });
  return notice(page);
}

for (const [where, before] of [['with JSPI', undefined], ['without JSPI', withoutJspi]]) {
  test(`${where}, the callback's variables live on, and it reads flags, assets and a file in the background`, async (t) => {
    const page = await start(t, { before }, '?--greeting=h%C3%A9&from=mail');
    assert.equal(page.lines[0], 'hé packed with the page');
    assert.equal(await page.title(), '<b>Probe</b>');
    assert.equal(await lineAfter(page, () => page.keyboard.press('Digit5'), 'loaded '), '1');
    assert.deepEqual((await state(page)).eye, [0, 0, 4]);
    assert.ok(!page.lines.includes('destroyed'));
    assert.deepEqual(page.problems, []);
  });

  test(`${where}, a resting app draws only for input`, async (t) => {
    const page = await start(t, { before }, '?--rest');
    const first = await state(page);
    await frames(page, 60);
    assert.ok((await state(page)).frame - first.frame < 10);
  });

  test(`${where}, an error is shown as text`, async (t) => {
    const page = await start(t, { before });
    await page.keyboard.press('Digit2');
    assert.match(await message(page), /has stopped\s+.*<img src=x>\.glb/);
    assert.equal(await page.locator('img').count(), 0);
  });
}

test('run returns, can be called again, and main then ends', async (t) => {
  const page = await start(t);
  await lineAfter(page, () => page.keyboard.press('Digit4'), 'run again');
  await page.keyboard.press('Digit4');
  assert.match(await message(page), /exit status is 7/);
  assert.ok(page.lines.includes('destroyed'));
  assert.deepEqual(page.problems, []);
});

test('a loop with no window leaves the page alive', async (t) => {
  await frames(await start(t, {}, '?--headless&--size=16x16'));
});

test('the canvas fills the window, and follows its size and pixel ratio', async (t) => {
  const page = await start(t, { deviceScaleFactor: 2 }, '?--rest');
  const hasPixels = (size) => page.waitForFunction(([x, y]) => canvas.width == x && canvas.height == y, size);
  await hasPixels([800, 600]);
  await page.setViewportSize({ width: 250, height: 320 });
  await hasPixels([500, 640]);
  assert.deepEqual((await state(page)).size, [250, 320]);

  // The cube's front face is 3.5 from the camera, and stays square.
  const { width, height, data } = await screenshot(page);
  const isCube = (x, y) => data[4 * (y * width + x)] > 120;
  const across = Array.from({ length: width }, (_, x) => isCube(x, height / 2)).filter(Boolean).length;
  const down = Array.from({ length: height }, (_, y) => isCube(width / 2, y)).filter(Boolean).length;
  assert.ok(across > 100 && Math.abs(across - down) <= 2, `the face is ${across} by ${down}`);

  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setDeviceMetricsOverride', { width: 250, height: 320, deviceScaleFactor: 1.5, mobile: false });
  await hasPixels([375, 480]);
});

test('touch orbits, pans and pinches', async (t) => {
  const page = await start(t, { hasTouch: true });
  const devTools = await page.context().newCDPSession(page);
  const gesture = async (from, to) => {
    for (const [type, places] of [['touchStart', from], ['touchMove', to], ['touchEnd', []]]) {
      await devTools.send('Input.dispatchTouchEvent', { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
      await frames(page, 2);
    }
    return state(page);
  };
  const pinched = await gesture([[150, 150], [250, 150]], [[100, 150], [300, 150]]);
  near(distance(pinched), 2);
  const panned = await gesture([[200, 150], [300, 150]], [[200, 200], [300, 200]]);
  assert.ok(panned.target[1] > pinched.target[1] + 0.2);
  near(distance(panned), 2);
  const orbited = await gesture([[250, 150]], [[200, 150]]);
  assert.ok(orbited.eye[0] > panned.eye[0] + 0.2);
  assert.deepEqual(orbited.target, panned.target);
  assert.deepEqual(page.problems, []);
});

test('the wheel zooms a step a notch, and a drag ends beyond the edge', async (t) => {
  const page = await start(t);
  await page.mouse.move(200, 150);
  await page.mouse.wheel(0, -100);
  await frames(page, 2);
  near(distance(await state(page)), 4 * 0.88);
  await page.mouse.down();
  await page.mouse.move(500, 150);
  assert.equal((await state(page)).dragging, 1);
  await page.mouse.up();
  assert.equal((await state(page)).dragging, 0);
});

test('keys go by their place, and are released with the focus', async (t) => {
  const page = await start(t);
  const devTools = await page.context().newCDPSession(page);
  // The key above S has a Z on a French keyboard. Key::W is 87.
  const french = { type: 'keyDown', code: 'KeyW', key: 'z', windowsVirtualKeyCode: 90 };
  assert.equal(await lineAfter(page, () => devTools.send('Input.dispatchKeyEvent', french), 'down '), '87');
  assert.equal(await lineAfter(page, () => page.evaluate(() => canvas.blur()), 'up '), '87');
  await page.focus('canvas');
  for (const [code, key] of Object.entries({ Digit9: 57, End: 269, F10: 299, NumpadEnter: 335, ShiftRight: 344 })) {
    assert.equal(await lineAfter(page, () => page.keyboard.down(code), 'down '), String(key));
    await page.keyboard.up(code);
  }
});

test('a field takes typing, editing keys and the clipboard', async (t) => {
  const page = await start(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.evaluate(() => navigator.clipboard.writeText('Ж€'));
  await page.mouse.click(40, 18);
  await page.keyboard.type('Hi!x');
  for (const key of ['Backspace', 'Control+v', 'Control+a', 'Control+c', 'Enter']) await page.keyboard.press(key);
  await frames(page, 30);
  assert.equal((await state(page)).text, 'Hi!Ж€');
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'Hi!Ж€');
});

test('a gamepad in the standard layout is read', async (t) => {
  const page = await start(t, { before: () => { navigator.getGamepads = () => [null, window.pad]; } });
  const press = (index) => page.evaluate((pressed) => {
    const buttons = Array.from({ length: 17 }, (_, i) => ({ value: +(i == pressed) }));
    window.pad = { mapping: 'standard', axes: [0, -1, 0, 0], buttons };
  }, index);
  // A, the right of the D-pad, Start and the right trigger, each with the stick pushed forward.
  for (const [standard, own] of [[0, 0], [15, 12], [9, 7], [7, 16]]) {
    assert.equal(await lineAfter(page, () => press(standard), 'pad '), `${own} 1`);
  }
});

test('a program can capture the cursor and fill the screen', async (t) => {
  const page = await start(t);
  await page.keyboard.press('Digit6');
  await page.waitForFunction(() => document.fullscreenElement);
  await frames(page); // The first request for the cursor is refused, as full screen has used up the key press.
  await page.mouse.click(200, 150);
  await page.waitForFunction(() => document.pointerLockElement);
  assert.deepEqual(page.problems, []);
});

test('progress is shown while the files load', async (t) => {
  let release;
  const held = new Promise((resolve) => { release = resolve; });
  const page = await open(t, { prepare: (tab) => tab.route(/\.wasm/, (route) => held.then(() => route.continue())) });
  await page.waitForFunction(() => progress.value > 0 && progress.value < progress.max);
  assert.ok(await page.isVisible('progress'));
  release();
  assert.equal(await notice(page), null);
});

test('each failure has its message', async (t) => {
  const noWebGl = () => { HTMLCanvasElement.prototype.getContext = () => null; };
  assert.match(await message(await open(t, { before: noWebGl })), /no WebGL 2/);
  assert.match(await message(await open(t, {}, '?--nonsense')), /probe: there is no option '--nonsense'/);
  const answering = (answer) => ({ prepare: (tab) => tab.route(/\.wasm/, (route) => route.fulfill(answer)) });
  assert.match(await message(await open(t, answering({ status: 404 }))), /probe\.wasm could not be loaded \(404\)/);
  assert.match(await message(await open(t, answering({ body: 'old' }))), /probe\.wasm belongs to another build/);

  const greedy = await start(t);
  await greedy.keyboard.press('Digit3');
  assert.match(await message(greedy), /Out of memory/);

  const deep = await start(t);
  await deep.keyboard.press('Digit7');
  assert.match(await message(deep), /call stack/);

  const lost = await start(t);
  await lost.evaluate(() => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
  assert.match(await message(lost), /context was lost/);
  await Promise.all([lost.waitForEvent('load'), lost.keyboard.press('Tab').then(() => lost.keyboard.press('Enter'))]);
  assert.equal(await notice(lost), null);
});
