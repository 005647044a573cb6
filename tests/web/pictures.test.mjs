// The browser's pictures against those of the native command, which TWOFOLD_COMMAND names. If TWOFOLD_MODELS names a
// folder, each glTF file in it is compared too. Both sides' pictures are kept in TWOFOLD_PICTURES, if that is set.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';

import { decodePng, startBrowser } from './browser.mjs';
import { testScene } from './pictures/scene.mjs';

const { TWOFOLD_COMMAND: command, TWOFOLD_MODELS: models, TWOFOLD_PICTURES: kept } = process.env;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'twofold-'));
const inputs = path.join(scratch, 'in');
fs.mkdirSync(inputs);
fs.writeFileSync(path.join(inputs, 'scene.gltf'), testScene());

const browser = await startBrowser({ '/tests/': import.meta.dirname, '/in/': inputs, ...(models && { '/models/': models }) });
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

const filesIn = (folder) => fs.readdirSync(folder, { recursive: true })
  .filter((name) => fs.statSync(path.join(folder, name)).isFile());

/** Runs in the page: fetches the files, runs the verb beside them, and gives its status and what it wrote. */
async function renderInPage({ prefix, files, words }) {
  const { FS, callMain } = await (await import('/render_verb.mjs')).default({ printErr: console.warn });
  for (const name of files) {
    const response = await fetch(prefix + name.split('/').map(encodeURIComponent).join('/'));
    FS.mkdirTree(`/in/${name}`.replace(/[^/]*$/, ''));
    FS.writeFile(`/in/${name}`, new Uint8Array(await response.arrayBuffer()));
  }
  FS.chdir('/in');
  FS.mkdir('/out');
  const status = await callMain([...words, '--out-dir', '/out']);
  const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const names = FS.readdir('/out').filter((name) => name.endsWith('.png'));
  return { status, pictures: names.map((name) => [name, base64(FS.readFile(`/out/${name}`))]) };
}

/**
 * The mean difference of blocks of 4×4 pixels, from 0 to 255, where either picture is not black. So a model that is
 * small, or missing from one picture, cannot hide in the background. It is NaN if both are black.
 */
function foregroundDifference(a, b) {
  const block = ({ data, width }, x, y) => [0, 1, 2].map((channel) => {
    let sum = 0;
    for (let i = 0; i < 16; ++i) sum += data[4 * ((y + (i >> 2)) * width + x + (i & 3)) + channel];
    return sum / 16;
  });
  const gaps = [];
  for (let y = 0; y < a.height; y += 4) {
    for (let x = 0; x < a.width; x += 4) {
      const [own, other] = [block(a, x, y), block(b, x, y)];
      if (Math.max(...own, ...other) >= 2) gaps.push(...own.map((value, i) => Math.abs(value - other[i])));
    }
  }
  return gaps.reduce((sum, gap) => sum + gap, 0) / gaps.length;
}

/** Draws a batch on both sides, which must also give the same warnings and errors. Gives `[name, difference]` pairs. */
async function compare(label, prefix, folder, flags) {
  const words = ['render', ...flags, '--size', '256x192', '--background', '#000000', '--jobs', '1'];
  const out = path.resolve(kept ?? scratch, label);
  const native = spawnSync(path.resolve(command), [...words, '--out-dir', out], { cwd: folder, encoding: 'utf8' });
  const page = await browser.open('tests/blank.html');
  const { status, pictures } = await page.evaluate(renderInPage, { prefix, files: filesIn(folder), words });
  await page.context().close();

  // A page's console passes for a terminal, so a batch's progress may come first on a line.
  const messages = (lines) => lines.flatMap((line) => line.match(/(warning|twofold): .*/g) ?? []);
  assert.deepEqual(page.problems, []);
  assert.deepEqual(messages(page.lines), messages(native.stderr.split('\n')));
  assert.equal(status, native.status);
  return pictures.map(([name, base64]) => {
    const own = Buffer.from(base64, 'base64');
    fs.writeFileSync(path.join(out, name.replace(/png$/, 'web.png')), own);
    return [name, foregroundDifference(decodePng(own), decodePng(fs.readFileSync(path.join(out, name))))];
  });
}

// As an editor on Windows may save it, with characters that GLSL ES does not have.
fs.writeFileSync(path.join(inputs, 'pass.frag'), [
  '\uFEFF#version 330 core', '// Négatif, 反転 "$@`', '#include <twofold/post.glsl>',
  'void main() { /* größer */', '    pixel = sceneColor(uv).bgra;', '}', '',
].join('\r\n'));

const looks = {
  'plain': '',
  'normals': '--shading normals',
  'point shadows and the environment': '--point-shadows --show-environment',
  'effects': '--bloom 0.1 --ambient-occlusion 1 --fog 0.01 --tone-mapping agx --oit',
  "a user's pass": '--post-pass pass.frag',
};
for (const [name, flags] of Object.entries(looks)) {
  test(`the test scene agrees with the native picture: ${name}`, async (t) => {
    const words = `scene.gltf --eye=1,10,9 --target=1,0,0.5 ${flags}`.trim().split(' ');
    const [[, difference]] = await compare(name, '/in/', inputs, words);
    t.diagnostic(`${difference.toFixed(2)} of 255`);
    assert.ok(difference <= 1);
  });
}

test('the models agree with the native pictures', { skip: !models }, async (t) => {
  // The files of one batch must differ in their stems.
  const batches = [];
  for (const file of filesIn(models).filter((name) => /\.(gltf|glb)$/.test(name))) {
    const stem = path.parse(file).name.toLowerCase();
    (batches.find((batch) => !batch.has(stem)) ?? (batches[batches.length] = new Map())).set(stem, file);
  }
  const results = [];
  for (const [i, batch] of batches.entries()) {
    results.push(...await compare(`models-${i}`, '/models/', models, [...batch.values()]));
  }
  const drawn = results.filter(([, difference]) => !Number.isNaN(difference)).sort((a, b) => a[1] - b[1]);
  const median = drawn[drawn.length >> 1][1];
  t.diagnostic(`${drawn.length} pictures, and ${results.length - drawn.length} that are black on both sides`);
  t.diagnostic(`the median is ${median.toFixed(2)} of 255, and the worst are:`);
  for (const [name, difference] of drawn.slice(-8)) t.diagnostic(`${difference.toFixed(2)} ${name}`);
  assert.ok(median <= 3);
});
