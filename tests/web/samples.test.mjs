// The folder that scripts/web makes, which TWOFOLD_SITE names: its gallery, each of its pages, and their sizes.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { frames, notice, screenshot, startBrowser } from './browser.mjs';

const site = path.resolve(process.env.TWOFOLD_SITE);
const browser = await startBrowser({ '/site/': site });
after(() => browser.close());

const names = readdirSync(site).filter((file) => file.endsWith('.wasm')).map((file) => path.parse(file).name);

test('the gallery leads to every page, and shows its pictures', async () => {
  const page = await browser.open('site/index.html');
  const links = await page.$$eval('a', (all) => all.map((link) => link.getAttribute('href')));
  assert.deepEqual(links.sort(), names.map((name) => `${name}.html`).sort());
  assert.ok(links.includes('hello.html') && links.includes('twofold.html'));
  assert.ok(await page.$$eval('img', (all) => all.every((image) => image.naturalWidth > 0)));
  assert.deepEqual(page.problems, []);
  await page.close();
});

for (const name of names) {
  test(`${name} draws, and takes a drag and a key, with no error`, async (t) => {
    const page = await browser.open(`site/${name}.html`, { viewport: { width: 480, height: 300 } });
    t.after(() => page.close());
    assert.equal(await notice(page), null);
    await page.mouse.move(440, 260);
    await page.mouse.down();
    await page.mouse.move(430, 255);
    await page.mouse.up();
    await page.keyboard.press('KeyD');
    await frames(page, 3);
    const { data } = await screenshot(page);
    assert.ok(new Set(new Uint32Array(new Uint8Array(data).buffer)).size > 8, 'the picture is blank');
    assert.equal(await notice(page), null);
    assert.deepEqual(page.problems, []);
  });
}

for (const [name, limit] of [['hello', 1e6], ['twofold', 3e6]]) {
  test(`${name} is at most ${limit / 1e6} MB with gzip`, (t) => {
    const files = readdirSync(site).filter((file) => file.startsWith(`${name}.`) && !file.endsWith('.png'));
    const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(site, file))).length, 0);
    t.diagnostic(`${files.join(', ')}: ${size} bytes`);
    assert.ok(size <= limit);
  });
}
