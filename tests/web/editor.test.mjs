// The editor as a web page. TWOFOLD_COMMAND names a desktop build's `twofold`, with which its results must agree.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { decodePng, difference, frames, notice, pages, screenshot, startBrowser } from './browser.mjs';
import { editorOn, openEditor, places } from './editor_page.mjs';

const browser = await startBrowser();
const folder = mkdtempSync(path.join(tmpdir(), 'twofold-editor-'));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const command = (...words) => execFileSync(process.env.TWOFOLD_COMMAND, words, { encoding: 'utf8' });

function write(name, content) {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

const corners = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer);

/** A chain of `depth` triangles, each turned and stretched, so that all but the first are sheared. */
function chain(depth, more = {}) {
  const node = (_, i) => ({
    name: `Link ${i}`, mesh: 0, translation: [1, 0, 0], rotation: [0.2, 0.4, 0.4, 0.8], scale: [1.25, 0.8, 1],
    children: i + 1 < depth ? [i + 1] : undefined,
  });
  return {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: Array.from({ length: depth }, node),
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{}],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] },
                { bufferView: 0, componentType: 5126, count: 3, type: 'VEC2' }],
    bufferViews: [{ buffer: 0, byteLength: corners.length, byteStride: 12 }],
    buffers: [{ byteLength: corners.length }],
    ...more,
  };
}

function glb(json) {
  const text = Buffer.from(JSON.stringify(json));
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  return Buffer.concat([Buffer.from('glTF'), words(2, 28 + padded.length + corners.length, padded.length),
                        Buffer.from('JSON'), padded, words(corners.length), Buffer.from('BIN\0'), corners]);
}

const jsonOf = (bytes) => JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
const namesIn = ({ bytes }) => jsonOf(bytes).nodes.map((node) => node.name);

function imagesIn({ bytes }) {
  const { images, bufferViews } = jsonOf(bytes);
  const buffer = bytes.subarray(28 + bytes.readUInt32LE(12));
  return images.map((image) => bufferViews[image.bufferView])
    .map(({ byteOffset = 0, byteLength }) => buffer.subarray(byteOffset, byteOffset + byteLength));
}

const model = write('chain.glb', glb(chain(5)));
const picture = path.join(folder, 'picture.png');
command('render', model, '-o', picture, '--size', '8x8');
const png = readFileSync(picture);

/** The second image is one that no material uses, so only a save reads it. */
const textured = (uris) => JSON.stringify(chain(2, {
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: uris.map((uri) => ({ uri })),
  buffers: [{ uri: 'data/corners.bin', byteLength: corners.length }],
}));
const spare = Buffer.concat([png, Buffer.from('spare')]);
const parts = {
  gltf: write('kit/models/kit.gltf', textured(['textures/a%20b.png', '../spare.png'])),
  bin: write('kit/models/data/corners.bin', corners),
  texture: write('kit/models/textures/a b.png', png),
  spare: write('kit/spare.png', spare),
};
write('kit/readme.txt', 'A kit.');

function withoutJspi() {
  delete WebAssembly.Suspending;
  delete WebAssembly.promising;
}

test('the page is at most 3 MB, compressed', () => {
  const sizes = ['html', 'js', 'wasm'].map((kind) => gzipSync(readFileSync(`${pages}/twofold.${kind}`)).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 3e6, String(sizes));
});

for (const before of [undefined, withoutJspi]) {
  test(`a dropped .glb is edited, collapsed as by the command, and downloaded${before ? ', without JSPI' : ''}`, async () => {
    const editor = await openEditor(browser, { before });
    await editor.drop([model]);
    await editor.shows('chain.glb');
    await editor.rename('Base');
    await editor.shows('chain.glb*');
    const edited = await editor.download();
    assert.equal(edited.name, 'chain.glb');
    assert.deepEqual(namesIn(edited), ['Base', 'Link 1', 'Link 2', 'Link 3', 'Link 4']);
    await editor.shows('chain.glb');

    await editor.click(places.collapseTab);
    await editor.click(places.collapseEverything);
    await editor.shows('chain.glb*');
    const collapsed = await editor.download();
    const expected = path.join(folder, 'expected.glb');
    rmSync(expected, { force: true });
    command('collapse', edited.file, expected);
    for (const other of [edited.file, expected]) command('diff', other, collapsed.file, '--tolerance', '1e-5');
    assert.deepEqual(namesIn(collapsed).sort(), namesIn({ bytes: readFileSync(expected) }).sort());
    const { nodes } = jsonOf(collapsed.bytes);
    assert.ok(nodes.flatMap((node) => node.children ?? []).every((child) => !nodes[child].children));
    assert.deepEqual(await editor.heldFiles(), []);
    await editor.close();
  });
}

test('a .gltf comes with its files, in a folder or loose, and goes as one .glb', async () => {
  const editor = await openEditor(browser);
  const check = async () => {
    await editor.shows('kit.gltf');
    const saved = await editor.download();
    assert.equal(saved.name, 'kit.glb');
    assert.deepEqual(imagesIn(saved), [png, spare]);
    command('diff', parts.gltf, saved.file, '--resource-root', folder);
    assert.deepEqual(await editor.heldFiles(), ['a b.png', 'spare.png']);
  };
  await editor.drop([path.join(folder, 'kit')]);
  await check();
  await editor.pick('Control+o', Object.values(parts));
  await check();

  // A drop on an open scene adds to it.
  await editor.drop([model]);
  await editor.shows('kit.glb*');
  await editor.download();
  await editor.drop(Object.values(parts));
  await editor.shows('kit.glb*');
  assert.equal(namesIn(await editor.download()).length, 2 + (1 + 5) + (1 + 2));
  assert.deepEqual(editor.page.lines, []);

  await editor.pick('Control+o', [model]);
  await editor.shows('chain.glb');
  assert.deepEqual(await editor.heldFiles(), []);
  await editor.close();
});

test('OBJ, STL and PLY are imported, and a texture and an environment are dropped', async () => {
  const files = [
    write('a.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'),
    write('b.stl', 'solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid\n'),
    write('c.ply', 'ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n' +
                   'element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n3 0 0\n0 3 0\n3 0 1 2\n'),
  ];
  const editor = await openEditor(browser);
  await editor.drop([model]);
  await editor.shows('chain.glb');
  await editor.drop([picture]);
  await editor.shows('chain.glb*');
  assert.deepEqual(imagesIn(await editor.download()), [png]);

  const hdr = Buffer.concat([Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n'), Buffer.alloc(32, 128)]);
  await editor.drop([write('sky.hdr', hdr)]);
  await editor.shows('chain.glb*');
  assert.ok((await editor.download()).bytes.includes(hdr.toString('base64')));

  await editor.pick('Control+i', files);
  await editor.shows('chain.glb*');
  await frames(editor.page, 20);
  const { meshes, accessors } = jsonOf((await editor.download()).bytes);
  assert.deepEqual(meshes.map((mesh) => accessors[mesh.primitives[0].attributes.POSITION].max[0]), [1, 1, 2, 3]);
  await editor.close();
});

test('a bad file gives a message, and leaves the editor usable', async () => {
  const sparse = (name, size) => {
    const file = write(name, 'glTF');
    truncateSync(file, size);
    return file;
  };
  const locked = write('locked.glb', glb(chain(1)));
  // The browser refuses one file, and has 100 MB for the program.
  const before = () => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (count) {
      if (this.buffer.byteLength + count * 65536 > 1e8) throw new RangeError('no memory');
      return grow.call(this, count);
    };
    const { arrayBuffer } = File.prototype;
    File.prototype.arrayBuffer = function () {
      return this.name == 'locked.glb' ? Promise.reject(new DOMException('', 'NotReadableError')) : arrayBuffer.call(this);
    };
  };
  const editor = await openEditor(browser, { before });
  for (const [files, expected] of [
    [[write('short.glb', glb(chain(1)).subarray(0, 40))], /^warning: short\.glb: .*short/],
    [[write('empty.glb', '')], /empty\.glb: is empty/],
    [[parts.gltf], /kit\.gltf: .*corners\.bin" was not found; a page needs it together with the model/],
    [[write('old.fbx', 'Kaydara FBX Binary  \0'), picture], /old\.fbx: is FBX, .* export it as glTF/],
    [[write('scene.blend', 'BLENDER')], /is a Blender file/],
    [[sparse('huge.glb', 3e9)], /huge\.glb: .*too large/],
    [[locked], /locked\.glb: cannot be read/],
    [[sparse('large.glb', 1.1e8)], /large\.glb: there is not enough memory/],
  ]) {
    await editor.drop(files);
    assert.match(await editor.message(), expected);
    await editor.shows('Untitled');
  }

  // Which of two images a loose file is must not be guessed.
  await editor.drop([write('twins.gltf', textured(['one/picture.png', 'two/picture.png'])), parts.bin, picture]);
  assert.match(await editor.message(), /one\/picture\.png" was not found/);
  await editor.shows('twins.gltf');
  assert.deepEqual(jsonOf((await editor.download()).bytes).images.map((image) => image.uri),
                   ['one/picture.png', 'two/picture.png']);
  assert.match(await editor.message(), /kept without the image/);
  assert.deepEqual(await editor.heldFiles(), []);
  await editor.close();
});

test('a long collapse leaves the page alive, and is cancelled', { timeout: 300_000 }, async () => {
  // Baking a thousand links that all swing takes long.
  const json = chain(1000);
  const keys = Buffer.from(new Float32Array([0, 10, 0, 0, 0, 1, 0, 0, 0.6, 0.8]).buffer);
  json.buffers.push({ byteLength: keys.length, uri: `data:application/octet-stream;base64,${keys.toString('base64')}` });
  json.bufferViews.push({ buffer: 1, byteLength: keys.length });
  json.accessors.push({ bufferView: 1, componentType: 5126, count: 2, type: 'SCALAR', min: [0], max: [10] },
                      { bufferView: 1, byteOffset: 8, componentType: 5126, count: 2, type: 'VEC4' });
  json.animations = [{ samplers: [{ input: 2, output: 3 }],
                       channels: json.nodes.map((_, node) => ({ sampler: 0, target: { node, path: 'rotation' } })) }];
  json.nodes.forEach((node) => delete node.scale);

  const editor = await openEditor(browser);
  await editor.drop([write('long.glb', glb(json))]);
  await editor.shows('long.glb');
  await editor.click(places.collapseTab);
  const withoutDialog = await screenshot(editor.page);
  await editor.click(places.collapseEverything);
  while (difference(withoutDialog, await screenshot(editor.page)) < 10);
  await editor.press('Escape');
  while (difference(withoutDialog, await screenshot(editor.page)) > 10);
  assert.deepEqual(jsonOf((await editor.download()).bytes).nodes.map((node) => node.children),
                   json.nodes.map((node) => node.children));
  assert.deepEqual(editor.page.lines, []);
  await editor.close();
});

test('names stay text', async () => {
  const name = '<img src=x onerror=alert(1)> %s ## é Ж 🦊';
  const editor = await openEditor(browser, { permissions: ['clipboard-read', 'clipboard-write'] });
  editor.page.on('dialog', (dialog) => editor.page.problems.push(dialog.message()));
  const json = chain(2);
  json.nodes[0].name = name;
  await editor.drop([write(`${name}.glb`, glb(json))]);
  await editor.shows(`${name}.glb`);
  assert.equal(await editor.page.locator('img').count(), 0);

  await editor.press('F2', 'Control+c');
  assert.equal(await editor.page.evaluate(() => navigator.clipboard.readText()), name);
  await editor.page.evaluate(() => navigator.clipboard.writeText(' ñ'));
  await editor.press('End', 'Control+v', 'Enter');
  const saved = await editor.download();
  assert.equal(namesIn(saved)[0], `${name} ñ`);
  // The browser replaces what some systems forbid in a file's name.
  assert.equal(saved.name, `${name}.glb`.replace(/[<>]/g, '_'));

  await editor.press('Control+Shift+s');
  await editor.page.keyboard.type('../other %n');
  assert.match((await editor.download('Enter')).name, /^[._]*other %n\.glb$/);
  await editor.close();
});

test('unsaved changes are guarded, and come back after a lost context and a reload, but not in a second tab', async () => {
  const editor = await openEditor(browser);
  const { page } = editor;
  const questions = [];
  page.on('dialog', (dialog) => questions.push(dialog.type()) && dialog.accept());
  const storedScenes = (count) => page.evaluate(async (wanted) => {
    const keys = () => TwofoldStorage.transact('readonly', (store) => store.getAllKeys());
    while ((await keys()).filter((key) => key.includes('recovery')).length != wanted) await new Promise(requestAnimationFrame);
  }, count);
  await editor.drop([model]);
  await editor.shows('chain.glb');
  await editor.press('F2');
  await page.keyboard.type('Kept');
  await frames(page, 6);
  // The context goes in the frame of the edit, before any autosave.
  await page.evaluate(() => canvas.addEventListener('keydown', () => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()));
  await page.keyboard.press('Enter');
  await storedScenes(1);
  assert.match(await notice(page), /context was lost/);

  const tab = await page.context().newPage();
  await tab.setViewportSize(page.viewportSize());
  await tab.goto(page.url());
  const second = await editorOn(tab);
  await second.press('Enter');
  await second.shows('Untitled');
  await tab.close();

  // The storage answers before the program is compiled.
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (...all) => new Promise((later) => setTimeout(later, 1000)).then(() => instantiate(...all));
  });
  await page.reload();
  assert.deepEqual(questions, ['beforeunload']);
  await editor.start();
  await editor.press('Enter');
  await editor.shows('chain.glb*');
  assert.equal(namesIn(await editor.download())[0], 'Kept');
  await storedScenes(0);
  await page.reload();
  assert.equal(questions.length, 1);
  await editor.close();
});

test('on a phone, the view has the whole width, and a screenshot is downloaded', async () => {
  const editor = await openEditor(browser, { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true });
  const { page } = editor;
  const tap = (x, y) => page.touchscreen.tap(x, y).then(() => frames(page, 8));
  const [picker] = await Promise.all([page.waitForEvent('filechooser'), tap(180, 312)]);
  await picker.setFiles(model);
  await editor.shows('chain.glb');

  const withHierarchy = await screenshot(page);
  await tap(108, 368);
  assert.ok(difference(withHierarchy, await screenshot(page)) > 1);

  await tap(24, 11);
  await tap(60, 142);
  const saved = await editor.download('Enter');
  assert.equal(saved.name, 'chain.png');
  const { width, height } = decodePng(saved.bytes);
  assert.equal(height, 1280);
  assert.ok(width > height);
  await editor.close();
});
