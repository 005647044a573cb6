// Uses twofold.html as a visitor does. The panels are drawn on a canvas, so a test learns what happened from the page's
// title, its console and its downloads.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

import { frames, notice } from './browser.mjs';

export const viewport = { width: 800, height: 480 };
/** Places in a window of that size. */
export const places = { view: [200, 200], collapseTab: [682, 40], collapseEverything: [500, 100] };

/** `options` are those of `browser.open`. */
export async function openEditor(browser, options = {}) {
  return editorOn(await browser.open('twofold.html', { viewport, ...options }));
}

export async function editorOn(page) {
  const input = await page.context().newCDPSession(page);
  let linesRead = 0;
  const editor = {
    page,

    async start() {
      assert.equal(await notice(page), null);
      await frames(page);
    },

    /** Waits until the title is that of the file `name`, which ends in * if it has unsaved changes. */
    async shows(name) {
      await page.waitForFunction((title) => document.title == title, `${name} - Twofold`);
      await frames(page, 3);
    },

    /** Drags files and folders from the disk. */
    async drop(files, [x, y] = places.view) {
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await input.send('Input.dispatchDragEvent', { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
      }
    },

    /** Presses keys that open the browser's picker, and answers it. */
    async pick(keys, files) {
      const [picker] = await Promise.all([page.waitForEvent('filechooser'), page.keyboard.press(keys)]);
      await picker.setFiles(files);
    },

    async press(...keys) {
      for (const key of keys) {
        await page.keyboard.press(key);
        await frames(page, 6);
      }
    },

    async click([x, y]) {
      await page.mouse.click(x, y);
      await frames(page, 6);
    },

    async rename(name) {
      await editor.press('F2');
      await page.keyboard.type(name);
      await editor.press('Enter');
    },

    /** Gives the download's `name`, `file` and `bytes`. */
    async download(keys = 'Control+s') {
      const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press(keys)]);
      const file = await download.path();
      await frames(page, 3);
      return { name: download.suggestedFilename(), file, bytes: await readFile(file) };
    },

    /** Waits for the next message, closes its dialog, and gives its text. */
    async message() {
      while (page.lines.length == linesRead) await page.waitForEvent('console');
      await frames(page, 6);
      await editor.press('Enter');
      return page.lines.slice(linesRead, (linesRead = page.lines.length)).join('\n');
    },

    /** The names of the files that the page holds in its memory for the visitor. */
    heldFiles: () => page.evaluate(() => {
      const list = (path) => (FS.isDir(FS.stat(path).mode)
        ? FS.readdir(path).filter((name) => !/^\.\.?$/.test(name)).flatMap((name) => list(`${path}/${name}`))
        : [path.split('/').pop()]);
      return list('/tmp').sort();
    }),

    async close() {
      assert.equal(await notice(page), null);
      assert.deepEqual(page.problems, []);
      await page.context().close();
    },
  };
  await editor.start();
  return editor;
}
